//! Compares types before there are values. What may be right is left for evaluation to check.

use super::Resolver;
use crate::ast::{Expression, Form, WrittenType};
use crate::evaluate::{Evaluated, error};
use crate::symbols::Symbol;
use crate::types::Type;
use crate::value::Data;
use crate::{Span, nearest};

/// Whether the values of one type are values of another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Always,
    /// Some are, or they must be converted.
    Depends,
    Never,
}

/// What is known of a constant's type. A list is taken to be like its first item.
pub(super) fn type_of(data: &Data) -> Type {
    match data {
        Data::Unset | Data::Open(_) => Type::Any,
        Data::Int(_) => Type::Int,
        Data::String(..) => Type::String,
        Data::Bits(bits) => Type::Bits(bits.len() as u32),
        Data::List(items) => match items.first().map(|item| type_of(&item.data)) {
            Some(item) if !item.is_number() => item.list(),
            _ => Type::Any.list(),
        },
        Data::Dag(_) => Type::Dag,
        Data::Record(_) => Type::Record,
    }
}

impl Resolver<'_> {
    /// Replaces the names that `deftype` gave, and checks that the others are classes.
    pub(super) fn written_type(&self, written: &mut WrittenType) -> Evaluated<()> {
        written.ty = self.expanded(&written.ty, written.span)?;
        Ok(())
    }

    fn expanded(&self, ty: &Type, span: Span) -> Evaluated<Type> {
        match ty {
            Type::List(item) => self.expanded(item, span).map(Type::list),
            Type::Class(name) if !self.classes.contains_key(name) => self.aliases.get(name).cloned().ok_or_else(|| {
                let known = self.classes.keys().chain(self.aliases.keys()).map(|&known| self.text(known));
                let known = known.chain(["bit", "bits", "code", "dag", "int", "list", "string"]);
                error(span, format!("there is no type '{}'{}", self.text(*name), nearest(self.text(*name), known)))
            }),
            _ => Ok(ty.clone()),
        }
    }

    fn derives(&self, class: Symbol, base: Symbol) -> bool {
        class == base || self.classes.get(&class).is_some_and(|&id| self.signature(id).ancestors.get(base).is_some())
    }

    pub(super) fn fit(&self, from: &Type, to: &Type) -> Fit {
        match (from, to) {
            (_, Type::Any) | (Type::Bit, Type::Int) | (Type::Class(_), Type::Record) => Fit::Always,
            (Type::List(from), Type::List(to)) => self.fit(from, to),
            (Type::Class(from), Type::Class(to)) if self.derives(*from, *to) => Fit::Always,
            _ if from == to => Fit::Always,
            (Type::Any, _) | (Type::Record, Type::Class(_)) => Fit::Depends,
            (Type::Int, Type::Bit | Type::Bits(_)) | (Type::Bits(_), Type::Int) => Fit::Depends,
            (Type::Bit, Type::Bits(1)) | (Type::Bits(1), Type::Bit) => Fit::Depends,
            _ => Fit::Never,
        }
    }

    /// A type for values that have one of two.
    pub(super) fn common_type(&self, left: &Type, right: &Type) -> Option<Type> {
        match (left, right) {
            (Type::Any, _) | (_, Type::Any) => Some(Type::Any),
            (Type::List(left), Type::List(right)) => self.common_type(left, right).map(Type::list),
            _ if self.fit(left, right) == Fit::Always => Some(right.clone()),
            _ if self.fit(right, left) == Fit::Always => Some(left.clone()),
            (Type::Class(_), Type::Class(_)) => Some(Type::Record),
            _ if left.is_number() && right.is_number() => Some(Type::Any),
            _ => None,
        }
    }

    /// Widens `so_far` for one more alternative.
    pub(super) fn merge(&self, so_far: Option<Type>, next: Type, span: Span) -> Evaluated<Option<Type>> {
        let Some(so_far) = so_far else { return Ok(Some(next)) };
        match self.common_type(&so_far, &next) {
            None => self.mismatch(&next, &so_far, span),
            common => Ok(common),
        }
    }

    pub(super) fn mismatch<T>(&self, found: &Type, wanted: &Type, span: Span) -> Evaluated<T> {
        let [found, wanted] = [found, wanted].map(|ty| ty.text(&self.evaluator.records.symbols));
        Err(error(span, format!("expected a value of type '{wanted}', but this has type '{found}'")))
    }

    /// Resolves an expression that evaluation will convert to a type.
    pub(super) fn expect(&mut self, expression: &mut Expression, wanted: &Type) -> Evaluated<Fit> {
        let found = self.expression(expression)?;
        self.check_fit(expression, &found, wanted)
    }

    pub(super) fn check_fit(&mut self, expression: &mut Expression, found: &Type, wanted: &Type) -> Evaluated<Fit> {
        if let Form::Constant(value) = &mut expression.form {
            *value = self.evaluator.convert(value.clone(), wanted)?;
            return Ok(Fit::Always);
        }
        match self.fit(found, wanted) {
            Fit::Never => self.mismatch(found, wanted, expression.span),
            fit => Ok(fit),
        }
    }

    /// Resolves an expression, and makes it give a value of a type.
    pub(super) fn coerce(&mut self, expression: &mut Expression, wanted: &Type) -> Evaluated<()> {
        if self.expect(expression, wanted)? == Fit::Depends {
            let inner = Expression { form: std::mem::replace(&mut expression.form, Form::OwnRecord), ..*expression };
            expression.form = Form::Convert(Box::new(inner), wanted.clone());
        }
        Ok(())
    }
}
