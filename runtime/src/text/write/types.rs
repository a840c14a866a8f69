//! The text of types.

use rustc_hash::FxHashMap;

use super::aliases::Form;
use super::{Span, Writer};
use crate::ir::{DYNAMIC, Signedness, Type, TypeData};

/// The longest text of a type that is remembered, and how many are.
const LONGEST_TEXT: usize = 256;
const MOST_TEXTS: usize = 1 << 16;

/// The texts of the types written so far, but for those that depend on where they stand.
#[derive(Default)]
pub(super) struct TypeTexts {
    spans: FxHashMap<Type, Span>,
    text: Vec<u8>,
}

impl Writer {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match self.type_texts.spans.get(&ty) {
            Some(span) => self.out.extend_from_slice(&self.type_texts.text[span.range()]),
            None => self.new_type(ty),
        }
        self
    }

    fn new_type(&mut self, ty: Type) {
        if self.stand_in(ty, Form::Full) {
            return;
        }
        let start = self.out.len();
        self.type_data(ty.data());
        let (written, TypeTexts { spans, text }) = (&self.out[start..], &mut self.type_texts);
        if !ty.extent().is_contextual && written.len() <= LONGEST_TEXT && spans.len() < MOST_TEXTS {
            spans.insert(ty, Span::new(text.len()..text.len() + written.len()));
            text.extend_from_slice(written);
        }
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

    pub(super) fn type_data(&mut self, data: &TypeData) -> &mut Self {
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
            TypeData::Opaque(text) => self.text("!").opaque(text),
        }
    }
}
