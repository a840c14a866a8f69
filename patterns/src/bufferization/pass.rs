//! The order of work in a module: signatures and constants first, then each function after its callees.

use foldry::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{analyze, annotate, annotate_arguments, declared_summary};
use super::behavior::Summary;
use super::rewrite::{Globals, convert_signature, drop_hints, rewrite};
use super::{BoundaryLayout, Facts, Options};
use crate::func::{self, FuncOp};

/// Lending functions to threads takes time for each function of the module, so it is done at most this often.
const MAX_PARALLEL_ROUNDS: usize = 64;

/// The ops of a module that are bufferized on their own, and what they refer to.
#[derive(Default)]
struct Survey {
    /// The ops that are isolated from above.
    scopes: Vec<Op>,
    callees: FxHashMap<Op, Vec<Op>>,
    /// The functions that are used as values. Their types cannot change.
    exposed: FxHashSet<Op>,
    constants: Vec<Op>,
}

impl Survey {
    fn visit(&mut self, ir: &Ir, op: Op, mut scope: Op) {
        if ir.has_trait(op, Traits::ISOLATED_FROM_ABOVE) {
            scope = op;
            self.scopes.push(op);
        } else if let Some(call) = ir.cast::<func::CallOp>(op) {
            if ir.operand_types(op).chain(ir.result_types(op)).any(Type::is_tensor) {
                self.callees.entry(scope).or_default().extend(call.function(ir).map(FuncOp::op));
            }
        } else if let Some(constant) = ir.cast::<func::ConstantOp>(op) {
            self.exposed.extend(constant.value_attr(ir).and_then(|name| ir.lookup_symbol(op, name)));
        } else if ir.is::<crate::arith::ConstantOp>(op) && ir.result_types(op).any(Type::is_tensor) {
            self.constants.push(op);
        }
        for &region in ir.regions(op) {
            for block in ir.blocks(region) {
                ir.ops(block).for_each(|inner| self.visit(ir, inner, scope));
            }
        }
    }

    /// Groups the scopes so that each comes in a later round than its callees. Also gives the functions that are
    /// called before their round, which only happens in a cycle of calls.
    fn rounds(&self) -> (Vec<Vec<Op>>, FxHashSet<Op>) {
        let callees = |scope: Op| self.callees.get(&scope).map_or(&[][..], Vec::as_slice).iter();
        let (mut rounds, mut recursive) = (Vec::<Vec<Op>>::new(), FxHashSet::default());
        let mut round_of: FxHashMap<Op, Option<usize>> = FxHashMap::default();
        let mut stack = Vec::new();
        for &root in &self.scopes {
            let mut next = Some(root).filter(|root| !round_of.contains_key(root));
            loop {
                if let Some(scope) = next {
                    round_of.insert(scope, None);
                    stack.push((scope, callees(scope)));
                }
                let Some((scope, unseen)) = stack.last_mut() else { break };
                next = unseen.find(|callee| !round_of.contains_key(callee)).copied();
                if next.is_none() {
                    recursive.extend(callees(*scope).filter(|callee| round_of[callee].is_none()));
                    let round = callees(*scope).filter_map(|callee| round_of[callee]).max().map_or(0, |last| last + 1);
                    rounds.resize(rounds.len().max(round + 1), Vec::new());
                    rounds[round].push(*scope);
                    round_of.insert(*scope, Some(round));
                    stack.pop();
                }
            }
        }
        (rounds, recursive)
    }
}

/// Turns the tensors in a module into buffers. After an error the module may be partly rewritten, and invalid.
pub fn bufferize(ir: &mut Ir, module: Op, options: Options) -> Result<(), Diagnostic> {
    if !ir.is::<ModuleOp>(module) {
        return Err(ir.error(module, "is no module, and one-shot-bufferize runs on modules"));
    }
    let mut survey = Survey::default();
    survey.visit(ir, module, module);
    let functions: Vec<FuncOp> = (survey.scopes.iter())
        .filter(|scope| options.bufferize_function_boundaries && !survey.exposed.contains(scope))
        .filter_map(|&scope| ir.cast(scope))
        .collect();
    let mut facts = Facts {
        options,
        converted: functions.iter().map(|function| function.op()).collect(),
        summaries: functions.iter().map(|&function| (function.op(), declared_summary(ir, function))).collect(),
        globals: FxHashMap::default(),
    };
    let (rounds, recursive) = survey.rounds();
    if options.test_analysis_only {
        return annotate_all(ir, rounds.into_iter().flatten(), &mut facts);
    }

    let mut globals = Globals::new(options);
    survey.constants.iter().for_each(|&constant| globals.add(ir, constant));
    facts.globals = globals.names;
    functions.iter().try_for_each(|&function| convert_signature(ir, function, &options))?;
    for round in rounds {
        let work = |ir: &mut Ir, scope: Op| {
            let infers =
                options.function_boundary_type_conversion == BoundaryLayout::Infer && !recursive.contains(&scope);
            let plan = analyze(ir, scope, &facts)?;
            Ok((rewrite(ir, scope, &plan.timeline, &facts, infers)?, plan.summary))
        };
        let outcomes: Vec<Result<_, Diagnostic>> = match round.len() * MAX_PARALLEL_ROUNDS >= survey.scopes.len() {
            true => ir.for_each_body(&round, work),
            false => round.iter().map(|&scope| work(ir, scope)).collect(),
        };
        for (scope, outcome) in round.into_iter().zip(outcomes) {
            let (signature, summary) = outcome?;
            if let Some(signature) = signature {
                ir.set_attribute(scope, "function_type", Some(Attribute::of_type(signature)));
            }
            record(&mut facts, scope, summary);
        }
    }
    functions.into_iter().for_each(|function| drop_hints(ir, function));
    Ok(())
}

fn record(facts: &mut Facts, scope: Op, summary: Option<Summary>) {
    facts.summaries.extend(summary.map(|summary| (scope, summary)));
}

fn annotate_all(ir: &mut Ir, scopes: impl Iterator<Item = Op>, facts: &mut Facts) -> Result<(), Diagnostic> {
    let mut conflicts = 0;
    for scope in scopes {
        let plan = analyze(ir, scope, facts)?;
        annotate(ir, &plan, facts, &mut conflicts);
        record(facts, scope, plan.summary);
        if let Some((function, summary)) = ir.cast::<FuncOp>(scope).zip(facts.summaries.get(&scope)) {
            annotate_arguments(ir, function, summary);
        }
    }
    Ok(())
}
