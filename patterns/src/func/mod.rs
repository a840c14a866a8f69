//! `func`: functions and calls.

use foldry::prelude::*;
use foldry::verify::traits::require;

foldry::include_generated!("func");

impl CustomSyntax for FuncOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        foldry::text::function::parse(parser, state)
    }

    fn print(self, printer: &mut Printer) {
        foldry::text::function::print(printer, self.op());
    }
}

/// The first position at which two lists of one length differ, with the type that was found and the one wanted.
fn first_mismatch(found: impl Iterator<Item = Type>, wanted: &[Type]) -> Option<(usize, (Type, Type))> {
    found.zip(wanted.iter().copied()).enumerate().find(|(_, (found, wanted))| found != wanted)
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let op = self.op();
        let Some(function) = ir.parent(op).and_then(|parent| ir.cast::<FuncOp>(parent)) else { return Ok(()) };
        let (count, results) = (ir.operands(op).len(), function.signature(ir).1);
        if count != results.len() {
            let (name, wanted) = (function.sym_name(ir), results.len());
            return Err(
                ir.error(op, format_args!("has {count} operands, but enclosing function (@{name}) returns {wanted}"))
            );
        }
        let Some((index, (found, wanted))) = first_mismatch(ir.operand_types(op), results) else { return Ok(()) };
        let name = function.sym_name(ir);
        let wanted = format_args!("function result type ('{wanted}') in function @{name}");
        Err(ir.plain_error(op, format_args!("type of return operand {index} ('{found}') doesn't match {wanted}")))
    }
}

/// The type of the function that `op` names in its first attribute, or `None` if an unknown op has that name.
fn named_function(ir: &Ir, op: Op, missing: fn(Name) -> String) -> Result<Option<Type>, Diagnostic> {
    let Some(reference) = ir.attribute_slots(op)[0] else { return Ok(None) };
    match ir.lookup_symbol(op, reference) {
        Some(symbol) if let Some(function) = ir.cast::<FuncOp>(symbol) => {
            Ok(function.function_type_attr(ir).and_then(Attribute::as_type))
        }
        Some(symbol) if ir.has_trait(symbol, Traits::UNKNOWN) => Ok(None),
        _ => Err(ir.error(op, reference.as_symbol().map(missing).unwrap_or_default())),
    }
}

fn verify_call(ir: &Ir, op: Op, operands: Operands, callee: Type) -> Result<(), Diagnostic> {
    let (inputs, results) = callee.signature().unwrap_or_default();
    require(ir, op, operands.len() == inputs.len(), "incorrect number of operands for callee")?;
    if let Some((index, (found, wanted))) = first_mismatch(operands.map(|value| ir.type_of(value)), inputs) {
        let types = format_args!("expected operand type '{wanted}', but provided '{found}'");
        return Err(ir.error(op, format_args!("operand type mismatch: {types} for operand number {index}")));
    }
    require(ir, op, ir.results(op).len() == results.len(), "incorrect number of results for callee")?;
    match first_mismatch(ir.result_types(op), results) {
        Some((index, (found, wanted))) => {
            Err(ir.error(op, format_args!("result type mismatch at index {index}: '{found}' is not '{wanted}'")))
        }
        None => Ok(()),
    }
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let callee = named_function(ir, self.op(), |name| format!("'{name}' does not reference a valid function"))?;
        callee.map_or(Ok(()), |callee| verify_call(ir, self.op(), self.operands(ir), callee))
    }
}

impl Verify for CallIndirectOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_call(ir, self.op(), self.callee_operands(ir), ir.type_of(self.callee(ir)))
    }
}

impl CustomSyntax for CallIndirectOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let callee = parser.operand()?;
        let operands: Vec<_> = parser.delimited("(", ")", Parser::operand)?;
        parser.attributes(state)?;
        parser.expect(":")?;
        let (position, ty) = (parser.position(), parser.ty()?);
        let (inputs, results) =
            ty.signature().ok_or_else(|| parser.error_at(position, "'callee' must be function type"))?;
        state.operands.push(parser.resolve(callee, ty)?);
        state.result_types.extend_from_slice(results);
        parser.resolve_all(&operands, inputs, &mut state.operands)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" ").value(self.callee(ir)).text("(").values(self.callee_operands(ir)).text(")");
        printer.attributes(self.op(), &[]).text(" : ").types_of([self.callee(ir)]);
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let function = named_function(ir, self.op(), |name| format!("reference to undefined function '{name}'"))?;
        require(
            ir,
            self.op(),
            function.is_none_or(|ty| ty == ir.type_of(self.result(ir))),
            "reference to function with mismatched type",
        )
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.result(ir), "f");
    }
}
