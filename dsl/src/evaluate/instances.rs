//! Builds records from classes and bodies.

use std::rc::Rc;

use super::scope::{Fields, Scope, State, Thunk};
use super::{Evaluated, Evaluator, Lets};
use crate::ast::{Binding, Body, Class, Expression, Instantiation, Item, Name, Type};
use crate::symbols::Symbol;
use crate::value::{Data, Record, RecordId, Value};
use crate::{Diagnostic, Span, nearest};

/// A record whose fields are not evaluated yet.
struct Draft<'a> {
    name: Value,
    classes: Vec<Symbol>,
    fields: Rc<Fields<'a>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn find_class(&self, name: Name) -> Evaluated<&(&'a Class, Scope<'a>, Lets<'a>)> {
        self.classes.get(&name.symbol).ok_or_else(|| {
            let text = self.text(name.symbol);
            let hint = nearest(text, self.classes.keys().map(|&class| self.text(class)));
            Diagnostic::error(name.span, format!("there is no class '{text}'{hint}"))
        })
    }

    fn draft(&mut self, name: Option<Rc<str>>, span: Span) -> Draft<'a> {
        let name = name.unwrap_or_else(|| {
            self.anonymous_count += 1;
            format!("anonymous_{}", self.anonymous_count - 1).into()
        });
        Draft { name: Value { data: Data::String(name), span }, classes: Vec::new(), fields: Rc::default() }
    }

    pub(super) fn def(
        &mut self,
        name: Option<&'a Expression>,
        span: Span,
        body: &'a Body,
        scope: &Scope<'a>,
    ) -> Evaluated<()> {
        let text = name.map(|name| self.name_text(name, scope)).transpose()?;
        let mut draft = self.draft(text, span);
        let scope = scope.with_fields(&draft.fields);
        self.apply_body(&mut draft, body, scope, &self.lets.clone())?;
        self.complete(draft, name.is_none()).map(drop)
    }

    /// The anonymous record that `Class<arguments>` stands for in a value.
    pub(super) fn instance(
        &mut self,
        instance: &'a Instantiation,
        span: Span,
        scope: &Scope<'a>,
    ) -> Evaluated<RecordId> {
        let arguments =
            instance.arguments.iter().map(|argument| self.value(argument, scope)).collect::<Evaluated<Vec<_>>>()?;
        let key = (instance.class.symbol, arguments);
        if let Some(&known) = self.instances.get(&key) {
            return Ok(known);
        }
        let mut draft = self.draft(None, span);
        self.inherit(&mut draft, instance.class, key.1.iter().cloned().map(State::Done).collect())?;
        let record = self.complete(draft, true)?;
        self.instances.insert(key, record);
        Ok(record)
    }

    fn inherit(&mut self, draft: &mut Draft<'a>, name: Name, arguments: Vec<State<'a>>) -> Evaluated<()> {
        let (class, scope, lets) = self.find_class(name)?.clone();
        if arguments.len() > class.parameters.len() {
            let message = format!("'{}' takes at most {} arguments", self.text(name.symbol), class.parameters.len());
            return Err(Diagnostic::error(name.span, message));
        }
        let mut scope =
            scope.with_fields(&draft.fields).with_value(self.records.symbols.intern("NAME"), draft.name.clone());
        let mut arguments = arguments.into_iter();
        for parameter in &class.parameters {
            let default = || parameter.value.as_ref().map(|default| State::Waiting(default, scope.clone()));
            let state = arguments.next().or_else(default).ok_or_else(|| {
                let message =
                    format!("'{}' needs a value for '{}'", self.text(name.symbol), self.text(parameter.name.symbol));
                Diagnostic::error(name.span, message)
            })?;
            if let State::Done(value) = &state {
                self.check_type(value, &parameter.ty)?;
            }
            scope = scope.with(parameter.name.symbol, Thunk::new(state, Some(&parameter.ty)));
        }
        self.deeper(name.span, |evaluator| evaluator.apply_body(draft, &class.body, scope, &lets))?;
        draft.classes.push(name.symbol);
        Ok(())
    }

    fn apply_body(
        &mut self,
        draft: &mut Draft<'a>,
        body: &'a Body,
        mut scope: Scope<'a>,
        lets: &Lets<'a>,
    ) -> Evaluated<()> {
        for parent in &body.parents {
            let arguments = parent.arguments.iter().map(|argument| State::Waiting(argument, scope.clone())).collect();
            self.inherit(draft, parent.class, arguments)?;
        }
        lets.iter().try_for_each(|(binding, scope)| self.assign(draft, binding, scope))?;
        for item in &body.items {
            match item {
                Item::Let(binding) => self.assign(draft, binding, &scope)?,
                Item::Defvar(Binding { name, value }) => {
                    scope = scope.with(name.symbol, Thunk::new(State::Waiting(value, scope.clone()), None))
                }
                Item::Field(field) => {
                    let unset = State::Done(Value { data: Data::Unset, span: field.name.span });
                    let thunk = Thunk::new(
                        field.value.as_ref().map_or(unset, |value| State::Waiting(value, scope.clone())),
                        Some(&field.ty),
                    );
                    let mut fields = draft.fields.borrow_mut();
                    match fields.iter_mut().find(|known| known.0 == field.name.symbol) {
                        Some(known) => known.1 = thunk,
                        None => fields.push((field.name.symbol, thunk)),
                    }
                }
            }
        }
        Ok(())
    }

    fn assign(&self, draft: &Draft<'a>, Binding { name, value }: &'a Binding, scope: &Scope<'a>) -> Evaluated<()> {
        let mut fields = draft.fields.borrow_mut();
        let Some((_, thunk)) = fields.iter_mut().find(|field| field.0 == name.symbol) else {
            let hint = nearest(self.text(name.symbol), fields.iter().map(|field| self.text(field.0)));
            return Err(Diagnostic::error(
                name.span,
                format!("there is no field '{}' to set{hint}", self.text(name.symbol)),
            ));
        };
        *thunk = Thunk::new(State::Waiting(value, scope.clone()), thunk.ty);
        Ok(())
    }

    fn complete(&mut self, draft: Draft<'a>, is_anonymous: bool) -> Evaluated<RecordId> {
        let (name, span) = (self.to_text(&draft.name)?, draft.name.span);
        let thunks = draft.fields.borrow().clone();
        let fields =
            thunks.iter().map(|(field, thunk)| Ok((*field, self.force(thunk, span)?))).collect::<Evaluated<_>>();
        // The fields' scopes refer back to the fields.
        draft.fields.take();
        let fields = fields.map_err(|error| {
            if error.notes.is_empty() && error.span.file != span.file {
                error.with_note(span, "while building this record")
            } else {
                error
            }
        })?;
        let id = RecordId(self.records.records.len() as u32);
        if let Some(earlier) = self.records.by_name.insert(self.records.symbols.intern(&name), id) {
            let error = Diagnostic::error(span, format!("def '{name}' is already defined"));
            return Err(error.with_note(self.records.get(earlier).span(), "first defined here"));
        }
        self.records.records.push(Record { name, is_anonymous, span, classes: draft.classes, fields });
        Ok(id)
    }

    pub(super) fn has_type(&self, value: &Value, ty: &Type) -> bool {
        match (&value.data, ty) {
            (Data::Unset, _) | (Data::Int(0 | 1), Type::Bit) | (Data::Int(_), Type::Int) => true,
            (Data::String(_), Type::String) | (Data::Dag(_), Type::Dag) => true,
            (Data::List(items), Type::List(item)) => items.iter().all(|value| self.has_type(value, item)),
            (Data::Record(id), Type::Class(class)) => {
                self.records.records[id.0 as usize].classes.contains(&class.symbol)
            }
            _ => false,
        }
    }

    pub(super) fn check_type(&self, value: &Value, ty: &Type) -> Evaluated<()> {
        match (&value.data, ty) {
            (Data::List(items), Type::List(item)) => items.iter().try_for_each(|value| self.check_type(value, item)),
            _ if self.has_type(value, ty) => Ok(()),
            _ => Err(Diagnostic::error(value.span, format!("expected a value of type '{}'", self.type_text(ty)))),
        }
    }

    fn type_text(&self, ty: &Type) -> String {
        match ty {
            Type::Bit => "bit".into(),
            Type::Int => "int".into(),
            Type::String => "string".into(),
            Type::Dag => "dag".into(),
            Type::List(item) => format!("list<{}>", self.type_text(item)),
            Type::Class(class) => self.text(class.symbol).into(),
        }
    }
}
