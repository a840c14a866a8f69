//! The text of attributes.

use super::Writer;
use crate::ir::{
    Attribute, AttributeData, FloatFormat, LocationData, NamedAttribute, Packed, Scalar, Signedness, Type,
};

impl Writer {
    /// Writes an attribute.
    pub fn attribute(&mut self, attribute: Attribute) -> &mut Self {
        self.attribute_without_type(attribute);
        match attribute.ty() {
            Some(ty) if attribute.as_bool().is_none() && ty != Type::none() => self.text(" : ").ty(ty),
            _ => self,
        }
    }

    /// Writes an attribute, leaving out a type that the reader assumes.
    pub(super) fn short_attribute(&mut self, attribute: Attribute) -> &mut Self {
        let is_assumed = match attribute.data() {
            AttributeData::Integer(_, ty) => *ty == Type::integer(64),
            AttributeData::Float(value) => value.format() == FloatFormat::F64 && !value.to_string().starts_with("0x"),
            _ => false,
        };
        if is_assumed { self.attribute_without_type(attribute) } else { self.attribute(attribute) }
    }

    /// Writes an attribute without the `: type` after it.
    pub fn attribute_without_type(&mut self, attribute: Attribute) -> &mut Self {
        match attribute.data() {
            AttributeData::Unit => self.text("unit"),
            AttributeData::Integer(value, ty) => self.scalar(&value.into(), *ty),
            AttributeData::Float(value) => self.display(value),
            AttributeData::String(bytes, _) => self.string(bytes),
            AttributeData::Type(ty) => self.ty(*ty),
            AttributeData::Array(items) => {
                self.text("[").separated(items, |writer, &item| _ = writer.short_attribute(item)).text("]")
            }
            AttributeData::Dictionary(entries) => self.dictionary(entries.iter().copied()),
            AttributeData::SymbolRef(path) => path.iter().enumerate().fold(self, |writer, (index, name)| {
                writer.text(if index == 0 { "" } else { "::" }).symbol_name(name.as_str())
            }),
            AttributeData::DenseArray(values) => {
                self.text("array<").ty(values.element()).text(if values.is_empty() { "" } else { ": " });
                self.scalars(values).text(">")
            }
            AttributeData::Dense(ty, elements) => self.text("dense<").elements(*ty, elements).text(">"),
            AttributeData::Strided(strides, offset) => {
                self.text("strided<[").separated(strides, |writer, &stride| _ = writer.size(stride)).text("]");
                if *offset != 0 {
                    self.text(", offset: ").size(*offset);
                }
                self.text(">")
            }
            AttributeData::Location(_) => self.text("loc(").location(attribute).text(")"),
            AttributeData::Parametric(parametric) => self.text("#").parametric(parametric),
            AttributeData::Opaque(text, _) => self.text("#").text(text.as_str()),
        }
    }

    /// Writes a value of the scalar type `ty`.
    pub fn scalar(&mut self, value: &Scalar, ty: Type) -> &mut Self {
        match value {
            Scalar::Int(value) if ty.is_bool() => self.text(if value.is_one() { "true" } else { "false" }),
            Scalar::Int(value) if ty.signedness() == Some(Signedness::Unsigned) => match value.to_u64() {
                Some(value) => self.integer(value),
                None => self.display(value.to_unsigned()),
            },
            Scalar::Int(value) => match value.to_i64() {
                Some(value) => self.integer(value),
                None => self.display(value),
            },
            Scalar::Float(value) => self.display(value),
        }
    }

    /// Writes packed values with commas between them.
    pub fn scalars(&mut self, values: &Packed) -> &mut Self {
        self.separated(values.iter(), |writer, value| _ = writer.scalar(&value, values.element()))
    }

    fn elements(&mut self, ty: Type, elements: &Packed) -> &mut Self {
        if elements.len() <= 1 {
            return self.scalars(elements);
        }
        let shape = ty.shape().unwrap_or_default();
        // How many lists start at the element of an index, which is how many end just before it.
        let boundaries = |index: usize| {
            let sizes = shape.iter().rev().scan(1, |count, &size| {
                *count *= size as usize;
                Some(*count)
            });
            sizes.take_while(|&count| index.is_multiple_of(count)).count()
        };
        self.separated(elements.iter().enumerate(), |writer, (index, value)| {
            writer.out.extend(std::iter::repeat_n('[', boundaries(index)));
            writer.scalar(&value, elements.element());
            writer.out.extend(std::iter::repeat_n(']', boundaries(index + 1)));
        })
    }

    /// Writes `{name = value, flag}`.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = NamedAttribute>) -> &mut Self {
        self.text("{")
            .separated(entries, |writer, (name, value)| writer.named_attribute(name.as_str(), value))
            .text("}")
    }

    pub(super) fn named_attribute(&mut self, name: &str, value: Attribute) {
        self.keyword_or_string(name);
        if value != Attribute::unit() {
            self.text(" = ").attribute(value);
        }
    }

    fn location(&mut self, location: Attribute) -> &mut Self {
        let AttributeData::Location(data) = location.data() else { return self.attribute(location) };
        match data {
            LocationData::Unknown => self.text("unknown"),
            LocationData::File(file, start, end) => {
                self.string(file.as_str()).text(":").integer(start[0]).text(":").integer(start[1]);
                match () {
                    () if start == end => self,
                    () if start[0] == end[0] => self.text(" to :").integer(end[1]),
                    () => self.text(" to ").integer(end[0]).text(":").integer(end[1]),
                }
            }
            LocationData::Named(name, child) => match child.data() {
                AttributeData::Location(LocationData::Unknown) => self.string(name.as_str()),
                _ => self.string(name.as_str()).text("(").location(*child).text(")"),
            },
            LocationData::CallSite(callee, caller) => {
                self.text("callsite(").location(*callee).text(" at ").location(*caller).text(")")
            }
            LocationData::Fused(parts, metadata) => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attribute(*metadata).text(">");
                }
                self.text("[").separated(parts, |writer, &part| _ = writer.location(part)).text("]")
            }
        }
    }
}
