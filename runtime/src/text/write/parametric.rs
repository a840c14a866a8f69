//! The text of the parameters of dialects' types and attributes.

mod properties;

use super::Writer;
use crate::ir::{EnumDefinition, Parameter, ParameterDefinition, ParameterKind, Parametric};
use crate::text::{ParameterDirective, has_short_form};

impl Writer {
    /// Writes a dialect's type or attribute after its `!` or `#`.
    pub(super) fn parametric(&mut self, parametric: &Parametric) -> &mut Self {
        let name = parametric.definition.name;
        let dot = self.out.len() + name.find('.').unwrap_or_default();
        self.text(name).parameters(parametric);
        if !str::from_utf8(&self.out[dot + 1..]).is_ok_and(has_short_form) {
            self.out[dot] = b'<';
            self.text(">");
        }
        self
    }

    /// Writes what follows the name of a dialect's type or attribute.
    pub fn parameters(&mut self, Parametric { definition, parameters }: &Parametric) -> &mut Self {
        self.parameter_directives(definition.directives(), definition.parameters, parameters);
        self
    }

    /// Writes the parameters alone, and says whether that is enough to read them back.
    pub(super) fn stripped(&mut self, parametric: &Parametric) -> bool {
        let start = self.out.len();
        parametric.definition.self_type.is_none() && self.parameters(parametric).out.len() > start
    }

    fn parameter_directives(
        &mut self,
        directives: &[ParameterDirective],
        parameters: &[ParameterDefinition],
        values: &[Parameter],
    ) {
        let is_shown = |&&index: &&usize| parameters[index].default.is_none_or(|make| make() != values[index]);
        for directive in directives {
            match *directive {
                ParameterDirective::Space => _ = self.text(" "),
                ParameterDirective::Newline => _ = self.text("\n"),
                ParameterDirective::Literal(token) => _ = self.text(token),
                ParameterDirective::Parameter(index) => self.parameter(&parameters[index], &values[index], false),
                ParameterDirective::Qualified(index) => self.parameter(&parameters[index], &values[index], true),
                ParameterDirective::List(indices) | ParameterDirective::Struct(indices) => {
                    self.separated(indices.iter().filter(is_shown), |writer, &index| {
                        if matches!(directive, ParameterDirective::Struct(_)) {
                            writer.text(parameters[index].name).text(" = ");
                        }
                        writer.parameter(&parameters[index], &values[index], false);
                    });
                }
                ParameterDirective::Optional { anchors, inverted, then, otherwise } => {
                    let part = if anchors.iter().any(|index| is_shown(&index)) != inverted { then } else { otherwise };
                    self.parameter_directives(part, parameters, values);
                }
                ParameterDirective::Custom { print, .. } => print(self, values),
            }
        }
    }

    fn parameter(&mut self, parameter: &ParameterDefinition, value: &Parameter, is_qualified: bool) {
        match parameter.syntax().print {
            Some(print) => print(self, value),
            None => _ = self.parameter_of_kind(parameter.kind, value, is_qualified),
        }
    }

    fn parameter_of_kind(&mut self, kind: ParameterKind, value: &Parameter, is_qualified: bool) -> &mut Self {
        let inner = match (value, kind) {
            (Parameter::Type(ty), ParameterKind::TypeOf(_)) => ty.as_parametric(),
            (Parameter::Attribute(attribute), ParameterKind::AttributeOf(_)) => attribute.as_parametric(),
            _ => None,
        };
        if !is_qualified && inner.is_some_and(|inner| self.stripped(inner)) {
            return self;
        }
        match (value, kind) {
            (&Parameter::Integer(value), ParameterKind::Bool) => self.display(value != 0),
            (&Parameter::Integer(value), ParameterKind::Enum(definition)) => self.enum_value(definition, value as u64),
            (&Parameter::Integer(value), _) => self.integer(value),
            (Parameter::String(text), _) => self.string(text.as_str()),
            (&Parameter::Type(ty), _) => self.ty(ty),
            (&Parameter::Attribute(number), ParameterKind::Float(_)) => self.attribute_without_type(number),
            (&Parameter::Attribute(attribute), _) => self.attribute(attribute),
            (Parameter::List(items), ParameterKind::List(kind)) => {
                self.separated(items, |writer, item| _ = writer.parameter_of_kind(*kind, item, is_qualified))
            }
            (Parameter::List(_) | Parameter::Absent, _) => self,
        }
    }

    /// Writes a case of an enum, or a set of bits.
    pub fn enum_value(&mut self, definition: &EnumDefinition, value: u64) -> &mut Self {
        let mut keywords = definition.keywords(value).into_iter();
        self.keyword_or_string(keywords.next().unwrap_or_default());
        keywords.fold(self, |writer, keyword| {
            writer.text(definition.separator.unwrap_or_default()).keyword_or_string(keyword)
        })
    }
}
