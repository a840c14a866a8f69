//! `spirv`: the integer and logical instructions of SPIR-V, on scalars and vectors.

use foldry::prelude::*;
use foldry::verify::traits::require;

foldry::include_generated!("spirv");

fn is_scalar_or_vector(ty: Type) -> bool {
    match ty.data() {
        TypeData::Vector { shape, scalable, .. } => matches!((&**shape, &**scalable), ([2 | 3 | 4 | 8 | 16], [false])),
        _ => !ty.is_shaped(),
    }
}

/// Some neighbouring bits of an integer.
struct Field {
    offset: u32,
    count: u32,
}

impl Field {
    /// The field, if it lies within `base`.
    fn new(base: &Int, offset: &Int, count: &Int) -> Option<Self> {
        let [offset, count] = [offset, count].map(|number| u32::try_from(number.to_u64()?).ok());
        (offset?.checked_add(count?)? <= base.width()).then_some(Self { offset: offset?, count: count? })
    }

    /// Its bits in `base`, as an integer of its own width.
    fn of(&self, base: &Int) -> Int {
        base.shift_right_unsigned(self.offset).resize_unsigned(self.count)
    }

    /// `base` with the low bits of `insert` in the field.
    fn replaced(&self, base: &Int, insert: &Int) -> Int {
        let mask = Int::new(self.count, -1).resize_unsigned(base.width()).shift_left(self.offset);
        &(base & &!&mask) | &(&insert.shift_left(self.offset) & &mask)
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        let result = self.constant(ir);
        let ty = ir.type_of(result);
        match (self.value(ir).as_int(), ty.shape()) {
            (Some(value), _) if ty.is_bool() => namer.name(result, value.is_one()),
            (Some(value), _) if ty.signedness() == Some(Signedness::Unsigned) => {
                namer.name(result, format_args!("cst{}_{ty}", value.low_bits()));
            }
            (Some(value), _) => namer.name(result, format_args!("cst{value}_{ty}")),
            (None, Some([length])) => namer.name(result, format_args!("cst_vec_{length}x{}", ty.element())),
            (None, _) => namer.name(result, format_args!("cst_{ty}")),
        }
    }
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (condition, result) = (ir.type_of(self.condition(ir)), ir.type_of(self.result(ir)));
        let fits = condition.is_bool() || condition.shape() == result.shape();
        require(ir, self.op(), fits, "must have one condition, or one for each element of the result")
    }
}

#[test]
fn fields_are_cut_out_and_replaced() {
    let byte = |value: u8| Int::new(8, value);
    let field = |offset, count| Field::new(&byte(0), &byte(offset), &byte(count));
    assert_eq!(field(2, 4).map(|it| it.of(&byte(0b0110_1011))), Some(Int::new(4, 0b1010)));
    assert_eq!(field(2, 4).map(|it| it.replaced(&byte(0b0110_1011), &byte(0xF5))), Some(byte(0b0101_0111)));
    assert_eq!(field(8, 0).map(|it| it.of(&byte(0xFF)).resize_signed(8)), Some(byte(0)));
    assert!(field(5, 4).is_none());
}
