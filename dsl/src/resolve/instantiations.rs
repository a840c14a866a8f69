//! Resolves `Template<arguments>`: finds the template, and matches the arguments with its parameters.

use super::Resolver;
use crate::ast::{Instantiation, Local, TemplateId};
use crate::diagnostic::nearest;
use crate::evaluate::{Evaluated, error};
use crate::store::strings::Name;
use crate::store::table::SymbolMap;

impl Resolver<'_> {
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

    pub(super) fn multiclass_instantiation(&mut self, instantiation: &mut Instantiation) -> Evaluated<()> {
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
            match (next(), next()) {
                (_, Some(again)) => {
                    return Err(error(
                        again.value.span,
                        format!("'{}' already has a value", self.text(parameter.name)),
                    ));
                }
                (None, _) if !parameter.has_default => {
                    let (owner, wanted) = (self.text(name.symbol), self.text(parameter.name));
                    return Err(error(name.span, format!("'{owner}' needs a value for '{wanted}'")));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
