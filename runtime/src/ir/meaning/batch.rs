//! The quick way through a dense constant whose elements fit in words: a loop that is compiled once for each op, with
//! its meaning inlined, runs over batches that are unpacked for it.

use smallvec::SmallVec;

use super::{Inputs, Meaning, Scalars};
use crate::ir::{Attribute, Float, FloatFormat, Int, Ir, Op, Packed, Scalar, Type};

/// Few enough elements to stay in the first cache.
const BATCH_LENGTH: usize = 256;

/// The bits of some elements of one operand or result.
struct Column {
    width: u32,
    format: Option<FloatFormat>,
    words: [u64; BATCH_LENGTH],
}

impl Column {
    fn new(ty: Type) -> Option<Self> {
        let width = ty.element().width().filter(|&width| width <= 64)?;
        Some(Self { width, format: ty.element().float_format(), words: [0; BATCH_LENGTH] })
    }

    #[inline(always)]
    fn scalar(&self, index: usize) -> Scalar {
        match self.format {
            Some(format) => Float::from_bits(format, self.words[index].into()).into(),
            None => Int::from_word(self.width, self.words[index]).into(),
        }
    }
}

/// Some elements of each operand of an op, and room for those of its results.
pub struct Batch<'a> {
    ir: &'a Ir,
    op: Op,
    length: usize,
    operands: Vec<Column>,
    results: Vec<Column>,
}

impl Batch<'_> {
    /// Folds each position for an op with this many operands, unless one of them does not fold.
    #[inline(always)]
    pub fn fold<const OPERANDS: usize>(&mut self, meaning: &Meaning) -> Option<()> {
        let columns: &[Column; OPERANDS] = self.operands.as_slice().try_into().ok()?;
        for index in 0..self.length.min(BATCH_LENGTH) {
            // Written so, the operands and the results stay in registers.
            let mut operands = [const { None }; OPERANDS];
            for (operand, column) in operands.iter_mut().zip(columns) {
                *operand = Some(column.scalar(index));
            }
            let inputs = Inputs { ir: self.ir, op: self.op, operands: &operands };
            match (meaning.fold_scalars(&inputs)?, &mut self.results[..]) {
                (Scalars::One(value), [column]) => column.words[index] = value.low_word(),
                (Scalars::Two([first, second]), [left, right]) => {
                    (left.words[index], right.words[index]) = (first.low_word(), second.low_word());
                }
                _ => return None,
            }
        }
        Some(())
    }
}

/// The work of folding an op on dense constants, batch by batch.
pub(super) struct Batches<'a> {
    batch: Batch<'a>,
    constants: SmallVec<[&'static Packed; 3]>,
    count: usize,
}

impl<'a> Batches<'a> {
    /// Gives `None` unless every element fits in a word and the constants are worth it.
    pub(super) fn new(ir: &'a Ir, op: Op, constants: &[Attribute], types: &[Type]) -> Option<Self> {
        let constants: SmallVec<[_; 3]> =
            constants.iter().map(|&it| super::lifting::numbers(it)).collect::<Option<_>>()?;
        let count = constants.iter().map(|elements| elements.len()).max().filter(|&count| count > 16)?;
        if constants.iter().any(|elements| ![1, count].contains(&elements.len())) {
            return None;
        }
        let operands = constants.iter().map(|elements| Column::new(elements.element())).collect::<Option<_>>()?;
        let results = types.iter().map(|&ty| Column::new(ty)).collect::<Option<_>>()?;
        Some(Self { batch: Batch { ir, op, length: 0, operands, results }, constants, count })
    }

    pub(super) fn fold(
        mut self,
        types: &[Type],
        fold: fn(&mut Batch) -> Option<()>,
    ) -> Option<SmallVec<[Attribute; 2]>> {
        let mut outputs = super::lifting::Outputs::new(types, self.count)?;
        for start in (0..self.count).step_by(BATCH_LENGTH) {
            let length = BATCH_LENGTH.min(self.count - start);
            self.batch.length = length;
            for (elements, column) in self.constants.iter().zip(&mut self.batch.operands) {
                match elements.len() {
                    1 if start == 0 => column.words.fill(elements.get(0).low_word()),
                    1 => {}
                    _ => elements.read_words(start, &mut column.words[..length]),
                }
            }
            fold(&mut self.batch)?;
            for ((stride, bytes), column) in outputs.buffers().zip(&self.batch.results) {
                Packed::write_words(&column.words[..length], stride, bytes);
            }
        }
        Some(outputs.finish())
    }
}
