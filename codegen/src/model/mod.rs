//! The typed model: what the records say, with names resolved. It holds no generated code.

mod clashes;
mod enumeration;
mod format;
mod format_text;
mod function;
mod inference;
mod interface;
mod names;
mod op;
mod owners;
mod parametric;
mod parametric_format;
mod predicate;
pub(crate) mod rule;
mod snippet;
mod spelling;
mod traits;

use std::rc::Rc;

use foldry_dsl::{Def, Diagnostic, RecordId, Records, Sources, Span};
use rustc_hash::FxHashMap;

pub(crate) use self::enumeration::*;
pub(crate) use self::format::*;
pub(crate) use self::format_text::{Blank, Group};
pub(crate) use self::function::*;
pub(crate) use self::inference::*;
pub(crate) use self::interface::*;
pub(crate) use self::names::*;
pub(crate) use self::op::*;
pub(crate) use self::owners::*;
pub(crate) use self::parametric::*;
pub(crate) use self::parametric_format::{ParameterArgument, ParameterElement};
pub(crate) use self::predicate::*;
use self::rule::Rule;
pub(crate) use self::snippet::*;
use self::spelling::Spellings;
pub(crate) use self::spelling::rust_value;
pub(crate) use self::traits::*;

pub(crate) type Modelled<T> = Result<T, Diagnostic>;

/// Everything that the files define. A definition with a mistake is left out.
pub(crate) struct Model<'r> {
    pub sources: &'r Sources,
    pub owners: &'r Owners,
    /// The ops of this build and those that it refers to, in the order of their definitions.
    pub ops: Vec<Rc<Op<'r>>>,
    pub ops_by_record: FxHashMap<RecordId, Rc<Op<'r>>>,
    /// The positions in `ops`, by full name and by Rust name.
    ops_by_name: FxHashMap<String, Vec<usize>>,
    /// The interfaces that are declared in `.td` files, of this build or of others.
    pub interfaces: Vec<Interface<'r>>,
    /// The rest is only what this build generates.
    pub enums: Vec<Enum<'r>>,
    pub parametrics: Vec<Parametric<'r>>,
    pub rules: Vec<Rule<'r>>,
}

/// The items that have no mistake. The mistakes of the others go to `mistakes`.
fn sift<T>(items: impl Iterator<Item = Modelled<T>>, mistakes: &mut Vec<Diagnostic>) -> Vec<T> {
    items.filter_map(|item| item.map_err(|mistake| mistakes.push(mistake)).ok()).collect()
}

fn by_name(ops: &[Rc<Op>]) -> FxHashMap<String, Vec<usize>> {
    let mut positions: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (index, op) in ops.iter().enumerate() {
        for name in [op.name.clone(), op.rust.ident.to_string()] {
            positions.entry(name).or_default().push(index);
        }
    }
    positions
}

impl<'r> Model<'r> {
    pub fn new(records: &'r Records, sources: &'r Sources, owners: &'r Owners) -> (Self, Vec<Diagnostic>) {
        let mut mistakes = Vec::new();
        let own = |class| records.derived_from(class).filter(|&def| owners.is_own(def));
        let spellings = Spellings::new(records);
        let is_declared =
            |def: &Def| !sources.is_embedded(def.span().file) && def.field("rustHandle").text().is_empty();
        let interfaces = records.derived_from("Interface").filter(is_declared);
        let interface = |def| Some(Interface::new(def, Subject::of_interface(def)?, owners, &spellings));
        let interfaces = sift(interfaces.filter_map(interface), &mut mistakes);
        let ops =
            sift(records.derived_from("Op").map(|def| Op::new(def, owners, &spellings).map(Rc::new)), &mut mistakes);
        let mut model = Self {
            sources,
            owners,
            ops_by_record: ops.iter().map(|op| (op.def.id(), op.clone())).collect(),
            ops_by_name: by_name(&ops),
            ops,
            interfaces,
            enums: sift(own("EnumInfo").map(Enum::new), &mut mistakes),
            parametrics: sift(own("AttrOrTypeDef").map(|def| Parametric::new(def, &spellings)), &mut mistakes),
            rules: Vec::new(),
        };
        model.rules = rule::rules(&model, own("Pattern"), &mut mistakes);
        clashes::clashes(&model, &mut mistakes);
        (model, mistakes)
    }

    /// The ops that this build generates.
    pub fn own_ops(&self) -> impl Iterator<Item = &Op<'r>> {
        self.ops.iter().map(|op| &**op).filter(|op| self.owners.is_own(op.def))
    }

    /// The interfaces that this build generates.
    pub fn own_interfaces(&self) -> impl Iterator<Item = &Interface<'r>> + Clone {
        self.interfaces.iter().filter(|interface| self.owners.is_own(interface.def))
    }

    /// The interfaces among `traits` that `.td` files declare.
    pub fn declared_interfaces(&self, traits: &Traits) -> impl Iterator<Item = &Interface<'r>> {
        traits.of_class("Interface").filter_map(|def| self.interfaces.iter().find(|known| known.def == def))
    }

    /// The op that a trait of `near` names by its full name, or by its Rust type after any namespace.
    pub fn op_named(&self, name: &str, span: Span, near: &Op) -> Modelled<&Op<'r>> {
        let mut path = name.rsplit("::");
        let (ident, namespace) = (path.next().unwrap_or_default(), path.next().unwrap_or(near.dialect));
        let candidates = self.ops_by_name.get(ident).into_iter().flatten().map(|&index| &*self.ops[index]);
        let missing = || Diagnostic::error(span, format!("there is no op '{name}'; include its file"));
        candidates.min_by_key(|op| op.dialect != namespace).ok_or_else(missing)
    }
}
