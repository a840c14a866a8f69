//! Builds records from classes and bodies.

use std::sync::Arc;

use super::fault::Fault;
use super::{Cell, Evaluated, Evaluator, Frame, error};
use crate::ast::{self, Assignment, Declaration, Def, Instantiation, Item, Local, Name, TemplateId};
use crate::table::Table;
use crate::value::{Data, Field, Record, RecordId, Slot, Value};
use crate::{Span, limits, nearest};

/// The heights of the evaluator's stacks before a record was started.
#[derive(Clone, Copy)]
struct Heights {
    cells: usize,
    checks: usize,
}

impl<'a> Evaluator<'a> {
    fn start(&mut self, name: Option<Arc<str>>, span: Span, field_count: usize) -> Evaluated<(Slot, Heights)> {
        if self.depth >= limits::RECORD_DEPTH {
            return Err(error(span, format!("recursion is deeper than the limit of {} records", limits::RECORD_DEPTH)));
        }
        if self.records.records.len() >= limits::RECORDS {
            return Err(error(span, format!("there are more records than the limit of {}", limits::RECORDS)));
        }
        let (slot, is_anonymous) = (Slot(self.records.records.len() as u32), name.is_none());
        let name = name.unwrap_or_else(|| self.anonymous_name());
        let symbol = self.records.symbols.intern(&name);
        if let Some(&earlier) = self.records.by_name.get(&symbol) {
            if is_anonymous {
                return self.start(None, span, field_count);
            }
            let mut fault = error(span, format!("def '{name}' is already defined"));
            let earlier = Some(self.records[earlier].span).filter(|&earlier| earlier != span);
            fault.diagnostic.notes.extend(earlier.map(|earlier| (earlier, "first defined here".into())));
            return Err(fault);
        }
        self.records.by_name.insert(symbol, slot);
        self.records.records.push(Record {
            name,
            is_anonymous,
            is_complete: false,
            id: RecordId(0),
            span,
            inner_spans: Vec::new(),
            classes: Vec::new(),
            fields: Table::with_capacity(field_count),
        });
        self.depth += 1;
        Ok((slot, Heights { cells: self.cells.len(), checks: self.checks.len() }))
    }

    fn field_count(&self, class: TemplateId) -> usize {
        self.template(class).field_count.unwrap_or_default()
    }

    pub(super) fn build_def(&mut self, name: Option<Arc<str>>, def: &'a Def, frame: Frame) -> Evaluated<Slot> {
        let mut spans: Vec<Span> = if self.defms.is_empty() { Vec::new() } else { self.spans_of(def).collect() };
        let field_count = def.body.parents.iter().map(|parent| self.field_count(parent.template)).sum();
        let (slot, heights) = self.start(name, spans.pop().unwrap_or(def.span), field_count)?;
        self.records[slot].inner_spans = spans;
        let frame = Frame { record: Some(slot), ..frame };
        self.apply_def(slot, def, frame).and_then(|()| self.complete(slot, heights, true)).map_err(|fault| {
            let Record { name, is_anonymous, .. } = &self.records[slot];
            let context =
                if *is_anonymous { "while building this def".into() } else { format!("while building '{name}'") };
            fault.within(def.extent, def.span, context)
        })
    }

    fn apply_def(&mut self, slot: Slot, def: &'a Def, frame: Frame) -> Evaluated<()> {
        let name = Data::string(self.records[slot].name.clone()).at(def.span);
        self.inherit_all(slot, &def.body.parents, &name, frame)?;
        self.apply_lets(slot, &self.lets.clone())?;
        self.apply_items(slot, &def.body.items, frame)?;
        for position in (0..self.defms.len()).rev() {
            let defm = self.defms[position].clone();
            self.inherit_all(slot, defm.classes, &name, defm.frame)?;
            self.apply_lets(slot, &defm.lets)?;
        }
        self.spend(self.defms.len(), def.span)
    }

    /// The anonymous record that `Class<arguments>` stands for in a value.
    pub(super) fn instance(&mut self, instance: &Instantiation, span: Span, frame: Frame) -> Evaluated<Slot> {
        let mut arguments = Vec::with_capacity(instance.arguments.len());
        for argument in &instance.arguments {
            let value = self.value(&argument.value, frame)?;
            if let Some(open) = value.data.first_open() {
                return Err(open.fault());
            }
            self.spend(value.data.measure().size, span)?;
            arguments.push((argument.parameter.0, value));
        }
        let key = (instance.template, arguments);
        if let Some(&known) = self.instances.get(&key) {
            return Ok(known);
        }
        let (slot, heights) = self.start(None, span, self.field_count(instance.template))?;
        let name = self.template(instance.template).missing_name.clone();
        let arguments = key.1.iter().map(|(parameter, value)| (Local(*parameter), Cell::Done(value.clone())));
        let built = self.inherit(slot, instance, &name, arguments).and_then(|()| self.complete(slot, heights, false));
        built.map_err(|fault| {
            fault.within(span, span, format!("in this instance of '{}'", self.text(instance.name.symbol)))
        })?;
        self.instances.insert(key, slot);
        Ok(slot)
    }

    /// Makes the frame of a class or a multiclass.
    pub(super) fn enter(
        &mut self,
        instantiation: &Instantiation,
        name: &Value,
        arguments: impl Iterator<Item = (Local, Cell<'a>)>,
        record: Option<Slot>,
    ) -> Evaluated<(&'a ast::Template, Frame)> {
        let span = instantiation.name.span;
        let syntax = self.template(instantiation.template).syntax;
        let syntax = syntax.ok_or_else(|| error(span, "this class is used before its definition ends"))?;
        self.check_stack(span)?;
        self.spend(syntax.local_count as usize + syntax.body.items.len(), span)?;
        let frame = self.new_frame(syntax.local_count, record);
        *self.cell(frame.base) = Cell::Done(name.clone());
        for (parameter, local) in syntax.parameters.iter().zip(1..) {
            *self.cell(frame.cell(Local(local))) = Cell::Waiting(&parameter.value, frame);
        }
        arguments.for_each(|(parameter, cell)| *self.cell(frame.cell(parameter)) = cell);
        Ok((syntax, frame))
    }

    fn inherit_all(&mut self, slot: Slot, parents: &'a [Instantiation], name: &Value, frame: Frame) -> Evaluated<()> {
        parents.iter().try_for_each(|parent| {
            let arguments = parent.arguments.iter().map(|given| (given.parameter, Cell::Waiting(&given.value, frame)));
            self.inherit(slot, parent, name, arguments)
        })
    }

    fn inherit(
        &mut self,
        slot: Slot,
        class: &Instantiation,
        name: &Value,
        arguments: impl Iterator<Item = (Local, Cell<'a>)>,
    ) -> Evaluated<()> {
        let (syntax, frame) = self.enter(class, name, arguments, Some(slot))?;
        self.inherit_all(slot, &syntax.body.parents, name, frame)?;
        if !self.template(class.template).lets.is_empty() {
            self.apply_lets(slot, &self.template(class.template).lets.clone())?;
        }
        self.apply_items(slot, &syntax.body.items, frame)?;
        self.records[slot].classes.push(syntax.name.symbol);
        Ok(())
    }

    fn apply_lets(&mut self, slot: Slot, lets: &[(&'a Assignment, Frame)]) -> Evaluated<()> {
        self.steps += lets.len();
        lets.iter().try_for_each(|&(assignment, frame)| self.assign(slot, assignment, frame))
    }

    fn apply_items(&mut self, slot: Slot, items: &'a [Item], frame: Frame) -> Evaluated<()> {
        for item in items {
            match item {
                Item::Field(field) => self.declare(slot, field, frame),
                Item::Let(assignment) => self.assign(slot, assignment, frame)?,
                Item::Defvar(variable) => self.defvar(variable, frame),
                Item::Check(check) => self.checks.push((check, frame)),
            }
        }
        Ok(())
    }

    /// A field that is declared again keeps its type and takes the new value.
    fn declare(&mut self, slot: Slot, field: &'a Declaration, frame: Frame) {
        let waiting = Cell::Waiting(&field.value, frame);
        if let Some(known) = self.records[slot].fields.get(field.name.symbol) {
            *self.cell(known.cell) = waiting;
            return;
        }
        let new = Field { value: Data::Unset.at(field.name.span), declaration: field.id, cell: self.new_cell(waiting) };
        self.records[slot].fields.push(field.name.symbol, new);
    }

    fn assign(&mut self, slot: Slot, assignment: &'a Assignment, frame: Frame) -> Evaluated<()> {
        let fields = &self.records[slot].fields;
        let Some(&Field { cell, declaration, .. }) = fields.get(assignment.name.symbol) else {
            return Err(self.no_field_to_set(assignment.name, fields.names().iter().map(|&name| self.text(name))));
        };
        match &assignment.bits {
            Some(bits) => return self.assign_bits(cell, declaration, bits, &assignment.value, frame),
            None => *self.cell(cell) = Cell::Waiting(&assignment.value, frame),
        }
        Ok(())
    }

    pub fn no_field_to_set<'t>(&self, name: Name, known: impl Iterator<Item = &'t str>) -> Box<Fault> {
        let text = self.text(name.symbol);
        error(name.span, format!("there is no field '{text}' to set{}", nearest(text, known)))
    }

    /// The value of a field of a record, which may still be being built.
    pub(super) fn field_at(&mut self, slot: Slot, position: usize, used_at: Span) -> Evaluated {
        let record = &self.records[slot];
        let Field { ref value, cell, declaration } = record.fields.values[position];
        if record.is_complete {
            return Ok(value.clone());
        }
        let value = self.force(cell, used_at)?;
        let ty = &self.records.declarations[declaration.0 as usize].ty;
        if self.is_exactly(&value.data, ty) { Ok(value) } else { self.convert(value, &ty.clone()) }
    }

    fn complete(&mut self, slot: Slot, heights: Heights, is_def: bool) -> Evaluated<Slot> {
        let span = self.records[slot].span;
        for position in 0..self.records[slot].fields.values.len() {
            let value = self.field_at(slot, position, span)?;
            let fields = &self.records[slot].fields;
            let declared = &self.records.declarations[fields.values[position].declaration.0 as usize];
            if let Some(open) = value.data.first_open()
                && (is_def && !declared.may_stay_open || self.missing_defs.contains_key(&open.cause.span))
            {
                let name = self.text(fields.names()[position]);
                return Err(error(open.cause.span, format!("cannot work out field '{name}': {}", open.cause.message)));
            }
            self.records[slot].fields.values[position].value = value;
        }
        self.records[slot].is_complete = true;
        for (check, frame) in self.checks.split_off(heights.checks) {
            self.check(check, frame)?;
        }
        self.records[slot].id = RecordId(self.records.completed.len() as u32);
        self.records.completed.push(slot);
        self.cells.truncate(heights.cells);
        self.depth -= 1;
        Ok(slot)
    }
}
