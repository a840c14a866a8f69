//! Interfaces: Rust traits that a pass can ask any op, type or attribute for.

mod calls;
mod control;
mod shapes;

use std::any::Any;

pub use self::calls::*;
pub use self::control::*;
pub use self::shapes::*;
use super::{Attribute, Ir, Op, Parametric, Type};

/// An op seen through one interface. [`op_interface!`](crate::op_interface) declares such types.
pub trait Interface: Any + Copy + Send + Sync {
    /// The same methods, on another op of the same kind.
    fn bind(self, op: Op) -> Self;
}

impl Ir {
    /// The op seen through an interface, if its definition or the context implements that for it.
    #[inline]
    pub fn interface<I: Interface>(&self, op: Op) -> Option<I> {
        let definition = self.definition(op);
        let own = definition.interfaces.iter().find_map(|&table| table.downcast_ref::<I>());
        own.or_else(|| self.context().attached_interface(definition)).map(|table| table.bind(op))
    }
}

/// The Rust type of a `TypeDef`, where `E` is [`Type`], or of an `AttrDef`, where it is [`Attribute`].
pub trait ParametricHandle<E>: Copy + Into<E> {
    /// Wraps what is known to be of this definition.
    fn wrap(erased: E) -> Self;
}

impl Parametric {
    #[cold]
    fn interface<E: 'static, I: 'static>(&self, erased: E) -> Option<I> {
        let mut tables = (self.definition.interfaces)().iter();
        tables.find_map(|&table| table.downcast_ref::<fn(E) -> I>()).map(|view| view(erased))
    }
}

impl Type {
    /// A dialect's type seen through an interface, if its definition lists that.
    pub fn interface<I: Any>(self) -> Option<I> {
        self.as_parametric()?.interface(self)
    }
}

impl Attribute {
    /// A dialect's attribute seen through an interface, if its definition lists that.
    pub fn interface<I: Any>(self) -> Option<I> {
        self.as_parametric()?.interface(self)
    }
}

/// Declares an op interface: a trait for op handles to implement, and a `Copy` type through which
/// [`Ir::interface`] calls it on any op.
///
/// ```
/// use foldry::prelude::*;
///
/// foldry::op_interface! {
///     /// Says how long an op takes.
///     pub trait Cost for AnyCost {
///         /// The number of cycles.
///         fn cycles(self, _ir: &Ir) -> u32 { 1 }
///     }
/// }
///
/// impl Cost for ModuleOp {}
///
/// let mut context = Context::new();
/// context.attach_interface(ModuleOp::DEFINITION, AnyCost::of::<ModuleOp>());
/// let ir = Ir::new(&context);
/// assert_eq!(ir.interface::<AnyCost>(ir.root()).map(|op| op.cycles(&ir)), Some(1));
/// ```
#[macro_export]
macro_rules! op_interface {
    ($(#[$doc:meta])* $visibility:vis trait $interface:ident for $handle:ident $methods:tt) => {
        $crate::interface! {
            op: $crate::ir::Op, $crate::ir::OpHandle; $(#[$doc])* $visibility trait $interface for $handle $methods
        }

        #[allow(dead_code)]
        impl $handle {
            /// The methods of one kind of op, for its definition or for the context.
            pub const fn of<T: $interface>() -> Self {
                Self::foldry_view::<T>($crate::ir::Op::DANGLING)
            }
        }

        impl $crate::ir::Interface for $handle {
            #[allow(clippy::needless_update)]
            fn bind(self, op: $crate::ir::Op) -> Self {
                Self { op, ..self }
            }
        }
    };
}

/// Declares a type interface, as [`op_interface!`] does for ops. [`Type::interface`] gives its `Copy` type.
#[macro_export]
macro_rules! type_interface {
    ($($declaration:tt)*) => {
        $crate::interface! { ty: $crate::ir::Type, $crate::ir::ParametricHandle<$crate::ir::Type>; $($declaration)* }
    };
}

/// Declares an attribute interface, as [`op_interface!`] does for ops. [`Attribute::interface`] gives its `Copy` type.
#[macro_export]
macro_rules! attribute_interface {
    ($($declaration:tt)*) => {
        $crate::interface! {
            attribute: $crate::ir::Attribute, $crate::ir::ParametricHandle<$crate::ir::Attribute>; $($declaration)*
        }
    };
}

/// The trait of an interface, and the type that holds its methods for one `$subject`.
#[doc(hidden)]
#[macro_export]
macro_rules! interface {
    (
        $subject:ident: $erased:ty, $bound:path;
        $(#[$doc:meta])*
        $visibility:vis trait $interface:ident for $handle:ident {$(
            $(#[$method_doc:meta])*
            fn $method:ident($this:ident $(, $argument:ident: $type:ty)* $(,)?) $(-> $result:ty)? $($body:block)? $(;)?
        )*}
    ) => {
        $(#[$doc])*
        $visibility trait $interface: $bound {$(
            $crate::interface_method! {
                $(#[$method_doc])* fn $method($this $(, $argument: $type)*) $(-> $result)? $($body)?
            }
        )*}

        #[doc = concat!("Anything that implements [`", stringify!($interface), "`].")]
        #[derive(Clone, Copy)]
        #[allow(clippy::type_complexity)]
        $visibility struct $handle {
            /// What is seen through the interface.
            pub $subject: $erased,
            $($method: fn($erased $(, $type)*) $(-> $result)?,)*
        }

        #[allow(dead_code, clippy::extra_unused_type_parameters)]
        impl $handle {
            #[doc(hidden)]
            pub const fn foldry_view<T: $interface>($subject: $erased) -> Self {
                Self {
                    $subject,
                    $($method: |this $(, $argument)*| {
                        <T as $interface>::$method(<T as $bound>::wrap(this) $(, $argument)*)
                    },)*
                }
            }

            $(
                $(#[$method_doc])*
                pub fn $method(self $(, $argument: $type)*) $(-> $result)? {
                    (self.$method)(self.$subject $(, $argument)*)
                }
            )*
        }
    };
}

/// One method of an interface's trait, with or without a default body.
#[doc(hidden)]
#[macro_export]
macro_rules! interface_method {
    ($(#[$doc:meta])* fn $method:ident($($parameters:tt)*) $(-> $result:ty)? $body:block) => {
        $(#[$doc])* fn $method($($parameters)*) $(-> $result)? $body
    };
    ($(#[$doc:meta])* fn $method:ident($($parameters:tt)*) $(-> $result:ty)?) => {
        $(#[$doc])* fn $method($($parameters)*) $(-> $result)?;
    };
}
