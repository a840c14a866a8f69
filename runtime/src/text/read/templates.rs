//! Most ops are written as an earlier one is but for the names of their operands and their location. What was read
//! from such a line is kept as a template, so that the next needs no parsing: only a scan for its names.
//!
//! That is right because reading an op depends on nothing but its text, the default dialect and the token after it.
//! Whatever lets it depend on more, such as [`Parser::ir`], spoils the template.

use std::ops::Range;

use super::line::Line;
use super::{OperandName, ParseResult, Parser};
use crate::ir::limits::MAX_EXPANDED_LENGTH;
use crate::ir::{Attribute, InsertionPoint, Location, Op, OpDefinition, OpKind, OpState, ResultTypes, Type, Value};
use crate::text::shapes::{Shapes, add, pooled};

/// The lists of all templates lie one after the other in pools.
#[derive(Clone)]
struct Template {
    definition: &'static OpDefinition,
    discardable: Option<Attribute>,
    operands: Range<u32>,
    result_types: Range<u32>,
    attributes: Range<u32>,
    /// How much text the aliases in it stand for.
    expansion: usize,
}

#[derive(Clone, Copy)]
struct Operand {
    /// Which name of the line it has.
    name: u32,
    /// Its position in the pack of that name.
    index: u32,
    ty: Type,
}

#[derive(Default)]
pub(super) struct Templates<'a> {
    shapes: Shapes<Template>,
    operands: Vec<Operand>,
    types: Vec<Type>,
    attributes: Vec<Option<Attribute>>,
    /// The operands of the op that is made from a template.
    values: Vec<Value>,
    /// Whether the current op can still become a template, and if so the operands that it has resolved.
    pub is_recording: bool,
    pub resolved: Vec<(OperandName<'a>, Value)>,
}

impl Parser<'_> {
    /// Takes an op from its name on: by a template if there is one.
    #[inline(always)]
    pub(super) fn op_from_its_name(&mut self) -> ParseResult<Op> {
        let line = self.scan_line();
        if let Some(line) = line.filter(|&line| !self.opens_regions(line))
            && let Some(template) = self.templates.shapes.find(&self.scan.key).cloned()
            && self.expanded_length + template.expansion <= MAX_EXPANDED_LENGTH
        {
            return self.instantiate(&template, line);
        }
        self.op_without_template(line)
    }

    #[inline(never)]
    fn op_without_template(&mut self, line: Option<Line>) -> ParseResult<Op> {
        let (start, expanded, templates) = (self.position, self.expanded_length, &mut self.templates);
        templates.is_recording = line.is_some() && templates.shapes.has_room();
        templates.resolved.clear();
        let (head, is_generic) = (self.known_head(line), self.at("\""));
        let mut state = OpState::new(match &head {
            Some((_, head)) => head.definition,
            None if is_generic => self.quoted_op_name()?,
            None => self.bare_op_name()?,
        });
        state.location = Location::Source(start as u32);
        match &head {
            Some((line, head)) => self.op_with_head(*line, head, &mut state)?,
            None if is_generic => self.generic_op(line, &mut state)?,
            None => self.custom_op(start, &mut state)?,
        }
        if let Some(&body) = state.regions.first().filter(|body| body.unit != self.block.unit) {
            self.ir.finish_body(body);
        }
        let is_recorded = std::mem::take(&mut self.templates.is_recording)
            && state.location == Location::Source(start as u32)
            && state.definition.regions.len() + state.regions.len() + state.successors.len() == 0
            && (is_generic || !matches!(state.definition.result_types, ResultTypes::Computed(_)));
        let line = line.filter(|line| is_recorded && line.next == self.position);
        let expansion = self.expanded_length - expanded;
        state.location = self.trailing_location(state.location)?;
        let op = self.ir.create(InsertionPoint::End(self.block), &mut state);
        if let Some(line) = line {
            self.keep_template(line, op, expansion);
        }
        Ok(op)
    }

    #[inline(always)]
    fn instantiate(&mut self, template: &Template, line: Line) -> ParseResult<Op> {
        self.templates.is_recording = false;
        self.templates.values.clear();
        for position in template.operands.clone() {
            let Operand { name, index, ty } = self.templates.operands[position as usize];
            let (position, length) = self.scan.names(line)[name as usize];
            let value = self.resolve_inline(OperandName::at(self.text, position, length, index), ty)?;
            self.templates.values.push(value);
        }
        self.expanded_length += template.expansion;
        let start = std::mem::replace(&mut self.position, line.next);
        let location = self.trailing_location(Location::Source(start as u32))?;
        let Templates { types, attributes, values, .. } = &self.templates;
        let kind = OpKind {
            definition: template.definition,
            result_types: pooled(types, &template.result_types),
            attributes: pooled(attributes, &template.attributes),
            discardable: template.discardable,
        };
        Ok(self.ir.create_alike(self.block, kind, location, values))
    }

    /// Keeps `op` as the template of `line`, if the names of the line are its operands.
    fn keep_template(&mut self, line: Line, op: Op, expansion: usize) {
        let Templates { shapes, operands, types, attributes, resolved, .. } = &mut self.templates;
        let (view, names) = (self.ir.view(op), self.scan.names(line));
        let name_of = |operand: &OperandName| names.iter().position(|name| name.0 == operand.position);
        if !resolved.iter().map(|&(_, value)| value).eq(view.operands())
            || !resolved.iter().all(|(operand, _)| name_of(operand).is_some())
            || !names.iter().all(|name| resolved.iter().any(|(operand, _)| operand.position == name.0))
        {
            return;
        }
        let operand = |((operand, _), ty): (&(OperandName, Value), Type)| {
            Some(Operand { name: name_of(operand)? as u32, index: operand.index, ty })
        };
        shapes.insert(
            &self.scan.key,
            Template {
                definition: view.definition(),
                discardable: view.discardable_dictionary(),
                operands: add(operands, resolved.iter().zip(view.operand_types()).filter_map(operand)),
                result_types: add(types, view.result_types()),
                attributes: add(attributes, view.attribute_slots().iter().copied()),
                expansion,
            },
        );
    }
}
