//! Builds records from classes and bodies.

use super::{Cell, Evaluated, Evaluator, Fault, Frame, error, waiting};
use crate::ast::{self, Assignment, Declaration, Def, Instantiation, Item, Local};
use crate::diagnostic::nearest;
use crate::limits;
use crate::sources::Span;
use crate::store::records::{Field, RecordId};
use crate::store::strings::{Name, Text};
use crate::store::value::{Data, Slot, Value};

/// The heights of the evaluator's stacks before a record was started.
#[derive(Clone, Copy)]
struct Heights {
    cells: usize,
    checks: usize,
    bit_sources: usize,
}

impl<'a> Evaluator<'a> {
    fn start(&mut self, name: Option<Text>, span: Span) -> Evaluated<(Slot, Heights)> {
        if self.depth >= limits::RECORD_DEPTH {
            return Err(error(span, format!("recursion is deeper than the limit of {} records", limits::RECORD_DEPTH)));
        }
        if self.records.records.len() >= limits::RECORDS {
            return Err(error(span, format!("there are more records than the limit of {}", limits::RECORDS)));
        }
        let slot = loop {
            let text = name.unwrap_or_else(|| self.anonymous_name());
            let symbol = self.records.heap.strings.intern_text(text);
            match self.records.start(symbol, name.is_none(), span) {
                Ok(slot) => break slot,
                Err(_) if name.is_none() => {}
                Err(earlier) => {
                    let mut fault = error(span, format!("def '{}' is already defined", self.text(symbol)));
                    let earlier = Some(self.records[earlier].span).filter(|&earlier| earlier != span);
                    fault.diagnostic.notes.extend(earlier.map(|earlier| (earlier, "first defined here".into())));
                    return Err(fault);
                }
            }
        };
        self.depth += 1;
        Ok((slot, Heights { cells: self.cells.len(), checks: self.checks.len(), bit_sources: self.bit_sources.len() }))
    }

    pub(super) fn build_def(&mut self, name: Option<Text>, def: &'a Def, frame: Frame) -> Evaluated<Slot> {
        let (slot, heights) = self.start(name, self.defms.first().map_or(def.span, |outermost| outermost.span))?;
        let spans = [def.span].into_iter().chain(self.defms.iter().rev().map(|defm| defm.span));
        self.records[slot].inner_spans = self.records.inner_spans.add(spans.take(self.defms.len()));
        let frame = Frame { record: Some(slot), ..frame };
        self.apply_def(slot, def, frame).and_then(|()| self.complete(slot, heights, true)).map_err(|fault| {
            let context = match self.records[slot].is_anonymous {
                true => "while building this def".into(),
                false => format!("while building '{}'", self.records.name(slot)),
            };
            fault.within(def.extent, def.span, context)
        })
    }

    fn apply_def(&mut self, slot: Slot, def: &'a Def, frame: Frame) -> Evaluated<()> {
        let name = Data::string(self.heap().strings.text(self.records[slot].name)).at(def.span);
        self.inherit_all(slot, &def.body.parents, name, frame)?;
        self.apply_lets(slot, &self.lets.clone())?;
        self.apply_items(slot, &def.body.items, frame)?;
        for position in (0..self.defms.len()).rev() {
            let defm = self.defms[position].clone();
            self.inherit_all(slot, defm.classes, name, defm.frame)?;
            self.apply_lets(slot, &defm.lets)?;
        }
        self.spend(self.defms.len(), def.span)
    }

    pub(super) fn build_instance(
        &mut self,
        class: &Instantiation,
        arguments: impl Iterator<Item = (Local, Cell<'a>)>,
        span: Span,
    ) -> Evaluated<Slot> {
        let (slot, heights) = self.start(None, span)?;
        let name = self.template(class.template).missing_name;
        let built = self.inherit(slot, class, name, arguments).and_then(|()| self.complete(slot, heights, false));
        built.map_err(|fault| {
            fault.within(span, span, format!("in this instance of '{}'", self.text(class.name.symbol)))
        })
    }

    /// Makes the frame of a class or a multiclass.
    pub(super) fn enter(
        &mut self,
        instantiation: &Instantiation,
        name: Value,
        arguments: impl Iterator<Item = (Local, Cell<'a>)>,
        record: Option<Slot>,
    ) -> Evaluated<(&'a ast::Template, Frame)> {
        let span = instantiation.name.span;
        let syntax = self.template(instantiation.template).syntax;
        let syntax = syntax.ok_or_else(|| error(span, "this class is used before its definition ends"))?;
        self.check_stack(span)?;
        self.spend(syntax.local_count as usize + syntax.body.items.len(), span)?;
        let frame = self.new_frame(syntax.local_count, record);
        *self.cell(frame.base) = Cell::Done(name);
        for (parameter, local) in syntax.parameters.iter().zip(1..) {
            *self.cell(frame.cell(Local(local))) = Cell::Waiting(&parameter.value, frame);
        }
        arguments.for_each(|(parameter, cell)| *self.cell(frame.cell(parameter)) = cell);
        Ok((syntax, frame))
    }

    fn inherit_all(&mut self, slot: Slot, parents: &'a [Instantiation], name: Value, frame: Frame) -> Evaluated<()> {
        parents.iter().try_for_each(|parent| self.inherit(slot, parent, name, waiting(parent, frame)))
    }

    fn inherit(
        &mut self,
        slot: Slot,
        class: &Instantiation,
        name: Value,
        arguments: impl Iterator<Item = (Local, Cell<'a>)>,
    ) -> Evaluated<()> {
        let (syntax, frame) = self.enter(class, name, arguments, Some(slot))?;
        self.inherit_all(slot, &syntax.body.parents, name, frame)?;
        if !self.template(class.template).lets.is_empty() {
            self.apply_lets(slot, &self.template(class.template).lets.clone())?;
        }
        self.apply_items(slot, &syntax.body.items, frame)?;
        self.records.add_class(slot, syntax.name.symbol);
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
        if let Some(known) = self.records.field(slot, field.name.symbol) {
            *self.cell(known.cell) = waiting;
            return;
        }
        let new = Field { value: Data::Unset.at(field.name.span), declaration: field.id, cell: self.new_cell(waiting) };
        self.records.add_field(slot, field.name.symbol, new);
    }

    fn assign(&mut self, slot: Slot, assignment: &'a Assignment, frame: Frame) -> Evaluated<()> {
        let Some(Field { cell, declaration, .. }) = self.records.field(slot, assignment.name.symbol) else {
            return Err(self.no_field_to_set(assignment.name, self.records.named_fields(slot).map(|(name, _)| name)));
        };
        let Some(bits) = &assignment.bits else {
            *self.cell(cell) = Cell::Waiting(&assignment.value, frame);
            return Ok(());
        };
        let record_count = self.records.records.len();
        self.assign_bits(cell, declaration, bits, &assignment.value, frame)?;
        if self.records.records.len() > record_count {
            // The positions needed a new record, so this one has to move before it can grow.
            self.spend(self.records.fields(slot).len() + self.records.classes(slot).len(), bits.span)?;
        }
        Ok(())
    }

    pub fn no_field_to_set<'t>(&self, name: Name, known: impl Iterator<Item = &'t str>) -> Box<Fault> {
        let text = self.text(name.symbol);
        error(name.span, format!("there is no field '{text}' to set{}", nearest(text, known)))
    }

    /// The value of a field of a record, which may still be being built.
    #[inline(always)]
    pub(super) fn field_at(&mut self, slot: Slot, position: usize, used_at: Span) -> Evaluated {
        let field = self.records.fields(slot)[position];
        if self.records[slot].is_complete { Ok(field.value) } else { self.work_out_field(field, used_at) }
    }

    #[inline(always)]
    fn work_out_field(&mut self, Field { cell, declaration, .. }: Field, used_at: Span) -> Evaluated {
        if let Cell::Converted(value) = *self.cell(cell) {
            return Ok(value);
        }
        let (mut value, ty) = (self.force(cell, used_at)?, self.records[declaration].ty);
        if !self.is_exactly(value.data, ty) {
            value = self.convert(value, ty)?;
        }
        if let done @ Cell::Done(_) = self.cell(cell) {
            *done = Cell::Converted(value);
        }
        Ok(value)
    }

    fn complete(&mut self, slot: Slot, heights: Heights, is_def: bool) -> Evaluated<Slot> {
        let span = self.records[slot].span;
        for position in 0..self.records.fields(slot).len() {
            let field = self.records.fields(slot)[position];
            let value = self.work_out_field(field, span)?;
            self.records.fields_mut(slot)[position].value = value;
            if let Some(open) = self.heap().first_open(value.data) {
                let declared = self.records[field.declaration];
                if is_def && !declared.may_stay_open || self.missing_defs.contains_key(&self.heap()[open].cause_span())
                {
                    let (name, cause) = (self.text(self.records.field_names(slot)[position]), self.heap().cause(open));
                    return Err(error(cause.span, format!("cannot work out field '{name}': {}", cause.message)));
                }
            }
        }
        self.records[slot].is_complete = true;
        for (check, frame) in self.checks.split_off(heights.checks) {
            self.check(check, frame)?;
        }
        self.records[slot].id = RecordId(self.records.completed.len() as u32);
        self.records.completed.push(slot);
        self.cells.truncate(heights.cells);
        self.bit_sources.truncate(heights.bit_sources);
        self.depth -= 1;
        Ok(slot)
    }
}
