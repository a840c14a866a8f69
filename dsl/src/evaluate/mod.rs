//! Runs resolved statements.
//!
//! A record is built in two steps. First its classes and its body leave one unevaluated expression in a cell for
//! each field. Then each field is evaluated, on demand. So a field that refers to another sees the last `let` of it,
//! which is TableGen's late binding, and no class is ever copied. Arguments and variables wait in cells too. Cells
//! form a stack: those of a record are dropped when it is complete.

mod bits;
mod budget;
mod convert;
mod expressions;
mod fault;
mod instances;
mod operators;
mod records;
mod statements;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use self::fault::{Evaluated, Fault, error};
use self::instances::Instances;
use crate::ast::{self, Assignment, Check, Expression, Instantiation, Local, TemplateId};
use crate::diagnostic::{Diagnostic, nearest};
use crate::limits;
use crate::sources::{Sources, Span};
use crate::store::heap::Heap;
use crate::store::pool::{Pool, Run};
use crate::store::records::{CellId, Records};
use crate::store::strings::{Name, Symbol, Text};
use crate::store::value::{Open, Slot, Value};

#[derive(Default)]
pub(crate) struct Evaluator<'a> {
    pub records: Records,
    /// The members of each `defset` that is open.
    pub sets: Vec<Vec<Value>>,
    templates: Vec<Template<'a>>,
    instances: Instances,
    cells: Vec<Cell<'a>>,
    /// The lists of [`Cell::Patched`].
    bit_sources: Pool<(CellId, u32)>,
    /// Empty vectors, which are lent out to save allocating new ones.
    buffers: Vec<Vec<Value>>,
    /// The values of the variables of `!foreach`, `!filter` and `!foldl`.
    iterators: Vec<Value>,
    /// The assertions and dumps of the records that are being built.
    checks: Vec<(&'a Check, Frame)>,
    lets: Lets<'a>,
    /// The `defm`s that are running, outermost first.
    defms: Vec<Defm<'a>>,
    patterns: FxHashMap<String, regex_lite::Regex>,
    /// The last name that each `!cast` did not find. That is only an error if a field needs it.
    missing_defs: FxHashMap<Span, Text>,
    anonymous_count: usize,
    /// How many records are being built.
    depth: usize,
    steps: usize,
    step_limit: usize,
}

/// The `let`s around a statement, outermost first.
type Lets<'a> = Vec<(&'a Assignment, Frame)>;

struct Template<'a> {
    /// Missing while its own body is resolved.
    syntax: Option<&'a ast::Template>,
    lets: Lets<'a>,
    is_class: bool,
    /// What `NAME` is in an instance that is used as a value.
    missing_name: Value,
}

/// What a `defm` adds to each def that it makes.
#[derive(Clone)]
struct Defm<'a> {
    span: Span,
    classes: &'a [Instantiation],
    frame: Frame,
    lets: Rc<[(&'a Assignment, Frame)]>,
}

/// What an expression needs to be evaluated.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// The cell of the first local.
    base: CellId,
    record: Option<Slot>,
}

impl Frame {
    fn cell(self, local: Local) -> CellId {
        CellId(self.base.0 + local.0)
    }
}

/// The cells for the arguments of a parent, which are only evaluated if they are needed.
fn waiting(parent: &Instantiation, frame: Frame) -> impl Iterator<Item = (Local, Cell<'_>)> {
    parent.arguments.iter().map(move |given| (given.parameter, Cell::Waiting(&given.value, frame)))
}

#[derive(Clone, Copy)]
enum Cell<'a> {
    Waiting(&'a Expression, Frame),
    /// Waiting to give this many bits to a patched field.
    WaitingBits(&'a Expression, Frame, u32),
    /// A field of which `let` has set some bits: the cell and the position that each bit comes from.
    Patched(Run),
    Running,
    Done(Value),
    /// The value of a field, with the type of the field.
    Converted(Value),
}

impl<'a> Evaluator<'a> {
    pub fn new(sources: Sources) -> Self {
        let mut evaluator = Self { step_limit: limits::STEPS, ..Self::default() };
        evaluator.records.sources = sources;
        evaluator
    }

    /// An error, with a hint if a name was not found, and the last things that were dumped before it.
    pub fn explain(&self, mut fault: Fault) -> Diagnostic {
        const SHOWN_DUMPS: usize = 20;
        if let Some(&name) = self.missing_defs.get(&fault.diagnostic.span) {
            let known = self.records.records.iter().map(|record| self.text(record.name));
            fault.diagnostic.message += &nearest(&self.heap().strings[name], known);
        }
        let dumps = &self.records.dumps[self.records.dumps.len().saturating_sub(SHOWN_DUMPS)..];
        dumps.iter().fold(fault.diagnostic, |error, dump| error.with_note(dump.span, &dump.message))
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.records.text(symbol)
    }

    pub fn heap(&self) -> &Heap {
        &self.records.heap
    }

    pub fn declare_template(&mut self, name: Name, is_class: bool) -> TemplateId {
        let missing_name = self.records.heap.open(Open::NameOf(name)).at(name.span);
        self.templates.push(Template { syntax: None, lets: self.lets.clone(), is_class, missing_name });
        TemplateId(self.templates.len() as u32 - 1)
    }

    pub fn define_template(&mut self, id: TemplateId, syntax: &'a ast::Template) {
        self.templates[id.0 as usize].syntax = Some(syntax);
    }

    pub fn is_defined(&self, id: TemplateId) -> bool {
        self.template(id).syntax.is_some()
    }

    fn template(&self, id: TemplateId) -> &Template<'a> {
        &self.templates[id.0 as usize]
    }

    fn cell(&mut self, id: CellId) -> &mut Cell<'a> {
        &mut self.cells[id.0 as usize]
    }

    fn new_cell(&mut self, cell: Cell<'a>) -> CellId {
        self.cells.push(cell);
        CellId(self.cells.len() as u32 - 1)
    }

    fn new_frame(&mut self, local_count: u32, record: Option<Slot>) -> Frame {
        let base = CellId(self.cells.len() as u32);
        self.cells.resize((base.0 + local_count) as usize, Cell::Running);
        Frame { base, record }
    }

    #[inline]
    fn with_buffer<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<Value>) -> T) -> T {
        let mut buffer = self.buffers.pop().unwrap_or_default();
        let result = work(self, &mut buffer);
        buffer.clear();
        self.buffers.push(buffer);
        result
    }
}
