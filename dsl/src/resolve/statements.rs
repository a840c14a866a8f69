//! Resolves defs, and the other statements that may be inside a loop, a condition or a multiclass.

use super::Resolver;
use super::scope::Meaning;
use crate::ast::{Assignment, Check, Def, Statement, Template, Variable, WrittenType};
use crate::evaluate::{Evaluated, error};
use crate::store::strings::Name;
use crate::store::types::Type;
use crate::store::value::Data;

impl Resolver<'_> {
    /// A statement that is run later, and maybe many times.
    pub(super) fn statement(&mut self, statement: &mut Statement) -> Evaluated<()> {
        match statement {
            Statement::Def(def) => self.def(def),
            Statement::Defm(defm) => self.defm(defm),
            Statement::Defvar(variable) => self.defvar(variable),
            Statement::Deftype(name, ty) => self.deftype(*name, ty),
            Statement::Check(check) => self.check(check),
            Statement::Let(assignments, body) => {
                assignments.iter_mut().try_for_each(|assignment| self.outer_assignment(assignment))?;
                self.block(body)
            }
            Statement::If(condition, branches) => {
                self.expect(condition, Type::INT)?;
                branches.iter_mut().try_for_each(|branch| self.block(branch))
            }
            Statement::Foreach(variable, body) => self.in_block(|resolver| {
                let item = match resolver.expression(&mut variable.value)? {
                    Type::INT => Type::INT,
                    list if list.may_be_list() => list.item(),
                    other => return resolver.mismatch(other, Type::LIST, variable.value.span),
                };
                variable.local = resolver.bind_local(variable.name, item, false)?;
                resolver.block(body)
            }),
            Statement::Class(Template { name, .. })
            | Statement::Multiclass(Template { name, .. })
            | Statement::Defset(_, name, _) => {
                Err(error(name.span, "this cannot be defined inside a foreach, an if or a multiclass"))
            }
        }
    }

    pub(super) fn block(&mut self, statements: &mut [Statement]) -> Evaluated<()> {
        self.in_block(|resolver| statements.iter_mut().try_for_each(|statement| resolver.statement(statement)))
    }

    pub(super) fn defvar(&mut self, variable: &mut Variable) -> Evaluated<()> {
        self.scope.has_used_name = false;
        let ty = self.expression(&mut variable.value)?;
        variable.local = self.scope.new_local();
        let meaning = match variable.value.as_constant() {
            Some(value) => Meaning::Constant(value),
            None => Meaning::Local { local: variable.local, holds_name: self.scope.has_used_name },
        };
        self.bind(variable.name, meaning, ty)
    }

    fn deftype(&mut self, name: Name, written: &mut WrittenType) -> Evaluated<()> {
        self.written_type(written)?;
        if written.ty.is_class() {
            return Err(error(written.span, "a deftype cannot stand for a class"));
        }
        if self.classes.contains(name.symbol) || self.aliases.insert(name.symbol, written.ty).is_some() {
            return Err(self.already_defined("type ", name));
        }
        Ok(())
    }

    pub(super) fn check(&mut self, check: &mut Check) -> Evaluated<()> {
        if let Some(condition) = &mut check.condition {
            self.expect(condition, Type::INT)?;
        }
        self.expression(&mut check.message).map(drop)
    }

    /// A `let` around statements, whose field is only known when it is applied.
    pub(super) fn outer_assignment(&mut self, assignment: &mut Assignment) -> Evaluated<()> {
        assignment.bits.as_mut().map(|bits| self.expression(bits)).transpose()?;
        self.expression(&mut assignment.value).map(drop)
    }

    fn record_name(&mut self, def: &mut Def) -> Evaluated<()> {
        self.scope.has_used_name = false;
        def.name.as_mut().map(|name| self.name(name)).transpose()?;
        def.needs_prefix = self.scope.is_in_multiclass && !self.scope.has_used_name;
        Ok(())
    }

    fn def(&mut self, def: &mut Def) -> Evaluated<()> {
        self.record_name(def)?;
        let name = match def.name.as_ref().and_then(|name| name.as_constant()).map(|name| name.data) {
            Some(Data::String(name, _)) if !self.scope.is_in_multiclass => {
                let strings = &self.evaluator.heap().strings;
                strings.find(&strings[name])
            }
            _ => None,
        };
        self.scope.start_record(Vec::new(), name);
        self.body(&mut def.body, None)
    }

    fn defm(&mut self, defm: &mut Def) -> Evaluated<()> {
        self.record_name(defm)?;
        let mut has_reached_classes = false;
        for (position, parent) in defm.body.parents.iter_mut().enumerate() {
            has_reached_classes |= position > 0 && self.classes.contains(parent.name.symbol);
            if has_reached_classes { self.class_instantiation(parent) } else { self.multiclass_instantiation(parent) }?;
        }
        Ok(())
    }
}
