//! The local simplifications that are made as an expression is built. They are those that `mlir-opt` shows, so that
//! a map prints alike in both: constants go to the right and are merged, and dimensions come before symbols.

use super::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineData, AffineExpr, AffineOperator};

/// The simplified join of two simplified expressions. It is at most a level or two deeper than they are.
pub(super) fn binary(operator: AffineOperator, left: AffineExpr, right: AffineExpr) -> AffineExpr {
    let simpler = match (left.as_constant(), right.as_constant(), operator) {
        (Some(left), Some(right), _) => operator.apply(left, right).map(AffineExpr::constant),
        (.., Add) => sum(left, right),
        (.., Mul) => product(left, right),
        (_, Some(divisor @ 1..), Mod) => remainder(left, divisor),
        (_, Some(divisor), FloorDiv | CeilDiv) if divisor != 0 => quotient(operator, left, divisor),
        _ => None,
    };
    simpler.unwrap_or_else(|| {
        let is_reversed = match (left.data(), right.data()) {
            (AffineData::Dimension(first), AffineData::Dimension(second))
            | (AffineData::Symbol(first), AffineData::Symbol(second)) => first > second,
            _ => false,
        };
        let (left, right) = if is_reversed && matches!(operator, Add | Mul) { (right, left) } else { (left, right) };
        AffineExpr::unsimplified(AffineData::Binary(operator, left, right))
    })
}

/// The left side and the number on the right, if `operator` joins them.
fn with_constant(expression: AffineExpr, operator: AffineOperator) -> Option<(AffineExpr, i64)> {
    expression.as_binary(operator).and_then(|(left, right)| Some((left, right.as_constant()?)))
}

fn belongs_right(left: AffineExpr, right: AffineExpr) -> bool {
    left.as_constant().is_some() || left.is_symbolic() && !right.is_symbolic()
}

/// Keeps the constant of `(x ∘ c) ∘ right` outermost, merged with `right` if that is one too.
fn reassociate(operator: AffineOperator, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let (rest, constant) = with_constant(left, operator).filter(|(rest, _)| rest.as_constant().is_none())?;
    Some(match right.as_constant() {
        Some(other) => binary(operator, rest, operator.apply(constant, other)?.into()),
        None => binary(operator, binary(operator, rest, right), constant.into()),
    })
}

fn sum(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    if belongs_right(left, right) {
        return Some(binary(Add, right, left));
    }
    if right.as_constant() == Some(0) {
        return Some(left);
    }
    let [(first, times), (second, more)] = [left, right].map(|term| with_constant(term, Mul).unwrap_or((term, 1)));
    if first == second {
        return Some(binary(Mul, first, times.checked_add(more)?.into()));
    }
    reassociate(Add, left, right).or_else(|| remainder_in_disguise(left, right))
}

/// `x - (x floordiv q) * q` is `x mod q`, also where `x` is the last term of a longer sum.
fn remainder_in_disguise(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let (multiple, factor) = right.as_binary(Mul)?;
    if let Some((quotient, divisor)) = multiple.as_binary(Mul) {
        let is_remainder = factor.as_constant() == Some(-1) && quotient == binary(FloorDiv, left, divisor);
        return is_remainder.then(|| binary(Mod, left, divisor));
    }
    let (dividend, divisor) = multiple.as_binary(FloorDiv)?;
    if dividend == left && divisor.as_constant().is_some_and(|it| it > 0 && factor.as_constant() == Some(-it)) {
        return Some(binary(Mod, left, divisor));
    }
    let (earlier, last) = left.as_binary(Add).filter(|(_, last)| last.as_constant().is_none())?;
    Some(binary(Add, earlier, sum(last, right)?))
}

fn product(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    match right.as_constant() {
        _ if !left.is_symbolic() && !right.is_symbolic() => None,
        _ if belongs_right(left, right) => Some(binary(Mul, right, left)),
        Some(1) => Some(left),
        Some(0) => Some(right),
        _ => reassociate(Mul, left, right),
    }
}

fn is_multiple(expression: AffineExpr, divisor: i64) -> bool {
    expression.known_divisor().is_multiple_of(divisor.unsigned_abs())
}

fn quotient(operator: AffineOperator, dividend: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(dividend);
    }
    if let Some((rest, factor)) = with_constant(dividend, Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| binary(Mul, rest, (factor / divisor).into()));
    }
    let (left, right) = dividend.as_binary(Add).filter(|_| operator == FloorDiv)?;
    let divide = |term| binary(FloorDiv, term, divisor.into());
    (is_multiple(left, divisor) || is_multiple(right, divisor)).then(|| binary(Add, divide(left), divide(right)))
}

fn remainder(dividend: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    let rest = match dividend.data() {
        _ if is_multiple(dividend, divisor) => return Some(0.into()),
        AffineData::Binary(Add, left, right) if is_multiple(left, divisor) => right,
        AffineData::Binary(Add, left, right) if is_multiple(right, divisor) => left,
        AffineData::Binary(Mod, left, right) if right.as_constant().is_some_and(|it| it > 0 && it % divisor == 0) => {
            left
        }
        _ => return None,
    };
    Some(binary(Mod, rest, divisor.into()))
}

/// See [`AffineExpr::known_divisor`].
pub(super) fn known_divisor(data: AffineData) -> u64 {
    match data {
        AffineData::Constant(value) => value.unsigned_abs(),
        AffineData::Dimension(_) | AffineData::Symbol(_) => 1,
        AffineData::Binary(Mul, left, right) => left.known_divisor().checked_mul(right.known_divisor()).unwrap_or(1),
        AffineData::Binary(Add | Mod, left, right) => {
            let (mut first, mut second) = (left.known_divisor(), right.known_divisor());
            while second != 0 {
                (first, second) = (second, first % second);
            }
            first
        }
        AffineData::Binary(FloorDiv | CeilDiv, left, right) => match right.as_constant() {
            Some(divisor) if divisor != 0 && is_multiple(left, divisor) => {
                left.known_divisor() / divisor.unsigned_abs()
            }
            _ => 1,
        },
    }
}
