//! What each `!` operator takes and gives.

use super::Resolver;
use super::scope::Meaning;
use super::types::Fit;
use crate::ast::{Expression, Form, WrittenType};
use crate::evaluate::{Evaluated, error};
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::strings::Name;
use crate::store::types::Type;
use crate::store::value::Data;

#[derive(Clone, Copy)]
enum Operand {
    Any,
    Int,
    String,
    List,
    Dag,
}

const MANY: usize = usize::MAX;

/// The least and the greatest number of operands, and their kinds, of which the last repeats.
fn operands_of(operator: Operator) -> (usize, usize, &'static [Operand]) {
    use Operand::{Any, Dag, Int, List, String};
    use Operator as O;
    match operator {
        O::Add | O::Mul | O::And | O::Or | O::Xor => (2, MANY, &[Int]),
        O::Sub | O::Div | O::Shl | O::Sra | O::Srl => (2, 2, &[Int]),
        O::Not | O::LogTwo => (1, 1, &[Int]),
        O::Eq | O::Ne | O::Lt | O::Le | O::Gt | O::Ge => (2, 2, &[Any]),
        O::If => (3, 3, &[Int, Any]),
        O::Cond => (2, MANY, &[Any]),
        O::Foreach | O::Filter | O::Subst => (3, 3, &[Any]),
        O::Foldl => (5, 5, &[Any]),
        O::StrConcat => (2, MANY, &[String]),
        O::Interleave => (2, 2, &[List, String]),
        O::Substr => (2, 3, &[String, Int]),
        O::Find => (2, 3, &[String, String, Int]),
        O::ToLower | O::ToUpper | O::Exists => (1, 1, &[String]),
        O::Match => (2, 2, &[String]),
        O::Repr | O::Size | O::Empty | O::Cast | O::IsA | O::Initialized => (1, 1, &[Any]),
        O::Head | O::Tail | O::ListFlatten => (1, 1, &[List]),
        O::Range => (1, 3, &[Any, Int]),
        O::ListConcat => (2, MANY, &[List]),
        O::ListSplat => (2, 2, &[Any, Int]),
        O::ListRemove => (2, 2, &[List]),
        O::Con => (2, MANY, &[Dag]),
        O::Dag => (3, 3, &[Any, List]),
        O::GetDagOp | O::GetDagOpName => (1, 1, &[Dag]),
        O::SetDagOp | O::GetDagArg => (2, 2, &[Dag, Any]),
        O::SetDagOpName => (2, 2, &[Dag, String]),
        O::GetDagName => (2, 2, &[Dag, Int]),
        O::SetDagArg => (3, 3, &[Dag, Any]),
        O::SetDagName => (3, 3, &[Dag, Any, String]),
        O::Instances => (0, 1, &[String]),
    }
}

fn check_shape(operator: Operator, written: Option<&WrittenType>, count: usize, span: Span) -> Evaluated<()> {
    use Operator as O;
    let (least, most, _) = operands_of(operator);
    let problem = match (operator, written.map(|written| written.ty)) {
        _ if count < least || count > most => match (least, most) {
            (1, 1) => "takes 1 operand".into(),
            (_, MANY) => format!("takes at least {least} operands"),
            _ if least == most => format!("takes {least} operands"),
            _ => format!("takes {least} to {most} operands"),
        },
        (O::Cast | O::IsA | O::GetDagArg, Some(_)) | (O::GetDagOp, None) => return Ok(()),
        (O::Exists | O::Instances | O::GetDagOp, Some(ty)) if ty.is_class() => return Ok(()),
        (O::Cast | O::IsA | O::GetDagArg, None) => "needs a type in '<' and '>'".into(),
        (O::Exists | O::Instances | O::GetDagOp, _) => "needs a class in '<' and '>'".into(),
        (_, Some(_)) => "takes no type".into(),
        (_, None) => return Ok(()),
    };
    Err(error(span, format!("'!{}' {problem}", operator.name())))
}

impl Resolver<'_> {
    /// The type of an operation, and what to put in its place if that is already clear.
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        mut written: Option<&mut WrittenType>,
        operands: &mut Box<[Expression]>,
        span: Span,
    ) -> Evaluated<(Type, Option<Expression>)> {
        written.as_deref_mut().map(|written| self.written_type(written)).transpose()?;
        check_shape(operator, written.as_deref(), operands.len(), span)?;
        if let Operator::Foreach | Operator::Filter | Operator::Foldl = operator {
            return Ok((self.iteration(operator, operands)?, None));
        }
        let (kinds, mut types) = (operands_of(operator).2, Vec::with_capacity(operands.len()));
        for (position, operand) in operands.iter_mut().enumerate() {
            let found = self.expression(operand)?;
            let wanted = match kinds[position.min(kinds.len() - 1)] {
                Operand::List if !found.is_list() => Type::LIST,
                Operand::Any | Operand::List => Type::ANY,
                Operand::Int => Type::INT,
                Operand::String => Type::STRING,
                Operand::Dag => Type::DAG,
            };
            self.check_fit(operand, found, wanted)?;
            types.push(found);
        }
        let written = written.map_or(Type::RECORD, |written| written.ty);
        match (operator, operands.first().and_then(Expression::as_constant)) {
            (Operator::If, Some(condition)) if let Some(condition) = self.evaluator.heap().integer(condition.data) => {
                let chosen = if condition != 0 { 1 } else { 2 };
                Ok((types[chosen], Some(std::mem::take(operands).into_vec().swap_remove(chosen))))
            }
            (Operator::IsA, None) if self.fit(types[0], written) == Fit::Always => {
                Ok((Type::INT, Some(Expression::constant(Data::bit(true).at(span)))))
            }
            _ => Ok((self.result_type(operator, written, &types, operands)?, None)),
        }
    }

    fn result_type(
        &self,
        operator: Operator,
        written: Type,
        types: &[Type],
        operands: &[Expression],
    ) -> Evaluated<Type> {
        use Operator as O;
        let common = |first, step| {
            let mut alternatives = types.iter().zip(operands).skip(first).step_by(step);
            let common = alternatives.try_fold(None, |so_far, (&ty, at)| self.merge(so_far, ty, at.span));
            common.map(|common| common.unwrap_or(Type::ANY))
        };
        Ok(match operator {
            O::Add | O::Sub | O::Mul | O::Div | O::LogTwo | O::And | O::Or | O::Xor | O::Not => Type::INT,
            O::Shl | O::Sra | O::Srl | O::Find | O::Size | O::Empty | O::IsA => Type::INT,
            O::Eq | O::Ne | O::Lt | O::Le | O::Gt | O::Ge => common(0, 1).map(|_| Type::BIT)?,
            O::Match | O::Exists | O::Initialized => Type::BIT,
            O::If => common(1, 1)?,
            O::Cond => common(1, 2)?,
            O::ListConcat => common(0, 1)?,
            O::StrConcat | O::Interleave | O::Substr | O::ToLower | O::ToUpper | O::Repr => Type::STRING,
            O::GetDagName | O::GetDagOpName => Type::STRING,
            O::Subst => self.common_type(types[1], types[2]).unwrap_or(types[2]),
            O::Head => types[0].item(),
            O::Tail | O::ListRemove => types[0],
            O::ListFlatten if types[0].item().is_list() => types[0].item(),
            O::ListFlatten => types[0],
            O::Range => Type::INT.list(),
            O::ListSplat => types[0].list(),
            O::Con | O::Dag | O::SetDagOp | O::SetDagOpName | O::SetDagArg | O::SetDagName => Type::DAG,
            O::Cast | O::GetDagOp | O::GetDagArg => written,
            O::Instances => written.list(),
            O::Foreach | O::Filter | O::Foldl => Type::ANY,
        })
    }

    fn iteration(&mut self, operator: Operator, operands: &mut [Expression]) -> Evaluated<Type> {
        match operands {
            [start, list, total, item, body] => {
                let (start, list) = (self.expression(start)?, self.iterated(list, false)?);
                let step = self.with_iterators(&[(total, start), (item, list.item())], body)?;
                Ok(self.merge(Some(start), step, body.span)?.unwrap_or(Type::ANY))
            }
            [item, list, body] => {
                let list = self.iterated(list, operator == Operator::Foreach)?;
                let result = self.with_iterators(&[(item, list.item())], body)?;
                match list {
                    _ if operator == Operator::Filter => self.check_fit(body, result, Type::INT).map(|_| list),
                    _ if list.is_list() => Ok(result.list()),
                    _ => Ok(list),
                }
            }
            _ => unreachable!("the operands were counted"),
        }
    }

    fn iterated(&mut self, list: &mut Expression, may_be_dag: bool) -> Evaluated<Type> {
        match self.expression(list)? {
            Type::DAG if may_be_dag => Ok(Type::DAG),
            ty if ty.may_be_list() => Ok(ty),
            other => self.mismatch(other, Type::LIST, list.span),
        }
    }

    fn with_iterators(&mut self, iterators: &[(&Expression, Type)], body: &mut Expression) -> Evaluated<Type> {
        self.in_block(|resolver| {
            for (Expression { form, span }, ty) in iterators {
                let &Form::Identifier(symbol) = form else { return Err(error(*span, "expected a name")) };
                let meaning = Meaning::Iterator(resolver.scope.iterator_count);
                resolver.bind(Name { symbol, span: *span }, meaning, *ty)?;
                resolver.scope.iterator_count += 1;
            }
            let ty = resolver.expression(body);
            resolver.scope.iterator_count -= iterators.len();
            ty
        })
    }
}
