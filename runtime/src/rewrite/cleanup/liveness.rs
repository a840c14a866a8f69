//! Finds and erases block arguments and ops whose values never reach an op that must stay, even round a cycle.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{AnyBranch, Block, Ir, Op, Use, Value, ValueList};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(Op),
    Argument(Value),
}

#[derive(Clone, Copy)]
enum State {
    /// At this position among the open nodes.
    Open(usize),
    Live,
    Dead,
}

/// Erases those of `candidates` that are dead, with all that they flow to.
pub(super) fn erase_dead(ir: &mut Ir, candidates: &[Value]) {
    let (states, targets, fixed_blocks, dead) = Default::default();
    let mut search = Search { ir, states, targets, fixed_blocks, dead };
    for &value in candidates.iter().filter(|&&value| ir.is_defined(value)) {
        search.decide(ir.defining_op(value).map_or(Node::Argument(value), Node::Op));
    }
    let (mut ops, mut arguments) = (Vec::new(), Vec::new());
    for node in search.dead {
        match node {
            Node::Op(op) => ops.push(op),
            Node::Argument(value) => arguments.push(value),
        }
    }
    let mut blocks: Vec<Block> = arguments.iter().map(|&value| ir.defining_block(value)).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let arguments: FxHashSet<Value> = arguments.into_iter().collect();
    stop_passing(ir, &blocks, &arguments);
    ir.erase_ops(&ops);
    for block in blocks {
        if !ir.is_block_erased(block) {
            let stays: Vec<bool> = ir.arguments(block).map(|value| !arguments.contains(&value)).collect();
            ir.retain_arguments(block, |index| stays[index]);
        }
    }
}

/// Takes the operands for `arguments` out of the branches to `blocks`.
fn stop_passing(ir: &mut Ir, blocks: &[Block], arguments: &FxHashSet<Value>) {
    let mut ops: Vec<Op> = blocks.iter().flat_map(|&block| ir.predecessors(block)).map(|edge| edge.op).collect();
    ops.sort_unstable();
    ops.dedup();
    for op in ops {
        let Some(branch) = ir.interface::<AnyBranch>(op) else { continue };
        let kept = |(range, block)| {
            let count = ir.arguments(block).len();
            let stays = |index: usize| index >= count || !arguments.contains(&ir.argument(block, index));
            let operands = ir.operands(op).slice(range).enumerate();
            operands.filter(|&(index, _)| stays(index)).map(|(_, value)| value).collect()
        };
        let values: Vec<ValueList> =
            branch.all_successor_operands(ir).into_iter().zip(ir.successors(op)).map(kept).collect();
        branch.set_all_successor_operands(ir, &values);
    }
}

struct Search<'a> {
    ir: &'a Ir,
    states: FxHashMap<Node, State>,
    targets: FxHashMap<Op, Targets>,
    /// Whether the arguments of a block must stay.
    fixed_blocks: FxHashMap<Block, bool>,
    dead: Vec<Node>,
}

/// Where the operands of one terminator go.
struct Targets {
    /// The block argument that each operand is passed to, if any.
    arguments: Vec<Option<Value>>,
    /// For each successor, whether the op passes exactly its arguments.
    is_plain: Vec<bool>,
}

impl Search<'_> {
    /// Follows uses depth first until it meets something live, so a live value usually costs a few steps. As in Tarjan's
    /// algorithm, a strongly connected set that closes before then is dead, and each node still open reaches the path.
    fn decide(&mut self, start: Node) {
        let ir = self.ir;
        let uses = |node| {
            let (op, argument) = match node {
                Node::Op(op) => (Some(op), None),
                Node::Argument(value) => (None, Some(value)),
            };
            op.into_iter().flat_map(|op| ir.results(op)).chain(argument).flat_map(|value| ir.uses(value))
        };
        // Each step of the path has its position among the open nodes, and the lowest that it is known to reach.
        let (mut open, mut path, mut next) = (Vec::new(), Vec::<(usize, usize, _)>::new(), Some(start));
        loop {
            if let Some(node) = next {
                match self.states.get(&node).copied() {
                    Some(State::Live) => break,
                    Some(State::Dead) => {}
                    Some(State::Open(position)) => {
                        path.last_mut().into_iter().for_each(|top| top.1 = top.1.min(position))
                    }
                    None if self.must_stay(node) => {
                        open.push(node);
                        break;
                    }
                    None => {
                        self.states.insert(node, State::Open(open.len()));
                        path.push((open.len(), open.len(), uses(node)));
                        open.push(node);
                    }
                }
            }
            let Some((position, lowest, rest)) = path.last_mut() else { return };
            next = rest.next().map(|place| self.receiver(place));
            if next.is_none() {
                let (position, lowest) = (*position, *lowest);
                path.pop();
                if lowest == position {
                    self.states.extend(open[position..].iter().map(|&node| (node, State::Dead)));
                    self.dead.extend(open.drain(position..));
                } else {
                    next = Some(open[lowest]);
                }
            }
        }
        self.states.extend(open.into_iter().map(|node| (node, State::Live)));
    }

    /// What a use makes the value matter to.
    fn receiver(&mut self, Use { op, index }: Use) -> Node {
        let argument = if self.ir.successors(op).len() == 0 { None } else { self.targets(op).arguments[index] };
        argument.map_or(Node::Op(op), Node::Argument)
    }

    fn must_stay(&mut self, node: Node) -> bool {
        let ir = self.ir;
        let block = match node {
            Node::Op(op) => return !ir.is_removable(op),
            Node::Argument(value) => ir.defining_block(value),
        };
        if let Some(&is_fixed) = self.fixed_blocks.get(&block) {
            return is_fixed;
        }
        let is_fixed =
            ir.is_entry_block(block) || ir.predecessors(block).any(|edge| !self.targets(edge.op).is_plain[edge.index]);
        self.fixed_blocks.insert(block, is_fixed);
        is_fixed
    }

    fn targets(&mut self, op: Op) -> &Targets {
        let (ir, entry) = match self.targets.entry(op) {
            Entry::Occupied(entry) => return entry.into_mut(),
            Entry::Vacant(entry) => (self.ir, entry),
        };
        let mut targets =
            Targets { arguments: vec![None; ir.operands(op).len()], is_plain: vec![false; ir.successors(op).len()] };
        let ranges = ir.interface::<AnyBranch>(op).map(|branch| branch.all_successor_operands(ir)).unwrap_or_default();
        for ((range, block), is_plain) in ranges.into_iter().zip(ir.successors(op)).zip(&mut targets.is_plain) {
            *is_plain = range.len() == ir.arguments(block).len();
            if *is_plain {
                range.zip(ir.arguments(block)).for_each(|(index, argument)| targets.arguments[index] = Some(argument));
            }
        }
        entry.insert(targets)
    }
}
