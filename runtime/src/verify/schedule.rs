//! The order of the checks. In a module, its own ops come first, then the modules in it, and then the bodies of its
//! functions, so a call can trust its callee. Those modules, and those functions, are checked side by side.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::regions::Walk;
use super::{AnyVerifyLast, parts};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Direction, Ir, Op};

/// What had to be looked at, and was found valid.
pub(super) struct Checked {
    pub functions: Vec<Op>,
    pub blocks: Vec<Block>,
}

/// Checks ops that use no value from outside. Each function and module reports its first fault.
pub(super) fn check(ir: &Ir, ops: &[Op]) -> Result<Checked, Diagnostic> {
    let mut schedule = Schedule::new(ir);
    ops.iter().try_for_each(|&op| schedule.walk.outside_of(op))?;
    schedule.finish_module(None)?;
    let Schedule { walk, functions, mut faults, .. } = schedule;
    faults.sort_by_key(|&(op, _)| op);
    Diagnostic::gather(faults.into_iter().map(|(_, fault)| Err::<(), _>(fault)))
        .map(|()| Checked { functions, blocks: walk.blocks })
}

struct Schedule<'a> {
    walk: Walk<'a>,
    functions: Vec<Op>,
    faults: Vec<(Op, Diagnostic)>,
    /// How many of those lie outside the functions, where a symbol may be invalid.
    outer_faults: usize,
}

impl<'a> Schedule<'a> {
    fn new(ir: &'a Ir) -> Self {
        Self { walk: Walk::new(ir), functions: Vec::new(), faults: Vec::new(), outer_faults: 0 }
    }

    /// Runs `check` on each item, which stands for the op at its position.
    #[inline]
    fn each(&mut self, ops: &[Op], check: impl Fn(&mut Self, usize) + Sync) {
        let ir = self.walk.ir;
        if !ir.is_worth_threads(ops) {
            return (0..ops.len()).for_each(|index| check(self, index));
        }
        let step = |mut schedule: Self, index| {
            check(&mut schedule, index);
            schedule
        };
        // A schedule leaves what it has learned with its thread as soon as it ends.
        let end = |Self { walk, functions, faults, outer_faults }| (walk.blocks, functions, faults, outer_faults);
        let parts: Vec<_> = (0..ops.len()).into_par_iter().fold(|| Self::new(ir), step).map(end).collect();
        for (blocks, functions, faults, outer_faults) in parts {
            self.walk.blocks.extend(blocks);
            self.functions.extend(functions);
            self.faults.extend(faults);
            self.outer_faults += outer_faults;
        }
    }

    fn module(&mut self, op: Op, is_undisturbed: bool) {
        if let Err(fault) = self.walk.inside_of(op, is_undisturbed).and_then(|()| self.finish_module(Some(op))) {
            self.walk.left = Default::default();
            self.faults.push((op, fault));
            self.outer_faults += 1;
        }
    }

    /// Checks what the walk has left for later.
    fn finish_module(&mut self, module: Option<Op>) -> Result<(), Diagnostic> {
        let (ir, left, earlier_faults) = (self.walk.ir, &mut self.walk.left, self.outer_faults);
        let (last, functions) = (std::mem::take(&mut left.last), SmallVec::<[Op; 4]>::from_slice(&left.functions));
        left.functions.clear();
        if !left.modules.is_empty() {
            let (modules, are_undisturbed): (Vec<_>, Vec<_>) = std::mem::take(&mut left.modules).into_iter().unzip();
            self.each(&modules, |schedule, index| schedule.module(modules[index], are_undisturbed[index]));
        }
        if self.outer_faults == earlier_faults {
            module.map_or(Ok(()), |module| parts::check_against_regions(ir, module))?;
            check_last(ir, &last)?;
            self.each(&functions, |schedule, index| schedule.function(functions[index]));
        }
        Ok(())
    }

    fn function(&mut self, op: Op) {
        let (ir, walk) = (self.walk.ir, &mut self.walk);
        ir.prefetch_body(ir.regions(op)[0], Direction::Forward);
        let result = walk.inside_of(op, false).and_then(|()| parts::check_against_regions(ir, op));
        match result.and_then(|()| check_last(ir, &walk.left.last)) {
            Ok(()) => self.functions.push(op),
            Err(fault) => self.faults.push((op, fault)),
        }
        walk.left.last.clear();
    }
}

#[inline]
fn check_last(ir: &Ir, ops: &[Op]) -> Result<(), Diagnostic> {
    let mut runs = ops.chunk_by(|&one, &next| ir.definition(one).dialect() == ir.definition(next).dialect());
    runs.try_for_each(|ops| ir.interface::<AnyVerifyLast>(ops[0]).map_or(Ok(()), |op| op.verify_last(ir, ops)))
}
