//! Constants, and the choice between two tensors.

use foldry::prelude::*;

use crate::arith::{ConstantOp, SelectOp};
use crate::bufferization::rewrite::{Globals, common_type};
use crate::bufferization::{Access, BufferRewriter, Bufferizable, Facts, Source};
use crate::memref;

impl Bufferizable for ConstantOp {
    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::ReadOnly
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let name = Globals::key(rewriter, self.op()).and_then(|key| rewriter.facts.globals.get(&key).copied());
        let name = name.ok_or_else(|| rewriter.refuse("its shape is not static"))?;
        let ty = memref::with_layout(rewriter.type_of(self.result(rewriter)), None, None);
        rewriter.finish_with(memref::GetGlobalOp::state(ty, name))
    }
}

impl Bufferizable for SelectOp {
    /// With a tensor of conditions it is an elementwise computation.
    fn is_supported(self, ir: &Ir, _: &Facts) -> bool {
        ir.type_of(self.condition(ir)).is_bool()
    }

    fn access(self, _: &Ir, _: usize, _: &Facts) -> Access {
        Access::None
    }

    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::AnyOf { operands: [1, 2].into(), result: None, read_only: false }
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (first, second) = (self.true_value(rewriter), self.false_value(rewriter));
        let ty = common_type(rewriter.type_of(first), [first, second].map(|buffer| rewriter.type_of(buffer)));
        let (first, second) = (rewriter.convert(first, ty)?, rewriter.convert(second, ty)?);
        let (condition, mut state) = (self.condition(rewriter), rewriter.state_of(self.op()));
        (state.operands, state.result_types) = ([condition, first, second][..].into(), [ty][..].into());
        rewriter.finish_with(state)
    }
}
