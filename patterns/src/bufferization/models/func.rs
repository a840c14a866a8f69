//! Calls, which do what the summary of their callee says.

use foldry::prelude::*;

use crate::bufferization::behavior::Summary;
use crate::bufferization::{Access, BufferRewriter, Bufferizable, Facts, Source};
use crate::func::CallOp;
use crate::memref;

fn summary<'a>(call: CallOp, ir: &Ir, facts: &'a Facts) -> Option<&'a Summary> {
    facts.summaries.get(&call.function(ir)?.op())
}

impl Bufferizable for CallOp {
    fn is_supported(self, ir: &Ir, facts: &Facts) -> bool {
        summary(self, ir, facts).is_some()
    }

    fn access(self, ir: &Ir, operand: usize, facts: &Facts) -> Access {
        summary(self, ir, facts).map_or(Access::Update, |callee| callee.arguments[operand].access)
    }

    fn buffer_source(self, ir: &Ir, result: usize, facts: &Facts) -> Source {
        summary(self, ir, facts).map_or(Source::ReadOnly, |callee| callee.results[result].clone())
    }

    fn retains(self, ir: &Ir, operand: usize, facts: &Facts) -> bool {
        summary(self, ir, facts).is_some_and(|callee| callee.arguments[operand].is_retained)
    }

    /// Where a buffer has to be copied to fit the callee, the copy only stands in for it during the call, since the
    /// analysis has counted on results that are the buffer itself.
    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (op, facts) = (self.op(), rewriter.facts);
        let (inputs, outputs) = self.function(rewriter).map(|callee| callee.signature(rewriter)).unwrap_or_default();
        let mut state = rewriter.state_of(op);
        let given = state.operands.clone();
        for (operand, &ty) in state.operands.iter_mut().zip(inputs) {
            *operand = rewriter.convert(*operand, ty)?;
        }
        state.result_types = outputs.into();
        let call = rewriter.insert(&mut state);
        let mut results: ValueList = rewriter.results(call).collect();
        for (index, &buffer) in given.iter().enumerate() {
            if !rewriter.needs_copy(buffer, inputs[index]) {
                continue;
            }
            if self.access(rewriter, index, facts).writes() {
                memref::CopyOp::create(rewriter, state.operands[index], buffer);
            }
            for (position, result) in results.iter_mut().enumerate() {
                if self.buffer_source(rewriter, position, facts) == Source::Operand(index) {
                    let ty = memref::reshaped(rewriter.type_of(buffer), outputs[position]);
                    *result = rewriter.cast_to(buffer, ty)?;
                }
            }
        }
        rewriter.finish(&results)
    }
}
