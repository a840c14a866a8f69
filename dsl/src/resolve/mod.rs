//! Finds what each name stands for, checks types, and works out what is constant.
//!
//! What a name means depends on the records so far, so each outermost statement is run as soon as it is resolved.
//! This file has those statements.

mod bodies;
mod expressions;
mod instantiations;
mod operators;
mod scope;
mod statements;
mod templates;
mod types;

use rustc_hash::FxHashMap;

use self::scope::{Meaning, Scope};
use crate::ast::{Statement, TemplateId, WrittenType};
use crate::diagnostic::Diagnostic;
use crate::evaluate::{Evaluated, Evaluator, Fault, error};
use crate::store::strings::{Name, Symbol};
use crate::store::table::{SymbolMap, Table};
use crate::store::types::Type;
use crate::store::value::{Data, Value};

pub(crate) struct Resolver<'a> {
    pub evaluator: Evaluator<'a>,
    /// One for each template of the evaluator.
    signatures: Vec<Signature>,
    classes: SymbolMap<TemplateId>,
    multiclasses: SymbolMap<TemplateId>,
    aliases: FxHashMap<Symbol, Type>,
    globals: FxHashMap<Symbol, (Value, Type)>,
    scope: Scope,
}

/// What the users of a class or a multiclass see of it.
struct Signature {
    name: Name,
    parameters: Vec<Parameter>,
    /// Its own and those of its bases.
    fields: Table<Type>,
    /// All its bases, and itself.
    ancestors: Table<()>,
}

struct Parameter {
    name: Symbol,
    ty: Type,
    has_default: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(evaluator: Evaluator<'a>) -> Self {
        let (signatures, classes, multiclasses, aliases, globals, scope) = Default::default();
        Self { evaluator, signatures, classes, multiclasses, aliases, globals, scope }
    }

    /// Resolves and runs the next outermost statement.
    pub fn run(&mut self, statement: &'a mut Statement) -> Result<(), Diagnostic> {
        self.outermost(std::slice::from_mut(statement), true).map_err(|fault| self.evaluator.explain(*fault))
    }

    fn text(&self, symbol: Symbol) -> &str {
        self.evaluator.text(symbol)
    }

    /// `kind` is empty, or a word and a space.
    fn already_defined(&self, kind: &str, name: Name) -> Box<Fault> {
        error(name.span, format!("{kind}'{}' is already defined", self.text(name.symbol)))
    }

    fn signature(&self, template: TemplateId) -> &Signature {
        &self.signatures[template.0 as usize]
    }

    /// Resolves and runs statements that are in no loop, condition or multiclass.
    fn outermost(&mut self, statements: &'a mut [Statement], is_global: bool) -> Evaluated<()> {
        for statement in statements {
            match statement {
                Statement::Class(class) => self.class(class)?,
                Statement::Multiclass(multiclass) => self.multiclass(multiclass)?,
                Statement::Defset(ty, name, body) => self.defset(ty, *name, body, is_global)?,
                Statement::Defvar(variable) => {
                    let ty = self.expression(&mut variable.value)?;
                    let value = self.evaluator.closed_value(&variable.value)?;
                    if is_global {
                        self.define_global(variable.name, value, ty)?;
                    } else {
                        self.bind(variable.name, Meaning::Constant(value), ty)?;
                    }
                }
                Statement::Let(assignments, body) => {
                    self.evaluator.check_stack(assignments[0].name.span)?;
                    assignments.iter_mut().try_for_each(|assignment| self.outer_assignment(assignment))?;
                    let outer_lets = self.evaluator.push_lets(assignments, Default::default());
                    self.in_block(|resolver| resolver.outermost(body, false))?;
                    self.evaluator.pop_lets(outer_lets);
                }
                other => {
                    self.statement(other)?;
                    self.evaluator.run(other, std::mem::take(&mut self.scope.local_count))?;
                }
            }
        }
        Ok(())
    }

    fn defset(
        &mut self,
        ty: &mut WrittenType,
        name: Name,
        body: &'a mut [Statement],
        is_global: bool,
    ) -> Evaluated<()> {
        self.evaluator.check_stack(name.span)?;
        self.written_type(ty)?;
        if !ty.ty.is_list() {
            return Err(error(ty.span, "the type of a defset must be a list"));
        }
        self.evaluator.sets.push(Vec::new());
        self.outermost(body, is_global)?;
        let members = self.evaluator.sets.pop().unwrap_or_default();
        let members = Data::List(self.evaluator.records.heap.list(members)).at(name.span);
        let members = self.evaluator.convert(members, ty.ty)?;
        self.define_global(name, members, ty.ty)
    }

    fn define_global(&mut self, name: Name, value: Value, ty: Type) -> Evaluated<()> {
        let is_def = self.evaluator.records.by_name.contains(name.symbol);
        if is_def || self.globals.insert(name.symbol, (value, ty)).is_some() {
            return Err(self.already_defined("", name));
        }
        Ok(())
    }
}
