//! The types, attributes and enums that dialects define: a static description, and the parameters of one instance.

use std::fmt;

use super::{Attribute, Name, Type};
use crate::text::ParametricSyntax;

/// What a `TypeDef` or an `AttrDef` says.
pub struct ParametricDefinition {
    /// The dialect and mnemonic, as in `arith.overflow`.
    pub name: &'static str,
    /// The parameters in order.
    pub parameters: &'static [ParameterDefinition],
    /// The text after the name.
    pub syntax: ParametricSyntax,
    /// Says what is wrong with a list of parameters.
    pub verify: Option<ParameterCheck>,
    /// The names of its interfaces and native traits.
    pub markers: &'static [&'static str],
}

impl ParametricDefinition {
    /// Whether it lists the interface or the native trait of a name.
    pub fn has_marker(&self, name: &str) -> bool {
        self.markers.contains(&name)
    }
}

/// Says what is wrong with the parameters of a type or attribute.
pub type ParameterCheck = fn(&[Parameter]) -> Result<(), String>;

/// One parameter of a type or attribute.
pub struct ParameterDefinition {
    /// Its name in the `.td` file.
    pub name: &'static str,
    /// What it holds.
    pub kind: ParameterKind,
}

/// What a parameter holds, which decides its text.
#[derive(Clone, Copy)]
pub enum ParameterKind {
    /// An integer between two bounds, inclusive.
    Integer(i128, i128),
    /// `true` or `false`.
    Bool,
    /// A quoted string.
    String,
    /// A type.
    Type,
    /// An attribute.
    Attribute,
    /// A case of an enum, or a set of bits.
    Enum(&'static EnumDefinition),
    /// Values separated by commas.
    List(&'static ParameterKind),
}

/// The value of a parameter.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Parameter {
    /// An optional parameter that is left out.
    Absent,
    /// An integer, a boolean or an enum.
    Integer(i128),
    /// A string.
    String(Name),
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// A list.
    List(Box<[Parameter]>),
}

/// A Rust type that a parameter can have.
pub trait ParameterValue: Sized {
    /// What such a parameter holds.
    const KIND: ParameterKind;

    /// The stored form.
    fn into_parameter(self) -> Parameter;

    /// Reads the stored form.
    fn from_parameter(parameter: &Parameter) -> Option<Self>;
}

macro_rules! parameter_values {
    ($($rust:ty: $kind:expr, $variant:ident, $read:expr;)*) => {$(
        impl ParameterValue for $rust {
            const KIND: ParameterKind = $kind;

            fn into_parameter(self) -> Parameter {
                Parameter::$variant(self.into())
            }

            fn from_parameter(parameter: &Parameter) -> Option<Self> {
                if let &Parameter::$variant(value) = parameter { $read(value) } else { None }
            }
        }
    )*};
    ($($integer:ty),*) => {
        parameter_values! {$(
            $integer: ParameterKind::Integer(<$integer>::MIN as i128, <$integer>::MAX as i128), Integer,
                |value| <$integer>::try_from(value).ok();
        )*}
    };
}

parameter_values!(i8, i16, i32, i64, u8, u16, u32, u64);
parameter_values! {
    bool: ParameterKind::Bool, Integer, |value| Some(value != 0);
    Name: ParameterKind::String, String, Some;
    Type: ParameterKind::Type, Type, Some;
    Attribute: ParameterKind::Attribute, Attribute, Some;
}

impl<T: ParameterValue> ParameterValue for Vec<T> {
    const KIND: ParameterKind = ParameterKind::List(&T::KIND);

    fn into_parameter(self) -> Parameter {
        Parameter::List(self.into_iter().map(T::into_parameter).collect())
    }

    fn from_parameter(parameter: &Parameter) -> Option<Self> {
        if let Parameter::List(items) = parameter { items.iter().map(T::from_parameter).collect() } else { None }
    }
}

/// One instance of a dialect's type or attribute.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Parametric {
    /// What kind of type or attribute it is.
    pub definition: &'static ParametricDefinition,
    /// One value for each parameter of the definition.
    pub parameters: Box<[Parameter]>,
}

impl Parametric {
    /// The parameter at `index`.
    ///
    /// # Panics
    /// If it does not hold a `T`.
    pub fn get<T: ParameterValue>(&self, index: usize) -> T {
        T::from_parameter(&self.parameters[index])
            .unwrap_or_else(|| panic!("parameter {index} of '{}' holds the wrong kind of value", self.definition.name))
    }
}

impl PartialEq for ParametricDefinition {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ParametricDefinition {}

impl std::hash::Hash for ParametricDefinition {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for ParametricDefinition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// The cases of an enum, as text sees them.
pub struct EnumDefinition {
    /// The name of the Rust type.
    pub name: &'static str,
    /// Each keyword with its value.
    pub cases: &'static [(&'static str, u64)],
    /// For a set of bits, the text between two keywords.
    pub separator: Option<&'static str>,
}

impl EnumDefinition {
    /// Whether `value` is a case, or a set of known bits.
    pub fn contains(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => value & !self.cases.iter().fold(0, |all, (_, bits)| all | bits) == 0,
            None => self.cases.iter().any(|&(_, case)| case == value),
        }
    }
}
