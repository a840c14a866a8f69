//! The ops of the `bufferization` dialect itself.

use foldry::prelude::*;

use crate::bufferization::{
    Access, AllocTensorOp, AnyBufferizable, BufferRewriter, Bufferizable, Facts, Source, ToBufferOp, ToTensorOp,
};
use crate::memref;

impl Bufferizable for AllocTensorOp {
    fn buffer_source(self, ir: &Ir, _: usize, _: &Facts) -> Source {
        if self.copy(ir).is_some() { Source::New } else { Source::Uninitialized }
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let copy = self.copy(rewriter);
        let inherited = copy.and_then(|copy| rewriter.type_of(copy).memory_space());
        let space = self.memory_space(rewriter).or(inherited).filter(|space| space.as_i64() != Some(0));
        let (ty, sizes) =
            (rewriter.type_of(self.result(rewriter)), self.dynamic_sizes(rewriter).collect::<ValueList>());
        let buffer = match copy {
            Some(copy) => rewriter.duplicate(copy, space)?,
            None => rewriter.allocate(ty, &sizes, space)?,
        };
        rewriter.finish(&[buffer])
    }
}

impl Bufferizable for ToTensorOp {
    /// One without `restrict` that only feeds unknown ops is what this pass leaves behind, and stays.
    fn is_supported(self, ir: &Ir, facts: &Facts) -> bool {
        let is_known = |user| ir.interface::<AnyBufferizable>(user).is_some_and(|user| user.is_supported(ir, facts));
        self.restrict(ir) || ir.users(self.result(ir)).any(is_known)
    }

    fn buffer_source(self, ir: &Ir, _: usize, _: &Facts) -> Source {
        if self.writable(ir) { Source::Borrowed } else { Source::ReadOnly }
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (buffer, tensor) = (self.buffer(rewriter), self.result(rewriter));
        if !self.restrict(rewriter) {
            return Err(rewriter.refuse("without `restrict`, it is not known what else uses its buffer"));
        }
        let ty = memref::reshaped(rewriter.type_of(buffer), rewriter.type_of(tensor));
        let buffer = rewriter.cast_to(buffer, ty)?;
        rewriter.finish(&[buffer])
    }
}

impl Bufferizable for ToBufferOp {
    fn access(self, ir: &Ir, _: usize, _: &Facts) -> Access {
        Access::new(true, !self.read_only(ir))
    }

    fn retains(self, _: &Ir, _: usize, _: &Facts) -> bool {
        true
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let (buffer, ty) = (self.tensor(rewriter), rewriter.type_of(self.buffer(rewriter)));
        let buffer = rewriter.convert(buffer, ty)?;
        rewriter.finish(&[buffer])
    }
}
