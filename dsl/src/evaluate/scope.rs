//! What names stand for: a chain of bindings, and the fields of the record that is being built.

use std::cell::RefCell;
use std::rc::Rc;

use crate::ast::{Expression, Type};
use crate::symbols::Symbol;
use crate::value::Value;

/// A value that is worked out when it is first needed.
pub(super) struct Thunk<'a> {
    pub state: RefCell<State<'a>>,
    /// The type that it must have.
    pub ty: Option<&'a Type>,
}

pub(super) enum State<'a> {
    Waiting(&'a Expression, Scope<'a>),
    Running,
    Done(Value),
}

impl<'a> Thunk<'a> {
    pub fn new(state: State<'a>, ty: Option<&'a Type>) -> Rc<Self> {
        Rc::new(Self { state: RefCell::new(state), ty })
    }
}

/// The fields of a record that is being built.
pub(super) type Fields<'a> = RefCell<Vec<(Symbol, Rc<Thunk<'a>>)>>;

#[derive(Clone, Default)]
pub(super) struct Scope<'a>(Option<Rc<Link<'a>>>);

struct Link<'a> {
    entry: Entry<'a>,
    outer: Scope<'a>,
}

enum Entry<'a> {
    Binding(Symbol, Rc<Thunk<'a>>),
    Record(Rc<Fields<'a>>),
}

impl<'a> Scope<'a> {
    fn with_entry(&self, entry: Entry<'a>) -> Self {
        Self(Some(Rc::new(Link { entry, outer: self.clone() })))
    }

    pub fn with(&self, name: Symbol, thunk: Rc<Thunk<'a>>) -> Self {
        self.with_entry(Entry::Binding(name, thunk))
    }

    pub fn with_value(&self, name: Symbol, value: Value) -> Self {
        self.with(name, Thunk::new(State::Done(value), None))
    }

    pub fn with_fields(&self, fields: &Rc<Fields<'a>>) -> Self {
        self.with_entry(Entry::Record(fields.clone()))
    }

    pub fn find(&self, name: Symbol) -> Option<Rc<Thunk<'a>>> {
        std::iter::successors(self.0.as_deref(), |link| link.outer.0.as_deref()).find_map(|link| match &link.entry {
            Entry::Binding(bound, thunk) => (*bound == name).then(|| thunk.clone()),
            Entry::Record(fields) => fields.borrow().iter().find(|field| field.0 == name).map(|field| field.1.clone()),
        })
    }
}
