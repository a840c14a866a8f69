//! Resolves the parents, fields and `let`s of a class or a def.

use super::Resolver;
use crate::ast::{Body, Declaration, Form, Instantiation, Item, TemplateId};
use crate::evaluate::{Evaluated, error};
use crate::sources::Span;
use crate::store::records::Declared;
use crate::store::strings::{Name, Symbol};

impl Resolver<'_> {
    /// The body of a class or, without one, of a def.
    pub(super) fn body(&mut self, body: &mut Body, class: Option<TemplateId>) -> Evaluated<()> {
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
}
