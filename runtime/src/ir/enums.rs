//! The Rust types of the enums that `.td` files define. Generated code calls these macros.

/// Declares an enum whose cases have a keyword and a value.
#[doc(hidden)]
#[macro_export]
macro_rules! enumeration {
    ($(#[$doc:meta])* $name:ident { $($case:ident = $value:literal as $keyword:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($case), "`")] $case,)*
        }

        impl $name {
            /// The number that stands for the case.
            #[inline]
            pub const fn value(self) -> u64 {
                match self { $(Self::$case => $value,)* }
            }

            /// The case of a number.
            #[inline]
            pub fn from_value(value: u64) -> ::std::option::Option<Self> {
                match value { $($value => Some(Self::$case),)* _ => None }
            }
        }

        $crate::enum_parameter!($name, None, false, $(($keyword, $value)),*);
    };
}

/// Declares a set of bits whose cases have a keyword and a value.
#[doc(hidden)]
#[macro_export]
macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident joined by $separator:literal preferring groups $groups:literal { $($case:ident = $value:literal as $keyword:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
        pub struct $name {
            bits: u64,
        }

        impl $name {
            $(#[doc = concat!("`", stringify!($case), "`")] pub const $case: Self = Self { bits: $value };)*

            /// The bits.
            #[inline]
            pub const fn value(self) -> u64 {
                self.bits
            }

            /// The set of these bits, if all are known.
            #[inline]
            pub fn from_value(value: u64) -> ::std::option::Option<Self> {
                (value & !(0 $(| $value)*) == 0).then_some(Self { bits: value })
            }

            /// Whether every bit of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.bits & other.bits == other.bits
            }
        }

        impl ::std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self { bits: self.bits | other.bits }
            }
        }

        impl ::std::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self { bits: self.bits & other.bits }
            }
        }

        $crate::enum_parameter!($name, Some($separator), $groups, $(($keyword, $value)),*);
    };
}

/// Describes an enum to the reader and the printer, and lets it be a parameter.
#[doc(hidden)]
#[macro_export]
macro_rules! enum_parameter {
    ($name:ident, $separator:expr, $groups:expr, $($case:expr),*) => {
        impl $name {
            /// The cases, as text sees them.
            pub const DEFINITION: &'static $crate::ir::EnumDefinition =
                &$crate::ir::EnumDefinition { name: stringify!($name), cases: &[$($case),*], separator: $separator, prefers_groups: $groups };
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let definition = Self::DEFINITION;
                formatter.write_str(&definition.keywords(self.value()).join(definition.separator.unwrap_or_default()))
            }
        }

        impl $crate::ir::ParameterValue for $name {
            const KIND: $crate::ir::ParameterKind = $crate::ir::ParameterKind::Enum(Self::DEFINITION);

            fn into_parameter(self) -> $crate::ir::Parameter {
                $crate::ir::Parameter::Integer(self.value().into())
            }

            #[inline]
            fn from_parameter(parameter: &$crate::ir::Parameter) -> ::std::option::Option<Self> {
                Self::from_value($crate::ir::ParameterValue::from_parameter(parameter)?)
            }
        }
    };
}
