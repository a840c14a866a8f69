//! The top level of a file: ops, the definitions of aliases, and the section of resources.

use super::{ParseResult, Parser};
use crate::ir::hex::is_hex;
use crate::ir::limits::MAX_EXPANDED_LENGTH;
use crate::ir::{Component, Name, Region, Resource, ResourceOwner};

impl<'a> Parser<'a> {
    pub(super) fn top_level(&mut self, body: Region) -> ParseResult {
        while matches!(self.peek(), b'#' | b'!') {
            self.alias_definition()?;
        }
        let mut resources = Vec::new();
        self.reading_ahead(|parser| -> ParseResult {
            while !parser.at_end() {
                match parser.peek() {
                    b'#' | b'!' => parser.alias_definition()?,
                    b'{' if parser.eat("{-#") => parser.resource_section(&mut resources)?,
                    _ => parser.op_or_share()?,
                }
            }
            Ok(())
        })?;
        self.ir.set_resources(resources);
        self.check_forward_uses()?;
        self.close_scope()?;
        if self.has_late_locations { self.resolve_late_locations(body) } else { Ok(()) }
    }

    fn alias_definition(&mut self) -> ParseResult {
        // The other threads do not know this alias.
        self.ahead = Default::default();
        let (start, is_type) = (self.position, self.peek() == b'!');
        let name = &self.take(self.prefixed_length()?)[1..];
        let kind = if is_type { "type" } else { "attribute" };
        if name.contains('.') {
            let message = format!("{kind} names with a '.' are reserved for dialect-defined names");
            return Err(self.error_at(start, message));
        }
        self.expect("=")?;
        let is_repeated = if is_type {
            let ty = self.ty()?;
            self.type_aliases.insert(name, ty).is_some()
        } else {
            let attribute = self.attribute()?;
            self.attribute_aliases.insert(name, attribute).is_some()
        };
        if is_repeated {
            return Err(self.error_at(start, format_args!("redefinition of {kind} alias id '{name}'")));
        }
        Ok(())
    }

    /// The name after the `#` or `!` that comes next, if it is that of an alias and not of a dialect.
    pub(super) fn alias_name(&self) -> Option<&'a str> {
        let length = matches!(self.peek(), b'#' | b'!').then(|| self.name_length()).filter(|&length| length > 0)?;
        let name = &self.text[self.position + 1..][..length];
        (self.byte(length + 1) != b'<' && !name.contains('.')).then_some(name)
    }

    /// Takes the use of an alias. Since most are printed in full, a few lines could stand for an endless text.
    pub(super) fn alias_use<T: Copy + Into<Component>>(&mut self, name: &str, meaning: Option<T>) -> ParseResult<T> {
        let start = self.position;
        let meaning =
            meaning.ok_or_else(|| self.error_at(start, format_args!("undefined symbol alias id '{name}'")))?;
        self.expanded_length += meaning.into().extent().size as usize;
        if self.expanded_length > MAX_EXPANDED_LENGTH {
            let message = format!("aliases stand for more text than the limit of {MAX_EXPANDED_LENGTH} bytes");
            return Err(self.error_at(start, message));
        }
        self.advance(name.len() + 1);
        Ok(meaning)
    }

    /// Takes what follows `{-#`.
    fn resource_section(&mut self, resources: &mut Vec<Resource>) -> ParseResult {
        if self.eat("#-}") {
            return Ok(());
        }
        self.separated::<(), ()>(|parser| {
            let owner: fn(Name) -> ResourceOwner = match () {
                () if parser.eat("dialect_resources") => ResourceOwner::Dialect,
                () if parser.eat("external_resources") => ResourceOwner::External,
                () => return Err(parser.error("expected 'dialect_resources' or 'external_resources'")),
            };
            parser.expect(":")?;
            parser.delimited("{", "}", |parser| {
                let owner = owner(parser.keyword_or_string()?);
                parser.expect(":")?;
                parser.delimited("{", "}", |parser| parser.resource(owner).map(|resource| resources.push(resource)))
            })
        })?;
        self.expect("#-}")
    }

    fn resource(&mut self, owner: ResourceOwner) -> ParseResult<Resource> {
        let name = self.keyword_or_string()?;
        self.expect(":")?;
        let start = self.position;
        let length = match self.peek_keyword() {
            _ if owner == ResourceOwner::builtin() => {
                // The first four bytes are the alignment.
                let is_blob = |digits: &&str| {
                    let alignment = digits.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok());
                    alignment.is_some_and(|it| it.count_ones() <= 1) && is_hex(digits.as_bytes())
                };
                let message = || format!("expected hex string blob for key '{name}', which starts with its alignment");
                self.hex_string().filter(is_blob).ok_or_else(|| self.error_at(start, message()))?.len() + 4
            }
            keyword @ ("true" | "false") => self.take(keyword.len()).len(),
            _ => {
                let length = self.string_length()?;
                self.take(length).len()
            }
        };
        Ok(Resource { owner, name, value: start..start + length })
    }
}
