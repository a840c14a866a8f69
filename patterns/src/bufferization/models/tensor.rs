//! Elements, slices and shapes of tensors.

use foldry::prelude::*;

use crate::bufferization::{Access, BufferRewriter, Bufferizable, Facts, Source};
use crate::memref::{self, Slice};
use crate::tensor::*;

fn result_type(ir: &Ir, op: impl OpHandle) -> Type {
    ir.type_of(ir.result(op.op(), 0))
}

impl Bufferizable for EmptyOp {
    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::Uninitialized
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let sizes: ValueList = self.dynamic_sizes(rewriter).collect();
        let buffer = rewriter.allocate(result_type(rewriter, self), &sizes, None)?;
        rewriter.finish(&[buffer])
    }
}

impl Bufferizable for ExtractOp {
    fn is_supported(self, ir: &Ir, _: &Facts) -> bool {
        !result_type(ir, self).is_tensor()
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (buffer, indices) = (self.tensor(rewriter), self.indices(rewriter).collect::<ValueList>());
        let element = memref::LoadOp::create(rewriter, buffer, &indices).result(rewriter);
        rewriter.finish(&[element])
    }
}

impl Bufferizable for InsertOp {
    fn access(self, _: &Ir, _: usize, _: &Facts) -> Access {
        Access::Update
    }

    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::Operand(1)
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (element, buffer) = (self.scalar(rewriter), self.dest(rewriter));
        let indices: ValueList = self.indices(rewriter).collect();
        memref::StoreOp::create(rewriter, element, buffer, &indices);
        rewriter.finish(&[buffer])
    }
}

impl Bufferizable for DimOp {
    fn access(self, _: &Ir, _: usize, _: &Facts) -> Access {
        Access::None
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (buffer, index) = (self.source(rewriter), self.index(rewriter));
        let size = memref::DimOp::create(rewriter, buffer, index).result(rewriter);
        rewriter.finish(&[size])
    }
}

impl Bufferizable for CastOp {
    fn access(self, _: &Ir, _: usize, _: &Facts) -> Access {
        Access::None
    }

    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::Operand(0)
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let buffer = self.source(rewriter);
        let ty = memref::reshaped(rewriter.type_of(buffer), result_type(rewriter, self));
        let cast = rewriter.cast_to(buffer, ty)?;
        rewriter.finish(&[cast])
    }
}

impl Bufferizable for FromElementsOp {
    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (ty, count) = (result_type(rewriter, self), self.elements(rewriter).len());
        let (buffer, shape) = (rewriter.allocate(ty, &[], None)?, ty.shape().unwrap_or_default());
        let largest = shape.iter().max().map_or(0, |&size| size as usize).min(count);
        let constants: Vec<Value> = (0..largest).map(|index| rewriter.index(index)).collect();
        for position in 0..count {
            let digit =
                |rest: &mut usize, &size: &i64| Some(std::mem::replace(rest, *rest / size as usize) % size as usize);
            let mut indices: ValueList =
                shape.iter().rev().scan(position, digit).map(|index| constants[index]).collect();
            indices.reverse();
            let element = rewriter.operand(self.op(), position);
            memref::StoreOp::create(rewriter, element, buffer, &indices);
        }
        rewriter.finish(&[buffer])
    }
}

impl Bufferizable for ExtractSliceOp {
    fn access(self, _: &Ir, _: usize, _: &Facts) -> Access {
        Access::None
    }

    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::Slice(0)
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let view = rewriter.subview(self.source(rewriter), Slice::of(self.op()), result_type(rewriter, self))?;
        rewriter.finish(&[view])
    }
}

/// Copies the source of an insertion into its slice of the destination.
fn copy_into_slice(op: Op, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
    let (source, dest) = (rewriter.operand(op, 0), rewriter.operand(op, 1));
    let view = rewriter.subview(dest, Slice::of(op), rewriter.type_of(source))?;
    memref::CopyOp::create(rewriter, source, view);
    Ok(())
}

impl Bufferizable for InsertSliceOp {
    fn access(self, ir: &Ir, operand: usize, _: &Facts) -> Access {
        let replaces_all = || Slice::of(self.op()).is_all_of(ir, result_type(ir, self));
        if operand == 0 { Access::Read } else { Access::new(!replaces_all(), true) }
    }

    fn buffer_source(self, _: &Ir, _: usize, _: &Facts) -> Source {
        Source::Operand(1)
    }

    fn inserts_slice(self) -> bool {
        true
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        copy_into_slice(self.op(), rewriter)?;
        rewriter.finish(&[self.dest(rewriter)])
    }
}

impl Bufferizable for ParallelInsertSliceOp {
    fn access(self, _: &Ir, operand: usize, _: &Facts) -> Access {
        Access::new(true, operand == 1)
    }

    fn inserts_slice(self) -> bool {
        true
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        copy_into_slice(self.op(), rewriter)?;
        rewriter.finish(&[])
    }
}
