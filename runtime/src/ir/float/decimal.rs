//! Floats as MLIR spells them: six digits if those read back exactly, else as many as the format needs, else its bits.

use std::fmt;

use rustc_apfloat::ieee;

use super::encoding::Magnitude;
use super::{Float, FloatFormat};

impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((digits, exponent)) = self.six_exact_digits() {
            let sign = if self.is_negative() { "-" } else { "" };
            return write!(formatter, "{sign}{}.{:05}0e{exponent:+03}", digits / 100_000, digits % 100_000);
        }
        // A decimal is read as an `f64` first, so it cannot stand for what that does not hold.
        let reads_back = self.is_finite() && self.convert_exactly(FloatFormat::F64).is_some();
        let decimal = reads_back.then(|| match self.format {
            FloatFormat::F32 => shortest::<ieee::Single>(self.to_bits()),
            FloatFormat::F64 => shortest::<ieee::Double>(self.to_bits()),
            FloatFormat::F80 => shortest::<ieee::X87DoubleExtended>(self.to_bits()),
            FloatFormat::F128 => shortest::<ieee::Quad>(self.to_bits()),
            // Six digits tell apart all the values of each narrower format.
            _ => six_digits(<ieee::Double as rustc_apfloat::Float>::from_bits(self.to_f64().to_bits().into())),
        });
        match decimal {
            Some(text) if text.contains('.') => formatter.write_str(&text),
            _ => write!(formatter, "0x{:X}", self.to_bits()),
        }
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

impl Float {
    /// The digits and the decimal exponent of a small value that six digits state exactly, as most constants are.
    fn six_exact_digits(self) -> Option<(u128, i32)> {
        let Magnitude::Finite { significand, exponent } = self.magnitude() else { return None };
        if significand == 0 {
            return Some((0, 0));
        }
        let (odd, exponent) =
            (significand >> significand.trailing_zeros(), exponent + significand.trailing_zeros() as i32);
        let scale = if exponent < 0 { 5u128 } else { 2 }.checked_pow(exponent.unsigned_abs())?;
        let digits = odd.checked_mul(scale).filter(|&digits| digits < 1_000_000)?;
        Some((digits * 10u128.pow(5 - digits.ilog10()), digits.ilog10() as i32 + exponent.min(0)))
    }
}
