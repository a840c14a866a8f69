//! A program as plain lists, with no link that points back, and the check that an `Ir` agrees with one.

use std::collections::BTreeMap;

use foldry::prelude::*;

#[derive(Clone, PartialEq, Debug, Default)]
pub struct OpParts {
    pub operands: Vec<Value>,
    pub results: Vec<Value>,
    pub successors: Vec<Block>,
    pub regions: Vec<Region>,
}

#[derive(Clone, PartialEq, Debug, Default)]
pub struct BlockParts {
    pub arguments: Vec<Value>,
    pub ops: Vec<Op>,
}

#[derive(Clone, PartialEq, Debug, Default)]
pub struct Model {
    pub ops: BTreeMap<Op, OpParts>,
    pub blocks: BTreeMap<Block, BlockParts>,
    pub regions: BTreeMap<Region, Vec<Block>>,
}

impl Model {
    /// An op and all that is inside it.
    pub fn of(ir: &Ir, root: Op) -> Self {
        let mut model = Self::default();
        ir.walk(root, |op| {
            let (operands, results) = (ir.operands(op).collect(), ir.results(op).collect());
            let (successors, regions) = (ir.successors(op).collect(), ir.regions(op).to_vec());
            for &region in &regions {
                let parts =
                    |block| BlockParts { arguments: ir.arguments(block).collect(), ops: ir.ops(block).collect() };
                model.blocks.extend(ir.blocks(region).map(|block| (block, parts(block))));
                model.regions.insert(region, ir.blocks(region).collect());
            }
            model.ops.insert(op, OpParts { operands, results, successors, regions });
        });
        model
    }

    pub fn op(&mut self, op: Op) -> &mut OpParts {
        self.ops.get_mut(&op).unwrap()
    }

    pub fn block(&mut self, block: Block) -> &mut BlockParts {
        self.blocks.get_mut(&block).unwrap()
    }

    pub fn values(&self) -> Vec<Value> {
        let arguments = self.blocks.values().flat_map(|block| &block.arguments);
        arguments.chain(self.ops.values().flat_map(|op| &op.results)).copied().collect()
    }

    pub fn add(&mut self, other: Self) {
        self.ops.extend(other.ops);
        self.blocks.extend(other.blocks);
        self.regions.extend(other.regions);
    }

    /// Forgets the parts of `other`, and takes them out of the lists that hold them.
    pub fn remove(&mut self, other: &Self) {
        self.ops.retain(|op, _| !other.ops.contains_key(op));
        self.blocks.retain(|block, _| !other.blocks.contains_key(block));
        self.regions.retain(|region, _| !other.regions.contains_key(region));
        self.blocks.values_mut().for_each(|block| block.ops.retain(|op| !other.ops.contains_key(op)));
        self.regions.values_mut().for_each(|blocks| blocks.retain(|block| !other.blocks.contains_key(block)));
    }

    /// Whether an op outside `part` uses one of its values or goes to one of its blocks.
    pub fn needs(&self, part: &Self) -> bool {
        let values = part.values();
        self.ops.iter().filter(|(op, _)| !part.ops.contains_key(op)).any(|(_, op)| {
            op.operands.iter().any(|value| values.contains(value))
                || op.successors.iter().any(|block| part.blocks.contains_key(block))
        })
    }

    pub fn replace_uses(&mut self, old: Value, new: Value) {
        let operands = self.ops.values_mut().flat_map(|op| &mut op.operands);
        operands.filter(|value| **value == old).for_each(|value| *value = new);
    }

    pub fn place_op(&mut self, op: Op, point: InsertionPoint) {
        self.blocks.values_mut().for_each(|block| block.ops.retain(|&other| other != op));
        match point {
            InsertionPoint::End(block) => self.block(block).ops.push(op),
            InsertionPoint::Before(next) => {
                insert_before(self.blocks.values_mut().map(|block| &mut block.ops), op, next);
            }
        }
    }

    pub fn place_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        self.regions.values_mut().for_each(|blocks| blocks.retain(|&other| other != block));
        match before {
            None => self.regions.get_mut(&region).unwrap().push(block),
            Some(next) => insert_before(self.regions.values_mut(), block, next),
        }
    }

    /// Asserts that `root` holds these lists, and that all that the `Ir` derives from them is right.
    pub fn check(&self, ir: &Ir, root: Op) {
        assert_eq!(&Self::of(ir, root), self);
        let (mut uses, mut edges) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (&op, parts) in &self.ops {
            (0..).zip(&parts.operands).for_each(|(index, &value)| uses.entry(value).or_default().push((op, index)));
            (0..).zip(&parts.successors).for_each(|(index, &block)| edges.entry(block).or_default().push((op, index)));
            assert!(
                (0..).zip(&parts.results).all(|(index, &it)| ir.definition_of(it) == Definition::Result(op, index))
            );
            for &region in &parts.regions {
                assert_eq!(ir.region_parent(region), Some(op));
                let depth = ir.depth(ir.block_of(op)) + 1;
                assert!(self.regions[&region].iter().all(|&it| (ir.region_of(it), ir.depth(it)) == (region, depth)));
            }
        }
        for value in self.values() {
            let expected = uses.remove(&value).unwrap_or_default();
            assert_eq!((ir.has_uses(value), ir.has_one_use(value)), (!expected.is_empty(), expected.len() == 1));
            assert_eq!(sorted(ir.uses(value).map(|place| (place.op, place.index))), expected, "uses of {value:?}");
        }
        for (&block, BlockParts { arguments, ops }) in &self.blocks {
            let predecessors = sorted(ir.predecessors(block).map(|edge| (edge.op, edge.index)));
            assert_eq!(predecessors, edges.remove(&block).unwrap_or_default(), "predecessors of {block:?}");
            assert!(
                (0..).zip(arguments).all(|(index, &it)| ir.definition_of(it) == Definition::Argument(block, index))
            );
            assert!(std::iter::successors(ir.last_op(block), |&op| ir.previous_op(op)).eq(ops.iter().rev().copied()));
            assert!(ops.iter().all(|&op| ir.block_of(op) == block));
            assert!(ops.windows(2).all(|pair| ir.is_before(pair[0], pair[1]) && !ir.is_before(pair[1], pair[0])));
        }
        assert!(uses.is_empty() && edges.is_empty(), "something erased is still referred to");
    }
}

fn insert_before<'a, T: PartialEq + 'a>(mut lists: impl Iterator<Item = &'a mut Vec<T>>, item: T, next: T) {
    let list = lists.find(|list| list.contains(&next)).unwrap();
    list.insert(list.iter().position(|other| *other == next).unwrap(), item);
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}
