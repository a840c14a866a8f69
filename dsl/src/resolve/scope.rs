//! The names that are visible at a place.
//!
//! Variables of a record's body come first, then its fields, then the parameters and variables around it, and last
//! the defs and the global variables.

use super::Resolver;
use crate::ast::{Form, Local, TemplateId};
use crate::diagnostic::nearest;
use crate::evaluate::{Evaluated, error};
use crate::sources::Span;
use crate::store::strings::{Name, Symbol};
use crate::store::table::{SymbolMap, Table};
use crate::store::types::Type;
use crate::store::value::{Data, Value};

#[derive(Default)]
pub(super) struct Scope {
    bindings: Vec<Binding>,
    innermost: SymbolMap<u32>,
    /// The first binding of the innermost block.
    block_start: usize,
    pub local_count: u32,
    pub iterator_count: usize,
    pub record: Option<Shape>,
    pub is_in_multiclass: bool,
    /// Set by each use of `NAME`, or of a variable that holds it.
    pub has_used_name: bool,
}

struct Binding {
    name: Symbol,
    meaning: Meaning,
    ty: Type,
    /// The binding that this hides.
    hidden: Option<u32>,
}

pub(super) enum Meaning {
    Constant(Value),
    Local {
        local: Local,
        holds_name: bool,
    },
    /// With the number of iterators around it.
    Iterator(usize),
}

/// The fields of the class or def that is being resolved.
pub(super) struct Shape {
    /// The class itself, or the parents of the def.
    pub classes: Vec<TemplateId>,
    /// The fields that a def adds.
    pub fields: Table<Type>,
    /// The name by which a def may refer to itself.
    pub name: Option<Symbol>,
    first_binding: usize,
}

impl Scope {
    pub fn start_record(&mut self, classes: Vec<TemplateId>, name: Option<Symbol>) {
        self.record = Some(Shape { classes, fields: Table::default(), name, first_binding: self.bindings.len() });
    }

    pub fn new_local(&mut self) -> Local {
        self.local_count += 1;
        Local(self.local_count - 1)
    }
}

impl Resolver<'_> {
    /// What `work` binds is forgotten after it.
    pub(super) fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        let start = self.scope.bindings.len();
        let outer = std::mem::replace(&mut self.scope.block_start, start);
        let result = work(self);
        self.scope.block_start = outer;
        for binding in self.scope.bindings.drain(start..).rev() {
            *self.scope.innermost.entry(binding.name) = binding.hidden;
        }
        result
    }

    pub(super) fn bind(&mut self, name: Name, meaning: Meaning, ty: Type) -> Evaluated<()> {
        let hidden = self.scope.innermost.entry(name.symbol).replace(self.scope.bindings.len() as u32);
        self.scope.bindings.push(Binding { name: name.symbol, meaning, ty, hidden });
        if hidden.is_some_and(|hidden| hidden as usize >= self.scope.block_start) {
            return Err(self.already_defined("", name));
        }
        Ok(())
    }

    pub(super) fn bind_local(&mut self, name: Name, ty: Type, holds_name: bool) -> Evaluated<Local> {
        let local = self.scope.new_local();
        self.bind(name, Meaning::Local { local, holds_name }, ty).map(|()| local)
    }

    fn field_tables(&self) -> impl Iterator<Item = &Table<Type>> {
        self.scope
            .record
            .iter()
            .flat_map(|shape| shape.classes.iter().map(|&class| &self.signature(class).fields).chain([&shape.fields]))
    }

    /// The type of a field of the record that is being resolved.
    pub(super) fn own_field(&self, name: Symbol) -> Option<Type> {
        self.field_tables().find_map(|fields| fields.get(name))
    }

    pub(super) fn own_field_names(&self) -> impl Iterator<Item = &str> {
        self.field_tables().flat_map(Table::names).map(|&name| self.text(name))
    }

    /// A variable, a parameter or a field.
    pub(super) fn find_near(&mut self, name: Symbol) -> Option<(Form, Type)> {
        let position = self.scope.innermost.get(name).map(|at| at as usize);
        if self.scope.record.as_ref().is_some_and(|shape| position.is_none_or(|at| at < shape.first_binding))
            && let Some(ty) = self.own_field(name)
        {
            return Some((Form::OwnField(name), ty));
        }
        let binding = &self.scope.bindings[position?];
        let form = match binding.meaning {
            Meaning::Constant(value) => Form::Constant(value),
            Meaning::Iterator(outer) => Form::Iterator(self.scope.iterator_count - 1 - outer),
            Meaning::Local { local, holds_name } => {
                self.scope.has_used_name |= holds_name;
                Form::Local(local)
            }
        };
        Some((form, binding.ty))
    }

    /// A def or a global variable.
    pub(super) fn find_global(&self, name: Symbol, span: Span) -> Option<(Form, Type)> {
        if let Some(slot) = self.evaluator.records.by_name.get(name) {
            return Some((Form::Constant(Data::Record(slot).at(span)), Type::RECORD));
        }
        if let Some(&(value, ty)) = self.globals.get(&name) {
            return Some((Form::Constant(value), ty));
        }
        (self.scope.record.as_ref()?.name == Some(name)).then_some((Form::OwnRecord, Type::RECORD))
    }

    pub(super) fn find(&mut self, name: Symbol, span: Span) -> Evaluated<(Form, Type)> {
        self.find_near(name).or_else(|| self.find_global(name, span)).ok_or_else(|| {
            let text = self.text(name);
            if self.classes.contains(name) {
                return error(span, format!("'{text}' is a class, not a value; an instance is written '{text}<…>'"));
            }
            let names = self.scope.innermost.names().chain(self.globals.keys().copied());
            let names = names.chain(self.evaluator.records.by_name.names()).map(|name| self.text(name));
            error(span, format!("'{text}' is not defined{}", nearest(text, names.chain(self.own_field_names()))))
        })
    }
}
