//! Compares types before there are values. What may be right is left for evaluation to check.

use super::Resolver;
use crate::ast::{Expression, Form, WrittenType};
use crate::diagnostic::nearest;
use crate::evaluate::{Evaluated, error};
use crate::sources::Span;
use crate::store::strings::Symbol;
use crate::store::types::{Leaf, Type};
use crate::store::value::Data;

/// Whether the values of one type are values of another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Always,
    /// Some are, or they must be converted.
    Depends,
    Never,
}

/// How many `list<…>` two types both have, and what is inside those.
fn inside_shared_lists(left: Type, right: Type) -> (u32, Type, Type) {
    let shared = left.lists.min(right.lists);
    (shared, Type { lists: left.lists - shared, ..left }, Type { lists: right.lists - shared, ..right })
}

impl Resolver<'_> {
    /// What is known of a constant's type. A list is taken to be like its first item.
    pub(super) fn type_of(&self, data: Data) -> Type {
        match data {
            Data::Unset | Data::Open(_) => Type::ANY,
            Data::Int(_) => Type::INT,
            Data::String(..) => Type::STRING,
            Data::Bits(bits) => Type::bits(self.evaluator.heap()[bits].len() as u32),
            Data::List(list) => match self.evaluator.heap()[list].first().map(|item| self.type_of(item.data)) {
                Some(item) if !item.is_number() => item.list(),
                _ => Type::LIST,
            },
            Data::Dag(_) => Type::DAG,
            Data::Record(_) => Type::RECORD,
        }
    }

    /// Replaces a name that `deftype` gave, and checks that any other is a class.
    pub(super) fn written_type(&self, written: &mut WrittenType) -> Evaluated<()> {
        if let Leaf::Class(name) = written.ty.leaf
            && !self.classes.contains(name)
        {
            let alias = self.aliases.get(&name).ok_or_else(|| {
                let known = self.classes.names().chain(self.aliases.keys().copied()).map(|known| self.text(known));
                let known = known.chain(["bit", "bits", "code", "dag", "int", "list", "string"]);
                error(
                    written.span,
                    format!("there is no type '{}'{}", self.text(name), nearest(self.text(name), known)),
                )
            })?;
            written.ty = Type { leaf: alias.leaf, lists: alias.lists + written.ty.lists };
        }
        Ok(())
    }

    fn derives(&self, class: Symbol, base: Symbol) -> bool {
        self.classes.get(class).is_some_and(|id| self.signature(id).ancestors.get(base).is_some())
    }

    pub(super) fn fit(&self, from: Type, to: Type) -> Fit {
        let (_, from, to) = inside_shared_lists(from, to);
        match (from.as_leaf(), to.as_leaf()) {
            (_, Some(Leaf::Any)) => Fit::Always,
            (Some(Leaf::Any), _) => Fit::Depends,
            (Some(from), Some(to)) => self.fit_leaf(from, to),
            _ => Fit::Never,
        }
    }

    fn fit_leaf(&self, from: Leaf, to: Leaf) -> Fit {
        match (from, to) {
            _ if from == to => Fit::Always,
            (Leaf::Bit, Leaf::Int) | (Leaf::Class(_), Leaf::Record) => Fit::Always,
            (Leaf::Class(from), Leaf::Class(to)) if self.derives(from, to) => Fit::Always,
            (Leaf::Record, Leaf::Class(_)) => Fit::Depends,
            (Leaf::Int, Leaf::Bit | Leaf::Bits(_)) | (Leaf::Bits(_), Leaf::Int) => Fit::Depends,
            (Leaf::Bit, Leaf::Bits(1)) | (Leaf::Bits(1), Leaf::Bit) => Fit::Depends,
            _ => Fit::Never,
        }
    }

    /// A type for values that have one of two.
    pub(super) fn common_type(&self, left: Type, right: Type) -> Option<Type> {
        let (lists, left, right) = inside_shared_lists(left, right);
        let inner = match (left, right) {
            (Type::ANY, _) | (_, Type::ANY) => Type::ANY,
            _ if self.fit(left, right) == Fit::Always => right,
            _ if self.fit(right, left) == Fit::Always => left,
            _ if left.is_class() && right.is_class() => Type::RECORD,
            _ if left.is_number() && right.is_number() => Type::ANY,
            _ => return None,
        };
        Some(Type { lists: lists + inner.lists, ..inner })
    }

    /// Widens `so_far` for one more alternative.
    pub(super) fn merge(&self, so_far: Option<Type>, next: Type, span: Span) -> Evaluated<Option<Type>> {
        let Some(so_far) = so_far else { return Ok(Some(next)) };
        match self.common_type(so_far, next) {
            None => self.mismatch(next, so_far, span),
            common => Ok(common),
        }
    }

    pub(super) fn mismatch<T>(&self, found: Type, wanted: Type, span: Span) -> Evaluated<T> {
        let [found, wanted] = [found, wanted].map(|ty| ty.text(&self.evaluator.heap().strings));
        Err(error(span, format!("expected a value of type '{wanted}', but this has type '{found}'")))
    }

    /// Resolves an expression that evaluation will convert to a type.
    pub(super) fn expect(&mut self, expression: &mut Expression, wanted: Type) -> Evaluated<Fit> {
        let found = self.expression(expression)?;
        self.check_fit(expression, found, wanted)
    }

    pub(super) fn check_fit(&mut self, expression: &mut Expression, found: Type, wanted: Type) -> Evaluated<Fit> {
        if let Form::Constant(value) = &mut expression.form {
            *value = self.evaluator.convert(*value, wanted)?;
            return Ok(Fit::Always);
        }
        match self.fit(found, wanted) {
            Fit::Never => self.mismatch(found, wanted, expression.span),
            fit => Ok(fit),
        }
    }

    /// Resolves an expression, and makes it give a value of a type.
    pub(super) fn coerce(&mut self, expression: &mut Expression, wanted: Type) -> Evaluated<()> {
        if self.expect(expression, wanted)? == Fit::Depends {
            let inner = Expression { form: std::mem::replace(&mut expression.form, Form::OwnRecord), ..*expression };
            expression.form = Form::Convert(Box::new(inner), wanted);
        }
        Ok(())
    }
}
