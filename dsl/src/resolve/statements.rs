//! Resolves templates, defs, and the statements that may be inside others.

use super::scope::Meaning;
use super::{Parameter, Resolver, Signature};
use crate::ast::{Assignment, Body, Check, Declaration, Def, Form, Instantiation, Item, Local, Statement};
use crate::ast::{Template, TemplateId, Variable, WrittenType};
use crate::diagnostic::nearest;
use crate::evaluate::{Evaluated, error};
use crate::records::Declared;
use crate::sources::Span;
use crate::strings::{Name, Symbol};
use crate::table::SymbolMap;
use crate::types::Type;
use crate::value::Data;

impl<'a> Resolver<'a> {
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
                    list if list.is_list() || list == Type::ANY => list.item(),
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

    fn block(&mut self, statements: &mut [Statement]) -> Evaluated<()> {
        self.in_block(|resolver| statements.iter_mut().try_for_each(|statement| resolver.statement(statement)))
    }

    fn bind_local(&mut self, name: Name, ty: Type, holds_name: bool) -> Evaluated<Local> {
        let local = self.scope.new_local();
        self.bind(name, Meaning::Local { local, holds_name }, ty).map(|()| local)
    }

    fn defvar(&mut self, variable: &mut Variable) -> Evaluated<()> {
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
            return Err(error(name.span, format!("type '{}' is already defined", self.text(name.symbol))));
        }
        Ok(())
    }

    fn check(&mut self, check: &mut Check) -> Evaluated<()> {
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

    fn new_template(&mut self, name: Name, is_class: bool) -> TemplateId {
        let (parameters, fields, ancestors) = Default::default();
        self.signatures.push(Signature { name, parameters, fields, ancestors });
        self.evaluator.declare_template(name, is_class)
    }

    fn redefinition(&self, kind: &str, name: Name, earlier: TemplateId) -> Evaluated<()> {
        let mut fault = error(name.span, format!("{kind} '{}' is already defined", self.text(name.symbol)));
        fault.diagnostic.notes.push((self.signature(earlier).name.span, "first defined here".into()));
        Err(fault)
    }

    fn parameters(&mut self, id: TemplateId, name: Name, parameters: &mut [Declaration]) -> Evaluated<()> {
        self.bind_local(Name { symbol: Symbol::NAME, ..name }, Type::STRING, true)?;
        for Declaration { ty, name, value, .. } in parameters {
            self.written_type(ty)?;
            let has_default = value.as_constant().is_none_or(|value| !value.is_unset());
            self.coerce(value, ty.ty)?;
            self.bind_local(*name, ty.ty, false)?;
            let parameter = Parameter { name: name.symbol, ty: ty.ty, has_default };
            self.signatures[id.0 as usize].parameters.push(parameter);
        }
        Ok(())
    }

    pub(super) fn class(&mut self, class: &'a mut Template) -> Evaluated<()> {
        let (name, id) = (class.name, self.new_template(class.name, true));
        if self.aliases.contains_key(&name.symbol) {
            return Err(error(name.span, format!("type '{}' is already defined", self.text(name.symbol))));
        }
        match self.classes.entry(name.symbol).replace(id).map(|earlier| (earlier, self.signature(earlier))) {
            None => self.evaluator.records.class_names.push(name.symbol),
            // An empty class only declares the name.
            Some((_, Signature { parameters, fields, ancestors, .. }))
                if parameters.is_empty() && fields.names().is_empty() && ancestors.len() == 1 => {}
            Some((earlier, _)) => return self.redefinition("class", name, earlier),
        }
        self.signatures[id.0 as usize].ancestors.push(name.symbol, ());
        self.in_block(|resolver| {
            resolver.parameters(id, name, &mut class.parameters)?;
            resolver.scope.start_record(vec![id], None);
            resolver.body(&mut class.body, Some(id))
        })?;
        class.local_count = std::mem::take(&mut self.scope.local_count);
        self.evaluator.define_template(id, class);
        Ok(())
    }

    pub(super) fn multiclass(&mut self, multiclass: &'a mut Template) -> Evaluated<()> {
        let (name, id) = (multiclass.name, self.new_template(multiclass.name, false));
        self.scope.is_in_multiclass = true;
        self.in_block(|resolver| {
            resolver.parameters(id, name, &mut multiclass.parameters)?;
            multiclass.body.parents.iter_mut().try_for_each(|parent| resolver.multiclass_instantiation(parent))?;
            resolver.block(&mut multiclass.statements)
        })?;
        self.scope.is_in_multiclass = false;
        multiclass.local_count = std::mem::take(&mut self.scope.local_count);
        self.evaluator.define_template(id, multiclass);
        self.multiclasses
            .entry(name.symbol)
            .replace(id)
            .map_or(Ok(()), |earlier| self.redefinition("multiclass", name, earlier))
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

    /// The body of a class or, without one, of a def.
    fn body(&mut self, body: &mut Body, class: Option<TemplateId>) -> Evaluated<()> {
        for parent in &mut body.parents {
            self.class_instantiation(parent)?;
            self.inherit(parent, class)?;
        }
        self.in_block(|resolver| body.items.iter_mut().try_for_each(|item| resolver.item(item, class)))?;
        self.scope.record = None;
        Ok(())
    }

    fn inherit(&mut self, parent: &Instantiation, class: Option<TemplateId>) -> Evaluated<()> {
        let (name, span) = (parent.name.symbol, parent.name.span);
        let has_ancestor = |class, ancestor| self.signature(class).ancestors.get(ancestor).is_some();
        if class.is_some_and(|class| has_ancestor(parent.template, self.signature(class).name.symbol)) {
            return Err(error(span, "a class cannot derive from itself"));
        }
        if self.scope.record.iter().flat_map(|shape| &shape.classes).any(|&class| has_ancestor(class, name)) {
            return Err(error(span, format!("this already derives from '{}'", self.text(name))));
        }
        let Some(class) = class else {
            self.scope.record.iter_mut().for_each(|shape| shape.classes.push(parent.template));
            return Ok(());
        };
        let (earlier, class) = self.signatures.split_at_mut(class.0 as usize);
        let (base, class) = (&earlier[parent.template.0 as usize], &mut class[0]);
        class.ancestors.extend(&base.ancestors);
        class.fields.extend(&base.fields);
        self.evaluator.spend(base.ancestors.len() + base.fields.len(), span)
    }

    fn item(&mut self, item: &mut Item, class: Option<TemplateId>) -> Evaluated<()> {
        match item {
            Item::Field(field) => self.field(field, class),
            Item::Check(check) => self.check(check),
            Item::Defvar(variable) if self.own_field(variable.name.symbol).is_some() => {
                Err(error(variable.name.span, format!("'{}' is already a field", self.text(variable.name.symbol))))
            }
            Item::Defvar(variable) => self.defvar(variable),
            Item::Let(assignment) => {
                let Name { symbol, span } = assignment.name;
                let ty = self.own_field(symbol);
                let ty = ty.ok_or_else(|| self.evaluator.no_field_to_set(assignment.name, self.own_field_names()))?;
                if assignment.bits.is_some() {
                    return self.outer_assignment(assignment);
                }
                self.expect(&mut assignment.value, ty)?;
                self.refuse_self_assignment(symbol, &assignment.value.form, span)
            }
        }
    }

    fn field(&mut self, field: &mut Declaration, class: Option<TemplateId>) -> Evaluated<()> {
        let Name { symbol, span } = field.name;
        self.written_type(&mut field.ty)?;
        let ty = self.own_field(symbol).unwrap_or_else(|| {
            match (class, &mut self.scope.record) {
                (Some(class), _) => self.signatures[class.0 as usize].fields.push(symbol, field.ty.ty),
                (None, shape) => shape.iter_mut().for_each(|shape| shape.fields.push(symbol, field.ty.ty)),
            }
            field.ty.ty
        });
        if symbol == Symbol::NAME {
            return Err(error(span, "'NAME' is reserved for the name of the record"));
        }
        field.id = self.evaluator.records.declare(Declared { ty, may_stay_open: field.has_keyword });
        self.expect(&mut field.value, ty)?;
        self.refuse_self_assignment(symbol, &field.value.form, span)
    }

    fn refuse_self_assignment(&self, field: Symbol, value: &Form, span: Span) -> Evaluated<()> {
        if matches!(*value, Form::OwnField(source) if source == field) {
            let name = self.text(field);
            return Err(error(span, format!("'{name}' is set to itself; a field hides any argument of the same name")));
        }
        Ok(())
    }

    fn find_template(&self, kind: &str, known: &SymbolMap<TemplateId>, name: Name) -> Evaluated<TemplateId> {
        known.get(name.symbol).ok_or_else(|| {
            let text = self.text(name.symbol);
            let hint = nearest(text, known.names().map(|known| self.text(known)));
            error(name.span, format!("there is no {kind} '{text}'{hint}"))
        })
    }

    pub(super) fn class_instantiation(&mut self, instantiation: &mut Instantiation) -> Evaluated<()> {
        instantiation.template = self.find_template("class", &self.classes, instantiation.name)?;
        self.arguments(instantiation)
    }

    fn multiclass_instantiation(&mut self, instantiation: &mut Instantiation) -> Evaluated<()> {
        instantiation.template = self.find_template("multiclass", &self.multiclasses, instantiation.name)?;
        self.arguments(instantiation)
    }

    /// Leaves the arguments in the order of their parameters.
    fn arguments(&mut self, Instantiation { name, arguments, template }: &mut Instantiation) -> Evaluated<()> {
        let mut has_named = false;
        for (position, argument) in arguments.iter_mut().enumerate() {
            let (parameters, span) = (&self.signature(*template).parameters, argument.value.span);
            let position = match argument.name {
                Some(named) => parameters.iter().position(|known| known.name == named.symbol).ok_or_else(|| {
                    let (owner, wrong) = (self.text(name.symbol), self.text(named.symbol));
                    let hint = nearest(wrong, parameters.iter().map(|known| self.text(known.name)));
                    error(named.span, format!("'{owner}' has no parameter '{wrong}'{hint}"))
                })?,
                None if has_named => return Err(error(span, "an argument after a named one needs a name too")),
                None if position < parameters.len() => position,
                None => {
                    let (owner, count) = (self.text(name.symbol), parameters.len());
                    let plural = if count == 1 { "" } else { "s" };
                    return Err(error(span, format!("'{owner}' takes at most {count} argument{plural}")));
                }
            };
            has_named |= argument.name.is_some();
            argument.parameter = Local(position as u32 + 1);
            self.coerce(&mut argument.value, parameters[position].ty)?;
        }
        arguments.sort_by_key(|argument| argument.parameter.0);
        let mut given = arguments.iter().peekable();
        for (parameter, local) in self.signature(*template).parameters.iter().zip(1..) {
            let mut next = || given.next_if(|argument| argument.parameter.0 == local);
            let (owner, wanted) = (self.text(name.symbol), self.text(parameter.name));
            match (next(), next()) {
                (_, Some(again)) => return Err(error(again.value.span, format!("'{wanted}' already has a value"))),
                (None, _) if !parameter.has_default => {
                    return Err(error(name.span, format!("'{owner}' needs a value for '{wanted}'")));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
