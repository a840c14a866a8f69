//! Floating-point values, kept as the bits of their format so that results are the same on every host.

use std::fmt;

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee;

use super::Int;

macro_rules! float_formats {
    ($($variant:ident $keyword:literal $width:literal $soft:ty;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $keyword, "`")] $variant,)*
        }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name of the type in MLIR text.
            pub fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $keyword,)* }
            }

            /// The number of bits.
            pub fn width(self) -> u32 {
                match self { $(Self::$variant => $width,)* }
            }
        }

        /// Evaluates an expression with `$alias` naming the software type of a format.
        macro_rules! with_soft_type {
            ($format:expr, $alias:ident => $body:expr) => {
                match $format { $(FloatFormat::$variant => { type $alias = $soft; $body })* }
            };
        }
    };
}

float_formats! {
    BF16 "bf16" 16 ieee::BFloat;
    F16 "f16" 16 ieee::Half;
    F32 "f32" 32 ieee::Single;
    F64 "f64" 64 ieee::Double;
    F80 "f80" 80 ieee::X87DoubleExtended;
    F128 "f128" 128 ieee::Quad;
}

/// A floating-point value. Equality is that of the bits: a NaN equals itself, and the two zeros differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Float {
    format: FloatFormat,
    bits: [u64; 2],
}

impl Float {
    /// The value with these bits.
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - format.width()));
        Self { format, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The value with the bits of an integer.
    pub fn from_int_bits(format: FloatFormat, bits: &Int) -> Self {
        let half = |shift| bits.shift_right_unsigned(shift).resize_unsigned(64).to_u64().unwrap_or_default();
        Self::from_bits(format, u128::from(half(0)) | u128::from(half(64)) << 64)
    }

    /// The nearest value of the format.
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        use rustc_apfloat::FloatConvert;
        let double = ieee::Double::from_bits(value.to_bits().into());
        let bits = with_soft_type!(format, Soft => FloatConvert::<Soft>::convert(double, &mut false).value.to_bits());
        Self::from_bits(format, bits)
    }

    /// The format.
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits.
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[0]) | u128::from(self.bits[1]) << 64
    }

    /// The bits, as an integer of the format's width.
    pub fn to_int_bits(self) -> Int {
        Int::new(self.format.width(), self.to_bits() as i128)
    }
}

/// The shortest of MLIR's three spellings that reads back exactly.
impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.to_bits();
        let decimal = with_soft_type!(self.format, Soft => {
            let value = Soft::from_bits(bits);
            let short = format!("{value:#width$.6}", width = 0);
            let exact = short.parse::<Soft>().is_ok_and(|read| read.to_bits() == bits);
            value.is_finite().then(|| if exact { short } else { value.to_string() })
        });
        match decimal {
            Some(text) if text.contains('.') => formatter.write_str(&text),
            _ => write!(formatter, "0x{bits:X}"),
        }
    }
}
