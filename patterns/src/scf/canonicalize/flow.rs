//! The values that ops pass into, between and out of their regions: those that never change, those that equal
//! another and those that nobody needs. Each step deals with all of an op's values at once.

use foldry::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{keep_results, replace_used};
use crate::cf::canonicalize::ensure;
use crate::scf::{ForOp, WhileOp, YieldOp};

/// The operands of an op from a position on.
#[derive(Clone, Copy)]
struct Sender {
    op: Op,
    start: usize,
}

/// A list of values that any of its senders passes to the arguments of a block, to the results, or to both.
/// One position in it is a lane.
struct Channel {
    senders: SmallVec<[Sender; 2]>,
    /// The block, and how many other arguments come first.
    arguments: Option<(Block, usize)>,
    has_results: bool,
    width: usize,
}

/// The channels of an op. Their lanes are numbered through.
struct Flow {
    op: Op,
    channels: SmallVec<[Channel; 2]>,
}

/// What may arrive in a lane, other than through a lane.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Nothing,
    One(Value),
    Many,
}

/// Something for each lane.
type Lanes<T> = SmallVec<[T; 8]>;

/// Simplifies the values of an `scf.if`, `scf.index_switch`, `scf.execute_region`, `scf.for` or `scf.while`.
pub(super) fn simplify<T: OpHandle>(rewriter: &mut Rewriter, op: T) -> Option<()> {
    let flow = Flow::of(rewriter, op.op())?;
    let replaced = flow.replace_unchanged(rewriter).or(flow.replace_duplicates(rewriter));
    flow.drop_unused(rewriter).or(replaced)
}

/// Whether a value that `op` or one of its terminators uses exists before `op` runs.
pub(super) fn is_from_outside(ir: &Ir, op: Op, value: Value) -> bool {
    ir.defining_op(value) != Some(op) && ir.block_parent(ir.defining_block(value)) != Some(op)
}

impl Flow {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (width, sender) = (ir.results(op).len(), |op, start| Sender { op, start });
        let results = |senders, arguments| Channel { senders, arguments, has_results: true, width };
        let channels = if let Some(it) = ir.cast::<WhileOp>(op) {
            let senders = smallvec![sender(op, 0), sender(it.yield_op(ir).op(), 0)];
            let (arguments, width) = (Some((it.before_block(ir), 0)), it.inits(ir).len());
            let forwarded = results(smallvec![sender(it.condition_op(ir).op(), 1)], Some((it.after_block(ir), 0)));
            smallvec![Channel { senders, arguments, has_results: false, width }, forwarded]
        } else if width == 0 {
            return None;
        } else if let Some(it) = ir.cast::<ForOp>(op) {
            smallvec![results(smallvec![sender(op, 3), sender(it.yield_op(ir).op(), 0)], Some((it.body(ir), 1)))]
        } else {
            let ends = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).filter_map(|it| ir.last_op(it));
            // An unknown terminator may pass anything to the results.
            ensure(ends.clone().all(|end| !ir.has_trait(end, Traits::UNKNOWN)))?;
            smallvec![results(ends.filter(|&end| ir.is::<YieldOp>(end)).map(|end| sender(end, 0)).collect(), None)]
        };
        Some(Self { op, channels })
    }

    /// Each channel with the number of its first lane.
    fn numbered(&self) -> impl Iterator<Item = (usize, &Channel)> {
        self.channels.iter().scan(0, |next, channel| Some((std::mem::replace(next, *next + channel.width), channel)))
    }

    fn lane_count(&self) -> usize {
        self.channels.iter().map(|channel| channel.width).sum()
    }

    fn locate(&self, lane: usize) -> (&Channel, usize) {
        let first = &self.channels[0];
        if lane < first.width { (first, lane) } else { (&self.channels[1], lane - first.width) }
    }

    fn sent(&self, ir: &Ir, lane: usize) -> impl Iterator<Item = Value> {
        let (channel, index) = self.locate(lane);
        channel.senders.iter().map(move |sender| ir.operand(sender.op, sender.start + index))
    }

    /// The argument and the result that a lane leads to.
    fn receivers(&self, ir: &Ir, lane: usize) -> impl Iterator<Item = Value> + use<> {
        let (channel, index) = self.locate(lane);
        let argument = channel.arguments.map(|(block, start)| ir.argument(block, start + index));
        argument.into_iter().chain(channel.has_results.then(|| ir.result(self.op, index)))
    }

    /// The lane that leads to an argument.
    fn lane_of(&self, ir: &Ir, value: Value) -> Option<usize> {
        let Definition::Argument(home, index) = ir.definition_of(value) else { return None };
        self.numbered().find_map(|(first, channel)| {
            let (_, start) = channel.arguments.filter(|&(block, _)| block == home)?;
            Some(first + index.checked_sub(start)?)
        })
    }

    /// A lane in which only one value from outside can arrive, however the lanes feed each other, is that value.
    fn replace_unchanged(&self, ir: &mut Ir) -> Option<()> {
        let join = |left, right| match (left, right) {
            (Origin::Nothing, other) => other,
            _ if left == right => left,
            _ => Origin::Many,
        };
        let mut origins: Lanes<Origin> = smallvec![Origin::Nothing; self.lane_count()];
        let mut feeds: Lanes<(usize, usize)> = Lanes::new();
        for (lane, origin) in origins.iter_mut().enumerate() {
            for value in self.sent(ir, lane) {
                match self.lane_of(ir, value) {
                    Some(source) => feeds.push((source, lane)),
                    None if is_from_outside(ir, self.op, value) => *origin = join(*origin, Origin::One(value)),
                    None => *origin = Origin::Many,
                }
            }
        }
        feeds.sort_unstable();
        let mut pending: Lanes<usize> = (0..origins.len()).filter(|&lane| origins[lane] != Origin::Nothing).collect();
        while let Some(source) = pending.pop() {
            let fed = &feeds[feeds.partition_point(|feed| feed.0 < source)..];
            for &(_, lane) in fed.iter().take_while(|feed| feed.0 == source) {
                let joined = join(origins[lane], origins[source]);
                if std::mem::replace(&mut origins[lane], joined) != joined {
                    pending.push(lane);
                }
            }
        }
        let mut done = None;
        for (lane, origin) in origins.into_iter().enumerate() {
            if let Origin::One(value) = origin {
                self.receivers(ir, lane).for_each(|receiver| done = replace_used(ir, receiver, value).or(done));
            }
        }
        done
    }

    /// Two lanes in which each sender passes the same value are one.
    fn replace_duplicates(&self, ir: &mut Ir) -> Option<()> {
        let mut done = None;
        for (first, channel) in self.numbered().filter(|(_, it)| it.width > 1 && !it.senders.is_empty()) {
            let mut lanes: FxHashMap<ValueList, usize> = FxHashMap::default();
            for lane in first..first + channel.width {
                let original = *lanes.entry(self.sent(ir, lane).collect()).or_insert(lane);
                for (duplicate, value) in self.receivers(ir, lane).zip(self.receivers(ir, original)) {
                    done = replace_used(ir, duplicate, value).or(done);
                }
            }
        }
        done
    }

    /// Cuts off the lanes that nothing uses, and then those that only they used, also through other ops.
    /// Says of each lane whether it is left. One that is cut off passes its own argument, if it has one.
    fn cut_unused(&self, ir: &mut Ir) -> Lanes<bool> {
        let is_used = |ir: &Ir, lane| self.receivers(ir, lane).any(|receiver| ir.has_uses(receiver));
        let mut needed: Lanes<bool> = (0..self.lane_count()).map(|lane| is_used(ir, lane)).collect();
        let mut unused: Lanes<usize> = (0..needed.len()).filter(|&lane| !needed[lane]).collect();
        while let Some(lane) = unused.pop() {
            let (channel, index) = self.locate(lane);
            let Some((block, first)) = channel.arguments else { continue };
            let mut released: ValueList = self.sent(ir, lane).collect();
            for &Sender { op, start } in &channel.senders {
                ir.set_operand(Use { op, index: start + index }, ir.argument(block, first + index));
            }
            while let Some(value) = released.pop() {
                if !ir.is_defined(value) || is_from_outside(ir, self.op, value) {
                    continue;
                }
                if let Some(source) = self.lane_of(ir, value).filter(|&source| needed[source] && !is_used(ir, source)) {
                    needed[source] = false;
                    unused.push(source);
                } else if let Some(op) = ir.defining_op(value).filter(|&op| op != self.op && ir.is_dead(op)) {
                    released.extend(ir.operands(op));
                    ir.erase(op);
                }
            }
        }
        needed
    }

    fn drop_unused(&self, rewriter: &mut Rewriter) -> Option<()> {
        let needed = self.cut_unused(rewriter);
        ensure(needed.contains(&false))?;
        let narrowed = || {
            let channels = self.numbered().map(|(first, channel)| (channel, &needed[first..][..channel.width]));
            channels.filter(|(_, needed)| needed.contains(&false))
        };
        for (channel, needed) in narrowed() {
            for &Sender { op, start } in &channel.senders {
                let kept =
                    rewriter.operands(op).enumerate().filter(|&(index, _)| index < start || needed[index - start]);
                let kept: ValueList = kept.map(|(_, value)| value).collect();
                rewriter.set_operands(op, &kept);
            }
        }
        for (channel, needed) in narrowed() {
            if let Some((block, start)) = channel.arguments {
                rewriter.retain_arguments(block, |index| index < start || needed[index - start]);
            }
            if channel.has_results {
                keep_results(
                    rewriter,
                    self.op,
                    &(0..channel.width).filter(|&index| needed[index]).collect::<Lanes<_>>(),
                );
            }
        }
        Some(())
    }
}
