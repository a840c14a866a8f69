//! Ops with their results and names, regions and blocks.

use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::{Argument, OperandName, ParseResult, Parser};
use crate::diagnostic::suggestion;
use crate::ir::limits::{MAX_NESTING, TooDeep, with_enough_stack};
use crate::ir::{Attribute, Block, InsertionPoint, Location, OpDefinition, OpState, Region, Traits};
use crate::text::Syntax;

impl<'a> Parser<'a> {
    pub(super) fn op(&mut self) -> ParseResult {
        let start = self.position;
        let mut name = None;
        if self.at("%") {
            name = Some(self.value_name()?);
            if !self.eat("=") {
                self.position = start;
                return self.op_with_several_results();
            }
        }
        let op = self.op_from_its_name()?;
        let Some(name) = name else { return Ok(()) };
        let mut results = self.ir.results(op);
        match (results.len(), results.next()) {
            (1, Some(only)) => self.define(name, only, NonZeroU32::MIN),
            (count, _) => Err(self.wrong_result_count(start, count, 1)),
        }
    }

    #[cold]
    fn wrong_result_count(&self, start: usize, count: usize, named: usize) -> crate::Diagnostic {
        match count {
            0 => self.error_at(start, "cannot name an operation with no results"),
            _ => {
                self.error_at(start, format_args!("operation defines {count} results but was provided {named} to bind"))
            }
        }
    }

    #[inline(never)]
    fn op_with_several_results(&mut self) -> ParseResult {
        let start = self.position;
        let names: SmallVec<[(OperandName, NonZeroU32); 2]> =
            self.separated(|parser| Ok((parser.value_name()?, parser.result_count()?)))?;
        self.expect("=")?;
        let op = self.op_from_its_name()?;
        let (count, named) = (self.ir.results(op).len(), names.iter().map(|&(_, count)| count.get() as usize).sum());
        if named != count {
            return Err(self.wrong_result_count(start, count, named));
        }
        let mut index = 0;
        for &(name, count) in &names {
            self.define(name, self.ir.result(op, index), count)?;
            index += count.get() as usize;
        }
        Ok(())
    }

    /// Takes the rest of the op whose bare name stands at `start`, but for its location.
    #[inline]
    pub(super) fn custom_op(&mut self, start: usize, state: &mut OpState) -> ParseResult {
        let definition = state.definition;
        let outer_dialect = std::mem::replace(&mut self.default_dialect, definition.default_dialect);
        match *definition.syntax() {
            Syntax::Format(format) => self.formatted_op(format, state)?,
            Syntax::Custom { parse, .. } => parse(self, state)?,
            Syntax::Generic => {
                return Err(self.error_at(start, format_args!("'{}' has no custom assembly form", definition.name)));
            }
        }
        self.default_dialect = outer_dialect;
        Ok(())
    }

    /// Takes `:2` if it comes next.
    fn result_count(&mut self) -> ParseResult<NonZeroU32> {
        if !self.eat(":") {
            return Ok(NonZeroU32::MIN);
        }
        let start = self.position;
        NonZeroU32::new(self.integer()?)
            .ok_or_else(|| self.error_at(start, "expected named operation to have at least 1 result"))
    }

    #[inline]
    pub(super) fn bare_op_name(&mut self) -> ParseResult<&'static OpDefinition> {
        let name = self.peek_keyword();
        let key = (name, self.default_dialect.as_ptr().addr());
        let definition = match self.known_ops.get(&key) {
            Some(&definition) => definition,
            None => {
                let definition = self.find_op(name)?;
                self.known_ops.insert(key, definition);
                definition
            }
        };
        self.advance(name.len());
        Ok(definition)
    }

    #[cold]
    fn find_op(&self, name: &str) -> ParseResult<&'static OpDefinition> {
        if name.is_empty() {
            return Err(self.error_at(self.position, "expected operation name in quotes"));
        }
        let context = self.ir.context();
        let in_dialect = |dialect: &str| context.op(&format!("{dialect}.{name}"));
        context.op(name).or_else(|| in_dialect(self.default_dialect).filter(|_| !name.contains('.'))).ok_or_else(|| {
            let known = context.dialects().iter().flat_map(|dialect| dialect.ops).map(|op| op.name);
            let error =
                self.error_at(self.position, format_args!("custom op '{name}' is unknown{}", suggestion(name, known)));
            error.with_note(
                crate::diagnostic::Place::Unknown,
                "an op that is not defined here can only be read in generic form: print it with \
                 --mlir-print-op-generic, and read it with --allow-unregistered-dialect",
            )
        })
    }

    pub(super) fn quoted_op_name(&mut self) -> ParseResult<&'static OpDefinition> {
        let start = self.position;
        let length = memchr::memchr2(b'"', b'\\', &self.rest()[1..]).unwrap_or_default();
        let written = &self.text[start..start + 1 + length];
        let is_plain = self.byte(written.len()) == b'"';
        if is_plain && let Some(&definition) = self.known_ops.get(&(written, 0)) {
            self.advance(written.len() + 1);
            return Ok(definition);
        }
        let name = self.keyword_or_string()?.as_str();
        if name.is_empty() || name.contains('\0') {
            return Err(self.error_at(start, "an operation name cannot be empty or hold a null character"));
        }
        let definition = match self.ir.context().op(name) {
            Some(definition) => definition,
            None if self.ir.context().allows_unregistered() => OpDefinition::unknown(name),
            None => return Err(self.unregistered(start, "operation", name)),
        };
        if is_plain {
            self.known_ops.insert((written, 0), definition);
        }
        Ok(definition)
    }

    pub(super) fn unregistered(&self, position: usize, kind: &str, name: &str) -> crate::Diagnostic {
        self.error_at(
            position,
            format_args!("unregistered {kind} '{name}'; to keep it as it is, use --allow-unregistered-dialect"),
        )
    }

    /// Takes `{name = value, …}` if it comes next, and gives the attributes to the op.
    #[inline]
    pub fn attributes(&mut self, state: &mut OpState) -> ParseResult {
        if self.at("{") { self.given_attributes(state) } else { Ok(()) }
    }

    fn given_attributes(&mut self, state: &mut OpState) -> ParseResult {
        let position = self.position;
        for (name, value) in self.dictionary_entries()? {
            match state.definition.attribute_slot(name.as_str()) {
                Some(slot) if state.attributes[slot].is_some_and(|earlier| earlier != value) => {
                    return Err(self.error_at(
                        position,
                        format_args!("attribute '{name}' occurs more than once in the attribute list"),
                    ));
                }
                Some(slot) => state.attributes[slot] = Some(value),
                None => state.discardable.push((name, value)),
            }
        }
        Ok(())
    }

    /// Takes `attributes {name = value, …}` if it comes next, and gives the attributes to the op.
    pub fn attributes_after_keyword(&mut self, state: &mut OpState) -> ParseResult {
        if self.eat("attributes") { self.given_attributes(state) } else { Ok(()) }
    }

    /// Adds a region without blocks to the op.
    pub fn empty_region(&mut self, state: &mut OpState) -> ParseResult<Region> {
        self.templates.is_recording = false;
        if self.ir.depth(self.block) >= MAX_NESTING {
            return Err(self.error_at(self.position, TooDeep));
        }
        Ok(self.ir.add_region(self.block, state))
    }

    /// Takes `{ … }` as the next region of the op. Its entry block gets the `arguments`, if there are any.
    pub fn region(&mut self, state: &mut OpState, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        let region = self.empty_region(state)?;
        self.expect("{")?;
        let outer = self.block;
        self.open_scope(region);
        if !arguments.is_empty() && self.at("^") {
            return Err(self.error_at(self.position, "invalid block name in region with named arguments"));
        }
        if !arguments.is_empty() || !self.at("^") && !self.at("}") {
            self.block = self.ir.append_block(region, &[]);
            arguments.iter().try_for_each(|&argument| self.declare(argument))?;
        }
        with_enough_stack(self.blocks.len(), || -> ParseResult {
            while !self.eat("}") {
                if self.at("^") { self.block_label(region)? } else { self.op_or_share()? }
            }
            Ok(())
        })?;
        self.close_scope()?;
        self.block = outer;
        Ok(region)
    }

    /// Takes `%name: type`, with its location if one follows.
    pub fn typed_argument(&mut self) -> ParseResult<Argument<'a>> {
        let name = self.value_name()?;
        self.expect(":")?;
        let argument = Argument::new(name, self.ty()?);
        Ok(Argument { location: self.trailing_location(argument.location)?, ..argument })
    }

    /// The last block of a region, which is made if there is none.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        self.ir.blocks(region).last().unwrap_or_else(|| self.ir.append_block(region, &[]))
    }

    /// Ends the last block of a region with an op of the kind `terminator`, unless it has a terminator.
    pub fn ensure_terminator(&mut self, region: Region, terminator: &'static OpDefinition, location: Location) {
        let block = self.ensure_block(region);
        if !self.ir.last_op(block).is_some_and(|op| self.ir.has_trait(op, Traits::TERMINATOR)) {
            self.ir.create(InsertionPoint::End(block), &mut OpState { location, ..OpState::new(terminator) });
        }
    }

    /// Takes a dictionary if one comes next, and gives an empty one if not.
    pub fn optional_dictionary(&mut self) -> ParseResult<Attribute> {
        if self.at("{") { self.attribute() } else { Ok(crate::cached!(Attribute, Attribute::dictionary([]))) }
    }
}
