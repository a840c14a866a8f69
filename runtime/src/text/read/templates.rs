//! Most ops are written as an earlier one is but for the names of their operands and their location. What was read
//! from such a line is kept as a template, so that the next needs no parsing: only a scan for its names.
//!
//! That is right because reading an op depends on nothing but its text, the default dialect and the token after it.
//! Whatever lets it depend on more, such as [`Parser::ir`], spoils the template.

use std::ops::Range;

use hashbrown::HashTable;

use super::line::Line;
use super::{OperandName, ParseResult, Parser};
use crate::ir::limits::MAX_EXPANDED_LENGTH;
use crate::ir::{Attribute, InsertionPoint, Location, Op, OpDefinition, OpKind, OpState, ResultTypes, Type, Value};

/// How many templates are kept at most, and how many before any has paid.
const MOST_TEMPLATES: usize = 1 << 14;
const TRIAL_TEMPLATES: usize = 1 << 10;

/// The lists of all templates lie one after the other in pools.
struct Template {
    definition: &'static OpDefinition,
    default_dialect: &'static str,
    discardable: Option<Attribute>,
    key: Range<u32>,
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
    all: Vec<Template>,
    /// Hashes of keys, and positions in `all`.
    table: HashTable<(u64, usize)>,
    keys: Vec<u64>,
    operands: Vec<Operand>,
    types: Vec<Type>,
    attributes: Vec<Option<Attribute>>,
    hits: usize,
    /// The operands of the op that is made from a template.
    values: Vec<Value>,
    /// Whether the current op can still become a template, and if so the operands that it has resolved.
    pub is_recording: bool,
    pub resolved: Vec<(OperandName<'a>, Value)>,
}

#[inline(always)]
fn part<'a, T>(pool: &'a [T], range: &Range<u32>) -> &'a [T] {
    &pool[range.start as usize..range.end as usize]
}

fn add<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = pool.len() as u32;
    pool.extend(items);
    start..pool.len() as u32
}

impl Parser<'_> {
    /// Takes an op from its name on: by a template if there is one.
    #[inline(always)]
    pub(super) fn op_from_its_name(&mut self) -> ParseResult<Op> {
        let line = self.scan_line();
        match line.and_then(|line| Some((self.find_template(line)?, line))) {
            Some((template, line)) => self.instantiate(template, line),
            None => self.op_without_template(line),
        }
    }

    #[inline(never)]
    fn op_without_template(&mut self, line: Option<Line>) -> ParseResult<Op> {
        let (start, expanded, templates) = (self.position, self.expanded_length, &mut self.templates);
        templates.is_recording =
            line.is_some() && templates.all.len() < MOST_TEMPLATES.min(TRIAL_TEMPLATES + templates.hits);
        templates.resolved.clear();
        let mut state = OpState::new(self.op_name()?);
        self.op_after_its_name(start, &mut state)?;
        let is_recorded = std::mem::take(&mut self.templates.is_recording)
            && state.location == Location::Source(start as u32)
            && state.definition.regions.len() + state.regions.len() + state.successors.len() == 0
            && (self.text.as_bytes()[start] == b'"'
                || !matches!(state.definition.result_types, ResultTypes::Computed(_)));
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
    fn find_template(&self, line: Line) -> Option<usize> {
        let (Templates { all, table, keys, .. }, key) = (&self.templates, self.scan.key(line));
        let fits = |&(hash, index): &(u64, usize)| {
            hash == line.hash && {
                let (template, known) = (&all[index], part(keys, &all[index].key));
                std::ptr::eq(template.default_dialect, self.default_dialect)
                    && known.len() == key.len()
                    // For a few words, this beats a call to compare them.
                    && known.iter().zip(key).all(|(known, word)| known == word)
                    && self.expanded_length + template.expansion <= MAX_EXPANDED_LENGTH
            }
        };
        table.find(line.hash, fits).map(|&(_, index)| index)
    }

    #[inline(always)]
    fn instantiate(&mut self, template: usize, line: Line) -> ParseResult<Op> {
        self.templates.is_recording = false;
        self.templates.values.clear();
        for position in self.templates.all[template].operands.clone() {
            let Operand { name, index, ty } = self.templates.operands[position as usize];
            let (position, length) = self.scan.names(line)[name as usize];
            let value = self.resolve_inline(OperandName::at(self.text, position, length, index), ty)?;
            self.templates.values.push(value);
        }
        self.expanded_length += self.templates.all[template].expansion;
        self.templates.hits += 1;
        let start = std::mem::replace(&mut self.position, line.next);
        let location = self.trailing_location(Location::Source(start as u32))?;
        let Templates { all, types, attributes, values, .. } = &self.templates;
        let template = &all[template];
        let kind = OpKind {
            definition: template.definition,
            result_types: part(types, &template.result_types),
            attributes: part(attributes, &template.attributes),
            discardable: template.discardable,
        };
        Ok(self.ir.create_alike(self.block, kind, location, values))
    }

    /// Keeps `op` as the template of `line`, if the names of the line are its operands.
    fn keep_template(&mut self, line: Line, op: Op, expansion: usize) {
        let Templates { all, table, keys, operands, types, attributes, resolved, .. } = &mut self.templates;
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
        table.insert_unique(line.hash, (line.hash, all.len()), |entry| entry.0);
        all.push(Template {
            definition: view.definition(),
            default_dialect: self.default_dialect,
            discardable: view.discardable_dictionary(),
            key: add(keys, self.scan.key(line).iter().copied()),
            operands: add(operands, resolved.iter().zip(view.operand_types()).filter_map(operand)),
            result_types: add(types, view.result_types()),
            attributes: add(attributes, view.attribute_slots().iter().copied()),
            expansion,
        });
    }
}
