//! Where records are kept, from when they are started.

use std::any::Any;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::heap::Heap;
use super::pool::{Pool, Run};
use super::strings::Symbol;
use super::table::{LARGEST_SEARCHED, SymbolMap};
use super::types::Type;
use super::value::{Slot, Value};
use crate::diagnostic::Diagnostic;
use crate::sources::{Sources, Span};

/// Every record that some files define.
#[derive(Default, Debug)]
pub struct Records {
    pub(crate) sources: Sources,
    pub(crate) heap: Heap,
    pub(crate) records: Vec<Record>,
    /// The slot of each [`RecordId`].
    pub(crate) completed: Vec<Slot>,
    pub(crate) by_name: SymbolMap<Slot>,
    pub(crate) class_names: Vec<Symbol>,
    pub(crate) declarations: Vec<Declared>,
    pub(crate) dumps: Vec<Diagnostic>,
    pub(crate) inner_spans: Pool<Span>,
    classes: Pool<Symbol>,
    /// The names stand apart, so that searching them is quick. A record has the same run in both pools.
    field_names: Pool<Symbol>,
    fields: Pool<Field>,
    /// The positions of the fields that come too late in their records to be searched for.
    late_fields: FxHashMap<(Slot, Symbol), usize>,
    /// The syntax tree. It is only here so that a program that is about to exit need not spend time on freeing it.
    pub(crate) spent: Option<Box<dyn Any + Send>>,
}

/// One record of a [`Records`]. Records are numbered in the order in which they are completed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct RecordId(pub(crate) u32);

#[derive(Debug)]
pub(crate) struct Record {
    pub name: Symbol,
    pub is_anonymous: bool,
    pub is_complete: bool,
    /// Meaningless until it is complete.
    pub id: RecordId,
    pub span: Span,
    /// If a `defm` made it: the `def`, then each `defm` but the outermost.
    pub inner_spans: Run,
    classes: Run,
    fields: Run,
    /// The [`filter_bit`] of each field, which saves most searches for a name that is new.
    filter: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    /// Meaningless until the record is complete.
    pub value: Value,
    pub declaration: DeclarationId,
    /// Where the evaluator keeps it until then.
    pub cell: CellId,
}

/// One of the evaluator's cells.
#[derive(Clone, Copy, PartialEq, Default, Debug)]
pub(crate) struct CellId(pub u32);

/// The declaration of a field.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct DeclarationId(u32);

/// What the declaration of a field says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared {
    pub ty: Type,
    /// Whether it has the keyword `field`, which lets its value stay unresolved.
    pub may_stay_open: bool,
}

fn filter_bit(name: Symbol) -> u64 {
    1 << (name.number() % 64)
}

impl Records {
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        &self.heap.strings[symbol]
    }

    pub(crate) fn name(&self, slot: Slot) -> &str {
        self.text(self[slot].name)
    }

    pub(crate) fn named(&self, name: &str) -> Option<Slot> {
        self.by_name.get(self.heap.strings.find(name)?)
    }

    pub(crate) fn declare(&mut self, declared: Declared) -> DeclarationId {
        self.declarations.push(declared);
        DeclarationId(self.declarations.len() as u32 - 1)
    }

    /// Starts a record, or gives the one that has the name.
    pub(crate) fn start(&mut self, name: Symbol, is_anonymous: bool, span: Span) -> Result<Slot, Slot> {
        let new = Slot(self.records.len() as u32);
        let slot = *self.by_name.entry(name).get_or_insert(new);
        if slot != new {
            return Err(slot);
        }
        let (id, [inner_spans, classes, fields]) = (RecordId(0), Default::default());
        self.records.push(Record {
            name,
            is_anonymous,
            is_complete: false,
            id,
            span,
            inner_spans,
            classes,
            fields,
            filter: 0,
        });
        Ok(slot)
    }

    /// Every class that a record derives from, each after its own bases, and once for each way there.
    pub(crate) fn classes(&self, slot: Slot) -> &[Symbol] {
        &self.classes[self[slot].classes]
    }

    pub(crate) fn add_class(&mut self, slot: Slot, class: Symbol) {
        self.classes.push(&mut self.records[slot.0 as usize].classes, class);
    }

    pub(crate) fn field_names(&self, slot: Slot) -> &[Symbol] {
        &self.field_names[self[slot].fields]
    }

    pub(crate) fn fields(&self, slot: Slot) -> &[Field] {
        &self.fields[self[slot].fields]
    }

    pub(crate) fn fields_mut(&mut self, slot: Slot) -> &mut [Field] {
        &mut self.fields[self.records[slot.0 as usize].fields]
    }

    pub(crate) fn named_fields(&self, slot: Slot) -> impl Iterator<Item = (&str, &Field)> {
        self.field_names(slot).iter().map(|&name| self.text(name)).zip(self.fields(slot))
    }

    pub(crate) fn field_position(&self, slot: Slot, name: Symbol) -> Option<usize> {
        let names = self.field_names(slot);
        let (early, late) = names.split_at(names.len().min(LARGEST_SEARCHED));
        match early.iter().position(|&known| known == name) {
            None if !late.is_empty() => self.late_fields.get(&(slot, name)).copied(),
            position => position,
        }
    }

    #[inline]
    pub(crate) fn field(&self, slot: Slot, name: Symbol) -> Option<Field> {
        if self[slot].filter & filter_bit(name) == 0 {
            return None;
        }
        Some(self.fields(slot)[self.field_position(slot, name)?])
    }

    /// Adds a field that the record lacks.
    #[inline]
    pub(crate) fn add_field(&mut self, slot: Slot, name: Symbol, field: Field) {
        let Record { fields: run, filter, .. } = &mut self.records[slot.0 as usize];
        *filter |= filter_bit(name);
        if run.len() >= LARGEST_SEARCHED {
            self.late_fields.insert((slot, name), run.len());
        }
        self.field_names.push(&mut { *run }, name);
        self.fields.push(run, field);
    }
}

impl Index<Slot> for Records {
    type Output = Record;

    fn index(&self, slot: Slot) -> &Record {
        &self.records[slot.0 as usize]
    }
}

impl IndexMut<Slot> for Records {
    fn index_mut(&mut self, slot: Slot) -> &mut Record {
        &mut self.records[slot.0 as usize]
    }
}

impl Index<DeclarationId> for Records {
    type Output = Declared;

    fn index(&self, id: DeclarationId) -> &Declared {
        &self.declarations[id.0 as usize]
    }
}
