//! Op interfaces: Rust traits that a pass can ask any op for.

mod calls;

use std::any::Any;

pub use self::calls::*;
use super::{Ir, Op};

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
    (
        $(#[$doc:meta])*
        $visibility:vis trait $interface:ident for $handle:ident {$(
            $(#[$method_doc:meta])*
            fn $method:ident($this:ident $(, $argument:ident: $type:ty)* $(,)?) $(-> $result:ty)? $($body:block)? $(;)?
        )*}
    ) => {
        $(#[$doc])*
        $visibility trait $interface: $crate::ir::OpHandle {$(
            $crate::interface_method! {
                $(#[$method_doc])* fn $method($this $(, $argument: $type)*) $(-> $result)? $($body)?
            }
        )*}

        #[doc = concat!("Any op that implements [`", stringify!($interface), "`].")]
        #[derive(Clone, Copy)]
        #[allow(clippy::type_complexity)]
        $visibility struct $handle {
            /// The op.
            pub op: $crate::ir::Op,
            $($method: fn($crate::ir::Op $(, $type)*) $(-> $result)?,)*
        }

        #[allow(dead_code, clippy::extra_unused_type_parameters)]
        impl $handle {
            /// The methods of one kind of op, for its definition or for the context.
            pub const fn of<T: $interface>() -> Self {
                Self {
                    op: $crate::ir::Op::DANGLING,
                    $($method: |op $(, $argument)*| <T as $interface>::$method(T::wrap(op) $(, $argument)*),)*
                }
            }

            $(
                $(#[$method_doc])*
                pub fn $method(self $(, $argument: $type)*) $(-> $result)? {
                    (self.$method)(self.op $(, $argument)*)
                }
            )*
        }

        impl $crate::ir::Interface for $handle {
            #[allow(clippy::needless_update)]
            fn bind(self, op: $crate::ir::Op) -> Self {
                Self { op, ..self }
            }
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
