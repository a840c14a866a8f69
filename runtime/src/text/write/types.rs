//! The text of types, and of the parameters of dialects' types and attributes.

use super::Writer;
use crate::ir::{DYNAMIC, EnumDefinition, Parameter, ParameterKind, Parametric, Signedness, Type, TypeData};
use crate::text::{ParameterDirective, ParametricSyntax, has_short_form};

/// The longest text of a type that is remembered.
const CACHED_LENGTH: usize = 256;

impl Writer {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match ty.text_cache().get() {
            Some(Some(text)) => self.out.push_str(text),
            _ => self.uncached_type(ty),
        }
        self
    }

    fn uncached_type(&mut self, ty: Type) {
        let start = self.out.len();
        self.type_data(ty.data());
        ty.text_cache()
            .get_or_init(|| Some(&self.out[start..]).filter(|text| text.len() <= CACHED_LENGTH).map(Box::from));
    }

    /// Writes types with commas between them.
    #[inline]
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.separated(types, |writer, ty| _ = writer.ty(ty))
    }

    /// Writes one type that is not a function as it is, and other lists in parentheses.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter().peekable();
        match (types.next(), types.peek()) {
            (Some(only), None) if only.signature().is_none() => self.ty(only),
            (first, _) => self.text("(").types(first.into_iter().chain(types)).text(")"),
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn signature(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(") -> ").result_types(results)
    }

    /// Writes a size, or `?` for a dynamic one.
    pub fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    fn shape(&mut self, shape: Option<&[i64]>) -> &mut Self {
        let Some(shape) = shape else { return self.text("*x") };
        shape.iter().fold(self, |writer, &size| writer.size(size).text("x"))
    }

    fn type_data(&mut self, data: &TypeData) -> &mut Self {
        match data {
            TypeData::Integer(width, Signedness::Signless) => self.text("i").integer(*width),
            TypeData::Integer(width, Signedness::Signed) => self.text("si").integer(*width),
            TypeData::Integer(width, Signedness::Unsigned) => self.text("ui").integer(*width),
            TypeData::Index => self.text("index"),
            TypeData::Float(format) => self.text(format.keyword()),
            TypeData::None => self.text("none"),
            TypeData::Function(inputs, results) => self.signature(inputs.iter().copied(), results.iter().copied()),
            TypeData::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable {
                        self.text("[").integer(size).text("]x")
                    } else {
                        self.integer(size).text("x")
                    };
                }
                self.ty(*element).text(">")
            }
            TypeData::Tensor { shape, element, encoding } => {
                self.text("tensor<").shape(shape.as_deref()).ty(*element);
                encoding.iter().fold(self, |writer, &encoding| writer.text(", ").attribute(encoding)).text(">")
            }
            TypeData::MemRef { shape, element, layout, space } => {
                self.text("memref<").shape(shape.as_deref()).ty(*element);
                layout.iter().chain(space).fold(self, |writer, &part| writer.text(", ").short_attribute(part)).text(">")
            }
            TypeData::Complex(element) => self.text("complex<").ty(*element).text(">"),
            TypeData::Tuple(types) => self.text("tuple<").types(types.iter().copied()).text(">"),
            TypeData::Parametric(parametric) => self.text("!").parametric(parametric),
            TypeData::Opaque(text) => self.text("!").text(text.as_str()),
        }
    }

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
