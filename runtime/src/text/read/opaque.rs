//! The types and attributes of unknown dialects, which are kept as text.

use super::{ParseResult, Parser, continues_keyword, has_short_form, starts_keyword};
use crate::ir::{Component, Name, OpaqueReference, OpaqueText};

impl Parser<'_> {
    /// Takes the `<…>` that may follow the `name` of an unknown type or attribute, with no space between.
    pub(super) fn opaque_text(&mut self, name: &str) -> ParseResult<OpaqueText> {
        let dot = name.find('.').unwrap_or(name.len());
        let dialect = &name[..dot];
        if !dialect.bytes().next().is_some_and(starts_keyword) || !dialect.bytes().all(continues_keyword) {
            let message = format_args!("invalid dialect namespace '{dialect}'");
            return Err(self.error_at(self.position - name.len() - 1, message));
        }
        let (mut text, mut references) = (name.to_owned(), Vec::new());
        if self.at("<") {
            self.bracketed_text(&mut text, &mut references)?;
        }
        self.advance(0);
        // As MLIR does, write `dialect.body` where that reads back, and `dialect<body>` elsewhere.
        // But a body that ends in `-` would make an arrow of the closing bracket.
        if dot == name.len() {
            if text.len() > dot
                && has_short_form(&text[dot + 1..text.len() - 1])
                && references.iter().all(|it| text[dot + 1..it.offset].contains('<') && it.offset < text.len() - 1)
            {
                text.pop();
                text.replace_range(dot..=dot, ".");
            }
        } else if !has_short_form(&text[dot + 1..]) && !text.ends_with('-') {
            text.replace_range(dot..=dot, "<");
            text.push('>');
        }
        Ok(OpaqueText { text: Name::new(&text), references: references.into() })
    }

    /// Takes `<…>` with any text in which brackets and quotes are balanced.
    fn bracketed_text(&mut self, text: &mut String, references: &mut Vec<OpaqueReference>) -> ParseResult {
        let (start, mut copied, mut open) = (self.position, self.position, Vec::new());
        loop {
            let (before, mut length) = (self.position, 1);
            match self.peek() {
                b'"' => length = self.string_length()?,
                b'-' if self.byte(1) == b'>' => length = 2,
                b'<' => open.push(b'>'),
                b'[' => open.push(b']'),
                b'(' => open.push(b')'),
                b'{' => open.push(b'}'),
                // The comparisons of an integer set are no brackets.
                b'>' if self.byte(1) == b'=' && open.last() != Some(&b'>') => {}
                close @ (b'>' | b']' | b')' | b'}') if open.pop() != Some(close) => {
                    let message = format!("unbalanced '{}' character in pretty dialect name", close as char);
                    return Err(self.error_at(self.position, message));
                }
                _ if self.at_end() => {
                    return Err(self.error_at(start, "unbalanced '<' character in pretty dialect name"));
                }
                b'#' | b'!' | b'd' if let Some((target, alias)) = self.opaque_reference()? => {
                    text.push_str(&self.text[copied..before]);
                    references.push(OpaqueReference { offset: text.len(), target, alias });
                    copied = before + self.text[before..self.position].trim_end().len();
                    continue;
                }
                byte if continues_keyword(byte) => length = self.count(0, continues_keyword),
                _ => {}
            }
            self.position += length;
            if open.is_empty() {
                text.push_str(&self.text[copied..self.position]);
                return Ok(());
            }
        }
    }

    /// Takes a defined alias, a distinct attribute or a resource, if one comes next.
    fn opaque_reference(&mut self) -> ParseResult<Option<(Component, Option<Name>)>> {
        if self.rest().starts_with(b"distinct[") || self.rest().starts_with(b"dense_resource<") {
            return Ok(Some((self.attribute()?.into(), None)));
        }
        let Some(name) = self.alias_name() else { return Ok(None) };
        let target = match self.peek() {
            b'!' => self.type_aliases.get(name).copied().map(Component::Type),
            _ => self.attribute_aliases.get(name).map(Component::Attribute),
        };
        let stem = Some(name.trim_end_matches(|last: char| last.is_ascii_digit())).filter(|stem| !stem.is_empty());
        let alias = Some(Name::new(stem.unwrap_or("alias")));
        target.map(|target| Ok((self.alias_use(name, Some(target))?, alias))).transpose()
    }
}
