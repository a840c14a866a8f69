//! The floating-point formats, as one table of their layouts.

/// Which bit patterns of a format are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The greatest exponent holds the infinities and the NaNs.
    Ieee,
    /// There is no infinity, and the greatest magnitude is NaN.
    NanOnTop,
    /// There is no infinity, and the pattern of the negative zero is the one NaN.
    NanForNegativeZero,
    /// Every pattern is a finite number.
    Absent,
}

macro_rules! float_formats {
    ($($variant:ident $keyword:literal $width:literal $precision:literal $least:literal $specials:ident;)*) => {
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
            #[inline]
            pub fn width(self) -> u32 {
                match self { $(Self::$variant => $width,)* }
            }

            /// The number of significant bits of a normal value, the leading one included.
            #[inline]
            pub fn precision(self) -> u32 {
                match self { $(Self::$variant => $precision,)* }
            }

            /// The exponent of the least normal value.
            #[inline]
            pub fn min_exponent(self) -> i32 {
                match self { $(Self::$variant => $least,)* }
            }

            #[inline]
            pub(super) fn specials(self) -> Specials {
                match self { $(Self::$variant => Specials::$specials,)* }
            }
        }
    };
}

// The keyword, the width, the precision, the least normal exponent, and the special values.
float_formats! {
    F4E2M1FN "f4E2M1FN" 4 2 0 Absent;
    F6E2M3FN "f6E2M3FN" 6 4 0 Absent;
    F6E3M2FN "f6E3M2FN" 6 3 -2 Absent;
    F8E3M4 "f8E3M4" 8 5 -2 Ieee;
    F8E4M3 "f8E4M3" 8 4 -6 Ieee;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 -10 NanForNegativeZero;
    F8E4M3FN "f8E4M3FN" 8 4 -6 NanOnTop;
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 -7 NanForNegativeZero;
    F8E5M2 "f8E5M2" 8 3 -14 Ieee;
    F8E5M2FNUZ "f8E5M2FNUZ" 8 3 -15 NanForNegativeZero;
    F8E8M0FNU "f8E8M0FNU" 8 1 -127 NanOnTop;
    TF32 "tf32" 19 11 -126 Ieee;
    BF16 "bf16" 16 8 -126 Ieee;
    F16 "f16" 16 11 -14 Ieee;
    F80 "f80" 80 64 -16382 Ieee;
    F128 "f128" 128 113 -16382 Ieee;
    F64 "f64" 64 53 -1022 Ieee;
    F32 "f32" 32 24 -126 Ieee;
}

impl FloatFormat {
    /// The exponent of the greatest finite value.
    pub fn max_exponent(self) -> i32 {
        let field = (self.max_magnitude() >> (self.precision() - 1)) as i32;
        self.min_exponent() + field - i32::from(!self.is_exponent_only())
    }

    /// Whether every value of this format, the infinities, NaN and both zeros included, is also one of `other`.
    pub fn fits_in(self, other: Self) -> bool {
        let keeps_specials = match (self.specials(), other.specials()) {
            (_, Specials::Ieee) | (Specials::Absent, Specials::NanOnTop) => true,
            (Specials::NanForNegativeZero, Specials::NanOnTop) => true,
            (own, others) => own == others,
        };
        let least_step = |format: Self| format.min_exponent() - format.precision() as i32;
        keeps_specials
            && self.precision() <= other.precision()
            && least_step(self) >= least_step(other)
            && super::Float::greatest(self).convert_exactly(other).is_some()
    }

    /// For a narrower format with a sign, how its normal magnitudes lie in those of `f64`: shifted up by so many bits,
    /// plus an offset.
    #[inline]
    pub(super) fn within_f64(self) -> Option<(u32, u64)> {
        (self.width() < 64 && !self.is_exponent_only())
            .then(|| (53 - self.precision(), ((self.min_exponent() - Self::F64.min_exponent()) as u64) << 52))
    }

    /// Whether the values are powers of two, with no sign, zero or subnormals.
    #[inline]
    pub(super) fn is_exponent_only(self) -> bool {
        self == Self::F8E8M0FNU
    }

    /// The sign bit, or zero if there is none.
    #[inline]
    pub(super) fn sign_mask(self) -> u128 {
        u128::from(!self.is_exponent_only()) << (self.width() - 1)
    }

    /// The greatest magnitude: the exponent field and the fraction as one number, without the leading bit that
    /// `f80` stores.
    #[inline]
    pub(super) fn top_magnitude(self) -> u128 {
        let bits = self.width() - u32::from(!self.is_exponent_only()) - u32::from(self == Self::F80);
        (1 << bits) - 1
    }

    /// The magnitude of the greatest finite value.
    #[inline]
    pub(super) fn max_magnitude(self) -> u128 {
        self.top_magnitude()
            - match self.specials() {
                Specials::Ieee => 1 << (self.precision() - 1),
                Specials::NanOnTop => 1,
                Specials::NanForNegativeZero | Specials::Absent => 0,
            }
    }
}
