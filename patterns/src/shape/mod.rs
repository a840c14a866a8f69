//! `shape`: sizes and shapes, which may also hold an error.

use foldry::prelude::*;
use foldry::verify::traits::require;

foldry::include_generated!("shape");

/// The most extents of a `shape.const_shape`. Its text lists them all, also where a splat stores only one.
pub const MAX_RANK: i64 = 65_536;

fn is_extents(value: Attribute) -> bool {
    let is_list = |ty: Type| ty.is_tensor() && ty.element().is_index() && matches!(ty.shape(), Some([0..=MAX_RANK]));
    value.as_dense().is_some() && value.ty().is_some_and(is_list)
}

fn verify_keeps_errors(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    let is_index = |value| ir.type_of(value).is_index();
    let keeps_errors = ir.operands(op).all(is_index) || !is_index(ir.result(op, 0));
    require(ir, op, keeps_errors, "must have a result of type 'size' to pass on the error that an operand may hold")
}

impl NameResults for ConstSizeOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.result(ir), format_args!("c{}", self.value(ir)));
    }
}

impl ConstShapeOp {
    /// The size of each dimension.
    pub fn extents(self, ir: &Ir) -> impl Iterator<Item = i64> + use<> {
        let shape = self.shape(ir);
        let rank = shape.ty().and_then(Type::element_count).unwrap_or_default();
        shape.as_dense().into_iter().flat_map(Packed::integers).cycle().take(rank)
    }
}

impl CustomSyntax for ConstShapeOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        parser.attributes(state)?;
        let extents: Vec<Scalar> = parser.delimited("[", "]", |parser| parser.scalar_of_type(Type::index()))?;
        let ty = Type::tensor(&[extents.len() as i64], Type::index());
        state.attributes[0] = Some(Attribute::dense(ty, Packed::new(Type::index(), extents)));
        state.result_types.push(parser.colon_type()?);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" ").attributes(self.op(), &["shape"]).text("[");
        printer.separated(self.extents(ir), |printer, extent| _ = printer.integer(extent));
        printer.text("] : ").types_of([self.result(ir)]);
    }
}

impl Verify for ConstShapeOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let result = ir.type_of(self.result(ir));
        let fits = !result.is_tensor() || Some(result) == self.shape(ir).ty();
        require(ir, self.op(), fits, "must have a result with one element for each extent")
    }
}
