//! Runs resolved statements.
//!
//! A record is built in two steps. First its classes and its body leave one unevaluated expression in a cell for
//! each field. Then each field is evaluated, on demand. So a field that refers to another sees the last `let` of it,
//! which is TableGen's late binding, and no class is ever copied. Arguments and variables wait in cells too. Cells
//! form a stack: those of a record are dropped when it is complete.

mod bits;
mod convert;
mod expressions;
mod fault;
mod operators;
mod records;
mod statements;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use self::fault::{Evaluated, error};
use crate::ast::{self, Assignment, Check, DeclarationId, Expression, Instantiation, Local, Name, TemplateId};
use crate::records::Declared;
use crate::symbols::{Symbol, Symbols};
use crate::types::Type;
use crate::value::{CellId, Data, Open, OpenKind, Slot, Value};
use crate::{Diagnostic, Records, Sources, Span, limits, nearest, stack};

pub(crate) struct Evaluator<'a> {
    pub records: Records,
    /// The members of each `defset` that is open.
    pub sets: Vec<Vec<Value>>,
    templates: Vec<Template<'a>>,
    /// A class with the same arguments gives the same anonymous record.
    instances: FxHashMap<(TemplateId, Vec<(u32, Value)>), Slot>,
    cells: Vec<Cell<'a>>,
    /// The values of the variables of `!foreach`, `!filter` and `!foldl`.
    iterators: Vec<Value>,
    /// The assertions and dumps of the records that are being built.
    checks: Vec<(&'a Check, Frame)>,
    lets: Lets<'a>,
    /// The `defm`s that are running, outermost first.
    defms: Vec<Defm<'a>>,
    patterns: FxHashMap<Arc<str>, regex_lite::Regex>,
    /// The last name that each `!cast` did not find. That is only an error if a field needs it.
    missing_defs: FxHashMap<Span, Arc<str>>,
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
    lets: Arc<[(&'a Assignment, Frame)]>,
    /// Missing for a multiclass.
    field_count: Option<usize>,
    /// What `NAME` is in an instance that is used as a value.
    missing_name: Value,
}

/// What a `defm` adds to each def that it makes.
#[derive(Clone)]
struct Defm<'a> {
    span: Span,
    classes: &'a [Instantiation],
    frame: Frame,
    lets: Arc<[(&'a Assignment, Frame)]>,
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

#[derive(Clone)]
enum Cell<'a> {
    Waiting(&'a Expression, Frame),
    /// Waiting to give this many bits to a patched field.
    WaitingBits(&'a Expression, Frame, u32),
    /// A field of which `let` has set some bits: the cell and the position that each bit comes from.
    Patched(Arc<[(CellId, u32)]>),
    Running,
    Done(Value),
}

impl<'a> Evaluator<'a> {
    pub fn new(sources: Sources, symbols: Symbols, token_count: usize) -> Self {
        let (records, completed, by_name, classes, declarations, dumps) = Default::default();
        Self {
            records: Records { sources, symbols, records, completed, by_name, classes, declarations, dumps },
            sets: Vec::new(),
            templates: Vec::new(),
            instances: FxHashMap::default(),
            cells: Vec::new(),
            iterators: Vec::new(),
            checks: Vec::new(),
            lets: Vec::new(),
            defms: Vec::new(),
            patterns: FxHashMap::default(),
            missing_defs: FxHashMap::default(),
            anonymous_count: 0,
            depth: 0,
            steps: 0,
            step_limit: limits::STEPS + limits::STEPS_PER_TOKEN * token_count,
        }
    }

    /// The records, or the error with the last things that were dumped before it.
    pub fn finish(self, outcome: Evaluated<()>) -> Result<Records, Diagnostic> {
        const SHOWN_DUMPS: usize = 20;
        let Err(mut fault) = outcome else { return Ok(self.records) };
        if let Some(name) = self.missing_defs.get(&fault.diagnostic.span) {
            fault.diagnostic.message += &nearest(name, self.records.records.iter().map(|record| &*record.name));
        }
        let dumps = &self.records.dumps[self.records.dumps.len().saturating_sub(SHOWN_DUMPS)..];
        Err(dumps.iter().fold(fault.diagnostic, |error, dump| error.with_note(dump.span, &dump.message)))
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.records.symbols.text(symbol)
    }

    pub fn declare_field(&mut self, ty: Type, may_stay_open: bool) -> DeclarationId {
        self.records.declarations.push(Declared { ty, may_stay_open });
        DeclarationId(self.records.declarations.len() as u32 - 1)
    }

    pub fn declare_template(&mut self, name: Name) -> TemplateId {
        let open = Open {
            text: format!("{}:NAME", self.text(name.symbol)).into(),
            kind: OpenKind::Variable,
            cause: Diagnostic::error(name.span, "an instance that is used as a value has no NAME"),
        };
        let (lets, missing_name) = (self.lets.as_slice().into(), Data::Open(open.into()).at(name.span));
        self.templates.push(Template { syntax: None, lets, field_count: None, missing_name });
        TemplateId(self.templates.len() as u32 - 1)
    }

    pub fn define_template(&mut self, id: TemplateId, syntax: &'a ast::Template, field_count: Option<usize>) {
        let template = &mut self.templates[id.0 as usize];
        (template.syntax, template.field_count) = (Some(syntax), field_count);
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
        self.cells.resize_with((base.0 + local_count) as usize, || Cell::Running);
        Frame { base, record }
    }

    /// Counts work, or memory in units of one value.
    pub fn spend(&mut self, steps: usize, span: Span) -> Evaluated<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.step_limit {
            let limit = self.step_limit / 1_000_000;
            return Err(error(span, format!("evaluation takes more than the limit of {limit} million steps")));
        }
        Ok(())
    }

    pub fn check_stack(&self, span: Span) -> Evaluated<()> {
        if stack::is_exhausted() { Err(error(span, "evaluation nests too deeply")) } else { Ok(()) }
    }
}
