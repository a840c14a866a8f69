//! Lifts a function of scalars to splats and dense constants, which stay packed throughout.

use smallvec::SmallVec;

use super::Scalars;
use crate::ir::{Attribute, Packed, PackedReader, Scalar, Type};

/// The widest integer that is computed with. Products, quotients and decimal digits cost more than their bits.
pub const MAX_FOLDED_WIDTH: u32 = 1 << 16;

/// The largest dense constant that is computed, in bytes. Attributes are never freed, and a fold adds one.
pub const MAX_FOLDED_BYTES: usize = 1 << 26;

/// One element of each of some constants. That of a scalar or a splat is read once.
pub(super) struct Operands {
    current: SmallVec<[Option<Scalar>; 3]>,
    /// The constants that differ from position to position, with their places in `current`.
    varying: SmallVec<[(usize, PackedReader<'static>); 3]>,
    count: usize,
}

impl Operands {
    /// What is no constant of numbers, or has another number of elements than the first, is not known.
    #[inline]
    pub(super) fn new(constants: impl Iterator<Item = Option<Attribute>>) -> Self {
        let mut operands = Self { current: SmallVec::new(), varying: SmallVec::new(), count: 1 };
        for constant in constants {
            let splat = constant.and_then(Attribute::as_splat);
            if splat.is_none()
                && let Some(elements) = constant.and_then(numbers)
                && (operands.varying.is_empty() || operands.count == elements.len())
            {
                operands.count = elements.len();
                operands.varying.push((operands.current.len(), elements.reader()));
            }
            operands.current.push(splat);
        }
        operands
    }

    /// How many positions there are to compute: one if every constant is a scalar or a splat.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    fn are_known(&self) -> bool {
        self.current.iter().flatten().count() + self.varying.len() == self.current.len()
    }

    #[inline]
    pub(super) fn at(&mut self, index: usize) -> &[Option<Scalar>] {
        for &(place, reader) in &self.varying {
            self.current[place] = Some(reader.get(index));
        }
        &self.current
    }
}

/// The elements of a dense constant, unless each is a complex number.
pub(super) fn numbers(constant: Attribute) -> Option<&'static Packed> {
    constant.as_dense().filter(|elements| constant.ty().map(Type::element) == Some(elements.element()))
}

/// Applies a function of scalars at each position of some constants, and gives one constant of each of `types`.
/// Splats stay splats. It gives `None` if the function does anywhere, if a type has no constants, or past
/// [`MAX_FOLDED_WIDTH`] or [`MAX_FOLDED_BYTES`].
#[inline]
pub fn elementwise(
    constants: &[Attribute],
    types: &[Type],
    mut compute: impl FnMut(&[Option<Scalar>]) -> Option<Scalars>,
) -> Option<SmallVec<[Attribute; 2]>> {
    let is_too_wide = |ty: Type| ty.element().width() > Some(MAX_FOLDED_WIDTH);
    if types.iter().copied().chain(constants.first().and_then(|first| first.ty())).any(is_too_wide) {
        return None;
    }
    let mut operands = Operands::new(constants.iter().copied().map(Some));
    if !operands.are_known() {
        return None;
    }
    let count = operands.count();
    let mut at = |index| compute(operands.at(index)).filter(|results| results.len() == types.len());
    if count == 1 {
        return types.iter().zip(&*at(0)?).map(|(&ty, value)| Attribute::splat(ty, value.clone())).collect();
    }
    let mut outputs = Outputs::new(types, count)?;
    for index in 0..count {
        for ((stride, bytes), value) in outputs.buffers().zip(&*at(index)?) {
            value.write_le_bytes(stride, bytes);
        }
    }
    Some(outputs.finish())
}

/// The dense constants that are being computed: the type, the stride and the bytes of each.
pub(super) struct Outputs(SmallVec<[(Type, usize, Vec<u8>); 2]>);

impl Outputs {
    /// Gives `None` unless each type has constants of `count` elements, within the limit.
    pub(super) fn new(types: &[Type], count: usize) -> Option<Self> {
        let output = |&ty: &Type| {
            let stride = Packed::stride(ty.element());
            let size = count.checked_mul(stride).filter(|&size| size <= MAX_FOLDED_BYTES)?;
            // A value may be written whole and then cut to its stride.
            let bytes = || Vec::with_capacity(size + size_of::<u128>());
            (ty.element_count() == Some(count) && !ty.is_memref()).then(|| (ty, stride, bytes()))
        };
        types.iter().map(output).collect::<Option<_>>().map(Self)
    }

    pub(super) fn buffers(&mut self) -> impl Iterator<Item = (usize, &mut Vec<u8>)> {
        self.0.iter_mut().map(|(_, stride, bytes)| (*stride, bytes))
    }

    pub(super) fn finish(self) -> SmallVec<[Attribute; 2]> {
        self.0.into_iter().map(|(ty, _, bytes)| Attribute::dense(ty, Packed::from_bytes(ty.element(), bytes))).collect()
    }
}
