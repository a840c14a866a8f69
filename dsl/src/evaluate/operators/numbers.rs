//! Arithmetic and comparisons.

use crate::evaluate::{Evaluated, Evaluator, error};
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::value::{Data, Value};

impl Evaluator<'_> {
    pub(super) fn compute(&self, operator: Operator, values: &[Value], span: Span) -> Evaluated<i64> {
        let first = self.int(values[0])?;
        match operator {
            Operator::Not => return Ok((first == 0).into()),
            Operator::LogTwo => {
                return first
                    .checked_ilog2()
                    .map(i64::from)
                    .ok_or_else(|| error(span, format!("{first} has no logarithm")));
            }
            _ => {}
        }
        values[1..].iter().try_fold(first, |left, &right| {
            let right = self.int(right)?;
            Ok(match operator {
                Operator::Add => left.wrapping_add(right),
                Operator::Sub => left.wrapping_sub(right),
                Operator::Mul => left.wrapping_mul(right),
                Operator::Xor => left ^ right,
                Operator::Div if right == 0 => return Err(error(span, "division by zero")),
                Operator::Div => {
                    left.checked_div(right).ok_or_else(|| error(span, "the quotient does not fit in 64 bits"))?
                }
                _ if !(0..64).contains(&right) => return Err(error(span, format!("cannot shift by {right} bits"))),
                Operator::Shl => left << right,
                Operator::Sra => left >> right,
                _ => (left as u64 >> right) as i64,
            })
        })
    }

    pub(super) fn compare(&self, operator: Operator, left: Value, right: Value) -> Evaluated<Data> {
        let order = match left.data {
            Data::String(..) => self.str(left)?.cmp(self.str(right)?),
            Data::Record(slot) if matches!(operator, Operator::Eq | Operator::Ne) => slot.0.cmp(&self.record(right)?.0),
            _ => self.int(left)?.cmp(&self.int(right)?),
        };
        Ok(Data::bit(match operator {
            Operator::Eq => order.is_eq(),
            Operator::Ne => order.is_ne(),
            Operator::Lt => order.is_lt(),
            Operator::Le => order.is_le(),
            Operator::Gt => order.is_gt(),
            _ => order.is_ge(),
        }))
    }
}
