//! What callers need to know of a function.

use foldry::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::memory::{Place, SetId};
use super::sweep::Sweep;
use crate::bufferization::behavior::{ArgumentUse, Summary};
use crate::bufferization::{Access, Source, argument_attribute};
use crate::func::FuncOp;

/// What is assumed of a function without a look at its body: it does to each argument what `bufferization.access`
/// says, or else everything, and may return any of them or a constant.
pub fn declared_summary(ir: &Ir, function: FuncOp) -> Summary {
    let (inputs, outputs) = function.signature(ir);
    let argument = |index| {
        let declared = argument_attribute(ir, function.op(), index, "bufferization.access");
        let access = match declared.filter(|_| ir.entry_block(function.body(ir)).is_none()).and_then(Attribute::as_str)
        {
            Some("none") => Access::None,
            Some("read") => Access::Read,
            Some("write") => Access::Overwrite,
            _ => Access::Update,
        };
        ArgumentUse { access, is_retained: false }
    };
    let first = outputs.iter().position(|ty| ty.is_tensor());
    let result = |index| match first == Some(index) {
        true => {
            let operands = (0..inputs.len()).filter(|&index| inputs[index].is_tensor()).collect();
            Source::AnyOf { operands, result: None, read_only: true }
        }
        false => Source::AnyOf { operands: SmallVec::new(), result: first, read_only: true },
    };
    Summary { arguments: (0..inputs.len()).map(argument).collect(), results: (0..outputs.len()).map(result).collect() }
}

impl Sweep<'_> {
    pub(super) fn summarize(&mut self) -> Option<Summary> {
        let ir = self.ir;
        let function = ir.cast::<FuncOp>(self.scope).filter(|_| self.facts.converted.contains(&self.scope))?;
        let entry = ir.entry_block(function.body(ir))?;
        let tensors: Vec<_> = ir.arguments(entry).map(|argument| self.timeline.tensor(argument)).collect();
        let mut written = vec![false; tensors.len()];
        self.written_arguments.iter().for_each(|&index| written[index] = true);
        let arguments = tensors.iter().zip(written).map(|(&tensor, is_written)| ArgumentUse {
            access: Access::new(tensor.is_some_and(|tensor| self.timeline.tensors[tensor].is_needed), is_written),
            is_retained: tensor.is_some_and(|tensor| self.memory.set(self.place(tensor)).is_retained),
        });
        let arguments = arguments.collect();

        let mut returned: Vec<Option<Place>> = vec![None; function.signature(ir).1.len()];
        for id in self.returns.iter().flat_map(|&step| self.timeline.steps[step].operands()) {
            let (place, known) = (self.place_of(id), &mut returned[self.timeline.operands[id].index]);
            *known = Some(known.map_or(place, |known| self.memory.join(known, place)));
        }
        let places: Vec<_> = tensors.iter().map(|tensor| tensor.map(|tensor| self.place(tensor))).collect();
        Some(Summary { arguments, results: self.sources(&places, &returned) })
    }

    fn sources(&mut self, arguments: &[Option<Place>], results: &[Option<Place>]) -> Vec<Source> {
        let mut by_buffer = FxHashMap::default();
        let mut by_set: FxHashMap<SetId, SmallVec<[usize; 2]>> = FxHashMap::default();
        for (index, place) in arguments.iter().enumerate().filter_map(|(index, place)| Some((index, (*place)?))) {
            by_buffer.insert(place.buffer, index);
            by_set.entry(self.memory.root(place.set)).or_default().push(index);
        }
        let mut last_results = FxHashMap::default();
        let source = |(index, place): (usize, &Option<Place>)| {
            let Some(place) = *place else { return Source::New };
            if let Some(&argument) = by_buffer.get(&place.buffer) {
                return Source::Operand(argument);
            }
            let root = self.memory.root(place.set);
            let set = self.memory.get(root);
            let (operands, result) = (by_set.remove(&root).unwrap_or_default(), last_results.insert(root, index));
            Source::AnyOf { operands, result, read_only: set.is_borrowed || set.is_retained }
        };
        results.iter().enumerate().map(source).collect()
    }
}
