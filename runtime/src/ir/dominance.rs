//! Dominator trees of regions, in time near linear in the number of edges (Lengauer and Tarjan, 1979).

use std::iter::successors;

use super::{Block, Ir, Region, SideTable};

impl Ir {
    /// Searches depth first from each of `roots`, into the blocks that `enter` accepts, which it must do only once for
    /// each. In the result, an edge leads backward only if it closes a cycle.
    pub fn reverse_postorder(&self, roots: &[Block], mut enter: impl FnMut(Block) -> bool) -> Vec<Block> {
        let (mut order, mut path) = (Vec::new(), Vec::new());
        for &root in roots {
            path.extend(enter(root).then(|| (root, self.block_successors(root))));
            while let Some((block, successors)) = path.last_mut() {
                match successors.find(|&next| enter(next)) {
                    Some(next) => path.push((next, self.block_successors(next))),
                    None => {
                        order.push(*block);
                        path.pop();
                    }
                }
            }
        }
        order.reverse();
        order
    }
}

/// Which blocks of one region lie on every way to which others. It is out of date once an edge changes.
pub struct DominatorTree {
    /// The number of each reachable block in a depth-first search.
    numbers: SideTable<Block, Option<u32>>,
    nodes: Vec<Node>,
}

struct Node {
    block: Block,
    dominator: usize,
    /// The position in a preorder of the tree, and the size of the subtree.
    position: usize,
    size: usize,
}

impl DominatorTree {
    /// Computes the tree of a region.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let (mut numbers, mut nodes) = (SideTable::for_part_of(region.unit), Vec::new());
        let mut stack: Vec<(Block, usize)> = ir.entry_block(region).map(|entry| (entry, 0)).into_iter().collect();
        while let Some((block, parent)) = stack.pop() {
            if let number @ None = numbers.entry(block) {
                *number = Some(nodes.len() as u32);
                stack.extend(ir.block_successors(block).rev().map(|next| (next, nodes.len())));
                nodes.push(Node { block, dominator: parent, position: 0, size: 1 });
            }
        }
        let mut tree = Self { numbers, nodes };
        tree.find_dominators(ir);
        tree.number_subtrees();
        tree
    }

    /// Turns the parent of each node in the search into its immediate dominator.
    fn find_dominators(&mut self, ir: &Ir) {
        let count = self.nodes.len();
        let mut semi: Vec<usize> = (0..count).collect();
        let mut best = semi.clone();
        let mut ancestor: Vec<usize> = self.nodes.iter().map(|node| node.dominator).collect();
        let (mut same_as, mut path) = (vec![None; count], Vec::new());
        // The nodes of each semidominator form a list, which the entry ends.
        let (mut first_waiting, mut next_waiting) = (vec![0; count], vec![0; count]);
        // The node of least semidominator on the way up from `node` through nodes from `linked` on.
        let mut lowest = |node: usize, linked: usize, semi: &[usize]| {
            let mut top = node;
            while top >= linked && ancestor[top] >= linked {
                path.push(top);
                top = ancestor[top];
            }
            while let Some(below) = path.pop() {
                if semi[best[top]] < semi[best[below]] {
                    best[below] = best[top];
                }
                ancestor[below] = ancestor[top];
                top = below;
            }
            best[node]
        };
        for node in (1..count).rev() {
            for edge in ir.predecessors(self.nodes[node].block) {
                if let Some(from) = self.number(ir.block_of(edge.op)) {
                    semi[node] = semi[node].min(semi[lowest(from, node + 1, &semi)]);
                }
            }
            next_waiting[node] = std::mem::replace(&mut first_waiting[semi[node]], node);
            let parent = self.nodes[node].dominator;
            let waiting = successors(Some(std::mem::take(&mut first_waiting[parent])), |&at| Some(next_waiting[at]));
            for other in waiting.take_while(|&other| other > 0) {
                let low: usize = lowest(other, node, &semi);
                self.nodes[other].dominator = parent;
                same_as[other] = (semi[low] < semi[other]).then_some(low);
            }
        }
        for (node, other) in same_as.into_iter().enumerate() {
            if let Some(other) = other {
                self.nodes[node].dominator = self.nodes[other].dominator;
            }
        }
    }

    fn number_subtrees(&mut self) {
        for node in (1..self.nodes.len()).rev() {
            let Node { dominator, size, .. } = self.nodes[node];
            self.nodes[dominator].size += size;
        }
        let mut next_free = vec![1; self.nodes.len()];
        for node in 1..self.nodes.len() {
            let Node { dominator, size, .. } = self.nodes[node];
            self.nodes[node].position = next_free[dominator];
            next_free[node] = next_free[dominator] + 1;
            next_free[dominator] += size;
        }
    }

    #[inline]
    fn number(&self, block: Block) -> Option<usize> {
        self.numbers.get(block).map(|number| number as usize)
    }

    /// Whether the entry block leads to `block`.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.number(block).is_some()
    }

    /// Whether every way from the entry to `block` passes `dominator`. That is so if there is no such way.
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let node = |block| self.number(block).map(|number| &self.nodes[number]);
        let Some(below) = node(block) else { return true };
        node(dominator).is_some_and(|above| (above.position..above.position + above.size).contains(&below.position))
    }

    /// The reachable blocks, each followed at once by those that it dominates.
    pub fn preorder(&self) -> Vec<Block> {
        let mut blocks: Vec<_> = self.nodes.iter().map(|node| node.block).collect();
        self.nodes.iter().for_each(|node| blocks[node.position] = node.block);
        blocks
    }
}
