//! What starts with `!` or `#`: the types and attributes of dialects, known or not.

use super::{ParseResult, Parser, continues_keyword};
use crate::ir::{
    Attribute, AttributeData, Context, EnumDefinition, OpaqueText, Parameter, ParameterKind, Parametric,
    ParametricDefinition, Type, TypeData,
};
use crate::text::{ParameterDirective, ParametricSyntax};

/// What follows a `!` or a `#`.
enum Extended {
    Known(Parametric),
    Unknown(OpaqueText),
}

impl Parser<'_> {
    pub(super) fn dialect_type(&mut self) -> ParseResult<Type> {
        let start = self.position;
        let data = match self.extended("type", Context::type_definition)? {
            Extended::Known(parametric) => TypeData::Parametric(parametric),
            Extended::Unknown(text) => TypeData::Opaque(text),
        };
        Type::try_new(data).map_err(|error| self.error_at(start, error))
    }

    pub(super) fn dialect_attribute(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let start = self.position;
        let data = match self.extended("attribute", Context::attribute_definition)? {
            Extended::Known(parametric) => AttributeData::Parametric(parametric),
            Extended::Unknown(text) => {
                AttributeData::Opaque(text, self.trailing_type(ty)?.filter(|&ty| ty != Type::none()))
            }
        };
        Attribute::try_new(data).map_err(|error| self.error_at(start, error))
    }

    fn extended(
        &mut self,
        kind: &str,
        find: fn(&Context, &str) -> Option<&'static ParametricDefinition>,
    ) -> ParseResult<Extended> {
        let (start, length) = (self.position, self.prefixed_length()?);
        let name = &self.text[start + 1..start + length];
        if let Some(definition) = find(self.ir.context(), name) {
            self.advance(length);
            return self.parametric(definition).map(Extended::Known);
        }
        if !name.contains('.') {
            // `#dialect<mnemonic …>` is the long way to write `#dialect.mnemonic …`.
            self.advance(length + 1);
            let mnemonic = self.peek_keyword();
            if let Some(definition) = find(self.ir.context(), &format!("{name}.{mnemonic}")) {
                self.advance(mnemonic.len());
                let parametric = self.parametric(definition)?;
                return self.expect(">").map(|()| Extended::Known(parametric));
            }
        }
        if !self.ir.context().allows_unregistered() {
            return Err(self.unregistered(start, kind, name));
        }
        self.position = start + length;
        self.opaque_text(name).map(Extended::Unknown)
    }

    /// Takes what follows the name of a dialect's type or attribute.
    pub(super) fn parametric(&mut self, definition: &'static ParametricDefinition) -> ParseResult<Parametric> {
        let start = self.position;
        let parameters = match definition.syntax {
            ParametricSyntax::Custom(parse, _) => parse(self)?,
            ParametricSyntax::Format(directives) => {
                let mut parameters = vec![Parameter::Absent; definition.parameters.len()];
                for directive in directives {
                    match *directive {
                        ParameterDirective::Space => {}
                        ParameterDirective::Literal(token) => self.expect(token)?,
                        ParameterDirective::Parameter(index) => {
                            parameters[index] = self.parameter(definition.parameters[index].kind)?
                        }
                    }
                }
                parameters
            }
        };
        definition
            .verify
            .map_or(Ok(()), |verify| verify(&parameters))
            .map_err(|message| self.error_at(start, message))?;
        Ok(Parametric { definition, parameters: parameters.into() })
    }

    fn parameter(&mut self, kind: ParameterKind) -> ParseResult<Parameter> {
        let start = self.position;
        Ok(match kind {
            ParameterKind::Integer(low, high) => match self.integer()? {
                value if (low..=high).contains(&value) => Parameter::Integer(value),
                _ => return Err(self.error_at(start, format_args!("expected an integer from {low} to {high}"))),
            },
            ParameterKind::Bool if self.eat("true") => Parameter::Integer(1),
            ParameterKind::Bool => self.expect("false").map(|()| Parameter::Integer(0))?,
            ParameterKind::String if !self.at("\"") => return Err(self.error("expected a string")),
            ParameterKind::String => Parameter::String(self.keyword_or_string()?),
            ParameterKind::Type => Parameter::Type(self.ty()?),
            ParameterKind::Attribute => Parameter::Attribute(self.attribute()?),
            ParameterKind::Enum(definition) => Parameter::Integer(self.enum_value(definition)?.into()),
            ParameterKind::List(item) => {
                Parameter::List(self.separated::<_, Vec<_>>(|parser| parser.parameter(*item))?.into())
            }
        })
    }

    /// Takes a case of an enum, or a set of bits.
    pub fn enum_value(&mut self, definition: &EnumDefinition) -> ParseResult<u64> {
        let (start, mut bits) = (self.position, 0);
        loop {
            let written =
                if self.at("\"") { self.keyword_or_string()?.as_str() } else { self.take(self.peek_keyword().len()) };
            for keyword in written.split(definition.separator.map_or("\n", str::trim)) {
                let Some((_, value)) = definition.cases.iter().find(|(case, _)| *case == keyword.trim()) else {
                    let cases: Vec<_> = definition.cases.iter().map(|&(case, _)| case).collect();
                    return Err(self.error_at(
                        start,
                        format_args!("expected {} to be one of: {}", definition.name, cases.join(", ")),
                    ));
                };
                bits |= value;
            }
            if !definition.separator.is_some_and(|separator| self.eat(separator.trim())) {
                return Ok(bits);
            }
        }
    }
}

/// Whether `dialect<text>` can be written as `dialect.text`.
pub(crate) fn has_short_form(text: &str) -> bool {
    let rest =
        text.trim_start_matches(|letter: char| letter.is_ascii() && letter != '$' && continues_keyword(letter as u8));
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && (rest.is_empty() || rest.starts_with('<') && rest.ends_with('>'))
}
