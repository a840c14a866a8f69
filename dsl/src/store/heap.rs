//! The strings, lists and dags that values refer to. They never change, and are freed all at once.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use super::pool::{Pool, Run};
use super::strings::Strings;
use super::value::{DagEntry, DagId, Data, Integer, ListId, Open, OpenId, Value};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::sources::Span;

#[derive(Default, Debug)]
pub(crate) struct Heap {
    pub strings: Strings,
    /// One for each list and each dag.
    headers: Vec<Header>,
    items: Pool<Value>,
    entries: Pool<DagEntry>,
    opens: Vec<Open>,
}

#[derive(Clone, Copy, Debug)]
struct Header {
    run: Run,
    measure: Measure,
}

/// What a value amounts to. Values share their parts, so that is worked out as they are made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    /// How many values there are at all levels.
    size: u32,
    pub depth: u16,
    /// Whether there is a part that a def may not hold.
    pub has_open: bool,
}

impl Measure {
    const SINGLE: Self = Self { size: 1, depth: 0, has_open: false };
    const EMPTY_LIST: Self = Self { depth: 1, ..Self::SINGLE };

    pub fn size(self) -> usize {
        self.size as usize
    }

    fn with_items_of(self, list: Self) -> Self {
        self.with_item(Self { size: list.size - 1, depth: list.depth - 1, ..list })
    }

    fn with_item(self, item: Self) -> Self {
        Self {
            size: self.size.saturating_add(item.size),
            depth: self.depth.max(item.depth.saturating_add(1)),
            has_open: self.has_open | item.has_open,
        }
    }
}

impl Heap {
    fn new_header(&mut self, run: Run, measure: Measure) -> u32 {
        self.headers.push(Header { run, measure });
        self.headers.len() as u32 - 1
    }

    fn list_of(&mut self, run: Run) -> ListId {
        let measure =
            self.items[run].iter().fold(Measure::EMPTY_LIST, |all, item| all.with_item(self.measure(item.data)));
        ListId(self.new_header(run, measure))
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = Value>) -> ListId {
        let run = self.items.add(items);
        self.list_of(run)
    }

    pub fn concatenate(&mut self, lists: impl Iterator<Item = ListId> + Clone) -> ListId {
        let join = |run, list: ListId| self.items.join(run, self.headers[list.0 as usize].run);
        let run = lists.clone().fold(Run::default(), join);
        let measure =
            lists.fold(Measure::EMPTY_LIST, |all, list| all.with_items_of(self.headers[list.0 as usize].measure));
        ListId(self.new_header(run, measure))
    }

    /// All items but the first, if there is one.
    pub fn tail(&mut self, list: ListId) -> Option<ListId> {
        let mut range = self.headers[list.0 as usize].run.range();
        range.next().map(|_| self.list_of(Run::new(range)))
    }

    /// The lowest bits of a number, which has zeros above its 64.
    pub fn bits(&mut self, number: i64, width: u32, span: Span) -> ListId {
        self.list((0..width).map(|at| Data::bit(at < 64 && number >> at & 1 == 1).at(span)))
    }

    pub fn dag(&mut self, entries: &[DagEntry]) -> Data {
        let measure =
            entries.iter().fold(Measure::EMPTY_LIST, |all, entry| all.with_item(self.measure(entry.value.data)));
        let run = self.entries.add(entries.iter().copied());
        Data::Dag(DagId(self.new_header(run, measure)))
    }

    pub fn string(&mut self, text: &str) -> Data {
        Data::string(self.strings.add(text))
    }

    pub fn open(&mut self, open: Open) -> Data {
        self.opens.push(open);
        Data::Open(OpenId(self.opens.len() as u32 - 1))
    }

    /// Whether more memory is in use than the limit allows.
    #[inline]
    pub fn is_full(&self) -> bool {
        let contents = self.strings.bytes() + self.items.bytes() + self.entries.bytes();
        contents + size_of_val(&*self.headers) + size_of_val(&*self.opens) > limits::HEAP_BYTES
    }

    /// What to say when it [is full](Self::is_full).
    #[cold]
    pub fn refusal() -> String {
        format!("the values so far take more than the limit of {} MiB", limits::HEAP_BYTES >> 20)
    }

    #[inline]
    pub fn measure(&self, data: Data) -> Measure {
        match data {
            Data::Bits(ListId(id)) | Data::List(ListId(id)) | Data::Dag(DagId(id)) => self.headers[id as usize].measure,
            Data::String(text, _) => {
                Measure { size: 1 + (text.len() / limits::BYTES_PER_VALUE) as u32, ..Measure::SINGLE }
            }
            Data::Open(open) => Measure { has_open: !matches!(self[open], Open::Bit(..)), ..Measure::SINGLE },
            Data::Unset | Data::Int(_) | Data::Record(_) => Measure::SINGLE,
        }
    }

    /// The integer, the bit, or the bits if all are known.
    #[inline]
    pub fn integer(&self, data: Data) -> Option<i64> {
        match data {
            Data::Int(Integer(number)) => Some(number),
            Data::Bits(bits) => self.integer_of_bits(&self[bits]),
            _ => None,
        }
    }

    fn integer_of_bits(&self, bits: &[Value]) -> Option<i64> {
        let digit = |bit: &Value| if let Data::Int(Integer(digit)) = bit.data { Some(digit) } else { None };
        (bits.len() <= 64).then(|| bits.iter().rev().try_fold(0, |high, bit| Some(high << 1 | digit(bit)?)))?
    }

    /// The first part that a def may not hold.
    #[inline(always)]
    pub fn first_open(&self, data: Data) -> Option<OpenId> {
        if self.measure(data).has_open { self.find_open(data) } else { None }
    }

    fn find_open(&self, mut data: Data) -> Option<OpenId> {
        let has_open = |data: &Data| self.measure(*data).has_open;
        while has_open(&data) {
            data = match data {
                Data::Open(open) => return Some(open),
                Data::Bits(list) | Data::List(list) => self[list].iter().map(|item| item.data).find(has_open)?,
                Data::Dag(dag) => self[dag].iter().map(|entry| entry.value.data).find(has_open)?,
                _ => return None,
            };
        }
        None
    }

    /// Why a value is open.
    pub fn cause(&self, open: OpenId) -> Diagnostic {
        match &self[open] {
            Open::Field(name) | Open::Bit(name, _) => {
                Diagnostic::error(name.span, format!("'{}' is not set", &self.strings[name.symbol]))
            }
            Open::NameOf(class) => Diagnostic::error(class.span, "an instance that is used as a value has no NAME"),
            Open::Expression(_, cause) => Diagnostic::clone(cause),
        }
    }

    /// Whether two values are equal, leaving aside where and how they were written.
    pub fn equal(&self, left: Data, right: Data) -> bool {
        let symbol = |entry: &DagEntry| entry.name.map(|name| name.symbol);
        match (left, right) {
            (Data::Unset, Data::Unset) => true,
            (Data::Int(Integer(left)), Data::Int(Integer(right))) => left == right,
            (Data::String(left, _), Data::String(right, _)) => {
                self.strings.bytes_of(left) == self.strings.bytes_of(right)
            }
            (Data::Record(left), Data::Record(right)) => left == right,
            (Data::Bits(left), Data::Bits(right)) | (Data::List(left), Data::List(right)) => {
                left == right || pairwise(&self[left], &self[right], |left, right| self.equal(left.data, right.data))
            }
            (Data::Dag(left), Data::Dag(right)) => pairwise(&self[left], &self[right], |left, right| {
                symbol(left) == symbol(right) && self.equal(left.value.data, right.value.data)
            }),
            (Data::Open(left), Data::Open(right)) => match (&self[left], &self[right]) {
                (Open::Bit(left, left_at), Open::Bit(right, right_at)) => {
                    (left.symbol, left_at) == (right.symbol, right_at)
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// Values that are [equal](Self::equal) have the same hash.
    pub fn hash(&self, data: Data, hasher: &mut impl Hasher) {
        match data {
            Data::Unset => hasher.write_u8(0),
            Data::Int(Integer(number)) => hasher.write_i64(number),
            Data::String(text, _) => hasher.write(self.strings.bytes_of(text)),
            Data::Record(slot) => slot.hash(hasher),
            Data::Bits(list) | Data::List(list) => {
                hasher.write_usize(self[list].len());
                self[list].iter().for_each(|item| self.hash(item.data, hasher));
            }
            Data::Dag(dag) => {
                hasher.write_usize(self[dag].len());
                for entry in &self[dag] {
                    entry.name.map(|name| name.symbol).hash(hasher);
                    self.hash(entry.value.data, hasher);
                }
            }
            Data::Open(open) => {
                if let Open::Bit(field, at) = self[open] {
                    (field.symbol, at).hash(hasher);
                }
            }
        }
    }
}

/// Whether two lists have one length, and something holds at each position.
pub(crate) fn pairwise<L, R>(left: &[L], right: &[R], holds: impl Fn(&L, &R) -> bool) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| holds(left, right))
}

impl Index<ListId> for Heap {
    type Output = [Value];

    fn index(&self, list: ListId) -> &[Value] {
        &self.items[self.headers[list.0 as usize].run]
    }
}

impl Index<DagId> for Heap {
    type Output = [DagEntry];

    fn index(&self, dag: DagId) -> &[DagEntry] {
        &self.entries[self.headers[dag.0 as usize].run]
    }
}

impl Index<OpenId> for Heap {
    type Output = Open;

    fn index(&self, open: OpenId) -> &Open {
        &self.opens[open.0 as usize]
    }
}
