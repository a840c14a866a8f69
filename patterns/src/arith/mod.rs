//! `arith`: integer and floating-point arithmetic.

mod comparisons;
mod floats;
mod integers;

use foldry::prelude::*;
use foldry::verify::traits::require;

use self::comparisons::{IntegerTest, Sign};
use self::floats::{rounding, scale_down, scale_up};
use self::integers::shifts_in_dropped_bits;

foldry::include_generated!("arith");

fn is_constant(value: Attribute) -> bool {
    value.as_splat().is_some() || value.ty().is_some_and(Type::is_shaped)
}

fn verify_cast(ir: &Ir, op: Op, are_compatible: fn(Type, Type) -> bool) -> Result<(), Diagnostic> {
    let (from, to) = (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.result(op, 0)));
    if from.is_tensor() && to.is_tensor() && from.with_element(to.element()) != to {
        return Err(ir.error(op, "failed to verify that input and output have the same tensor dimensions and encoding"));
    }
    if are_compatible(from.element(), to.element()) {
        return Ok(());
    }
    Err(ir.error(op, format_args!("operand type '{from}' and result type '{to}' are cast incompatible")))
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let ty = ir.type_of(self.result(ir));
        let is_scalable = matches!(ty.data(), TypeData::Vector { scalable, .. } if scalable.contains(&true));
        let fits = !is_scalable || self.value(ir).as_splat().is_some();
        require(ir, self.op(), fits, "needs a splat, since the length of a scalable vector is not known")
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        let (result, value) = (self.result(ir), self.value(ir));
        match (value.as_int(), ir.type_of(result)) {
            (Some(value), ty) if ty.is_bool() => namer.name(result, value.is_one()),
            (Some(value), ty) if ty.is_index() => {
                namer.name_with(result, |out| out.text("c").scalar(&value.into(), ty))
            }
            (Some(value), ty) => {
                namer.name_with(result, |out| out.text("c").scalar(&value.into(), ty).text("_").ty(ty))
            }
            (None, _) => namer.name_with(result, |out| out.text("cst")),
        }
    }
}

impl CustomSyntax for SelectOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let operands = parser.operand_list()?;
        parser.attributes(state)?;
        let first = parser.colon_type()?;
        let (condition, result) = if parser.eat(",") { (first, parser.ty()?) } else { (Type::integer(1), first) };
        state.result_types.push(result);
        parser.resolve_all(&operands, &[condition, result, result], &mut state.operands)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        let shaped_condition = Some(self.condition(ir)).filter(|&condition| ir.type_of(condition).is_shaped());
        printer.text(" ").values(ir.operands(self.op())).attributes(self.op(), &[]).text(" : ");
        printer.types_of(shaped_condition.into_iter().chain([self.result(ir)]));
    }
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (condition, result) = (ir.type_of(self.condition(ir)), ir.type_of(self.result(ir)));
        let fits = condition.is_bool() || condition == result.with_element(Type::integer(1));
        require(ir, self.op(), fits, "failed to verify that condition is signless i1 or has matching shape")
    }
}
