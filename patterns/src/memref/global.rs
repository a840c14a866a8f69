//! The syntax and the checks of named buffers.

use foldry::prelude::*;

use super::{GetGlobalOp, GlobalOp};

fn tensor_like(buffer: Type) -> Type {
    Type::tensor(buffer.shape().unwrap_or_default(), buffer.element())
}

impl GlobalOp {
    /// The type of the buffer.
    pub fn buffer_type(self, ir: &Ir) -> Option<Type> {
        ir.attribute(self.op(), "type")?.as_type()
    }
}

impl CustomSyntax for GlobalOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        if parser.at("\"") {
            state.set_attribute("sym_visibility", Attribute::string(parser.string()?));
        }
        if parser.eat("constant") {
            state.set_attribute("constant", Attribute::unit());
        }
        state.set_attribute("sym_name", parser.symbol_string()?);
        parser.expect(":")?;
        let (position, ty) = (parser.position(), parser.ty()?);
        if !ty.is_memref() || !ty.has_static_shape() {
            return Err(parser.error_at(position, format_args!("type should be static shaped memref, but got '{ty}'")));
        }
        state.set_attribute("type", Attribute::of_type(ty));
        if parser.eat("=") {
            let value = match parser.eat("uninitialized") {
                true => Attribute::unit(),
                false => parser.attribute_of_type(Some(tensor_like(ty)))?,
            };
            state.set_attribute("initial_value", value);
        }
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        if let Some(visibility) = self.sym_visibility(ir) {
            printer.text(" ").string(visibility);
        }
        printer.text(if self.constant(ir) { " constant " } else { " " }).symbol_name(self.sym_name(ir).as_str());
        printer.text(" : ").types(self.buffer_type(ir));
        match self.initial_value(ir) {
            Some(value) if value == Attribute::unit() => _ = printer.text(" = uninitialized"),
            Some(value) => _ = printer.text(" = ").attribute_without_type(value),
            None => {}
        }
        printer.attributes(self.op(), &["sym_name", "sym_visibility", "type", "initial_value", "constant"]);
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let value = self.initial_value(ir).filter(|&value| value != Attribute::unit());
        let (Some(value), Some(buffer)) = (value, self.buffer_type(ir)) else { return Ok(()) };
        if value.ty().is_some_and(|ty| ty.shape() == buffer.shape() && ty.element() == buffer.element()) {
            return Ok(());
        }
        let wanted = tensor_like(buffer);
        Err(ir
            .error(self.op(), format_args!("initial value should be a unit or elements attribute of type '{wanted}'")))
    }
}

impl Verify for GetGlobalOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, name, found) = (self.op(), self.name(ir), ir.type_of(self.result(ir)));
        let symbol = self.name_attr(ir).and_then(|reference| ir.lookup_symbol(op, reference));
        match symbol.and_then(|symbol| ir.cast::<GlobalOp>(symbol)?.buffer_type(ir)) {
            Some(wanted) if wanted == found => Ok(()),
            Some(wanted) => Err(ir.error(
                op,
                format_args!("result type '{found}' does not match type '{wanted}' of the global memref @{name}"),
            )),
            None if symbol.is_some_and(|symbol| ir.has_trait(symbol, Traits::UNKNOWN)) => Ok(()),
            None => Err(ir.error(op, format_args!("'{name}' does not reference a valid global memref"))),
        }
    }
}
