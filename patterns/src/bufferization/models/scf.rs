//! Structured control flow. The pass itself changes the types of what a choice or a loop passes along.

use foldry::prelude::*;

use crate::bufferization::{BufferRewriter, Bufferizable, Flow};
use crate::scf::{ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, WhileOp};

macro_rules! flows {
    ($($flow:ident: $($op:ident)*;)*) => {$($(
        impl Bufferizable for $op {
            fn flow(self) -> Flow {
                Flow::$flow
            }

            fn bufferize(self, _: &mut BufferRewriter) -> Result<(), Diagnostic> {
                Ok(())
            }
        }
    )*)*};
}

flows! {
    Choice: IfOp IndexSwitchOp ExecuteRegionOp InParallelOp;
    Loop: ForOp WhileOp;
}

impl Bufferizable for ForallOp {
    fn flow(self) -> Flow {
        Flow::Shared
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (op, body, rank) = (self.op(), self.body(rewriter), self.rank(rewriter));
        let (terminator, buffers) = (self.in_parallel_op(rewriter), self.outputs(rewriter).collect::<ValueList>());
        let insertions = terminator.block(rewriter);
        while let Some(first) = rewriter.first_op(insertions) {
            rewriter.move_op(first, InsertionPoint::Before(terminator.op()));
        }
        rewriter.retain_arguments(body, |position| position < rank);
        let outputs = Self::DEFINITION.operands.groups.len() - 1;
        rewriter.set_operand_group(op, outputs, &[]);
        let state = OpState { result_types: TypeList::new(), ..rewriter.state_of(op) };
        rewriter.insert_with_regions(state);
        rewriter.finish(&buffers)
    }
}
