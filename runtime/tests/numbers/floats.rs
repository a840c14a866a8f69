//! Formats that `rustc_apfloat` has are compared with it, and the others with a search among all their values.

use foldry::ir::{Float, FloatFormat, Int, Rounding};
use proptest::prelude::*;
use rustc_apfloat::{Float as Soft, FloatConvert, Round, Status, ieee};

const ROUNDINGS: [(Rounding, Round); 5] = [
    (Rounding::NearestEven, Round::NearestTiesToEven),
    (Rounding::NearestAway, Round::NearestTiesToAway),
    (Rounding::Down, Round::TowardNegative),
    (Rounding::Up, Round::TowardPositive),
    (Rounding::TowardZero, Round::TowardZero),
];

/// Bits to cut a float from. Long runs of zeros and ones reach the subnormals, the ties and the special values.
fn bits() -> impl Strategy<Value = u128> {
    (any::<u128>(), 0..128u32, 0..128u32, any::<bool>()).prop_map(|(bits, high, low, ones)| {
        let run = (u128::MAX >> high) & (u128::MAX << low);
        if ones { bits | run } else { bits & !run }
    })
}

#[track_caller]
fn assert_same(got: Option<Float>, wanted: impl Soft) {
    let got = got.unwrap();
    assert!(got.is_nan() && wanted.is_nan() || got.to_bits() == wanted.to_bits(), "{got:x?} is not {wanted}");
}

fn agrees_with<S: Soft>(format: FloatFormat, bits: [u128; 3], (rounding, round): (Rounding, Round))
where
    ieee::Quad: FloatConvert<S>,
{
    // The leading bit that f80 stores is made to fit its exponent.
    let leading = |bits: u128| bits & !(1 << 63) | u128::from(bits >> 64 & 0x7FFF != 0) << 63;
    let cut = bits.map(|bits| bits >> (128 - format.width()));
    let cut = if format == FloatFormat::F80 { cut.map(leading) } else { cut };
    let ([a, b, c], [x, y, z]) = (cut.map(|bits| Float::from_bits(format, bits)), cut.map(S::from_bits));
    assert_same(a.plus(b), (x + y).value);
    assert_same(a.minus(b), (x - y).value);
    assert_same(a.times(b), (x * y).value);
    assert_same(a.divided_by(b), (x / y).value);
    if format.width() <= 64 {
        assert_same(a.remainder(b), x.c_fmod(y).value);
    }
    assert_same(a.times_plus(b, c), x.mul_add(y, z).value);
    assert_same(a.maximum(b), x.maximum(y));
    assert_same(a.to_integral(rounding), x.round_to_integral(round).value);
    assert_eq!(a.compare(b), x.partial_cmp(&y));
    assert_eq!((a.is_normal(), a.is_infinite(), a.is_zero()), (x.is_normal(), x.is_infinite(), x.is_zero()));

    // An exponent near that of one, where every format has values.
    let quad = bits[0] & !(0x7FFF << 112) | (0x3FE0 + bits[1] % 64) << 112;
    let converted = ieee::Quad::from_bits(quad).convert_r(round, &mut false).value;
    if !converted.is_nan() {
        assert_same(Float::from_bits(FloatFormat::F128, quad).convert(format, rounding), converted);
    }

    let whole = bits[0] as i128 >> (bits[1] % 128);
    assert_same(Float::from_signed(format, &Int::new(128, whole)), S::from_i128(whole).value);
    let cut_off = x.to_i128_r(40, Round::TowardZero, &mut false);
    let in_range = !cut_off.status.contains(Status::INVALID_OP);
    assert_eq!(a.to_signed(40), in_range.then(|| Int::new(40, cut_off.value)));
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn arithmetic_agrees_with_apfloat(bits in [bits(), bits(), bits()], way in proptest::sample::select(&ROUNDINGS)) {
        agrees_with::<ieee::Float8E5M2>(FloatFormat::F8E5M2, bits, way);
        agrees_with::<ieee::Half>(FloatFormat::F16, bits, way);
        agrees_with::<ieee::BFloat>(FloatFormat::BF16, bits, way);
        agrees_with::<ieee::Single>(FloatFormat::F32, bits, way);
        agrees_with::<ieee::Double>(FloatFormat::F64, bits, way);
        agrees_with::<ieee::X87DoubleExtended>(FloatFormat::F80, bits, way);
        agrees_with::<ieee::Quad>(FloatFormat::F128, bits, way);
    }

    #[test]
    fn short_decimals_are_spelled_as_by_apfloat(whole in -9999..9999i32, exponent in -6..6) {
        let value = f64::from(whole) * 2f64.powi(exponent);
        let wanted = format!("{:#width$.6}", ieee::Double::from_bits(value.to_bits().into()), width = 0);
        if wanted.parse() == Ok(value) {
            assert_eq!(Float::from(value).to_string(), wanted);
        }
    }
}

/// The format, its least positive and its greatest value, and how many of its patterns are NaN.
const SMALL: [(FloatFormat, f64, f64, usize); 11] = [
    (FloatFormat::F4E2M1FN, 0.5, 6.0, 0),
    (FloatFormat::F6E2M3FN, 0.125, 7.5, 0),
    (FloatFormat::F6E3M2FN, 0.0625, 28.0, 0),
    (FloatFormat::F8E3M4, 1.0 / 64.0, 15.5, 30),
    (FloatFormat::F8E4M3, 1.0 / 512.0, 240.0, 14),
    (FloatFormat::F8E4M3B11FNUZ, 1.0 / 8192.0, 30.0, 1),
    (FloatFormat::F8E4M3FN, 1.0 / 512.0, 448.0, 2),
    (FloatFormat::F8E4M3FNUZ, 1.0 / 1024.0, 240.0, 1),
    (FloatFormat::F8E5M2, 1.0 / 65536.0, 57344.0, 6),
    (FloatFormat::F8E5M2FNUZ, 1.0 / 131072.0, 57344.0, 1),
    (FloatFormat::F8E8M0FNU, 1.0 / (1u128 << 127) as f64, (1u128 << 127) as f64, 1),
];

fn every_value(format: FloatFormat) -> impl Iterator<Item = Float> {
    (0..1 << format.width()).map(move |bits| Float::from_bits(format, bits))
}

#[test]
fn small_formats_have_their_ranges() {
    for (format, least, greatest, nans) in SMALL {
        let mut positive = every_value(format).map(Float::to_f64).filter(|&value| value > 0.0 && value.is_finite());
        let range = (positive.next(), positive.last(), every_value(format).filter(|value| value.is_nan()).count());
        assert_eq!(range, (Some(least), Some(greatest), nans), "{format:?}");
    }
}

#[test]
fn small_formats_round_to_the_neighbour_that_is_asked_for() {
    for (format, ..) in SMALL {
        let values: Vec<Float> =
            every_value(format).filter(|value| value.is_finite() && !value.is_negative()).collect();
        for (&low, &high) in values.iter().zip(&values[1..]) {
            let between = |share: f64, rounding| {
                Float::from(low.to_f64() + (high.to_f64() - low.to_f64()) * share).convert(format, rounding).unwrap()
            };
            // A power of two has the significand one, so a tie between two of them goes up.
            let even = if low.to_bits() % 2 == 0 && format != FloatFormat::F8E8M0FNU { low } else { high };
            let nearest = [0.0, 0.49, 0.5, 0.51].map(|share| between(share, Rounding::NearestEven));
            assert_eq!(nearest, [low, low, even, high]);
            assert_eq!(Float::from_f64(format, low.to_f64().midpoint(high.to_f64())), even);
            let directed =
                [between(0.01, Rounding::Up), between(0.5, Rounding::NearestAway), between(0.99, Rounding::Down)];
            assert_eq!(directed, [high, high, low]);
        }
    }
}

#[test]
fn a_format_fits_in_another_if_each_value_does() {
    for (format, ..) in SMALL {
        for &other in FloatFormat::ALL {
            let is_kept = |value: Float| match value.convert(other, Rounding::NearestEven) {
                Some(converted) if value.is_nan() => converted.is_nan(),
                converted => converted.map(|it| it.to_f64().to_bits()) == Some(value.to_f64().to_bits()),
            };
            for value in every_value(format).filter(|value| !value.is_nan()) {
                assert_eq!(value.convert_exactly(other).is_some(), is_kept(value), "{value} in {other:?}");
            }
            assert_eq!(format.fits_in(other), every_value(format).all(is_kept), "{format:?} in {other:?}");
        }
    }
}
