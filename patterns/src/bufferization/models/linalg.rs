//! Loop nests, and the choice of the buffer that each result takes.

use foldry::prelude::*;
use smallvec::SmallVec;

use crate::bufferization::{Access, BufferRewriter, Bufferizable, Facts, Source};
use crate::linalg::{FillOp, GenericOp, uses_element};

/// Makes the op again without results, with the buffers of its results as its outputs.
fn write_to_destinations(op: Op, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
    let mut state = rewriter.state_of(op);
    let buffers: ValueList = (0..state.result_types.len()).filter_map(|result| rewriter.destination(result)).collect();
    let first = state.operands.len() - buffers.len();
    state.operands[first..].copy_from_slice(&buffers);
    state.result_types.clear();
    rewriter.insert_with_regions(state);
    rewriter.finish(&buffers)
}

impl Bufferizable for FillOp {
    fn access(self, ir: &Ir, operand: usize, _: &Facts) -> Access {
        Access::new(uses_element(ir, self.op(), operand), true)
    }

    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::Operand(1)
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        write_to_destinations(self.op(), rewriter)
    }
}

/// Whether each element of an output is sure to be written: its indices are different loops, or zero in a dimension
/// of size one, and no other loop may run zero times.
fn covers_output(op: GenericOp, ir: &Ir, operand: usize) -> bool {
    let map = op.indexing_map(ir, operand);
    if map.is_identity() {
        return true;
    }
    let (mut ranges, shape) =
        (op.loop_ranges(ir), ir.type_of(ir.operand(op.op(), operand)).shape().unwrap_or_default());
    let is_covered = |(index, &size): (&AffineExpr, &i64)| match index.as_dimension() {
        Some(counter) => ranges[counter].take().is_some(),
        None => size == 1 && index.as_constant() == Some(0),
    };
    map.results.iter().zip(shape).all(is_covered) && ranges.into_iter().flatten().all(|range| range > 0)
}

/// For each result, the operand whose buffer it takes.
fn chosen_operands(op: GenericOp, ir: &Ir, facts: &Facts) -> SmallVec<[usize; 2]> {
    let (outputs, mut chosen) = (ir.operand_range(op.op(), 1), SmallVec::new());
    if facts.options.always_aliasing_with_dest || !op.is_parallel(ir) {
        return outputs.collect();
    }
    let kind = |operand| (ir.type_of(ir.operand(op.op(), operand)), op.indexing_maps(ir)[operand]);
    for output in outputs.clone() {
        let is_free = !uses_element(ir, op.op(), output) && op.indexing_map(ir, output).is_permutation();
        let input = (0..outputs.start).find(|input| is_free && kind(*input) == kind(output) && !chosen.contains(input));
        chosen.push(input.unwrap_or(output));
    }
    chosen
}

impl Bufferizable for GenericOp {
    fn access(self, ir: &Ir, operand: usize, facts: &Facts) -> Access {
        let (is_input, is_used) = (operand < self.inputs(ir).len(), uses_element(ir, self.op(), operand));
        let is_written = match facts.options.always_aliasing_with_dest {
            true => !is_input,
            false => chosen_operands(self, ir, facts).contains(&operand),
        };
        match (is_input, is_written) {
            (true, true) if is_used => Access::Reuse,
            (false, true) => Access::new(is_used || !covers_output(self, ir, operand), true),
            _ => Access::new(is_used, is_written),
        }
    }

    fn buffer_source(self, ir: &Ir, result: usize, facts: &Facts) -> Source {
        Source::Operand(chosen_operands(self, ir, facts)[result])
    }

    fn is_elementwise(self, ir: &Ir, read: usize, written: usize) -> bool {
        let maps = self.indexing_maps(ir);
        maps[read] == maps[written] && self.indexing_map(ir, written).is_permutation()
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        write_to_destinations(self.op(), rewriter)
    }
}
