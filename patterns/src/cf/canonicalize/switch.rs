//! The patterns of `cf.switch`. Each deals with all cases at once.

use foldry::prelude::*;
use rustc_hash::FxHashSet;

use super::facts::constant_int;
use super::forward::{is_forwarder, skip_forwarders};
use super::{canonicalize, ensure, only_edge, replace_with_branch};
use crate::cf::{Case, SwitchOp, Target};

canonicalize!(SwitchOp {
    SwitchWithoutCases: take_default,
    SwitchOnKnownValue: take_known,
    DropCasesLikeDefault: drop_cases_like_default,
    ForwardSwitch: forward,
    DropExcludedCases: drop_excluded_cases,
});

fn replace(rewriter: &mut Rewriter, switch: SwitchOp, default: &Target, cases: &[Case]) -> Option<()> {
    SwitchOp::with_cases(rewriter, switch.flag(rewriter), default, cases);
    rewriter.erase(switch.op());
    Some(())
}

/// Drops the cases of these values, if there are any.
fn drop_cases(rewriter: &mut Rewriter, switch: SwitchOp, values: &FxHashSet<Int>) -> Option<()> {
    ensure(!values.is_empty())?;
    let kept: Vec<Case> = switch.cases(rewriter).filter(|case| !values.contains(&case.value)).collect();
    ensure(kept.len() < switch.case_destinations(rewriter).len())?;
    replace(rewriter, switch, &switch.default_target(rewriter), &kept)
}

/// Another switch on the same flag, and the position of its successor, if only that edge leads to this switch.
fn earlier_switch(ir: &Ir, switch: SwitchOp) -> Option<(SwitchOp, usize)> {
    let edge = only_edge(ir, ir.block_of(switch.op()))?;
    let earlier = ir.cast::<SwitchOp>(edge.op)?;
    (earlier != switch && earlier.flag(ir) == switch.flag(ir)).then_some((earlier, edge.index))
}

fn take_default(rewriter: &mut Rewriter, switch: SwitchOp) -> Option<()> {
    ensure(switch.case_destinations(rewriter).len() == 0)?;
    replace_with_branch(rewriter, switch.op(), &switch.default_target(rewriter));
    Some(())
}

/// The flag is a constant, or a case of an earlier switch on it has led here.
fn take_known(rewriter: &mut Rewriter, switch: SwitchOp) -> Option<()> {
    let value = constant_int(rewriter, switch.flag(rewriter)).cloned().or_else(|| {
        let (earlier, successor) = earlier_switch(rewriter, switch)?;
        earlier.value_of(rewriter, successor)
    })?;
    let case = switch.cases(rewriter).find(|case| case.value == value);
    let target = case.map_or_else(|| switch.default_target(rewriter), |case| case.target);
    replace_with_branch(rewriter, switch.op(), &target);
    Some(())
}

fn drop_cases_like_default(rewriter: &mut Rewriter, switch: SwitchOp) -> Option<()> {
    let default = switch.default_target(rewriter);
    ensure(switch.case_destinations(rewriter).any(|block| block == default.block))?;
    // Of several cases with one value, only the first counts.
    let mut seen = FxHashSet::default();
    let needless = switch.cases(rewriter).filter(|case| seen.insert(case.value.clone()) && case.target == default);
    let values = needless.map(|case| case.value).collect();
    drop_cases(rewriter, switch, &values)
}

fn forward(rewriter: &mut Rewriter, switch: SwitchOp) -> Option<()> {
    ensure(rewriter.successors(switch.op()).any(|block| is_forwarder(rewriter, block)))?;
    let (mut default, mut cases) = (switch.default_target(rewriter), switch.cases(rewriter).collect::<Vec<_>>());
    let mut done = None;
    for target in cases.iter_mut().map(|case| &mut case.target).chain([&mut default]) {
        if let Some(end) = skip_forwarders(rewriter, switch.op(), target) {
            (*target, done) = (end, Some(()));
        }
    }
    done.and_then(|()| replace(rewriter, switch, &default, &cases))
}

/// The default of an earlier switch on the flag has led here, so the flag is none of its cases.
fn drop_excluded_cases(rewriter: &mut Rewriter, switch: SwitchOp) -> Option<()> {
    let (earlier, _) = earlier_switch(rewriter, switch).filter(|&(_, successor)| successor == 0)?;
    let values = earlier.cases(rewriter).map(|case| case.value).collect();
    drop_cases(rewriter, switch, &values)
}
