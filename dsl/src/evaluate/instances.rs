//! The anonymous records that `Class<arguments>` stands for in a value. Equal arguments give the same record.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::{Cell, Evaluated, Evaluator, Frame};
use crate::ast::{Instantiation, Local, TemplateId};
use crate::sources::Span;
use crate::store::heap::{Heap, pairwise};
use crate::store::pool::{Pool, Run};
use crate::store::value::{Data, Slot, Value};

#[derive(Default)]
pub(super) struct Instances {
    table: HashTable<Instance>,
    arguments: Pool<(Local, Data)>,
}

struct Instance {
    hash: u64,
    class: TemplateId,
    arguments: Run,
    slot: Slot,
}

fn given<'a>(written: &'a Instantiation, values: &'a [Value]) -> impl Iterator<Item = (Local, Value)> {
    written.arguments.iter().zip(values).map(|(argument, &value)| (argument.parameter, value))
}

fn hash_of(written: &Instantiation, values: &[Value], heap: &Heap) -> u64 {
    let mut hasher = FxHasher::default();
    written.template.hash(&mut hasher);
    for (parameter, value) in given(written, values) {
        parameter.hash(&mut hasher);
        heap.hash(value.data, &mut hasher);
    }
    hasher.finish()
}

impl Instances {
    fn find(&self, hash: u64, written: &Instantiation, values: &[Value], heap: &Heap) -> Option<Slot> {
        let is_it = |known: &Instance| {
            let arguments = &self.arguments[known.arguments];
            (known.hash, known.class) == (hash, written.template)
                && pairwise(arguments, &written.arguments, |known, argument| known.0 == argument.parameter)
                && pairwise(arguments, values, |known, value| heap.equal(known.1, value.data))
        };
        self.table.find(hash, is_it).map(|known| known.slot)
    }

    fn insert(&mut self, hash: u64, written: &Instantiation, values: &[Value], slot: Slot) {
        let arguments = self.arguments.add(given(written, values).map(|(parameter, value)| (parameter, value.data)));
        self.table.insert_unique(hash, Instance { hash, class: written.template, arguments, slot }, |known| known.hash);
    }
}

impl Evaluator<'_> {
    pub(super) fn instance(&mut self, written: &Instantiation, span: Span, frame: Frame) -> Evaluated {
        self.with_buffer(|this, values| {
            for argument in &written.arguments {
                let value = this.value(&argument.value, frame)?;
                if let Some(open) = this.heap().first_open(value.data) {
                    return Err(this.needs(open));
                }
                this.spend(this.size(value.data), span)?;
                values.push(value);
            }
            let hash = hash_of(written, values, this.heap());
            if let Some(known) = this.instances.find(hash, written, values, this.heap()) {
                return Ok(Data::Record(known).at(span));
            }
            let arguments = given(written, values).map(|(parameter, value)| (parameter, Cell::Done(value)));
            let slot = this.build_instance(written, arguments, span)?;
            this.instances.insert(hash, written, values, slot);
            Ok(Data::Record(slot).at(span))
        })
    }
}
