//! Random edits of ops, blocks and regions, each done to an `Ir` and to a [`Model`].

use foldry::prelude::*;

use crate::model::{BlockParts, Model, OpParts};
use crate::random::{Random, seeds};
use crate::{body, functions, parse};

struct Editing {
    ir: Ir,
    function: Op,
    model: Model,
    random: Random,
}

/// An edit gives `None` if its random choices do not allow it.
type Edit = fn(&mut Editing) -> Option<()>;

const EDITS: [Edit; 19] = [
    Editing::create,
    Editing::create,
    Editing::create,
    Editing::set_operand,
    Editing::set_operands,
    Editing::replace_all_uses,
    Editing::replace,
    Editing::erase,
    Editing::move_op,
    Editing::clone_op,
    Editing::set_successor,
    Editing::append_block,
    Editing::add_argument,
    Editing::retain_arguments,
    Editing::split_block,
    Editing::move_block,
    Editing::inline_block,
    Editing::merge_blocks,
    Editing::erase_block,
];

/// Choices.
impl Editing {
    fn op(&mut self) -> Option<Op> {
        Some(self.random.pick(&Vec::from_iter(self.model.ops.keys().copied()))).filter(|&op| op != self.function)
    }

    fn block(&mut self) -> Block {
        self.random.pick(&Vec::from_iter(self.model.blocks.keys().copied()))
    }

    /// A block that may go away.
    fn later_block(&mut self) -> Option<Block> {
        Some(self.block()).filter(|&block| block != body(&self.ir, self.function))
    }

    fn value(&mut self) -> Value {
        self.random.pick(&self.model.values())
    }

    fn values(&mut self) -> Vec<Value> {
        (0..self.random.pick(&[0, 1, 2, 2, 3, 9])).map(|_| self.value()).collect()
    }

    /// As many values as `old` has, from outside `part`.
    fn substitutes(&mut self, old: &[Value], part: &Model) -> Option<Vec<Value>> {
        old.iter().map(|_| Some(self.value()).filter(|value| !part.values().contains(value))).collect()
    }

    fn point(&mut self) -> InsertionPoint {
        let next = self.op().filter(|_| self.random.below(3) > 0);
        next.map_or_else(|| InsertionPoint::End(self.block()), InsertionPoint::Before)
    }

    /// A block and all that is inside it.
    fn contents(&self, block: Block) -> Model {
        let mut part = Model { blocks: [(block, self.model.blocks[&block].clone())].into(), ..Model::default() };
        self.ir.ops(block).for_each(|op| part.add(Model::of(&self.ir, op)));
        part
    }
}

/// Edits of ops.
impl Editing {
    fn create(&mut self) -> Option<()> {
        let (point, operands, definition) = (self.point(), self.values(), OpDefinition::unknown("x.op"));
        let mut state = OpState { operands: operands[..].into(), ..OpState::new(definition) };
        state.result_types.resize(self.random.below(3), Type::index());
        let successors: Vec<_> = (0..self.random.pick(&[0, 0, 0, 1, 3])).map(|_| self.block()).collect();
        state.successors = successors[..].into();
        let host = self.ir.block_at(point);
        let regions: Vec<_> =
            (0..self.random.pick(&[0, 0, 1])).map(|_| self.ir.create_region(host, definition)).collect();
        state.regions = regions[..].into();
        let op = self.ir.create(point, &mut state);
        self.model.regions.extend(regions.iter().map(|&region| (region, Vec::new())));
        self.model.ops.insert(op, OpParts { operands, results: self.ir.results(op).collect(), successors, regions });
        self.model.place_op(op, point);
        Some(())
    }

    fn set_operand(&mut self) -> Option<()> {
        let (op, value, index) = (self.op()?, self.value(), self.random.below(3));
        *self.model.op(op).operands.get_mut(index)? = value;
        self.ir.set_operand(Use { op, index }, value);
        Some(())
    }

    fn set_operands(&mut self) -> Option<()> {
        let (op, values) = (self.op()?, self.values());
        self.ir.set_operands(op, &values);
        self.model.op(op).operands = values;
        Some(())
    }

    fn replace_all_uses(&mut self) -> Option<()> {
        let (old, new) = (self.value(), self.value());
        self.ir.replace_all_uses(old, new);
        self.model.replace_uses(old, new);
        Some(())
    }

    fn replace(&mut self) -> Option<()> {
        let op = self.op().filter(|&op| self.ir.regions(op).is_empty())?;
        let part = Model::of(&self.ir, op);
        let values = self.substitutes(&part.ops[&op].results, &part)?;
        self.ir.replace(op, &values);
        part.ops[&op].results.iter().zip(values).for_each(|(&old, new)| self.model.replace_uses(old, new));
        self.forget(&part)
    }

    fn erase(&mut self) -> Option<()> {
        let op = self.op()?;
        let part = Some(Model::of(&self.ir, op)).filter(|part| !self.model.needs(part))?;
        self.ir.erase(op);
        self.forget(&part)
    }

    fn forget(&mut self, part: &Model) -> Option<()> {
        assert!(part.ops.keys().all(|&op| self.ir.is_erased(op)));
        assert!(part.blocks.keys().all(|&block| self.ir.is_block_erased(block)));
        assert!(part.values().iter().all(|&value| !self.ir.is_defined(value)));
        self.model.remove(part);
        Some(())
    }

    /// A point that is not inside `op`.
    fn point_outside(&mut self, op: Op) -> Option<InsertionPoint> {
        Some(self.point()).filter(|&point| !Model::of(&self.ir, op).blocks.contains_key(&self.ir.block_at(point)))
    }

    fn move_op(&mut self) -> Option<()> {
        let op = self.op()?;
        let point = self.point_outside(op)?;
        self.ir.move_op(op, point);
        (point != InsertionPoint::Before(op)).then(|| self.model.place_op(op, point))
    }

    fn clone_op(&mut self) -> Option<()> {
        let (op, mut mapping) = (self.op()?, Mapping::default());
        let point = self.point_outside(op)?;
        let part = Model::of(&self.ir, op);
        let enters = |from, to| part.blocks.contains_key(&to) && self.ir.region_of(from) != self.ir.region_of(to);
        // No op can go to a block of another region, so a clone need not follow that.
        part.ops.keys().all(|&op| !self.ir.successors(op).any(|to| enters(self.ir.block_of(op), to))).then_some(())?;
        let copy = self.ir.clone_op(op, point, &mut mapping);
        let [originals, copies] = [op, copy].map(|root| {
            let mut ops = Vec::new();
            self.ir.walk(root, |op| ops.push(op));
            ops
        });
        assert_eq!(originals.len(), copies.len());
        self.model.add(Model::of(&self.ir, copy));
        for (original, copy) in originals.iter().zip(copies) {
            let parts = self.model.ops[original].clone();
            let mapped = |values: &[Value]| values.iter().map(|it| mapping.value(*it)).collect();
            *self.model.op(copy) = OpParts {
                operands: mapped(&parts.operands),
                results: mapped(&parts.results),
                successors: parts.successors.iter().map(|it| mapping.block(*it)).collect(),
                regions: self.ir.regions(copy).to_vec(),
            };
        }
        self.model.place_op(copy, point);
        Some(())
    }

    fn set_successor(&mut self) -> Option<()> {
        let (op, block, index) = (self.op()?, self.block(), self.random.below(2));
        *self.model.op(op).successors.get_mut(index)? = block;
        self.ir.set_successor(Edge { op, index }, block);
        Some(())
    }
}

/// Edits of blocks.
impl Editing {
    fn append_block(&mut self) -> Option<()> {
        let region = self.random.pick(&Vec::from_iter(self.model.regions.keys().copied()));
        let block = self.ir.append_block(region, &vec![Type::index(); self.random.below(3)]);
        self.model.blocks.insert(block, BlockParts { arguments: self.ir.arguments(block).collect(), ops: Vec::new() });
        self.model.place_block(block, region, None);
        Some(())
    }

    fn add_argument(&mut self) -> Option<()> {
        let block = self.block();
        self.model.block(block).arguments.push(self.ir.add_argument(block, Type::index(), Location::Unknown));
        Some(())
    }

    fn retain_arguments(&mut self) -> Option<()> {
        let block = self.later_block()?;
        let is_kept = |value| self.ir.has_uses(value) || self.random.below(2) == 0;
        let kept: Vec<bool> = self.ir.arguments(block).map(is_kept).collect();
        self.ir.retain_arguments(block, |index| kept[index]);
        let mut kept = kept.into_iter();
        self.model.block(block).arguments.retain(|_| kept.next() == Some(true));
        Some(())
    }

    fn split_block(&mut self) -> Option<()> {
        let first = self.op()?;
        let old = self.ir.block_of(first);
        let (region, next) = (self.ir.region_of(old), self.ir.next_block(old));
        let (new, ops) = (self.ir.split_block(first), &mut self.model.block(old).ops);
        let ops = ops.split_off(ops.iter().position(|&op| op == first).unwrap());
        self.model.blocks.insert(new, BlockParts { arguments: Vec::new(), ops });
        self.model.place_block(new, region, next);
        Some(())
    }

    fn move_block(&mut self) -> Option<()> {
        let (block, other) = (self.later_block()?, self.block());
        (!self.contents(block).blocks.contains_key(&other)).then_some(())?;
        let (region, before) = (self.ir.region_of(other), self.ir.next_block(other).filter(|&it| it != block));
        self.ir.move_block(block, region, before);
        self.model.place_block(block, region, before);
        Some(())
    }

    /// Empties a block without predecessors into `point` in the model, and gives the values for its arguments.
    fn dissolve(&mut self, block: Block, point: InsertionPoint) -> Option<Vec<Value>> {
        let (part, BlockParts { arguments, ops }) = (self.contents(block), self.model.blocks[&block].clone());
        (self.ir.predecessors(block).len() == 0 && !part.blocks.contains_key(&self.ir.block_at(point))).then_some(())?;
        let values = self.substitutes(&arguments, &part)?;
        arguments.iter().zip(&values).for_each(|(&old, &new)| self.model.replace_uses(old, new));
        ops.into_iter().for_each(|op| self.model.place_op(op, point));
        self.model.remove(&Model { blocks: [(block, BlockParts::default())].into(), ..Model::default() });
        Some(values)
    }

    fn inline_block(&mut self) -> Option<()> {
        let (block, point) = (self.later_block()?, self.point());
        self.dissolve(block, point).map(|values| self.ir.inline_block(block, point, &values))
    }

    fn merge_blocks(&mut self) -> Option<()> {
        let (first, second) = (self.block(), self.later_block()?);
        (self.ir.region_of(first) == self.ir.region_of(second)).then_some(())?;
        let values = self.dissolve(second, InsertionPoint::End(first))?;
        let kept = self.ir.merge_blocks(first, second, &values);
        let successors = self.model.ops.values_mut().flat_map(|op| &mut op.successors);
        let mentions = successors.chain(self.model.regions.values_mut().flatten());
        mentions.filter(|block| **block == first).for_each(|block| *block = kept);
        let parts = self.model.blocks.remove(&first).unwrap();
        self.model.blocks.insert(kept, parts);
        Some(())
    }

    fn erase_block(&mut self) -> Option<()> {
        let block = self.later_block()?;
        let part = Some(self.contents(block)).filter(|part| !self.model.needs(part))?;
        self.ir.erase_blocks(&[block]);
        self.forget(&part)
    }
}

#[test]
fn use_lists_edges_and_order_follow_every_edit() {
    let start = parse("func.func @before() { return }\nfunc.func @f(%x: index) { return }");
    let (function, mut done) = (functions(&start)[1], [0; EDITS.len()]);
    for seed in seeds(0, 30) {
        let mut editing =
            Editing { ir: start.clone(), function, model: Model::of(&start, function), random: Random(seed) };
        for _ in 0..150 {
            let kind = editing.random.below(EDITS.len());
            done[kind] += usize::from(EDITS[kind](&mut editing).is_some());
            editing.model.check(&editing.ir, function);
        }
    }
    assert!(done.iter().all(|&count| count >= 10), "some edit is hardly tested: {done:?}");
}

#[test]
fn order_survives_many_insertions_into_one_gap() {
    let mut ir = parse("func.func @f() { return }");
    let block = body(&ir, functions(&ir)[0]);
    let mut newest = ir.last_op(block).unwrap();
    for step in 0..5000 {
        let point = if step % 3 == 1 { ir.after(newest) } else { InsertionPoint::Before(newest) };
        newest = ir.create(point, &mut OpState::new(OpDefinition::unknown("x.op")));
    }
    let ops: Vec<Op> = ir.ops(block).collect();
    assert_eq!(ops.windows(2).filter(|pair| ir.is_before(pair[0], pair[1])).count(), 5000);
}
