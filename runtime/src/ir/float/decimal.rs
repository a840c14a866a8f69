//! Floats as MLIR spells them: six digits if those read back exactly, else as many as the format needs, else its bits.
//!
//! `rustc_apfloat` has MLIR's digits, but takes microseconds for each value. For values of everyday size, the same
//! digits are worked out here in 128 bits.

use std::fmt;

use rustc_apfloat::ieee;

use super::encoding::Magnitude;
use super::{Float, FloatFormat};

impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quick_decimal().or_else(|| self.soft_decimal()) {
            Some(text) if text.contains('.') => formatter.write_str(&text),
            _ => write!(formatter, "0x{:X}", self.to_bits()),
        }
    }
}

impl Float {
    fn quick_decimal(self) -> Option<String> {
        let Magnitude::Finite { significand, exponent } = self.magnitude() else { return None };
        let mut text = String::with_capacity(32);
        text += if self.is_negative() { "-" } else { "" };
        let sign = text.len();
        Digits::of(significand, exponent, 6)?.write_fixed_width(&mut text);
        let precision = match self.format {
            FloatFormat::F32 if text.parse().map(f32::to_bits) != Ok(self.to_bits() as u32) => 9,
            FloatFormat::F64 if text.parse().map(f64::to_bits) != Ok(self.to_bits() as u64) => 17,
            FloatFormat::F80 | FloatFormat::F128 => return None,
            _ => return Some(text),
        };
        text.truncate(sign);
        Digits::of(significand, exponent, precision)?.write_in_full(&mut text, precision);
        Some(text)
    }

    fn soft_decimal(self) -> Option<String> {
        // A decimal is read as an `f64` first, so it cannot stand for what that does not hold.
        let reads_back = self.is_finite() && self.convert_exactly(FloatFormat::F64).is_some();
        reads_back.then(|| match self.format {
            FloatFormat::F32 => shortest::<ieee::Single>(self.to_bits()),
            FloatFormat::F64 => shortest::<ieee::Double>(self.to_bits()),
            FloatFormat::F80 => shortest::<ieee::X87DoubleExtended>(self.to_bits()),
            FloatFormat::F128 => shortest::<ieee::Quad>(self.to_bits()),
            // Six digits tell apart all the values of each narrower format.
            _ => six_digits(<ieee::Double as rustc_apfloat::Float>::from_bits(self.to_f64().to_bits().into())),
        })
    }
}

fn six_digits(value: impl fmt::Display) -> String {
    format!("{value:#width$.6}", width = 0)
}

fn shortest<Soft: rustc_apfloat::Float>(bits: u128) -> String {
    let value = Soft::from_bits(bits);
    let short = six_digits(value);
    if short.parse::<Soft>().is_ok_and(|read| read.to_bits() == bits) { short } else { value.to_string() }
}

/// `number` times ten to the `exponent`. The number ends in no zero, unless it is zero.
#[derive(Clone, Copy)]
struct Digits {
    number: u64,
    exponent: i32,
}

impl Digits {
    /// At most `precision` digits of `significand` times two to the `exponent`, unless 128 bits are too few to find them.
    ///
    /// They are not always the nearest. The exact digits are first cut to about as many, as estimated from their bits,
    /// and are rounded only if that has left one to spare. So the `f32` nearest to 0.7 is 6.99999e-01 in six digits.
    fn of(significand: u128, exponent: i32, precision: u32) -> Option<Self> {
        if significand == 0 {
            return Some(Self { number: 0, exponent: 0 });
        }
        let zeros = significand.trailing_zeros();
        let (odd, exponent) = (significand >> zeros, exponent + zeros as i32);
        // The exact digits are those of `whole` times five to the `fives`.
        let (whole, fives) = (odd.checked_mul(1u128.checked_shl(exponent.max(0) as u32)?)?, (-exponent).max(0) as u32);
        let logarithm = (whole as f64).log2() + f64::from(fives) * 5f64.log2();
        let bits = match fives {
            0 => whole.ilog2(),
            _ if (logarithm - logarithm.round()).abs() < 1e-9 => return None,
            _ => logarithm as u32,
        } + 1;
        let mut cut = bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196;
        let scaled = match fives.checked_sub(cut) {
            Some(more) => whole.checked_mul(5u128.checked_pow(more)?)?,
            None => whole / 5u128.checked_pow(cut - fives)?,
        };
        let mut number = u64::try_from(scaled.checked_shr(cut)?).ok()?;
        if let Some(spare) = number.ilog10().checked_sub(precision) {
            (number, cut) = ((number / 10u64.pow(spare) + 5) / 10, cut + spare + 1);
        }
        while number.is_multiple_of(10) {
            (number, cut) = (number / 10, cut + 1);
        }
        Some(Self { number, exponent: cut as i32 - fives as i32 })
    }

    /// The power of ten of the first digit.
    fn order(self) -> i32 {
        self.exponent + self.number.checked_ilog10().unwrap_or(0) as i32
    }

    /// Writes the digits with a point after the first and at least `least` after that, then the order.
    fn write_scientific(self, text: &mut String, least: usize, mark: &str) {
        let (mut buffer, order) = (itoa::Buffer::new(), self.order());
        let (first, rest) = buffer.format(self.number).split_at(1);
        text.extend([first, ".", rest, &"000000"[..least.saturating_sub(rest.len())], mark]);
        *text += if order < 0 { "-" } else { "+" };
        *text += if mark == "e" && order.abs() < 10 { "0" } else { "" };
        *text += buffer.format(order.abs());
    }

    /// Writes `1.500000e+00`.
    fn write_fixed_width(self, text: &mut String) {
        self.write_scientific(text, 6, "e");
    }

    /// Writes `0.00123456789`, or `1.23456789E-4` where that would take more than three zeros or make digits up.
    fn write_in_full(self, text: &mut String, precision: u32) {
        let (mut buffer, order) = (itoa::Buffer::new(), self.order());
        if order < -3 || self.exponent > 3 || order >= precision as i32 {
            return self.write_scientific(text, 1, "E");
        }
        let (digits, zeros) = (buffer.format(self.number), |count: i32| &"000"[..count as usize]);
        match digits.split_at_checked((order + 1).max(0) as usize) {
            Some(("", _)) => text.extend(["0.", zeros(-order - 1), digits]),
            Some((_, "")) | None => text.extend([digits, zeros(self.exponent)]),
            Some((whole, fraction)) => text.extend([whole, ".", fraction]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_digits_are_those_of_the_library() {
        let rounds = std::env::var("PROPTEST_CASES").map_or(1500, |cases| cases.parse().unwrap());
        let (mut state, mut quick, mut all) = (2027u64, 0, 0);
        for _ in 0..rounds {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let power = 10f64.powi((state >> 20 & 31) as i32 - 12);
            let numbers = [(state >> 11) as f64 / 2f64.powi(53), (state >> 54) as f64, -((state >> 44) as f64), 1.0];
            let any = FloatFormat::ALL[(state >> 30) as usize % FloatFormat::ALL.len()];
            let bits = Float::from_bits(any, u128::from(state) >> 64u32.saturating_sub(any.width()));
            let everyday =
                [FloatFormat::F32, FloatFormat::F64].map(|it| numbers.map(|x| Float::from_f64(it, x * power)));
            for value in everyday.into_iter().flatten().chain([bits]) {
                all += 1;
                if let Some(text) = value.quick_decimal() {
                    assert_eq!(Some(text), value.soft_decimal(), "{:?} {:x}", value.format(), value.to_bits());
                    quick += 1;
                }
            }
        }
        assert!(quick * 10 > all * 9, "only {quick} of {all} took the quick way");
    }
}
