//! What a user of this crate reads: the records, and views of them and of their values.

use crate::sources::Span;
use crate::store::records::{Record, RecordId, Records};
use crate::store::value::{DagEntry, Data, Slot, Value};

impl Records {
    /// What the `dump` statements said, in order, each with its place.
    pub fn dumps(&self) -> impl Iterator<Item = String> {
        self.dumps.iter().map(|dump| {
            let (path, (line, column)) = (self.sources.path(dump.span.file), self.sources.line_and_column(dump.span));
            format!("{}:{line}:{column}: note: {}", path.display(), dump.message)
        })
    }

    /// One record.
    pub fn get(&self, id: RecordId) -> Def<'_> {
        Def { records: self, slot: self.completed[id.0 as usize] }
    }

    /// The record of a name.
    pub fn def(&self, name: &str) -> Option<Def<'_>> {
        Some(Def { records: self, slot: self.named(name)? })
    }

    /// All records, in the order of their definitions.
    pub fn defs(&self) -> impl Iterator<Item = Def<'_>> {
        self.completed.iter().map(|&slot| Def { records: self, slot })
    }

    /// The records that derive from a class, in the order of their definitions.
    pub fn derived_from(&self, class: &str) -> impl Iterator<Item = Def<'_>> {
        let class = self.heap.strings.find(class);
        self.defs().filter(move |def| class.is_some_and(|class| self.classes(def.slot).contains(&class)))
    }
}

/// One record.
#[derive(Clone, Copy)]
pub struct Def<'a> {
    records: &'a Records,
    slot: Slot,
}

impl PartialEq for Def<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.slot == other.slot
    }
}

impl std::fmt::Debug for Def<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}

/// The record with all its fields, as `!repr` gives it.
impl std::fmt::Display for Def<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.records.write_record(formatter, self.slot)
    }
}

impl<'a> Def<'a> {
    fn record(self) -> &'a Record {
        &self.records[self.slot]
    }

    /// Its number.
    pub fn id(self) -> RecordId {
        self.record().id
    }

    /// Its name, which is made up if it is anonymous.
    pub fn name(self) -> &'a str {
        self.records.name(self.slot)
    }

    /// Whether it was given no name.
    pub fn is_anonymous(self) -> bool {
        self.record().is_anonymous
    }

    /// Where it is defined. For a def of a multiclass, that is the outermost `defm`.
    pub fn span(self) -> Span {
        self.record().span
    }

    /// Whether it derives from a class.
    pub fn is_a(self, class: &str) -> bool {
        self.records.heap.strings.find(class).is_some_and(|class| self.records.classes(self.slot).contains(&class))
    }

    /// The classes that it derives from, each after its own bases.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.records.classes(self.slot).iter().map(|&class| self.records.text(class))
    }

    /// Each field with its name, in the order of their declarations.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, View<'a>)> {
        self.records.named_fields(self.slot).map(move |(name, field)| (name, View::new(self.records, field.value)))
    }

    /// The value of a field. A field that it lacks reads as unset.
    pub fn field(self, name: &str) -> View<'a> {
        match self.records.heap.strings.find(name).and_then(|name| self.records.field(self.slot, name)) {
            Some(field) => View::new(self.records, field.value),
            None => View { records: self.records, data: Data::Unset, span: self.span() },
        }
    }
}

/// One value.
#[derive(Clone, Copy)]
pub struct View<'a> {
    records: &'a Records,
    data: Data,
    span: Span,
}

impl<'a> View<'a> {
    fn new(records: &'a Records, value: Value) -> Self {
        Self { records, data: value.data, span: value.span }
    }

    /// Where it was written. For a literal string, that is the text inside its quotes or brackets.
    pub fn span(self) -> Span {
        self.span
    }

    /// Whether it is `?`, or could not be worked out because it needs a `?`.
    pub fn is_unset(self) -> bool {
        matches!(self.data, Data::Unset | Data::Open(_))
    }

    /// The integer, bit or bits.
    pub fn as_int(self) -> Option<i64> {
        self.records.heap.integer(self.data)
    }

    /// Whether it is a bit or an integer other than zero.
    pub fn is_true(self) -> bool {
        self.as_int().is_some_and(|value| value != 0)
    }

    /// The string or code.
    pub fn as_str(self) -> Option<&'a str> {
        if let Data::String(text, _) = self.data { Some(&self.records.heap.strings[text]) } else { None }
    }

    /// The string or code, and nothing for any other value.
    pub fn text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    /// The record.
    pub fn as_def(self) -> Option<Def<'a>> {
        if let Data::Record(slot) = self.data { Some(Def { records: self.records, slot }) } else { None }
    }

    /// The dag.
    pub fn as_dag(self) -> Option<DagView<'a>> {
        if let Data::Dag(dag) = self.data {
            Some(DagView { records: self.records, entries: &self.records.heap[dag], span: self.span })
        } else {
            None
        }
    }

    /// The items of a list, and nothing for any other value.
    pub fn items(self) -> impl ExactSizeIterator<Item = View<'a>> + Clone {
        let items: &[Value] = if let Data::List(list) = self.data { &self.records.heap[list] } else { &[] };
        items.iter().map(move |&item| View::new(self.records, item))
    }

    /// The records among the items of a list.
    pub fn defs(self) -> impl Iterator<Item = Def<'a>> + Clone {
        self.items().filter_map(View::as_def)
    }
}

/// A `$name` without its `$`, and where it stands.
type Label<'a> = Option<(&'a str, Span)>;

/// One dag.
#[derive(Clone, Copy)]
pub struct DagView<'a> {
    records: &'a Records,
    entries: &'a [DagEntry],
    span: Span,
}

impl<'a> DagView<'a> {
    fn entry(self, entry: &'a DagEntry) -> (View<'a>, Label<'a>) {
        (View::new(self.records, entry.value), entry.name.map(|name| (self.records.text(name.symbol), name.span)))
    }

    /// Where it was written.
    pub fn span(self) -> Span {
        self.span
    }

    /// The operator, with its name and where that stands.
    pub fn operator(self) -> (View<'a>, Label<'a>) {
        self.entry(&self.entries[0])
    }

    /// Each argument, with its name and where that stands.
    pub fn arguments(self) -> impl ExactSizeIterator<Item = (View<'a>, Label<'a>)> + Clone {
        self.entries[1..].iter().map(move |entry| self.entry(entry))
    }
}
