//! Each operation is done on unbounded integers and then wrapped.

use foldry::ir::Int;
use num_bigint::BigInt;
use proptest::prelude::*;

/// An integer with its two readings, which are worked out here.
#[derive(Debug)]
struct Sample {
    int: Int,
    signed: BigInt,
    unsigned: BigInt,
}

fn wrap(value: &BigInt, width: u32) -> BigInt {
    let modulus = BigInt::from(1) << width;
    (value % &modulus + &modulus) % modulus
}

fn signed(value: &BigInt, width: u32) -> BigInt {
    let half: BigInt = (BigInt::from(1) << width) / 2;
    wrap(&(value + &half), width) - half
}

/// Values near zero and near powers of two are as likely as others.
fn sample(width: u32) -> impl Strategy<Value = Sample> {
    (prop_oneof![Just(0), Just(1), any::<i128>()], 0..=width, -2..=2).prop_map(move |(start, shift, step)| {
        let value = (BigInt::from(start) << shift) + step;
        Sample { int: Int::from_big(width, &value), signed: signed(&value, width), unsigned: wrap(&value, width) }
    })
}

fn pair() -> impl Strategy<Value = (u32, Sample, Sample)> {
    proptest::sample::select(vec![0, 1, 2, 7, 8, 32, 63, 64, 65, 128, 200])
        .prop_flat_map(|width| (Just(width), sample(width), sample(width)))
}

fn floor_divide(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    (dividend - (dividend % divisor + divisor) % divisor) / divisor
}

#[track_caller]
fn assert_wraps_to(got: &Int, exact: BigInt) {
    assert_eq!(got.to_unsigned(), wrap(&exact, got.width()));
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn operators_wrap((width, a, b) in pair()) {
        assert_eq!(a.int.to_string(), a.signed.to_string());
        assert_wraps_to(&(&a.int + &b.int), &a.signed + &b.signed);
        assert_wraps_to(&(&a.int - &b.int), &a.signed - &b.signed);
        assert_wraps_to(&(&a.int * &b.int), &a.signed * &b.signed);
        assert_wraps_to(&(&a.int ^ &!&b.int), &a.signed ^ !&b.signed);
        assert_wraps_to(&a.int.abs(), a.signed.magnitude().clone().into());
        assert_wraps_to(&a.int.mul_high_signed(&b.int), (&a.signed * &b.signed) >> width);
        assert_wraps_to(&a.int.mul_high_unsigned(&b.int), (&a.unsigned * &b.unsigned) >> width);
        assert_wraps_to(&a.int.power(&b.int), a.unsigned.modpow(&b.unsigned, &(BigInt::from(1) << width)));
        assert_eq!(a.int.compare_signed(&b.int), a.signed.cmp(&b.signed));
        assert_eq!(a.int.compare_unsigned(&b.int), a.unsigned.cmp(&b.unsigned));
    }

    #[test]
    fn overflow_is_a_result_that_wrapping_changes((width, a, b) in pair()) {
        let (is_signed, is_unsigned) = (|it| signed(&it, width) == it, |it| wrap(&it, width) == it);
        assert_eq!(a.int.add_overflows_signed(&b.int), !is_signed(&a.signed + &b.signed));
        assert_eq!(a.int.sub_overflows_signed(&b.int), !is_signed(&a.signed - &b.signed));
        assert_eq!(a.int.mul_overflows_signed(&b.int), !is_signed(&a.signed * &b.signed));
        assert_eq!(a.int.add_overflows_unsigned(&b.int), !is_unsigned(&a.unsigned + &b.unsigned));
        assert_eq!(a.int.sub_overflows_unsigned(&b.int), !is_unsigned(&a.unsigned - &b.unsigned));
        assert_eq!(a.int.mul_overflows_unsigned(&b.int), !is_unsigned(&a.unsigned * &b.unsigned));
        if let Some(amount) = b.int.shift_amount() {
            assert_eq!(a.int.shift_overflows_signed(&b.int), !is_signed(&a.signed << amount));
            assert_eq!(a.int.shift_overflows_unsigned(&b.int), !is_unsigned(&a.unsigned << amount));
        }
    }

    #[test]
    fn quotients_round_as_they_say((_, a, b) in pair()) {
        assert_eq!(a.int.divide_signed(&b.int).is_none(), b.signed == BigInt::ZERO);
        if let (Some(signed), Some(unsigned)) = (a.int.divide_signed(&b.int), a.int.divide_unsigned(&b.int)) {
            assert_wraps_to(&signed.0, &a.signed / &b.signed);
            assert_wraps_to(&signed.1, &a.signed % &b.signed);
            assert_wraps_to(&unsigned.0, &a.unsigned / &b.unsigned);
            assert_wraps_to(&unsigned.1, &a.unsigned % &b.unsigned);
            assert_wraps_to(&a.int.floor_divide_signed(&b.int).unwrap(), floor_divide(&a.signed, &b.signed));
            assert_wraps_to(&a.int.ceil_divide_signed(&b.int).unwrap(), -floor_divide(&-&a.signed, &b.signed));
            assert_wraps_to(&a.int.ceil_divide_unsigned(&b.int).unwrap(), -floor_divide(&-&a.unsigned, &b.unsigned));
        }
    }

    #[test]
    fn shifts_and_resizing_move_bits((width, a, _) in pair(), amount in 0..130u32) {
        assert_wraps_to(&a.int.shift_left(amount), &a.signed << amount);
        assert_wraps_to(&a.int.shift_right_signed(amount), &a.signed >> amount);
        assert_wraps_to(&a.int.shift_right_unsigned(amount), &a.unsigned >> amount);
        assert_wraps_to(&a.int.resize_signed(amount), a.signed.clone());
        assert_wraps_to(&a.int.resize_unsigned(amount), a.unsigned.clone());
        let bits = || (0..width).map(|bit| a.unsigned.bit(bit.into()));
        assert_eq!(a.int.count_ones() as usize, bits().filter(|&bit| bit).count());
        assert_eq!(a.int.trailing_zeros() as usize, bits().take_while(|&bit| !bit).count());
        assert_eq!(a.int.leading_zeros() as usize, bits().rev().take_while(|&bit| !bit).count());
    }
}
