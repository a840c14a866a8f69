//! `cf.switch`: its cases, its text and its verifier.

use std::ops::Range;

use foldry::prelude::*;
use foldry::verify::traits::require;

use super::{SwitchOp, Target};

/// One case of a `cf.switch`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Case {
    /// The value of the flag that chooses it.
    pub value: Int,
    /// Where it leads.
    pub target: Target,
}

impl SwitchOp {
    /// Makes a switch on `flag`, whose width the value of each case must have.
    pub fn with_cases(rewriter: &mut Rewriter, flag: Value, default: &Target, cases: &[Case]) -> Self {
        let mut state = OpState::new(Self::DEFINITION);
        fill(&mut state, flag, rewriter.type_of(flag), default, cases);
        Self::wrap(rewriter.insert(&mut state))
    }

    /// Where it leads if no case matches.
    pub fn default_target(self, ir: &Ir) -> Target {
        Target::new(self.default_destination(ir), self.default_operands(ir))
    }

    /// The cases, in order.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = Case> {
        self.operand_ranges(ir).enumerate().skip(1).filter_map(move |(successor, range)| {
            let target = Target::new(ir.successor(self.op(), successor), ir.operands(self.op()).slice(range));
            Some(Case { value: self.value_of(ir, successor)?, target })
        })
    }

    /// The value of the flag that leads to a successor. The default, which is the first, has none.
    pub fn value_of(self, ir: &Ir, successor: usize) -> Option<Int> {
        let (case, values) = (successor.checked_sub(1)?, self.case_values(ir)?.as_dense()?);
        // A splat stores one value.
        Some(values.get(case.min(values.len() - 1)).to_bits())
    }

    /// The positions of the operands of each successor.
    fn operand_ranges(self, ir: &Ir) -> impl Iterator<Item = Range<usize>> + use<> {
        let default = ir.operand_range(self.op(), 1);
        let sizes = self.case_operand_segments_attr(ir).and_then(Attribute::as_dense_array);
        let cases = sizes.into_iter().flat_map(Packed::integers).scan(default.end, |end, size| {
            let start = std::mem::replace(end, *end + size as usize);
            Some(start..*end)
        });
        std::iter::once(default).chain(cases)
    }
}

fn fill(state: &mut OpState, flag: Value, ty: Type, default: &Target, cases: &[Case]) {
    state.operands.push(flag);
    for target in std::iter::once(default).chain(cases.iter().map(|case| &case.target)) {
        state.successors.push(target.block);
        state.operands.extend_from_slice(&target.operands);
    }
    state.set_operand_segments([1, default.operands.len(), state.operands.len() - 1 - default.operands.len()]);
    let sizes = cases.iter().map(|case| case.target.operands.len() as i64);
    state.set_attribute("case_operand_segments", Attribute::dense_array(32, sizes));
    if !cases.is_empty() {
        let values = Packed::new(ty, cases.iter().map(|case| Scalar::from(&case.value)));
        state.set_attribute("case_values", Attribute::dense(Type::vector(&[cases.len() as i64], ty), values));
    }
}

impl Branch for SwitchOp {
    fn successor_operands(self, ir: &Ir, successor: usize) -> Range<usize> {
        let all_cases = ir.operand_range(self.op(), 2);
        if successor > 0 && all_cases.is_empty() {
            return all_cases;
        }
        self.operand_ranges(ir).nth(successor).expect("the switch has too few successors")
    }

    fn set_successor_operands(self, ir: &mut Ir, successor: usize, values: &[Value]) {
        let mut lists: Vec<ValueList> =
            self.operand_ranges(ir).map(|range| ir.operands(self.op()).slice(range).collect()).collect();
        lists[successor] = values.into();
        self.set_all_successor_operands(ir, &lists);
    }

    fn all_successor_operands(self, ir: &Ir) -> Vec<Range<usize>> {
        self.operand_ranges(ir).collect()
    }

    fn set_all_successor_operands(self, ir: &mut Ir, lists: &[ValueList]) {
        let sizes = Attribute::dense_array(32, lists[1..].iter().map(|list| list.len() as i64));
        ir.set_attribute(self.op(), "case_operand_segments", Some(sizes));
        ir.set_operand_group(self.op(), 1, &lists[0]);
        ir.set_operand_group(self.op(), 2, &lists[1..].iter().flatten().copied().collect::<Vec<_>>());
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, count, sizes) = (self.op(), self.case_destinations(ir).len(), self.case_operand_segments(ir));
        let fits = sizes.len() == count
            && sizes.iter().all(|&size| size >= 0)
            && sizes.iter().sum::<i64>() == self.case_operands(ir).len() as i64;
        require(ir, op, fits, "'case_operand_segments' must share the case operands among the case destinations")?;
        let (flag, values) = (ir.type_of(self.flag(ir)), self.case_values(ir).and_then(Attribute::ty));
        if let Some(case) = values.map(Type::element).filter(|&case| case != flag) {
            return Err(ir.error(op, format_args!("'flag' type ('{flag}') should match case value type ('{case}')")));
        }
        let values = values.and_then(Type::element_count).unwrap_or(0);
        if values != count {
            let message =
                format!("number of case values ({values}) should match number of case destinations ({count})");
            return Err(ir.error(op, message));
        }
        Ok(())
    }
}

/// Takes `: ^block(%a, %b : i32, i32)`.
fn parse_target(parser: &mut Parser) -> ParseResult<Target> {
    parser.expect(":")?;
    let mut target = Target::new(parser.successor()?, []);
    if parser.eat("(") {
        let operands = parser.operand_list()?;
        parser.expect(":")?;
        let types = parser.type_list()?;
        parser.expect(")")?;
        parser.resolve_all(&operands, &types, &mut target.operands)?;
    }
    Ok(target)
}

fn print_target(printer: &mut Printer, Target { block, operands }: &Target) {
    printer.text(": ").successor(*block);
    if !operands.is_empty() {
        printer.text("(").values(operands.iter().copied()).text(" : ").types_of(operands.iter().copied()).text(")");
    }
}

impl CustomSyntax for SwitchOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let flag = parser.operand()?;
        parser.expect(":")?;
        let (position, ty) = (parser.position(), parser.ty()?);
        let Some(width) = ty.width().filter(|_| ty.is_integer()) else {
            return Err(parser.error_at(position, format_args!("'flag' must be integer, but got '{ty}'")));
        };
        let flag = parser.resolve(flag, ty)?;
        [",", "[", "default"].into_iter().try_for_each(|token| parser.expect(token))?;
        let (default, mut cases) = (parse_target(parser)?, Vec::new());
        while parser.eat(",") {
            // As in MLIR, a case that is too wide for a narrow flag wraps.
            let value = match width {
                0..=64 => Int::new(width, parser.integer::<i128>()?),
                _ => parser.scalar_of_type(Type::integer(width))?.to_bits(),
            };
            cases.push(Case { value, target: parse_target(parser)? });
        }
        parser.expect("]")?;
        fill(state, flag, ty, &default, &cases);
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" ").value(self.flag(ir)).text(" : ").types_of([self.flag(ir)]).text(", [").newline();
        print_target(printer.text("  default"), &self.default_target(ir));
        for Case { value, target } in self.cases(ir) {
            printer.text(",").newline().text("  ");
            match value.to_u64() {
                Some(small) => printer.integer(small),
                None => printer.display(value.to_signed()),
            };
            print_target(printer, &target);
        }
        if self.case_destinations(ir).len() > 0 {
            printer.newline();
        }
        printer.text("]").attributes(self.op(), &["case_values", "case_operand_segments", "operandSegmentSizes"]);
    }
}
