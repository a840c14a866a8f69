//! [`Bufferizable`](super::Bufferizable) for the bundled ops. It stands here so that their dialects need not know of it.

mod arith;
mod border;
mod func;
mod linalg;
mod scf;
mod tensor;

use foldry::prelude::*;

use super::AnyBufferizable;

pub(super) fn attach(context: &mut Context) {
    macro_rules! attach {
        ($($dialect:ident: $($op:ident)*;)*) => {$($(
            context.attach_interface(crate::$dialect::$op::DEFINITION, AnyBufferizable::of::<crate::$dialect::$op>());
        )*)*};
    }
    attach! {
        arith: ConstantOp SelectOp;
        func: CallOp;
        linalg: GenericOp FillOp;
        scf: IfOp IndexSwitchOp ExecuteRegionOp ForOp WhileOp ForallOp InParallelOp;
        tensor: EmptyOp ExtractOp InsertOp DimOp CastOp FromElementsOp ExtractSliceOp InsertSliceOp ParallelInsertSliceOp;
    }
}
