//! Resolves the definitions of classes and multiclasses.

use super::{Parameter, Resolver, Signature};
use crate::ast::{Declaration, Template, TemplateId};
use crate::evaluate::Evaluated;
use crate::store::strings::{Name, Symbol};
use crate::store::types::Type;

impl<'a> Resolver<'a> {
    fn new_template(&mut self, name: Name, is_class: bool) -> TemplateId {
        let (parameters, fields, ancestors) = Default::default();
        self.signatures.push(Signature { name, parameters, fields, ancestors });
        self.evaluator.declare_template(name, is_class)
    }

    fn redefinition(&self, kind: &str, name: Name, earlier: TemplateId) -> Evaluated<()> {
        let mut fault = self.already_defined(kind, name);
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
            return Err(self.already_defined("type ", name));
        }
        match self.classes.entry(name.symbol).replace(id).map(|earlier| (earlier, self.signature(earlier))) {
            None => self.evaluator.records.class_names.push(name.symbol),
            // An empty class only declares the name.
            Some((_, Signature { parameters, fields, ancestors, .. }))
                if parameters.is_empty() && fields.names().is_empty() && ancestors.len() == 1 => {}
            Some((earlier, _)) => return self.redefinition("class ", name, earlier),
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
            .map_or(Ok(()), |earlier| self.redefinition("multiclass ", name, earlier))
    }
}
