//! The text of attributes.

use super::Writer;
use super::aliases::Form;
use crate::ir::{
    Attribute, AttributeData, FloatFormat, LocationData, NamedAttribute, OpaqueText, Packed, Scalar, Signedness, Type,
};

impl Writer {
    /// Writes an attribute.
    pub fn attribute(&mut self, attribute: Attribute) -> &mut Self {
        if self.stand_in(attribute, Form::Full) {
            self
        } else {
            self.spelled_attribute(attribute).attribute_type(attribute)
        }
    }

    /// Writes the `: type` after an attribute, if it needs one.
    pub(super) fn attribute_type(&mut self, attribute: Attribute) -> &mut Self {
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
        if self.stand_in(attribute, Form::WithoutType) { self } else { self.spelled_attribute(attribute) }
    }

    /// Writes an attribute without its type, and not as an alias.
    pub(super) fn spelled_attribute(&mut self, attribute: Attribute) -> &mut Self {
        match attribute.data() {
            _ if self.elides(attribute) => self.text("dense_resource<__elided__>"),
            AttributeData::Unit => self.text("unit"),
            AttributeData::Integer(value, ty) => self.scalar(&value.into(), *ty),
            AttributeData::Float(value) => self.float(*value),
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
            AttributeData::Dense(..) | AttributeData::DenseStrings(..) => {
                self.text("dense<").elements(attribute, true).text(">")
            }
            AttributeData::Sparse(_, indices, values) => match indices.as_dense().is_some_and(Packed::is_empty) {
                true => self.text("sparse<>"),
                false => self.text("sparse<").elements(*indices, false).text(", ").elements(*values, true).text(">"),
            },
            AttributeData::Resource(_, name) => {
                self.scope.resources.push(*name);
                self.text("dense_resource<").keyword_or_string(name.as_str()).text(">")
            }
            AttributeData::AffineMap(map) => self.text("affine_map<").affine_map(map).text(">"),
            AttributeData::IntegerSet(set) => self.text("affine_set<").integer_set(set).text(">"),
            AttributeData::Distinct(_, inner) => {
                let next = self.scope.distinct_numbers.len();
                let number = *self.scope.distinct_numbers.entry(attribute).or_insert(next);
                self.text("distinct[").integer(number).text("]<");
                if *inner == Attribute::unit() { self } else { self.attribute(*inner) }.text(">")
            }
            AttributeData::Strided(strides, offset) => {
                self.text("strided<[").separated(strides, |writer, &stride| _ = writer.size(stride)).text("]");
                if *offset != 0 {
                    self.text(", offset: ").size(*offset);
                }
                self.text(">")
            }
            AttributeData::Location(_) => self.text("loc(").location(attribute, Form::SpelledLocation).text(")"),
            AttributeData::Parametric(parametric) => self.text("#").parametric(parametric),
            AttributeData::Opaque(text, _) => self.text("#").opaque(text),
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
            Scalar::Float(value) => self.float(*value),
        }
    }

    /// Writes packed values with commas between them.
    pub fn scalars(&mut self, values: &Packed) -> &mut Self {
        self.separated(values.iter(), |writer, value| _ = writer.scalar(&value, values.element()))
    }

    /// Writes the text of an unknown dialect's type or attribute.
    pub(super) fn opaque(&mut self, opaque: &OpaqueText) -> &mut Self {
        let (text, mut written) = (opaque.text.as_str(), 0);
        for reference in &opaque.references {
            self.text(&text[std::mem::replace(&mut written, reference.offset)..reference.offset]);
            if reference.alias.is_none() || !self.alias_of(reference.target) {
                self.component(reference.target, Form::Full);
            }
        }
        self.text(&text[written..])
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

    /// Writes what stands inside `loc(…)`.
    pub(super) fn location(&mut self, location: Attribute, form: Form) -> &mut Self {
        if self.stand_in(location, form) {
            return self;
        }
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
                _ => self.string(name.as_str()).text("(").location(*child, Form::Location).text(")"),
            },
            LocationData::CallSite(callee, caller) => self
                .text("callsite(")
                .location(*callee, Form::Location)
                .text(" at ")
                .location(*caller, Form::Location)
                .text(")"),
            LocationData::Fused(parts, metadata) => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attribute(*metadata).text(">");
                }
                self.text("[").separated(parts, |writer, &part| _ = writer.location(part, Form::Location)).text("]")
            }
        }
    }
}
