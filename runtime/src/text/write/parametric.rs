//! The text of the parameters of dialects' types and attributes.

use super::Writer;
use crate::ir::{EnumDefinition, Parameter, ParameterKind, Parametric};
use crate::text::{ParameterDirective, ParametricSyntax, has_short_form};

impl Writer {
    /// Writes a dialect's type or attribute after its `!` or `#`.
    pub(super) fn parametric(&mut self, parametric: &Parametric) -> &mut Self {
        let name = parametric.definition.name;
        let dot = self.out.len() + name.find('.').unwrap_or_default();
        self.text(name).parameters(parametric);
        if !has_short_form(&self.out[dot + 1..]) {
            self.out.replace_range(dot..=dot, "<");
            self.text(">");
        }
        self
    }

    /// Writes what follows the name of a dialect's type or attribute.
    pub fn parameters(&mut self, Parametric { definition, parameters }: &Parametric) -> &mut Self {
        match definition.syntax {
            ParametricSyntax::Custom(_, print) => print(self, parameters),
            ParametricSyntax::Format(directives) => {
                for directive in directives {
                    match *directive {
                        ParameterDirective::Space => self.text(" "),
                        ParameterDirective::Literal(token) => self.text(token),
                        ParameterDirective::Parameter(index) => {
                            self.parameter(definition.parameters[index].kind, &parameters[index])
                        }
                    };
                }
            }
        }
        self
    }

    fn parameter(&mut self, kind: ParameterKind, parameter: &Parameter) -> &mut Self {
        match (parameter, kind) {
            (&Parameter::Integer(value), ParameterKind::Bool) => self.display(value != 0),
            (&Parameter::Integer(value), ParameterKind::Enum(definition)) => self.enum_value(definition, value as u64),
            (&Parameter::Integer(value), _) => self.integer(value),
            (Parameter::String(text), _) => self.string(text.as_str()),
            (&Parameter::Type(ty), _) => self.ty(ty),
            (&Parameter::Attribute(attribute), _) => self.attribute(attribute),
            (Parameter::List(items), ParameterKind::List(kind)) => {
                self.separated(items, |writer, item| _ = writer.parameter(*kind, item))
            }
            (Parameter::List(_) | Parameter::Absent, _) => self,
        }
    }

    /// Writes a case of an enum, or a set of bits. A case that stands for several bits is preferred to those.
    pub fn enum_value(&mut self, definition: &EnumDefinition, value: u64) -> &mut Self {
        if let Some((keyword, _)) = definition.cases.iter().find(|&&(_, case)| case == value) {
            return self.keyword_or_string(keyword);
        }
        let groups = definition.cases.iter().rev().filter(|(_, bits)| bits.count_ones() > 1);
        let mut rest = value;
        for &(keyword, bits) in groups.chain(definition.cases.iter().filter(|(_, bits)| bits.count_ones() == 1)) {
            if rest & bits == bits {
                self.text(if rest == value { "" } else { definition.separator.unwrap_or_default() })
                    .keyword_or_string(keyword);
                rest &= !bits;
            }
        }
        self
    }
}
