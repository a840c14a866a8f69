//! Rules that never settle. Each rule on a cycle of the graph is tried on its own source pattern, as the driver would
//! do it, for as long as every choice is certain. It is an error once the program keeps containing what it was.

use foldry_dsl::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::RuleGraph;
use super::instance::{Bindings, Node, NodeId, Program, Thing, ThingId};
use super::matching::{Outcome, constant, try_rule};
use super::rivals::Rivals;
use crate::model::rule::{Action, Rule, Step};
use crate::model::{Arity, Op};

/// A trial ends without an answer after this many steps, or this deep.
const MOST_STEPS: usize = 4000;
const MOST_DEPTH: usize = 400;

pub(super) fn check<'a, 'r>(graph: &RuleGraph<'a, 'r>, rivals: &Rivals<'a, 'r>) -> Vec<Diagnostic> {
    let deepest = rivals.groups().flat_map(|group| &group.rules).map(|rule| rule.depth).max().unwrap_or(0);
    let (mut mistakes, mut reported) = (Vec::new(), FxHashSet::default());
    for rule in graph.rules_on_cycles() {
        // Only what is asked of a type or an attribute stays true while the program changes.
        let is_lasting = |step: &Step| matches!(step, Step::Holds { constraint, .. } if constraint.is_a("TypeConstraint") || constraint.is_a("AttrConstraint"));
        let run = |is_thorough| {
            let (program, root) = Program::instance(rule, 0, is_lasting);
            let (settled, log, chain, rounds) = (FxHashMap::default(), Vec::new(), Vec::new(), deepest + 2);
            Trial { program, rivals, set: rule.set, is_thorough, settled, log, chain, rounds, steps: 0 }.settle(root, 0)
        };
        if let Err(Stop::Endless(_)) = run(false)
            && let Err(Stop::Endless(rules)) = run(true)
            && rules.iter().filter(|rule| reported.insert(rule.def.id())).count() > 0
        {
            mistakes.push(report(&rules));
        }
    }
    mistakes
}

fn report(rules: &[&Rule]) -> Diagnostic {
    let names: Vec<String> = rules.iter().map(|rule| format!("'{}'", rule.name)).collect();
    if let [rule] = rules {
        let message = format!("rule {} always matches what it creates, so rewriting would never end", names[0]);
        return Diagnostic::error(rule.def.span(), message);
    }
    let message = format!("rules {} feed each other, so rewriting would never end", names.join(", "));
    rules.iter().fold(Diagnostic::error(rules[0].def.span(), message), |error, rule| {
        let created: Vec<String> = rule.creations().map(|(_, new)| format!("'{}'", new.op.name)).collect();
        let outcome = if created.is_empty() { "what it matched".into() } else { created.join(" and ") };
        error.with_note(rule.def.span(), format!("'{}' turns '{}' into {outcome}", rule.name, rule.root().name))
    })
}

enum Stop<'a, 'r> {
    Unknown,
    /// The rules that take part, each once.
    Endless(Vec<&'a Rule<'r>>),
}

struct Trial<'t, 'a, 'r> {
    program: Program<'r>,
    rivals: &'t Rivals<'a, 'r>,
    set: &'r str,
    /// Whether every rule is tried. Otherwise those that cannot be sure to match are passed over, which is quick, but
    /// misses that one of them might end the cycle.
    is_thorough: bool,
    /// What the groups of results of an op have come to.
    settled: FxHashMap<NodeId, Vec<ThingId>>,
    /// Every rewrite so far, with its root.
    log: Vec<(&'a Rule<'r>, NodeId)>,
    /// The positions in the log of the rewrites whose outcome is still being rewritten.
    chain: Vec<usize>,
    /// How often a rule must recur, so that the program has outgrown what any rule can see.
    rounds: usize,
    steps: usize,
}

impl<'a, 'r> Trial<'_, 'a, 'r> {
    fn spend(&mut self, depth: usize) -> Result<(), Stop<'a, 'r>> {
        self.steps += 1;
        if self.steps > MOST_STEPS || depth > MOST_DEPTH { Err(Stop::Unknown) } else { Ok(()) }
    }

    fn settle_thing(&mut self, thing: ThingId, depth: usize) -> Result<ThingId, Stop<'a, 'r>> {
        match self.program.thing(thing).clone() {
            Thing::Result(node, group) => self.settle(node, depth + 1)?.get(group).copied().ok_or(Stop::Unknown),
            Thing::List(items) => {
                let items: Result<Vec<_>, _> = items.into_iter().map(|item| self.settle_thing(item, depth)).collect();
                Ok(self.program.list(items?))
            }
            _ => Ok(thing),
        }
    }

    /// Rewrites an op, after those that define its operands, until no rule matches.
    fn settle(&mut self, node: NodeId, depth: usize) -> Result<Vec<ThingId>, Stop<'a, 'r>> {
        if let Some(results) = self.settled.get(&node) {
            return Ok(results.clone());
        }
        self.spend(depth)?;
        let op = self.program.nodes[node.0].op.clone();
        for group in 0..op.operands.len() {
            self.program.nodes[node.0].operands[group] =
                self.settle_thing(self.program.nodes[node.0].operands[group], depth)?;
        }
        if self.may_fold(&op, node) {
            return Err(Stop::Unknown);
        }
        let mut results = (0..op.results.len()).map(|group| self.program.intern(Thing::Result(node, group))).collect();
        let rules = self.rivals.at(self.set, &op).map(|group| match self.is_thorough {
            true => group.rules.clone(),
            false => group.likely(&self.program, usize::MAX),
        });
        for rule in rules.into_iter().flatten() {
            match try_rule(&mut self.program, rule, node) {
                Outcome::Declines => continue,
                Outcome::Matches(Some(bindings)) => results = self.apply(rule, node, bindings, depth)?,
                Outcome::Matches(None) | Outcome::Unknown => return Err(Stop::Unknown),
            }
            break;
        }
        self.settled.insert(node, results.clone());
        Ok(results)
    }

    /// Whether something other than these rules may change the op first.
    fn may_fold(&self, op: &Op, node: NodeId) -> bool {
        let operands = &self.program.nodes[node.0].operands;
        let is_constant = |&operand: &ThingId| constant(&self.program, operand).is_some();
        ["hasFolder", "hasCanonicalizer", "hasCanonicalizeMethod"].iter().any(|hook| op.def.field(hook).is_true())
            || ["Idempotent", "Involution"].iter().any(|name| op.traits.has(name))
            || !operands.is_empty() && operands.iter().all(is_constant)
            || op.traits.has("Commutative") && operands.iter().rev().skip(1).any(is_constant)
    }

    fn apply(
        &mut self,
        rule: &'a Rule<'r>,
        root: NodeId,
        mut bindings: Bindings,
        depth: usize,
    ) -> Result<Vec<ThingId>, Stop<'a, 'r>> {
        self.detect(rule, root)?;
        self.chain.push(self.log.len());
        self.log.push((rule, root));
        let mut effects = Vec::new();
        for action in &rule.actions {
            let Action::Create(into, new) = action else { return Err(Stop::Unknown) };
            let (mut operands, mut attributes) = (Vec::new(), Vec::new());
            for (given, member) in new.operands.iter().zip(&new.op.operands) {
                let thing = self.program.term(rule, &given.term, &bindings).ok_or(Stop::Unknown)?;
                operands.push(if member.arity == Arity::One { thing } else { self.program.list([thing]) });
            }
            for (slot, member) in new.op.attributes.iter().enumerate() {
                let given = new.attributes.get(slot).map(|given| self.program.term(rule, &given.term, &bindings));
                attributes.push(match given.map(|thing| thing.ok_or(Stop::Unknown)).transpose()? {
                    Some(thing) if *self.program.thing(thing) != Thing::Absent => thing,
                    _ => self.program.omitted(member),
                });
            }
            let node = self.program.add(Node { op: new.op.clone(), operands, attributes });
            bindings.set(*into, self.program.intern(Thing::Op(node)));
            effects.extend((new.op.results.is_empty() && !new.op.traits.has("NoMemoryEffect")).then_some(node));
        }
        effects.into_iter().try_for_each(|node| self.settle(node, depth + 1).map(drop))?;
        let mut results = Vec::new();
        for argument in &rule.replacement {
            let thing = self.program.term(rule, &argument.term, &bindings).ok_or(Stop::Unknown)?;
            results.push(self.settle_thing(thing, depth)?);
        }
        self.chain.pop();
        Ok(results)
    }

    /// Stops if this rewrite has recurred often enough, on an instance of what it rewrote before.
    fn detect(&mut self, rule: &'a Rule<'r>, root: NodeId) -> Result<(), Stop<'a, 'r>> {
        let earlier: Vec<usize> =
            self.chain.iter().copied().filter(|&index| self.log[index].0.def == rule.def).collect();
        if earlier.len() < self.rounds {
            return Ok(());
        }
        for start in earlier {
            if self.generalizes(self.log[start].1, root, &mut FxHashMap::default())? {
                let mut seen = FxHashSet::default();
                let rules = self.log[start..].iter().map(|&(rule, _)| rule);
                return Err(Stop::Endless(rules.filter(|rule| seen.insert(rule.def.id())).collect()));
            }
        }
        Ok(())
    }

    /// Whether `special` is `general` with something in the place of each leaf.
    fn generalizes(
        &mut self,
        general: NodeId,
        special: NodeId,
        leaves: &mut FxHashMap<ThingId, ThingId>,
    ) -> Result<bool, Stop<'a, 'r>> {
        let parts = |node: &Node| [&node.operands[..], &node.attributes].concat();
        let mut nodes = vec![(general, special)];
        while let Some((general, special)) = nodes.pop() {
            self.spend(0)?;
            let (general, special) = (&self.program.nodes[general.0], &self.program.nodes[special.0]);
            if general.op.def != special.op.def {
                return Ok(false);
            }
            let mut pairs: Vec<_> = parts(general).into_iter().zip(parts(special)).collect();
            while let Some((general, special)) = pairs.pop() {
                match (self.program.thing(general), self.program.thing(special)) {
                    (Thing::Leaf(..), _) if *leaves.entry(general).or_insert(special) == special => {}
                    (&Thing::Result(first, group), &Thing::Result(second, other)) if group == other => {
                        nodes.push((first, second))
                    }
                    (Thing::List(first), Thing::List(second)) if first.len() == second.len() => {
                        pairs.extend(first.iter().copied().zip(second.iter().copied()))
                    }
                    (Thing::Leaf(..), _) => return Ok(false),
                    _ if general == special => {}
                    _ => return Ok(false),
                }
            }
        }
        Ok(true)
    }
}
