//! What types and attributes have in common: each is made of others of both kinds.

use super::limits::{MAX_NESTING, TooDeep};
use super::{Attribute, AttributeData, LocationData, Name, Parameter, Type, TypeData};

/// A type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Component {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
}

/// The text of a type or attribute of an unknown dialect, after its `!` or `#`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct OpaqueText {
    /// The text, without the references.
    pub text: Name,
    /// What the text takes from the rest of the file, in order.
    pub references: Box<[OpaqueReference]>,
}

/// An alias, a distinct attribute or a resource inside an [`OpaqueText`]. Kept as text, it would lose its meaning.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct OpaqueReference {
    /// Where in the text it stands.
    pub offset: usize,
    /// What it stands for.
    pub target: Component,
    /// The name of the alias, without a number at its end.
    pub alias: Option<Name>,
}

/// What is known of a type or attribute with all that is inside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub depth: u16,
    /// Whether its text depends on the rest of the file, as that of an alias does.
    pub is_contextual: bool,
    /// About how many bytes its text has where it is used.
    pub size: u32,
    /// About how many more it would have without aliases.
    pub saved: u32,
}

impl Extent {
    /// Whether it shares so many parts that it cannot be written without aliases.
    pub fn needs_aliases(self) -> bool {
        self.saved > 1 << 26
    }

    fn add(&mut self, inner: Component) {
        let inner = inner.extent();
        self.depth = self.depth.max(inner.depth + 1);
        self.is_contextual |= inner.is_contextual;
        self.size = self.size.saturating_add(inner.size);
        self.saved = self.saved.saturating_add(inner.saved);
    }

    fn leaf(length: usize, is_contextual: bool) -> Self {
        Self { depth: 1, is_contextual, saved: 0, size: u32::try_from(length + 4).unwrap_or(u32::MAX) }
    }

    fn finished(mut self, alias: Option<&str>, own_size: u32, is_opaque: bool) -> Self {
        self.is_contextual |= alias.is_some();
        if alias.is_some() || is_opaque {
            let size = if is_opaque { own_size } else { 4 };
            self.saved = self.saved.saturating_add(std::mem::replace(&mut self.size, size) - size);
        }
        self
    }

    pub(super) fn check(self) -> Result<(), TooDeep> {
        if usize::from(self.depth) > MAX_NESTING { Err(TooDeep) } else { Ok(()) }
    }

    pub(super) fn of_type(data: &TypeData) -> Self {
        let own = match data {
            TypeData::Opaque(opaque) => Self::leaf(opaque.text.as_str().len(), !opaque.references.is_empty()),
            _ => Self::leaf(0, false),
        };
        let mut extent = own;
        data.for_each_component(&mut |inner| extent.add(inner));
        extent.finished(data.alias(), own.size, matches!(data, TypeData::Opaque(_)))
    }

    /// This runs inside the interner, so it must make no attribute.
    pub(super) fn of_attribute(data: &AttributeData) -> Self {
        let own = match data {
            AttributeData::Integer(..) | AttributeData::Float(_) => return Self::leaf(8, false),
            AttributeData::String(bytes, _) => Self::leaf(bytes.len(), false),
            AttributeData::Dense(_, values) | AttributeData::DenseArray(values) => {
                Self::leaf(2 * values.bytes().len(), false)
            }
            AttributeData::DenseStrings(_, strings) => Self::leaf(strings.iter().map(|it| it.len() + 4).sum(), false),
            AttributeData::Opaque(opaque, _) => Self::leaf(opaque.text.as_str().len(), !opaque.references.is_empty()),
            _ => Self::leaf(0, matches!(data, AttributeData::Resource(..) | AttributeData::Distinct(..))),
        };
        let mut extent = own;
        data.for_each_component(&mut |inner| extent.add(inner));
        extent.finished(data.alias(), own.size, matches!(data, AttributeData::Opaque(..)))
    }
}

impl Component {
    pub(crate) fn extent(self) -> Extent {
        match self {
            Self::Type(ty) => ty.extent(),
            Self::Attribute(attribute) => attribute.extent(),
        }
    }

    /// Calls `visit` for each type and attribute that the text of this one shows directly, in that order.
    pub fn for_each_inner(self, visit: &mut dyn FnMut(Component)) {
        match self {
            Self::Type(ty) => ty.data().for_each_component(visit),
            Self::Attribute(attribute) => attribute.data().for_each_component(visit),
        }
    }

    /// What its alias is named after, if it is printed as one.
    pub(crate) fn alias(self) -> Option<&'static str> {
        match self {
            Self::Type(ty) => ty.data().alias(),
            Self::Attribute(attribute) => attribute.data().alias(),
        }
    }

    /// The text of one that is of an unknown dialect.
    pub fn as_opaque(self) -> Option<&'static OpaqueText> {
        match self {
            Self::Type(ty) if let TypeData::Opaque(opaque) = ty.data() => Some(opaque),
            Self::Attribute(attribute) if let AttributeData::Opaque(opaque, _) = attribute.data() => Some(opaque),
            _ => None,
        }
    }
}

impl From<Type> for Component {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attribute> for Component {
    fn from(attribute: Attribute) -> Self {
        Self::Attribute(attribute)
    }
}

fn each<T: Into<Component>>(items: impl IntoIterator<Item = T>, visit: &mut dyn FnMut(Component)) {
    items.into_iter().for_each(|item| visit(item.into()));
}

fn each_in_parameters(parameters: &[Parameter], visit: &mut dyn FnMut(Component)) {
    for parameter in parameters {
        match parameter {
            &Parameter::Type(ty) => visit(ty.into()),
            &Parameter::Attribute(attribute) => visit(attribute.into()),
            Parameter::List(items) => each_in_parameters(items, visit),
            _ => {}
        }
    }
}

impl TypeData {
    fn for_each_component(&self, visit: &mut dyn FnMut(Component)) {
        match self {
            Self::Function(inputs, results) => each(inputs.iter().chain(results).copied(), visit),
            Self::Vector { element, .. } | Self::Complex(element) => each([*element], visit),
            Self::Tensor { element, encoding, .. } => {
                each([*element], visit);
                each(*encoding, visit);
            }
            Self::MemRef { element, layout, space, .. } => {
                each([*element], visit);
                each(layout.iter().chain(space).copied(), visit);
            }
            Self::Tuple(types) => each(types.iter().copied(), visit),
            Self::Parametric(parametric) => each_in_parameters(&parametric.parameters, visit),
            Self::Opaque(opaque) => each(opaque.references.iter().map(|reference| reference.target), visit),
            Self::Integer(..) | Self::Index | Self::Float(_) | Self::None => {}
        }
    }

    fn alias(&self) -> Option<&'static str> {
        matches!(self, Self::Tuple(types) if types.len() > 16).then_some("tuple")
    }
}

impl AttributeData {
    fn for_each_component(&self, visit: &mut dyn FnMut(Component)) {
        match self {
            Self::Type(ty)
            | Self::Dense(ty, _)
            | Self::DenseStrings(ty, _)
            | Self::Resource(ty, _)
            | Self::String(_, Some(ty)) => each([*ty], visit),
            Self::Sparse(ty, ..) => each([*ty], visit),
            Self::Array(items) => each(items.iter().copied(), visit),
            Self::Dictionary(entries) => each(entries.iter().map(|entry| entry.1), visit),
            Self::Distinct(_, inner) => each([*inner], visit),
            Self::Location(LocationData::Named(_, child)) if child.as_location() == Some(&LocationData::Unknown) => {}
            Self::Location(location) => each(location.children(), visit),
            Self::Parametric(parametric) => each_in_parameters(&parametric.parameters, visit),
            Self::Opaque(opaque, ty) => {
                each(opaque.references.iter().map(|reference| reference.target), visit);
                each(*ty, visit);
            }
            _ => {}
        }
    }

    fn alias(&self) -> Option<&'static str> {
        match self {
            Self::AffineMap(_) => Some("map"),
            Self::IntegerSet(_) => Some("set"),
            Self::Location(_) => Some("loc"),
            Self::Distinct(_, inner) if *inner.data() != Self::Unit => Some("distinct"),
            _ => None,
        }
    }
}
