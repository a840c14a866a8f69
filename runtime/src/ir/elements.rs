//! Constant scalars, and the packed storage of many of them.

use super::{Float, FloatFormat, Int, Type};

/// One integer or floating-point value.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Scalar {
    /// A value of an integer type or of `index`.
    Int(Int),
    /// A value of a floating-point type.
    Float(Float),
}

impl Scalar {
    /// The integer, if this is one.
    #[inline]
    pub fn as_int(&self) -> Option<&Int> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    /// The floating-point value, if this is one.
    #[inline]
    pub fn as_float(&self) -> Option<Float> {
        if let Self::Float(value) = self { Some(*value) } else { None }
    }

    /// The bits.
    pub fn to_bits(&self) -> Int {
        match self {
            Self::Int(value) => value.clone(),
            Self::Float(value) => value.to_int_bits(),
        }
    }

    /// The lowest 64 bits.
    #[inline(always)]
    pub(crate) fn low_word(&self) -> u64 {
        match self {
            Self::Int(value) => value.low_bits() as u64,
            Self::Float(value) => value.to_bits() as u64,
        }
    }

    /// Appends the bits in `count` bytes, least significant first.
    #[inline]
    pub fn write_le_bytes(&self, count: usize, out: &mut Vec<u8>) {
        match self {
            Self::Int(value) => value.write_le_bytes(count, out),
            Self::Float(value) => {
                let end = out.len() + count;
                out.extend_from_slice(&value.to_bits().to_le_bytes());
                out.resize(end, 0);
            }
        }
    }

    /// The value of the scalar type `ty` that has these bits.
    pub fn from_bits(ty: Type, bits: Int) -> Self {
        match ty.float_format() {
            Some(format) => Self::Float(Float::from_int_bits(format, &bits)),
            None => Self::Int(bits),
        }
    }
}

impl From<Int> for Scalar {
    #[inline]
    fn from(value: Int) -> Self {
        Self::Int(value)
    }
}

impl From<&Int> for Scalar {
    #[inline]
    fn from(value: &Int) -> Self {
        Self::Int(value.clone())
    }
}

impl From<bool> for Scalar {
    #[inline]
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

impl From<Float> for Scalar {
    #[inline]
    fn from(value: Float) -> Self {
        Self::Float(value)
    }
}

/// Runs a block with a stride of 1 to 8 as a constant, which turns its copies into single moves.
macro_rules! with_stride {
    ($stride:expr, $name:ident => $body:block) => { with_stride!($stride, $name => $body, 1 2 3 4 5 6 7 8) };
    ($stride:expr, $name:ident => $body:block, $($each:literal)*) => {
        match $stride {
            $($each => { const $name: usize = $each; $body })*
            stride => unreachable!("{stride} bytes are no word"),
        }
    };
}

/// Scalars of one type, each in a whole number of little-endian bytes.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Packed {
    element: Type,
    bytes: Box<[u8]>,
}

impl Packed {
    /// Packs values of the integer, index or floating-point type `element`.
    pub fn new(element: Type, values: impl IntoIterator<Item = Scalar>) -> Self {
        let (mut bytes, stride) = (Vec::new(), Self::stride(element));
        for value in values {
            value.write_le_bytes(stride, &mut bytes);
        }
        Self::from_bytes(element, bytes)
    }

    /// Takes bytes that are already packed, with the bits above each value's width cleared.
    pub fn from_bytes(element: Type, bytes: Vec<u8>) -> Self {
        Self { element, bytes: bytes.into() }
    }

    /// The number of bytes that one value of the type takes.
    pub fn stride(element: Type) -> usize {
        element.width().unwrap_or_default().div_ceil(8).max(1) as usize
    }

    /// The type of each value.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The packed bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.bytes.len() / Self::stride(self.element)
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The value at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Scalar {
        self.reader().get(index)
    }

    /// What reads the values, with their layout worked out once.
    #[inline]
    pub(crate) fn reader(&self) -> PackedReader<'_> {
        let (width, format) = (self.element.width().unwrap_or_default(), self.element.float_format());
        PackedReader { bytes: &self.bytes, stride: Self::stride(self.element), width, format }
    }

    /// Reads the values from `start` on, which are at most 64 bits wide.
    pub(crate) fn read_words(&self, start: usize, words: &mut [u64]) {
        with_stride!(Self::stride(self.element), STRIDE => {
            for (word, bytes) in words.iter_mut().zip(&self.bytes.as_chunks::<STRIDE>().0[start..]) {
                let mut whole = [0; 8];
                whole[..STRIDE].copy_from_slice(bytes);
                *word = u64::from_le_bytes(whole);
            }
        });
    }

    /// Appends values that are at most 64 bits wide.
    pub(crate) fn write_words(words: &[u64], stride: usize, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + words.len() * stride, 0);
        with_stride!(stride, STRIDE => {
            for (word, bytes) in words.iter().zip(out[start..].as_chunks_mut::<STRIDE>().0) {
                bytes.copy_from_slice(&word.to_le_bytes()[..STRIDE]);
            }
        });
    }

    /// The values in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Scalar> + DoubleEndedIterator + Clone {
        let reader = self.reader();
        (0..self.len()).map(move |index| reader.get(index))
    }

    /// The signed values in order. Those that are not 64-bit integers read as zero.
    #[inline]
    pub fn integers(&self) -> impl ExactSizeIterator<Item = i64> + DoubleEndedIterator + Clone {
        // Segment sizes and index lists are read all the time, so their widths do not go through `Int`.
        let width = self.element.width().filter(|_| !self.element.is_float());
        let count = match width {
            Some(32) => self.bytes.len() / 4,
            Some(64) => self.bytes.len() / 8,
            _ => self.len(),
        };
        (0..count).map(move |index| match width {
            Some(32) => i32::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            Some(64) => i64::from_le_bytes(self.bytes.as_chunks().0[index]),
            _ => self.get(index).as_int().and_then(Int::to_i64).unwrap_or_default(),
        })
    }

    /// Keeps only the first `period` values if the rest repeat them.
    pub(super) fn without_repeats(self, period: usize) -> Self {
        let size = Self::stride(self.element) * period;
        if self.bytes.len() > size && self.bytes[size..] == self.bytes[..self.bytes.len() - size] {
            return Self { element: self.element, bytes: self.bytes[..size].into() };
        }
        self
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PackedReader<'a> {
    bytes: &'a [u8],
    stride: usize,
    width: u32,
    format: Option<FloatFormat>,
}

impl PackedReader<'_> {
    #[inline]
    pub(crate) fn get(self, index: usize) -> Scalar {
        let rest = &self.bytes[index * self.stride..];
        // One load of eight bytes is quicker than several short ones, and the width masks off what follows.
        let bits = match rest.first_chunk() {
            Some(&word) if self.width <= 64 => Int::new(self.width, u64::from_le_bytes(word)),
            _ => Int::from_le_bytes(self.width, &rest[..self.stride]),
        };
        match self.format {
            Some(format) => Float::from_int_bits(format, &bits).into(),
            None => bits.into(),
        }
    }
}
