//! The text of the properties that are made of others. Each is stored as an array of its items.

use crate::ir::Attribute;
use crate::text::{AttributeSyntax, Writer};

impl Writer {
    /// Writes an `ArrayProp`: `[item, item]`.
    pub fn array_property(&mut self, item: AttributeSyntax, stored: Attribute) -> &mut Self {
        let write = |writer: &mut Self, &value| _ = writer.declared_attribute(item, value);
        self.text("[").separated(stored.as_array().unwrap_or_default(), write).text("]")
    }

    /// Writes an `OptionalProp`: `none`, `some<item>`, or just the item if that `is_bare`.
    pub fn optional_property(&mut self, item: AttributeSyntax, is_bare: bool, stored: Attribute) -> &mut Self {
        match stored.as_array() {
            Some(&[value]) if is_bare => self.declared_attribute(item, value),
            Some(&[value]) => self.text("some<").declared_attribute(item, value).text(">"),
            _ => self.text("none"),
        }
    }
}
