//! What starts with `!` or `#`: the types and attributes of dialects, known or not.

mod properties;

use super::{ParseResult, Parser, continues_keyword};
use crate::ir::{
    Arity, Attribute, AttributeData, Context, EnumDefinition, OpaqueText, Parameter, ParameterDefinition,
    ParameterKind, Parametric, ParametricDefinition, Type, TypeData,
};
use crate::text::{AttributeSyntax, ParameterDirective};

/// What follows a `!` or a `#`.
enum Extended {
    Known(&'static ParametricDefinition, Box<[Parameter]>),
    Unknown(OpaqueText),
}

impl Parser<'_> {
    pub(super) fn dialect_type(&mut self) -> ParseResult<Type> {
        let start = self.position;
        let data = match self.extended("type", Context::type_definition)? {
            Extended::Known(definition, parameters) => TypeData::Parametric(
                Parametric::verified(definition, parameters).map_err(|message| self.error_at(start, message))?,
            ),
            Extended::Unknown(text) => TypeData::Opaque(text),
        };
        Type::try_new(data).map_err(|error| self.error_at(start, error))
    }

    pub(super) fn dialect_attribute(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let start = self.position;
        let data = match self.extended("attribute", Context::attribute_definition)? {
            Extended::Known(definition, mut parameters) => {
                if let Some(index) = definition.self_type
                    && let Some(ty) = self.trailing_type(ty)?
                {
                    parameters[index] = Parameter::Type(ty);
                }
                AttributeData::Parametric(
                    Parametric::verified(definition, parameters).map_err(|message| self.error_at(start, message))?,
                )
            }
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
            return self.parameters(definition).map(|parameters| Extended::Known(definition, parameters));
        }
        if !name.contains('.') {
            // `#dialect<mnemonic …>` is the long way to write `#dialect.mnemonic …`.
            self.advance(length + 1);
            let mnemonic = self.peek_keyword();
            if let Some(definition) = find(self.ir.context(), &format!("{name}.{mnemonic}")) {
                self.advance(mnemonic.len());
                let parameters = self.parameters(definition)?;
                return self.expect(">").map(|()| Extended::Known(definition, parameters));
            }
        }
        if !self.ir.context().allows_unregistered() {
            return Err(self.unregistered(start, kind, name));
        }
        self.position = start + length;
        self.opaque_text(name).map(Extended::Unknown)
    }

    /// Takes what follows the name of a dialect's type or attribute, where no type can follow that.
    pub(super) fn parametric(&mut self, definition: &'static ParametricDefinition) -> ParseResult<Parametric> {
        let (start, parameters) = (self.position, self.parameters(definition)?);
        Parametric::verified(definition, parameters).map_err(|message| self.error_at(start, message))
    }

    fn parameters(&mut self, definition: &ParametricDefinition) -> ParseResult<Box<[Parameter]>> {
        let mut values: Box<[Parameter]> =
            definition.parameters.iter().map(ParameterDefinition::default_value).collect();
        self.parameter_directives(definition.directives(), definition.parameters, &mut values)?;
        Ok(values)
    }

    fn parameter_directives(
        &mut self,
        directives: &[ParameterDirective],
        parameters: &[ParameterDefinition],
        values: &mut [Parameter],
    ) -> ParseResult {
        for directive in directives {
            match *directive {
                ParameterDirective::Space | ParameterDirective::Newline => {}
                ParameterDirective::Literal(token) => self.expect(token)?,
                ParameterDirective::Parameter(index) | ParameterDirective::Qualified(index) => {
                    values[index] = self.parameter(&parameters[index])?
                }
                ParameterDirective::List(indices) => self.parameter_list(indices, parameters, values)?,
                ParameterDirective::Struct(indices) => self.parameter_struct(indices, parameters, values)?,
                ParameterDirective::Optional { then, otherwise, .. } => {
                    let part = match ParameterDirective::without_blanks(then) {
                        [ParameterDirective::Custom { parse, .. }, rest @ ..] => parse(self, values)?.then_some(rest),
                        _ => self.at_parameters(then, parameters).then_some(then),
                    };
                    self.parameter_directives(part.unwrap_or(otherwise), parameters, values)?;
                }
                ParameterDirective::Custom { parse, .. } => _ = parse(self, values)?,
            }
        }
        Ok(())
    }

    /// Whether the text goes on as `directives` start.
    pub(super) fn at_parameters(&self, directives: &[ParameterDirective], parameters: &[ParameterDefinition]) -> bool {
        let at = |&index: &usize| self.at_parameter(parameters[index].kind);
        match ParameterDirective::without_blanks(directives) {
            [ParameterDirective::Literal(token), ..] => self.at(token),
            [ParameterDirective::Parameter(index) | ParameterDirective::Qualified(index), ..] => at(index),
            [ParameterDirective::List(indices), ..] => indices.iter().any(at),
            [ParameterDirective::Struct(indices), ..] => indices.iter().any(|&index| self.at(parameters[index].name)),
            [ParameterDirective::Optional { then, otherwise, .. }, rest @ ..] => {
                self.at_parameters(then, parameters)
                    || self.at_parameters(if otherwise.is_empty() { rest } else { otherwise }, parameters)
            }
            // What is read by hand usually starts so.
            [_, ..] => self.at("<"),
            [] => false,
        }
    }

    /// Takes `a, b`, where a parameter with a default may be missing.
    fn parameter_list(
        &mut self,
        indices: &[usize],
        parameters: &[ParameterDefinition],
        values: &mut [Parameter],
    ) -> ParseResult {
        let start = self.position;
        for &index in indices {
            let (end, parameter) = (self.position, &parameters[index]);
            if parameter.default.is_some() && !((end == start || self.eat(",")) && self.at_parameter(parameter.kind)) {
                self.position = end;
                continue;
            }
            if parameter.default.is_none() && end != start {
                self.expect(",")?;
            }
            values[index] = self.parameter(parameter)?;
        }
        Ok(())
    }

    /// Takes `a = 1, b = 2` in any order.
    fn parameter_struct(
        &mut self,
        indices: &[usize],
        parameters: &[ParameterDefinition],
        values: &mut [Parameter],
    ) -> ParseResult {
        let mut missing = indices.to_vec();
        let next = |parser: &Self| indices.iter().copied().find(|&index| parser.at(parameters[index].name));
        let field = |parser: &mut Self| {
            let Some(index) = next(parser) else { return Ok(()) };
            let name = parameters[index].name;
            let twice = || parser.error_at(parser.position, format_args!("'{name}' is given twice"));
            missing.remove(missing.iter().position(|&open| open == index).ok_or_else(twice)?);
            parser.advance(name.len());
            parser.expect("=")?;
            parser.parameter(&parameters[index]).map(|value| values[index] = value)
        };
        self.repeat(Arity::Variadic, |parser| next(parser).is_some(), field)?;
        match missing.iter().map(|&index| &parameters[index]).find(|parameter| parameter.default.is_none()) {
            Some(parameter) => Err(self.error(format_args!("expected the parameter '{}'", parameter.name))),
            None => Ok(()),
        }
    }

    fn at_parameter(&self, kind: ParameterKind) -> bool {
        // A definition may hold itself, so this does not look into the parameters that start one.
        let at_body =
            |definition: &ParametricDefinition| match ParameterDirective::without_blanks(definition.directives()) {
                [ParameterDirective::Literal(token), ..] => self.at(token),
                &[ParameterDirective::Parameter(index), ..] => {
                    matches!(definition.parameters[index].kind, ParameterKind::Enum(cases) if self.at_case_of(cases))
                }
                _ => self.at("<"),
            };
        match kind {
            ParameterKind::Integer(..) | ParameterKind::Float(_) => self.at_number(),
            ParameterKind::Bool => self.at("true") || self.at("false"),
            ParameterKind::String => self.at("\""),
            ParameterKind::Type => self.at_type(),
            ParameterKind::Attribute => self.at_attribute(),
            ParameterKind::TypeOf(definition) => self.at("!") || at_body(definition()),
            ParameterKind::AttributeOf(definition) => self.at("#") || at_body(definition()),
            ParameterKind::Enum(definition) => self.at_case_of(definition),
            ParameterKind::List(item) => self.at_parameter(*item),
        }
    }

    pub(super) fn at_case_of(&self, definition: &EnumDefinition) -> bool {
        self.at("\"") || definition.cases.iter().any(|(case, _)| self.at(case))
    }

    fn parameter(&mut self, parameter: &ParameterDefinition) -> ParseResult<Parameter> {
        match parameter.syntax().parse {
            Some(parse) => parse(self),
            None => self.parameter_of_kind(parameter.kind),
        }
    }

    fn parameter_of_kind(&mut self, kind: ParameterKind) -> ParseResult<Parameter> {
        let start = self.position;
        let expect_kind = |parser: &Self, wanted: &'static ParametricDefinition, found: Option<&Parametric>| {
            let fits = found.is_some_and(|found| found.definition == wanted);
            if fits { Ok(()) } else { Err(parser.error_at(start, format_args!("expected a '{}'", wanted.name))) }
        };
        Ok(match kind {
            ParameterKind::Integer(low, high) => match self.integer()? {
                value if (low..=high).contains(&value) => Parameter::Integer(value),
                _ => return Err(self.error_at(start, format_args!("expected an integer from {low} to {high}"))),
            },
            ParameterKind::Float(format) => match self.scalar_of_type(Type::float(format))?.as_float() {
                Some(value) => Parameter::Attribute(Attribute::float(value)),
                None => return Err(self.error_at(start, "expected a floating-point number")),
            },
            ParameterKind::Bool if self.eat("true") => Parameter::Integer(1),
            ParameterKind::Bool if self.eat("false") => Parameter::Integer(0),
            ParameterKind::Bool => return Err(self.error("expected 'true' or 'false'")),
            ParameterKind::String if !self.at("\"") => return Err(self.error("expected a string")),
            ParameterKind::String => Parameter::String(self.keyword_or_string()?),
            ParameterKind::Type => Parameter::Type(self.ty()?),
            ParameterKind::Attribute => Parameter::Attribute(self.attribute()?),
            ParameterKind::TypeOf(definition) => {
                let ty = self.stripped_type(Some(definition()))?;
                expect_kind(self, definition(), ty.as_parametric()).map(|()| Parameter::Type(ty))?
            }
            ParameterKind::AttributeOf(definition) => {
                let attribute = self.declared_attribute(AttributeSyntax::Stripped(definition()))?;
                expect_kind(self, definition(), attribute.as_parametric()).map(|()| Parameter::Attribute(attribute))?
            }
            ParameterKind::Enum(definition) => Parameter::Integer(self.enum_value(definition)?.into()),
            ParameterKind::List(&kind) => {
                let mut items = Vec::new();
                let item = |parser: &mut Self| parser.parameter_of_kind(kind).map(|item| items.push(item));
                self.repeat(Arity::Variadic, |parser| parser.at_parameter(kind), item)?;
                Parameter::List(items.into())
            }
        })
    }

    /// Takes a case of an enum, or a set of bits.
    pub fn enum_value(&mut self, definition: &EnumDefinition) -> ParseResult<u64> {
        let (start, mut bits) = (self.position, 0);
        loop {
            if definition.separator.is_some() && self.eat("\"\"") {
                return Ok(bits);
            }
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
