//! A dialect whose `array.sorted` on tensors becomes `array.sort` on buffers, in place where that is safe.

use foldry::prelude::*;
use foldry_patterns::bufferization::{Access, BufferRewriter, Bufferizable, Facts, Source};

foldry::include_generated!("array");

impl Bufferizable for SortedOp {
    fn access(self, _: &Ir, _operand: usize, _: &Facts) -> Access {
        Access::Update
    }

    fn buffer_source(self, _: &Ir, _result: usize, _: &Facts) -> Source {
        Source::Operand(0)
    }

    fn bufferize(self, rewriter: &mut BufferRewriter) -> Result<(), Diagnostic> {
        let buffer = self.input(rewriter);
        SortOp::create(rewriter, buffer);
        rewriter.finish(&[buffer])
    }
}
