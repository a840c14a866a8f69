//! Rules that never fire, because wherever they match, one that is tried earlier does too.

use foldry_dsl::Diagnostic;

use super::instance::{Program, order_count};
use super::matching::{Outcome, try_rule};
use super::rivals::{Group, Rivals};
use crate::model::rule::{Rule, Shape, SourceOp};

/// A rule with more orders of operands than this is not checked.
const MOST_ORDERS: usize = 32;

pub(super) fn check(rivals: &Rivals) -> Vec<Diagnostic> {
    rivals.groups().flat_map(|group| (1..group.rules.len()).filter_map(|position| shadow(group, position))).collect()
}

/// A quick test that spares most pairs of rules the real one.
fn may_cover(general: &SourceOp, special: &SourceOp) -> bool {
    let mut pairs = general.operands.iter().zip(&special.operands);
    general.op.def == special.op.def
        && (!general.swaps.is_empty()
            || !special.swaps.is_empty()
            || pairs.all(|(general, special)| match (&general.shape, &special.shape) {
                (Shape::Op(general, _), Shape::Op(special, _)) => may_cover(general, special),
                (Shape::Op(..), _) | (Shape::Constant(_), Shape::Value) => false,
                _ => true,
            }))
}

fn shadow(group: &Group, position: usize) -> Option<Diagnostic> {
    let (rule, mut winners) = (group.rules[position], Vec::<&Rule>::new());
    for order in 0..Some(order_count(rule)).filter(|&count| count <= MOST_ORDERS)? {
        let (mut program, root) = Program::instance(rule, order, |_| true);
        let winner = group.likely(&program, position).into_iter().find(|rival| {
            may_cover(&rival.source, &rule.source) && matches!(try_rule(&mut program, rival, root), Outcome::Matches(_))
        })?;
        if winners.iter().all(|known| known.def != winner.def) {
            winners.push(winner);
        }
    }
    let warning = Diagnostic::warning(rule.def.span(), format!("rule '{}' can never fire", rule.name));
    Some(winners.into_iter().fold(warning, |warning, winner| {
        let reason = match winner.benefit > rule.benefit {
            true => format!("has benefit {}, against {}", winner.benefit, rule.benefit),
            false => "has the same benefit and is written first".into(),
        };
        warning.with_note(winner.def.span(), format!("'{}' matches there too, and {reason}", winner.name))
    }))
}
