//! The interfaces of calls, of what they call, and of casts.

use crate::ir::{Attribute, Ir, Op, Operands, Region, Type, TypeList, Value};

/// What a call goes to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Callee {
    /// The op that a symbol reference names.
    Symbol(Attribute),
    /// A function value.
    Value(Value),
}

crate::op_interface! {
    /// `CallOpInterface`: an op that calls something.
    pub trait CallLike for AnyCallLike {
        /// What it calls: by default its attribute `callee`, or without one its first operand.
        fn call_target(self, ir: &Ir) -> Option<Callee> {
            let first = || ir.operands(self.op()).next().map(Callee::Value);
            ir.attribute(self.op(), "callee").map(Callee::Symbol).or_else(first)
        }

        /// The values that the callee gets: by default all other operands.
        fn call_arguments(self, ir: &Ir) -> Operands<'_> {
            let operands = ir.operands(self.op());
            operands.slice(usize::from(matches!(self.call_target(ir), Some(Callee::Value(_))))..operands.len())
        }
    }
}

impl AnyCallLike {
    /// The op that is called, if it can be found.
    pub fn resolve(self, ir: &Ir) -> Option<Op> {
        match self.call_target(ir)? {
            Callee::Symbol(reference) => ir.lookup_symbol(self.op, reference),
            Callee::Value(value) => ir.defining_op(value),
        }
    }
}

crate::op_interface! {
    /// `CallableOpInterface`: an op that can be called.
    pub trait Callable for AnyCallable {
        /// What runs: by default its first region, unless that is empty.
        fn callable_region(self, ir: &Ir) -> Option<Region> {
            ir.regions(self.op()).first().copied().filter(|&region| ir.entry_block(region).is_some())
        }

        /// The types that it takes and gives: by default those of its attribute `function_type`.
        fn callable_signature(self, ir: &Ir) -> Option<(&'static [Type], &'static [Type])> {
            ir.attribute(self.op(), "function_type")?.as_type()?.signature()
        }
    }
}

crate::op_interface! {
    /// `CastOpInterface`: an op that gives its operands other types.
    pub trait CastLike for AnyCastLike {
        /// Whether such an op can go from `inputs` to `outputs`.
        fn are_cast_compatible(self, inputs: &[Type], outputs: &[Type]) -> bool;
    }
}

impl AnyCastLike {
    pub(crate) fn is_valid(self, ir: &Ir) -> bool {
        let (inputs, outputs): (TypeList, TypeList) =
            (ir.operand_types(self.op).collect(), ir.result_types(self.op).collect());
        self.are_cast_compatible(&inputs, &outputs)
    }
}
