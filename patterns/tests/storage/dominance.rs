//! Dominator trees of random graphs, held against the definition of dominance.

use foldry::prelude::*;
use proptest::prelude::*;

use crate::{functions, parse, seeded};

/// Whether the entry leads to `target` on a way that avoids the block `avoided`.
fn reaches(successors: &[Vec<usize>], target: usize, avoided: usize) -> bool {
    let (mut seen, mut stack) = (vec![false; successors.len()], vec![0]);
    while let Some(block) = stack.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            stack.extend(&successors[block]);
        }
    }
    seen[target]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it(choices in prop::collection::vec(prop::collection::vec(any::<u8>(), 1..3), 2..16)) {
        let target = |&choice: &u8| 1 + usize::from(choice) % (choices.len() - 1);
        let successors: Vec<Vec<usize>> = choices.iter().map(|choices| choices.iter().map(target).collect()).collect();
        let block = |(index, targets): (usize, &Vec<usize>)| {
            let labels: Vec<String> = targets.iter().map(|target| format!("^b{target}")).collect();
            format!("^b{index}: \"x.jump\"()[{}] : () -> ()\n", labels.join(", "))
        };
        let ir = parse(&format!("func.func @f() {{\n{}}}", successors.iter().enumerate().map(block).collect::<String>()));
        let region = ir.regions(functions(&ir)[0])[0];
        let (tree, blocks) = (DominatorTree::new(&ir, region), ir.blocks(region).collect::<Vec<_>>());
        for (above, below) in (0..blocks.len()).flat_map(|above| (0..blocks.len()).map(move |below| (above, below))) {
            prop_assert_eq!(tree.dominates(blocks[above], blocks[below]), !reaches(&successors, below, above), "{} over {}", above, below);
        }
    }
}
