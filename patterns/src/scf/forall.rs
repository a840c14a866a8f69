//! `scf.forall` and its terminator: their parts, their text and their verifiers.

use foldry::prelude::*;
use foldry::text::RegionStyle;
use foldry::verify::traits::require;

use super::regions::{self, Assignments, verify_flow};
use super::{ForallOp, InParallelOp};
use crate::memref::index_list::{self, Mixed};
use crate::tensor::ParallelInsertSliceOp;

/// The attributes with the lower bounds, the upper bounds and the steps, in the order of their groups of operands.
const STATIC_LISTS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// The range of one counter of a parallel loop.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Dimension {
    /// Its first value.
    pub lower: Mixed,
    /// The value that it stays below.
    pub upper: Mixed,
    /// How much it grows.
    pub step: Mixed,
}

impl ForallOp {
    /// Makes an `scf.forall` whose body holds only an empty `scf.forall.in_parallel`.
    pub fn with_block(rewriter: &mut Rewriter, dimensions: &[Dimension], outputs: &[Value]) -> Self {
        let mut state = Self::state_with(rewriter, dimensions, outputs);
        let types: TypeList = dimensions.iter().map(|_| Type::index()).chain(state.result_types.clone()).collect();
        let op = Self::wrap(rewriter.insert(&mut state));
        let region = op.region(rewriter);
        let body = rewriter.append_block(region, &types);
        end_body(rewriter, body, state.location);
        op
    }

    /// The parts of an `scf.forall`, without its region.
    pub(super) fn state_with(ir: &Ir, dimensions: &[Dimension], outputs: &[Value]) -> OpState {
        let mut state = OpState::new(Self::DEFINITION);
        let list = |part: fn(&Dimension) -> Mixed| dimensions.iter().map(part).collect();
        add_bounds(&mut state, [list(|it| it.lower), list(|it| it.upper), list(|it| it.step)], outputs);
        state.result_types.extend(outputs.iter().map(|&output| ir.type_of(output)));
        state
    }

    /// The block that is repeated. Its arguments are the counters, then the shared outputs.
    pub fn body(self, ir: &Ir) -> Block {
        regions::block(ir, self.region(ir))
    }

    /// The number of counters.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_step_attr(ir).and_then(Attribute::as_dense_array).map_or(0, Packed::len)
    }

    /// The range of each counter.
    pub fn dimensions(self, ir: &Ir) -> Vec<Dimension> {
        let [lower, upper, step] = [0, 1, 2].map(|group| self.bounds(ir, group));
        lower.zip(upper).zip(step).map(|((lower, upper), step)| Dimension { lower, upper, step }).collect()
    }

    /// The counters.
    pub fn induction_variables(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone {
        ir.arguments(self.body(ir)).take(self.rank(ir))
    }

    /// The arguments of the body that stand for the outputs.
    pub fn shared_outputs(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone {
        ir.arguments(self.body(ir)).skip(self.rank(ir))
    }

    /// The end of the body.
    pub fn in_parallel_op(self, ir: &Ir) -> InParallelOp {
        InParallelOp::wrap(regions::terminator(ir, self.body(ir)))
    }

    fn bounds(self, ir: &Ir, group: usize) -> impl Iterator<Item = Mixed> {
        index_list::items(ir.attribute(self.op(), STATIC_LISTS[group]), ir.operand_group(self.op(), group))
    }
}

/// Gives an op without operands its bounds, its steps and its outputs.
fn add_bounds(state: &mut OpState, lists: [Vec<Mixed>; 3], outputs: &[Value]) {
    let mut sizes = [0, 0, 0, outputs.len()];
    for (group, list) in lists.into_iter().enumerate() {
        let (numbers, values) = index_list::split(list);
        sizes[group] = values.len();
        state.operands.extend(values);
        state.set_attribute(STATIC_LISTS[group], numbers);
    }
    state.operands.extend_from_slice(outputs);
    state.set_operand_segments(sizes);
}

fn end_body(ir: &mut Ir, body: Block, location: Location) {
    let end =
        InParallelOp::wrap(ir.create(InsertionPoint::End(body), &mut OpState { location, ..InParallelOp::state() }));
    ir.append_block(end.region(ir), &[]);
}

impl RegionBranch for ForallOp {}

impl LoopLike for ForallOp {}

impl VerifyRegions for ForallOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, rank) = (self.op(), self.rank(ir));
        for (group, kind) in ["lower bound", "upper bound", "step"].into_iter().enumerate() {
            let stored = ir.attribute(op, STATIC_LISTS[group]);
            index_list::verify(ir, op, kind, rank, stored, ir.operand_group(op, group).len())?;
        }
        if !self.induction_variables(ir).map(|counter| ir.type_of(counter)).eq(vec![Type::index(); rank]) {
            return Err(ir.error(op, format_args!("expects its region to start with {rank} arguments of type 'index'")));
        }
        verify_flow(ir, op, ("outputs", self.outputs(ir)), ("results", self.results(ir)))?;
        verify_flow(ir, op, ("outputs", self.outputs(ir)), ("shared outputs", self.shared_outputs(ir)))?;
        let mapping = self.mapping(ir).unwrap_or_default();
        let is_of_dialect =
            |entry: &Attribute| matches!(entry.data(), AttributeData::Opaque(..) | AttributeData::Parametric(_));
        require(ir, op, mapping.iter().all(is_of_dialect), "mapping must hold the attributes of a device's dialect")?;
        require(ir, op, mapping.is_empty() || mapping.len() >= rank, "mapping attribute size must match op rank")?;
        for write in ir.ops(self.in_parallel_op(ir).block(ir)) {
            let is_shared = |value| match ir.definition_of(value) {
                Definition::Argument(block, index) => block == self.body(ir) && index >= rank,
                Definition::Result(..) => false,
            };
            let is_allowed = ir.has_trait(write, Traits::UNKNOWN) || ir.operands(write).nth(1).is_some_and(is_shared);
            require(ir, write, is_allowed, "may only insert into an output block argument")?;
        }
        Ok(())
    }
}

/// Takes a keyword and `(1, %n)`, which must have `rank` entries.
fn parse_bounds(parser: &mut Parser, keyword: &str, rank: usize) -> ParseResult<Vec<Mixed>> {
    parser.expect(keyword)?;
    let position = parser.position();
    let ((numbers, operands), mut values) = (index_list::parse(parser, "(", ")")?, ValueList::new());
    index_list::resolve(parser, operands, &mut values)?;
    let bounds: Vec<Mixed> = index_list::items(Some(numbers), values.into_iter()).collect();
    if bounds.len() != rank {
        return Err(parser.error_at(position, format_args!("expected {rank} values, one for each induction variable")));
    }
    Ok(bounds)
}

impl CustomSyntax for ForallOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let mut arguments = regions::parse_counters(parser)?;
        let (rank, is_normalized) = (arguments.len(), parser.at("in"));
        let mut list = |keyword| parse_bounds(parser, keyword, rank);
        let lists = match is_normalized {
            true => [vec![Mixed::Static(0); rank], list("in")?, vec![Mixed::Static(1); rank]],
            false => [list("=")?, list("to")?, list("step")?],
        };
        if parser.eat("shared_outs") {
            let outputs = Assignments::parse(parser)?;
            state.result_types = parser.optional_arrow_types()?;
            outputs.resolve(parser, &state.result_types.clone(), state, &mut arguments)?;
        }
        let outputs = std::mem::take(&mut state.operands);
        add_bounds(state, lists, &outputs);
        let region = parser.region(state, &arguments)?;
        let (body, position, ir) = (parser.ensure_block(region), parser.position(), parser.ir());
        if !ir.last_op(body).is_some_and(|last| ir.has_trait(last, Traits::TERMINATOR)) {
            if ir.depth(body) >= limits::MAX_NESTING {
                return Err(parser.error_at(position, limits::TooDeep));
            }
            end_body(ir, body, state.location);
        }
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" (").values(self.induction_variables(ir)).text(")");
        let is_all = |group, number| self.bounds(ir, group).all(|bound| bound.constant(ir) == Some(number));
        let is_normalized = is_all(0, 0) && is_all(2, 1);
        let lists: &[_] = if is_normalized { &[(" in (", 1)] } else { &[(" = (", 0), (" to (", 1), (" step (", 2)] };
        for &(start, group) in lists {
            index_list::print(printer, start, ")", self.bounds(ir, group));
        }
        let has_results = self.results(ir).len() > 0;
        if has_results {
            regions::print_assignments(printer.text(" shared_outs"), self.shared_outputs(ir), self.outputs(ir));
            regions::print_result_list(printer, self.op());
        }
        regions::print_body(printer, self.region(ir), has_results);
        let [lower, upper, step] = STATIC_LISTS;
        printer.attributes(self.op(), &[lower, upper, step, "operandSegmentSizes"]);
    }
}

impl InParallelOp {
    /// The block of the ops that write into the shared outputs. It has no terminator.
    pub fn block(self, ir: &Ir) -> Block {
        regions::block(ir, self.region(ir))
    }
}

impl VerifyRegions for InParallelOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let is_write = |op| ir.is::<ParallelInsertSliceOp>(op) || ir.has_trait(op, Traits::UNKNOWN);
        require(ir, self.op(), ir.ops(self.block(ir)).all(is_write), "expected only 'tensor.parallel_insert_slice' ops")
    }
}

impl CustomSyntax for InParallelOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let region = parser.region(state, &[])?;
        parser.ensure_block(region);
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let region = self.region(printer.ir());
        printer.text(" ").region(region, RegionStyle::BODY).attributes(self.op(), &[]);
    }
}
