//! The static tables that describe a kind of op. Generated code fills them in, and the runtime walks them.

use std::any::Any;
use std::fmt;
use std::ops::Range;

use super::intern::Interner;
use super::meaning::{FoldHook, Meaning};
use super::{
    Attribute, EffectDefinition, Ir, Op, OpState, Operands, ParametricDefinition, SyntaxOf, Type, TypeList, Value,
};
use crate::diagnostic::Diagnostic;

bitflags::bitflags! {
    /// The traits of an op that the runtime acts on.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Traits: u32 {
        /// No dialect of the context defines the op.
        const UNKNOWN = 1;
        /// It ends a block.
        const TERMINATOR = 1 << 1;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 2;
        /// Its regions use no value from outside.
        const ISOLATED_FROM_ABOVE = 1 << 3;
        /// Its regions are graphs, in which a use may come before its definition.
        const GRAPH_REGIONS = 1 << 4;
        /// Its `sym_name` attribute names it.
        const SYMBOL = 1 << 5;
        /// The symbols directly inside it can be looked up.
        const SYMBOL_TABLE = 1 << 6;
        /// Its one result equals its first attribute.
        const CONSTANT_LIKE = 1 << 7;
        /// Its one result is poison.
        const POISON = 1 << 8;
        /// The order of its operands does not matter.
        const COMMUTATIVE = 1 << 9;
        /// Applying it twice is applying it once.
        const IDEMPOTENT = 1 << 10;
        /// Applying it twice gives the operand back.
        const INVOLUTION = 1 << 11;
        /// It has no memory effects but those that it lists.
        const KNOWN_EFFECTS = 1 << 12;
        /// It also has the memory effects of the ops inside it.
        const RECURSIVE_EFFECTS = 1 << 13;
        /// Running it where the program would not have is harmless, unless its meaning says otherwise.
        const SPECULATABLE = 1 << 14;
        /// It is speculatable if the ops inside it are.
        const RECURSIVELY_SPECULATABLE = 1 << 15;
        /// It applies to each element of a vector or tensor.
        const ELEMENTWISE = 1 << 16;
        /// A terminator that passes its operands to the op around it.
        const RETURN_LIKE = 1 << 17;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 18;
        /// Stack allocations inside it end with it.
        const ALLOCATION_SCOPE = 1 << 19;
        /// Values directly inside it may be symbols of affine maps.
        const AFFINE_SCOPE = 1 << 20;
        /// It implements [`VerifyLast`](crate::verify::VerifyLast).
        const VERIFIED_LAST = 1 << 31;
    }
}

/// Says what is wrong with an op.
pub type Check = fn(&Ir, Op) -> Result<(), Diagnostic>;

/// Everything that is known of a kind of op. Definitions are compared by address.
pub struct OpDefinition {
    /// The dialect and mnemonic, as in `arith.addi`.
    pub name: &'static str,
    /// Its traits.
    pub traits: Traits,
    /// Its operands.
    pub operands: Groups,
    /// Its results.
    pub results: Groups,
    /// The attributes that it declares, each of which has a slot.
    pub attributes: &'static [AttributeDefinition],
    /// Its regions.
    pub regions: &'static [Part],
    /// Its successors.
    pub successors: &'static [Part],
    /// How a builder finds the result types.
    pub result_types: ResultTypes,
    /// Its memory effects.
    pub effects: &'static [EffectDefinition],
    /// The checks that see only its types and declared attributes. They run once its counts and constraints hold,
    /// and not again for another op with the same.
    pub signature_checks: &'static [Check],
    /// The checks of its other traits, then its own.
    pub checks: &'static [Check],
    /// The checks that run once the ops inside it are verified.
    pub region_checks: &'static [Check],
    /// Its custom form: a [`Syntax`](crate::text::Syntax).
    pub syntax: Option<&'static dyn SyntaxOf<Op>>,
    /// The dialect whose prefix the ops directly inside it leave out.
    pub default_dialect: &'static str,
    /// The [`ResultNames`](crate::text::ResultNames) that it suggests.
    pub result_names: Option<&'static dyn SyntaxOf<Value>>,
    /// What it computes.
    pub meaning: Option<Meaning>,
    /// Its hand-written folder.
    pub fold: Option<FoldHook>,
    /// The names of its `NativeOpTrait`s.
    pub markers: &'static [&'static str],
    /// The tables of the interfaces that it implements.
    pub interfaces: &'static [&'static (dyn Any + Send + Sync)],
}

impl OpDefinition {
    /// An op with nothing, as the base of a table.
    pub const EMPTY: Self = Self {
        name: "",
        traits: Traits::empty(),
        operands: Groups::new(&[]),
        results: Groups::new(&[]),
        attributes: &[],
        regions: &[],
        successors: &[],
        result_types: ResultTypes::Given,
        effects: &[],
        signature_checks: &[],
        checks: &[],
        region_checks: &[],
        syntax: None,
        default_dialect: "",
        result_names: None,
        meaning: None,
        fold: None,
        markers: &[],
        interfaces: &[],
    };

    /// The definition of an op that no dialect defines. Its one attribute slot holds its properties.
    pub fn unknown(name: &str) -> &'static Self {
        static UNKNOWN: Interner<OpDefinition> = Interner::new();
        const PROPERTIES: &[AttributeDefinition] = &[AttributeDefinition::optional("", &Constraint::ANY)];
        let make = |name: &str| Self {
            name: Box::leak(name.into()),
            traits: Traits::UNKNOWN,
            attributes: PROPERTIES,
            ..Self::EMPTY
        };
        UNKNOWN.intern(name, |entry, name| entry.name == *name, make)
    }

    /// The part of the name before the first dot.
    pub fn dialect(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(dialect, _)| dialect)
    }

    /// Whether it has the `NativeOpTrait` of a name.
    pub fn has_marker(&self, name: &str) -> bool {
        self.markers.contains(&name)
    }

    /// The slot of the declared attribute of a name.
    #[inline(always)]
    pub fn attribute_slot(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.name == name)
    }
}

impl PartialEq for OpDefinition {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpDefinition {}

impl fmt::Debug for OpDefinition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A condition on a type or an attribute.
pub struct Constraint<T> {
    /// What it asks for, in words.
    pub summary: &'static str,
    /// Whether it holds.
    pub holds: fn(T) -> bool,
}

impl<T> Constraint<T> {
    /// The condition that always holds.
    pub const ANY: Self = Self { summary: "anything", holds: |_| true };
}

/// How many of something an op has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// One named operand or result, or a run of them.
pub struct Group {
    /// Its name in the `.td` file.
    pub name: &'static str,
    /// How many values it has.
    pub arity: Arity,
    /// What their types must be.
    pub constraint: &'static Constraint<Type>,
}

/// The operands or the results of a kind of op.
pub struct Groups {
    /// The groups in order.
    pub groups: &'static [Group],
    /// The attribute slot that holds the size of each group. Without one, the groups of varying size are equal.
    pub segments: Option<usize>,
    /// How many of the groups vary in size.
    pub varying: usize,
}

impl Groups {
    /// Groups without stored sizes.
    pub const fn new(groups: &'static [Group]) -> Self {
        let (mut index, mut varying) = (0, 0);
        while index < groups.len() {
            varying += !matches!(groups[index].arity, Arity::One) as usize;
            index += 1;
        }
        Self { groups, segments: None, varying }
    }

    /// Groups whose sizes are stored in an attribute slot.
    pub const fn with_segments(groups: &'static [Group], slot: usize) -> Self {
        Self { segments: Some(slot), ..Self::new(groups) }
    }

    /// The positions of one group among `count` values.
    #[inline]
    pub fn range<'a>(
        &self,
        group: usize,
        count: usize,
        slots: impl FnOnce() -> &'a [Option<Attribute>],
    ) -> Range<usize> {
        if self.varying == 0 {
            return group..group + 1;
        }
        self.varying_range(group, count, self.segments.and_then(|slot| slots()[slot]))
    }

    fn varying_range(&self, group: usize, count: usize, segments: Option<Attribute>) -> Range<usize> {
        if let Some(sizes) = segments.and_then(Attribute::as_dense_array) {
            let mut sizes = sizes.integers().map(|size| size as usize);
            let start: usize = sizes.by_ref().take(group).sum();
            return start..start + sizes.next().unwrap_or(0);
        }
        let each = (count + self.varying).saturating_sub(self.groups.len()) / self.varying;
        let size = |group: &Group| if group.arity == Arity::One { 1 } else { each };
        let start: usize = self.groups[..group].iter().map(size).sum();
        start..start + size(&self.groups[group])
    }
}

impl Ir {
    /// The lists into which the sizes in an attribute slot cut a group of operands.
    pub fn operand_lists(&self, op: Op, group: usize, slot: usize) -> impl Iterator<Item = Operands<'_>> {
        let (operands, sizes) = (self.operand_group(op, group), self.attribute_slots(op)[slot]);
        let sizes = sizes.and_then(Attribute::as_dense_array).into_iter().flat_map(|sizes| sizes.integers());
        sizes.scan(0, move |end, size| {
            let start = std::mem::replace(end, *end + size as usize);
            Some(operands.slice(start..*end))
        })
    }
}

/// One declared attribute.
pub struct AttributeDefinition {
    /// Its name.
    pub name: &'static str,
    /// What it must be.
    pub constraint: &'static Constraint<Attribute>,
    /// Whether it may be absent.
    pub optional: bool,
    /// The value that it gets when none is given.
    pub default: Option<fn() -> Attribute>,
    /// Its text in the op's custom form: an [`AttributeSyntax`](crate::text::AttributeSyntax).
    pub syntax: Option<&'static dyn SyntaxOf<Attribute>>,
}

impl AttributeDefinition {
    /// What an op stores when it is given no value. An optional attribute stays absent, and only reads as its default.
    #[inline]
    pub(super) fn stored_default(&self) -> Option<Attribute> {
        self.default.filter(|_| !self.optional).map(|make| make())
    }

    /// An attribute that must be there.
    pub const fn required(name: &'static str, constraint: &'static Constraint<Attribute>) -> Self {
        Self { name, constraint, optional: false, default: None, syntax: None }
    }

    /// An attribute that may be absent.
    pub const fn optional(name: &'static str, constraint: &'static Constraint<Attribute>) -> Self {
        Self { optional: true, ..Self::required(name, constraint) }
    }
}

/// One named region or successor, or a run of them at the end.
pub struct Part {
    /// Its name in the `.td` file.
    pub name: &'static str,
    /// How many there are.
    pub arity: Arity,
}

/// How a builder finds the result types.
#[derive(Clone, Copy)]
pub enum ResultTypes {
    /// The caller gives them.
    Given,
    /// Each follows from the op's traits and constraints.
    Derived(&'static [Inference]),
    /// The op's [`InferTypes`] computes them.
    Computed(fn(&Ir, &OpState) -> Option<TypeList>),
}

/// How one type follows from another part of the op.
#[derive(Clone, Copy)]
pub struct Inference {
    /// The type to start from.
    pub origin: Origin,
    /// What to do to it.
    pub transform: Option<fn(Type) -> Type>,
}

/// A type that an op has somewhere.
#[derive(Clone, Copy)]
pub enum Origin {
    /// That of the first operand of a group.
    Operand(usize),
    /// That of the first result of a group.
    Result(usize),
    /// That of the attribute in a slot.
    Attribute(usize),
    /// One that is always the same.
    Fixed(fn() -> Type),
}

impl Origin {
    /// The type that an attribute gives to others: that of its value, or the one that it holds.
    #[inline]
    pub fn type_in(attribute: Attribute) -> Option<Type> {
        attribute.ty().or_else(|| attribute.as_type())
    }
}

/// The ops, types and attributes of one dialect.
pub struct DialectDefinition {
    /// The prefix of their names.
    pub name: &'static str,
    /// The ops.
    pub ops: &'static [&'static OpDefinition],
    /// The types.
    pub types: &'static [&'static ParametricDefinition],
    /// The attributes.
    pub attributes: &'static [&'static ParametricDefinition],
}

/// A handle to an op of one kind.
pub trait OpHandle: Copy {
    /// The kind.
    const DEFINITION: &'static OpDefinition;

    /// Wraps an op that is known to be of this kind. [`Ir::cast`] checks.
    fn wrap(op: Op) -> Self;

    /// The untyped handle.
    fn op(self) -> Op;
}

/// The hook behind `DeclareOpInterfaceMethods<InferTypeOpInterface>`.
pub trait InferTypes: OpHandle {
    /// The result types for these operands and attributes, which have not been verified.
    fn infer_types(ir: &Ir, state: &OpState) -> Option<TypeList>;
}
