//! The options of `--one-shot-bufferize`.

use foldry::prelude::*;

/// The layout of the buffers in the type of a function.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BoundaryLayout {
    /// Arguments take any layout, and results have the one that the body gives them.
    Infer,
    /// Row-major. A buffer with another layout is copied.
    Identity,
    /// Arguments and results take any layout.
    FullyDynamic,
}

/// How tensors become buffers. Each field is the pass option of the same name.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Each result of `linalg.generic` takes the buffer of its "out" operand, and never that of an "in" operand.
    pub always_aliasing_with_dest: bool,
    /// The arguments and results of functions become buffers too.
    pub bufferize_function_boundaries: bool,
    /// The layout of those buffers.
    pub function_boundary_type_conversion: BoundaryLayout,
    /// Ops that cannot be bufferized keep their tensors, and are no error.
    pub allow_unknown_ops: bool,
    /// A loop may pass on another buffer than the one that it was given.
    pub allow_return_allocs_from_loops: bool,
    /// Each write goes to a new buffer.
    pub copy_before_write: bool,
    /// The alignment of new buffers in bytes, or zero for none.
    pub buffer_alignment: u32,
    /// With `test_analysis_only`, the reason for each new buffer is written too.
    pub print_conflicts: bool,
    /// The decisions are written as attributes, and nothing is rewritten.
    pub test_analysis_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            always_aliasing_with_dest: true,
            bufferize_function_boundaries: false,
            function_boundary_type_conversion: BoundaryLayout::Infer,
            allow_unknown_ops: false,
            allow_return_allocs_from_loops: false,
            copy_before_write: false,
            buffer_alignment: 64,
            print_conflicts: false,
            test_analysis_only: false,
        }
    }
}

impl Options {
    pub(super) fn parse(given: &mut PassOptions) -> Result<Self, Diagnostic> {
        let layout = match given.text("function-boundary-type-conversion") {
            None | Some("infer-layout-map") => BoundaryLayout::Infer,
            Some("identity-layout-map") => BoundaryLayout::Identity,
            Some("fully-dynamic-layout-map") => BoundaryLayout::FullyDynamic,
            Some(other) => {
                let known = "infer-layout-map, identity-layout-map or fully-dynamic-layout-map";
                return Err(given.error(format_args!("'function-boundary-type-conversion' is {known}, not '{other}'")));
            }
        };
        let options = Self {
            always_aliasing_with_dest: given.flag("always-aliasing-with-dest", true)?,
            bufferize_function_boundaries: given.flag("bufferize-function-boundaries", false)?,
            function_boundary_type_conversion: layout,
            allow_unknown_ops: given.flag("allow-unknown-ops", false)?,
            allow_return_allocs_from_loops: given.flag("allow-return-allocs-from-loops", false)?,
            copy_before_write: given.flag("copy-before-write", false)?,
            buffer_alignment: given.value("buffer-alignment")?.unwrap_or(Self::default().buffer_alignment),
            print_conflicts: given.flag("print-conflicts", false)?,
            test_analysis_only: given.flag("test-analysis-only", false)?,
        };
        if options.buffer_alignment.count_ones() > 1 {
            return Err(given.error("'buffer-alignment' is a power of two, or 0"));
        }
        if options.print_conflicts && !options.test_analysis_only {
            return Err(given.error("'print-conflicts' requires 'test-analysis-only'"));
        }
        Ok(options)
    }

    pub(super) fn alignment(&self) -> Option<Attribute> {
        (self.buffer_alignment > 0).then(|| Attribute::integer(Type::integer(64), self.buffer_alignment))
    }
}
