//! The labels of blocks. Like the line of an op, a list of arguments mostly repeats an earlier one but for its names.

use std::num::NonZeroU32;
use std::ops::Range;

use smallvec::SmallVec;

use super::line::Line;
use super::{Argument, OperandName, ParseResult, Parser};
use crate::ir::{Location, Region, Type};
use crate::text::shapes::{Shapes, add};

#[derive(Default)]
pub(super) struct Labels {
    /// Where the types of each list are among all.
    shapes: Shapes<Range<u32>>,
    types: Vec<Type>,
}

impl<'a> Parser<'a> {
    pub(super) fn declare(&mut self, argument: Argument<'a>) -> ParseResult {
        let value = self.ir.add_argument(self.block, argument.ty, argument.location);
        self.define(argument.name, value, NonZeroU32::MIN)
    }

    pub(super) fn block_label(&mut self, region: Region) -> ParseResult {
        self.block = self.define_block()?;
        self.ir.attach_block(self.block, region);
        if !self.at("(") {
            return self.expect(":");
        }
        let line = self.scan_line();
        let Some((line, types)) = line.and_then(|line| Some((line, self.labels.shapes.find(&self.scan.key)?.clone())))
        else {
            return self.new_arguments(line);
        };
        for (index, ty) in types.enumerate() {
            let (position, length) = self.scan.names(line)[index];
            let name = OperandName::at(self.text, position, length, 0);
            self.declare(Argument::new(name, self.labels.types[ty as usize]))?;
        }
        self.position = line.next;
        Ok(())
    }

    /// Takes `(%name: type, …):`, and remembers the types if nothing else is in `line`.
    fn new_arguments(&mut self, line: Option<Line>) -> ParseResult {
        let expanded = self.expanded_length;
        let arguments: SmallVec<[Argument; 4]> = self.delimited("(", ")", |parser| {
            parser.typed_argument().and_then(|argument| parser.declare(argument).map(|()| argument))
        })?;
        self.expect(":")?;
        let places = |line| self.scan.names(line).iter().map(|&(position, _)| Location::Source(position));
        if line
            .is_some_and(|line| line.next == self.position && places(line).eq(arguments.iter().map(|it| it.location)))
            && expanded == self.expanded_length
            && self.labels.shapes.has_room()
        {
            let types = add(&mut self.labels.types, arguments.iter().map(|argument| argument.ty));
            self.labels.shapes.insert(&self.scan.key, types);
        }
        Ok(())
    }
}
