//! The types, attributes and enums that dialects define: a static description, and the parameters of one instance.

use std::any::Any;
use std::fmt;

use smallvec::SmallVec;

use super::{Attribute, Float, FloatFormat, Name, SyntaxOf, Type};

/// What a `TypeDef` or an `AttrDef` says.
// Each `dyn` is behind a function, or clippy would take every `Type` for a key that can change.
pub struct ParametricDefinition {
    /// The dialect and mnemonic, as in `arith.overflow`.
    pub name: &'static str,
    /// The parameters in order.
    pub parameters: &'static [ParameterDefinition],
    /// The text after the name: a [`ParameterFormat`](crate::text::ParameterFormat).
    pub format: fn() -> &'static dyn SyntaxOf<Parametric>,
    /// Says what is wrong with a list of parameters.
    pub verify: Option<ParameterCheck>,
    /// For an attribute with a type, the parameter that holds it.
    pub self_type: Option<usize>,
    /// The names of its interfaces and native traits.
    pub markers: &'static [&'static str],
    /// For each of its interfaces that has a Rust trait, the function that sees an instance through that.
    pub interfaces: fn() -> &'static [&'static (dyn Any + Send + Sync)],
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
    /// The value with which the text leaves it out.
    pub default: Option<fn() -> Parameter>,
    /// Its [`ParameterSyntax`](crate::text::ParameterSyntax), if its kind does not decide that.
    pub syntax: Option<fn() -> &'static dyn SyntaxOf<Parameter>>,
}

impl ParameterDefinition {
    /// A parameter of the Rust type `T` that must be given.
    pub const fn of<T: ParameterValue>(name: &'static str) -> Self {
        Self { name, kind: T::KIND, default: None, syntax: None }
    }

    pub(crate) fn default_value(&self) -> Parameter {
        self.default.map_or(Parameter::Absent, |make| make())
    }
}

/// What a parameter holds, which decides its text.
#[derive(Clone, Copy)]
pub enum ParameterKind {
    /// An integer between two bounds, inclusive.
    Integer(i128, i128),
    /// A number of this format, stored as an attribute.
    Float(FloatFormat),
    /// `true` or `false`.
    Bool,
    /// A quoted string.
    String,
    /// A type.
    Type,
    /// An attribute.
    Attribute,
    /// A type of one definition, whose prefix the text leaves out.
    TypeOf(fn() -> &'static ParametricDefinition),
    /// An attribute of one definition, in the same way.
    AttributeOf(fn() -> &'static ParametricDefinition),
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

impl Parameter {
    /// The value.
    ///
    /// # Panics
    /// If it is not a `T`.
    #[inline]
    pub fn get<T: ParameterValue>(&self) -> T {
        T::from_parameter(self).expect("a parameter holds what its definition says")
    }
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

parameter_values!(i8, i16, i32, i64, i128, u8, u16, u32, u64);
parameter_values! {
    bool: ParameterKind::Bool, Integer, |value| Some(value != 0);
    Name: ParameterKind::String, String, Some;
    Type: ParameterKind::Type, Type, Some;
    Attribute: ParameterKind::Attribute, Attribute, Some;
}

/// Implements `ParameterValue` for a type by way of another.
macro_rules! stored_as {
    ($($rust:ty: $kind:expr, $stored:ty, $into:expr, $from:expr;)*) => {$(
        impl ParameterValue for $rust {
            const KIND: ParameterKind = $kind;

            fn into_parameter(self) -> Parameter {
                <$stored>::into_parameter($into(self))
            }

            fn from_parameter(parameter: &Parameter) -> Option<Self> {
                <$stored>::from_parameter(parameter).and_then($from)
            }
        }
    )*};
}

stored_as! {
    usize: ParameterKind::Integer(0, usize::MAX as i128), u64, |value| value as u64, |value| value.try_into().ok();
    String: ParameterKind::String, Name, |text: String| Name::new(&text), |name| Some(name.as_str().into());
    f32: ParameterKind::Float(FloatFormat::F32), Attribute,
        |value: f32| Attribute::float(Float::from_bits(FloatFormat::F32, value.to_bits().into())),
        |stored| Some(f32::from_bits(stored.as_float()?.to_bits().try_into().ok()?));
    f64: ParameterKind::Float(FloatFormat::F64), Attribute,
        |value: f64| Attribute::float(Float::from_bits(FloatFormat::F64, value.to_bits().into())),
        |stored| Some(f64::from_bits(stored.as_float()?.to_bits().try_into().ok()?));
}

impl<T: ParameterValue> ParameterValue for Option<T> {
    const KIND: ParameterKind = T::KIND;

    fn into_parameter(self) -> Parameter {
        self.map_or(Parameter::Absent, T::into_parameter)
    }

    fn from_parameter(parameter: &Parameter) -> Option<Self> {
        if *parameter == Parameter::Absent { Some(None) } else { T::from_parameter(parameter).map(Some) }
    }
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
    /// The instance with these parameters, or what its definition finds wrong with them.
    pub fn verified(definition: &'static ParametricDefinition, parameters: Box<[Parameter]>) -> Result<Self, String> {
        definition.verify.map_or(Ok(()), |verify| verify(&parameters)).map(|()| Self { definition, parameters })
    }

    /// What `try_new` of a definition's Rust type has made.
    ///
    /// # Panics
    /// If it has refused.
    #[track_caller]
    pub fn expect_valid<T>(definition: &ParametricDefinition, made: Result<T, String>) -> T {
        match made {
            Ok(value) => value,
            Err(message) => panic!("cannot make a '{}': {message}", definition.name),
        }
    }

    /// The type of an attribute that has an `AttributeSelfTypeParameter`.
    pub fn self_type(&self) -> Option<Type> {
        Type::from_parameter(&self.parameters[self.definition.self_type?])
    }

    /// The parameter at `index`.
    ///
    /// # Panics
    /// If it does not hold a `T`.
    pub fn get<T: ParameterValue>(&self, index: usize) -> T {
        self.parameters[index].get()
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

/// Declares the Rust type of a dialect's type or attribute. Generated code gives it a `DEFINITION`.
#[doc(hidden)]
#[macro_export]
macro_rules! parametric {
    ($(#[$doc:meta])* $name:ident: Type as $unwrap:ident) => {
        $crate::parametric!($(#[$doc])* $name, Type, TypeData, TypeOf, $unwrap);
    };
    ($(#[$doc:meta])* $name:ident: Attribute as $unwrap:ident) => {
        $crate::parametric!($(#[$doc])* $name, Attribute, AttributeData, AttributeOf, $unwrap);
    };
    ($(#[$doc:meta])* $name:ident, $erased:ident, $data:ident, $kind:ident, $unwrap:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $name($crate::ir::$erased, &'static $crate::ir::Parametric);

        impl $name {
            /// The typed form, if it is one of these.
            #[inline]
            pub fn cast(erased: $crate::ir::$erased) -> ::std::option::Option<Self> {
                erased.as_parametric().filter(|it| it.definition == Self::DEFINITION).map(|it| Self(erased, it))
            }

            /// The untyped form.
            #[inline]
            pub fn $unwrap(self) -> $crate::ir::$erased {
                self.0
            }

            fn from_parameters(
                parameters: ::std::boxed::Box<[$crate::ir::Parameter]>,
            ) -> ::std::result::Result<Self, ::std::string::String> {
                let data = $crate::ir::$data::Parametric($crate::ir::Parametric::verified(Self::DEFINITION, parameters)?);
                let erased = $crate::ir::$erased::try_new(data).map_err(|error| error.to_string())?;
                Ok($crate::ir::ParametricHandle::wrap(erased))
            }
        }

        impl $crate::ir::ParametricHandle<$crate::ir::$erased> for $name {
            fn wrap(erased: $crate::ir::$erased) -> Self {
                Self::cast(erased).expect("it has this definition")
            }
        }

        impl ::std::convert::From<$name> for $crate::ir::$erased {
            fn from(typed: $name) -> Self {
                typed.0
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&self.0, formatter)
            }
        }

        impl $crate::ir::ParameterValue for $name {
            const KIND: $crate::ir::ParameterKind = $crate::ir::ParameterKind::$kind(|| Self::DEFINITION);

            fn into_parameter(self) -> $crate::ir::Parameter {
                $crate::ir::Parameter::$erased(self.0)
            }

            fn from_parameter(parameter: &$crate::ir::Parameter) -> ::std::option::Option<Self> {
                Self::cast($crate::ir::ParameterValue::from_parameter(parameter)?)
            }
        }
    };
}

/// The cases of an enum, as text sees them.
pub struct EnumDefinition {
    /// The name of the Rust type.
    pub name: &'static str,
    /// Each keyword with its value.
    pub cases: &'static [(&'static str, u64)],
    /// For a set of bits, the text between two keywords.
    pub separator: Option<&'static str>,
    /// Whether the text has a case for several bits in place of those bits, and not besides them.
    pub prefers_groups: bool,
}

impl EnumDefinition {
    /// The keyword of a case, or those of a set of bits, in the order of the text.
    pub fn keywords(&self, value: u64) -> SmallVec<[&'static str; 4]> {
        if self.separator.is_none() || value == 0 {
            return self.cases.iter().find(|case| case.1 == value).map(|case| case.0).into_iter().collect();
        }
        let groups = self.cases.iter().rev().filter(|case| self.prefers_groups && case.1.count_ones() > 1);
        let others = self.cases.iter().filter(|case| case.1.count_ones() == 1 || case.1 != 0 && !self.prefers_groups);
        let mut rest = value;
        let is_listed = |&&(_, bits): &&(&str, u64)| {
            let is_set = rest & bits == bits;
            rest &= if is_set && self.prefers_groups { !bits } else { u64::MAX };
            is_set
        };
        groups.chain(others).filter(is_listed).map(|case| case.0).collect()
    }

    /// Whether `value` is a case, or a set of known bits.
    pub fn contains(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => value & !self.cases.iter().fold(0, |all, (_, bits)| all | bits) == 0,
            None => self.cases.iter().any(|&(_, case)| case == value),
        }
    }
}
