//! Ops in generic form. The line that opens the regions of one has a template of its own, since it is not the whole op.

use std::ops::Range;

use super::known::Ending;
use super::line::Line;
use super::{OperandList, OperandName, ParseResult, Parser};
use crate::ir::limits::MAX_EXPANDED_LENGTH;
use crate::ir::{Attribute, OpDefinition, OpState, Traits, Type};
use crate::text::shapes::{Shapes, add, pooled};

/// What stands before the regions of an op, but for its operands, which are the names of the line.
#[derive(Clone)]
pub(super) struct Head {
    pub definition: &'static OpDefinition,
    /// Where they are among those of all.
    attributes: Range<u32>,
    /// How much text the aliases in it stand for.
    expansion: usize,
}

#[derive(Default)]
pub(super) struct Heads {
    shapes: Shapes<Head>,
    attributes: Vec<Option<Attribute>>,
}

/// How the line before the regions ends.
const OPENING: &str = "({";

impl<'a> Parser<'a> {
    /// The template of a line that has just been scanned, if it opens regions as an earlier one did.
    #[inline]
    pub(super) fn known_head(&mut self, line: Option<Line>) -> Option<(Line, Head)> {
        let line = line.filter(|&line| self.opens_regions(line))?;
        let head = self.heads.shapes.find(&self.scan.key)?;
        (self.expanded_length + head.expansion <= MAX_EXPANDED_LENGTH).then(|| (line, head.clone()))
    }

    #[inline(always)]
    pub(super) fn opens_regions(&self, line: Line) -> bool {
        self.text.as_bytes()[..line.end].ends_with(OPENING.as_bytes())
    }

    /// Takes an op from its name on by the template of its first line, but for its location.
    pub(super) fn op_with_head(&mut self, line: Line, head: &Head, state: &mut OpState) -> ParseResult {
        state.attributes.copy_from_slice(pooled(&self.heads.attributes, &head.attributes));
        let mut operands = OperandList::new();
        for &(position, length) in self.scan.names(line) {
            operands.push(OperandName::at(self.text, position, length, 0));
        }
        self.position = line.end - OPENING.len();
        self.expanded_length += head.expansion;
        self.generic_rest(state, &operands)
    }

    /// Takes the rest of an op after its quoted name, but for its location. `line` is the scan from that name.
    pub(super) fn generic_op(&mut self, line: Option<Line>, state: &mut OpState) -> ParseResult {
        let (expanded, operands) = (self.expanded_length, self.generic_head(state)?);
        if let Some(line) = line.filter(|&line| self.opens_regions(line)) {
            self.keep_head(line, state, &operands, self.expanded_length - expanded);
        }
        self.generic_rest(state, &operands)
    }

    fn generic_head(&mut self, state: &mut OpState) -> ParseResult<OperandList<'a>> {
        self.expect("(")?;
        let operands = self.operand_list()?;
        self.expect(")")?;
        if self.eat("[") {
            state.successors = self.separated(Self::successor)?;
            self.expect("]")?;
        }
        if self.at("<") {
            self.properties(state)?;
        }
        Ok(operands)
    }

    /// Keeps what has just been read as the template of `line`, if it is all of that but the opening.
    fn keep_head(&mut self, line: Line, state: &OpState, operands: &[OperandName], expansion: usize) {
        let (Heads { shapes, attributes }, names) = (&mut self.heads, self.scan.names(line));
        if self.position + OPENING.len() == line.end
            && state.successors.len() + state.discardable.len() == 0
            && operands.iter().map(|operand| (operand.position, operand.index)).eq(names.iter().map(|name| (name.0, 0)))
            && shapes.has_room()
        {
            let attributes = add(attributes, state.attributes.iter().copied());
            shapes.insert(&self.scan.key, Head { definition: state.definition, attributes, expansion });
        }
    }

    fn generic_rest(&mut self, state: &mut OpState, operands: &[OperandName<'a>]) -> ParseResult {
        if self.eat("(") {
            self.separated::<(), ()>(|parser| parser.region(state, &[]).map(drop))?;
            self.expect(")")?;
        }
        self.attributes(state)?;
        self.expect(":")?;
        let position = self.position;
        // Most ops with regions have the empty type, and one without them has a template instead.
        let written;
        let (inputs, results): (&[Type], &[Type]) = if self.eat("() -> ()") {
            (&[], &[])
        } else if state.regions.is_empty() && self.at("(") {
            written = self.signature()?;
            (&written.0, &written.1)
        } else {
            self.type_to_end_of_line()?.signature().ok_or_else(|| self.error_at(position, "expected function type"))?
        };
        if inputs.len() != operands.len() {
            let (count, plural) = (operands.len(), if operands.len() == 1 { "" } else { "s" });
            return Err(
                self.error_at(position, format_args!("expected {count} operand type{plural} but had {}", inputs.len()))
            );
        }
        let regions = state.definition.regions.iter().filter(|part| part.arity == crate::ir::Arity::One).count();
        if state.regions.len() < regions {
            let (place, name) = (self.ir.place(state.location), state.definition.name);
            return Err(crate::Diagnostic::error(place, format_args!("'{name}' op requires {regions} regions")));
        }
        results.iter().for_each(|&ty| state.result_types.push(ty));
        self.resolve_all(operands, inputs, &mut state.operands)
    }

    fn properties(&mut self, state: &mut OpState) -> ParseResult {
        let start = self.position;
        let read = |parser: &mut Self| {
            parser.expect("<")?;
            let properties = parser.attribute()?;
            parser.expect(">").map(|()| (properties, Ending::Closed))
        };
        let properties = self.known_or(self.bracketed_length(0), |parser| &mut parser.known_properties, read)?;
        if state.definition.traits.contains(Traits::UNKNOWN) {
            state.attributes[0] = Some(properties);
            return Ok(());
        }
        let entries = properties.as_dictionary();
        let entries = entries.ok_or_else(|| self.error_at(start + 1, "expected DictionaryAttr to set properties"))?;
        entries.iter().for_each(|&(name, value)| state.set_attribute(name.as_str(), value));
        Ok(())
    }
}
