//! On random graphs of blocks, the passes keep the behaviour, and the driver leaves nothing to clean up.

use std::collections::HashMap;
use std::fmt::Write;

use foldry::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{context, parse, run_passes};

/// The choices for one block: which values its ops take, whether it reports one, and where it goes.
type Choices = [usize; 10];

/// Each block has two arguments, and uses only its own values and those of the entry block.
fn program(blocks: &[Choices]) -> String {
    let mut text = String::from(
        "func.func @f(%a: i32, %b: i32) {
        %true = arith.constant true
        %false = arith.constant false
        %five = arith.constant 5 : i32
        cf.br ^b0(%a, %b : i32, i32)\n",
    );
    for (at, choices) in blocks.iter().enumerate() {
        let values = [format!("%x{at}"), format!("%y{at}"), "%a".into(), "%five".into(), format!("%s{at}")];
        let value = |choice: usize| &values[choices[choice] % values.len()];
        let target = |choice: usize| {
            format!("^b{}({}, {} : i32, i32)", choices[choice] % blocks.len(), value(choice + 1), value(choice + 2))
        };
        _ = writeln!(text, "^b{at}(%x{at}: i32, %y{at}: i32):");
        _ = writeln!(text, "%s{at} = arith.addi {}, %five : i32", values[choices[0] % 4]);
        _ = writeln!(text, "%c{at} = arith.cmpi ne, {}, %b : i32", value(1));
        if choices[2] % 3 != 0 {
            _ = writeln!(text, "\"demo.report\"({}) : (i32) -> ()", value(2));
        }
        _ = match choices[3] % 8 {
            0 => writeln!(text, "return"),
            1 | 2 => writeln!(text, "cf.br {}", target(4)),
            3 => writeln!(text, "cf.cond_br %true, {}, {}", target(4), target(7)),
            4 => writeln!(text, "cf.cond_br %false, {}, {}", target(4), target(7)),
            _ => writeln!(text, "cf.cond_br %c{at}, {}, {}", target(4), target(7)),
        };
    }
    text + "}"
}

fn body(ir: &Ir) -> Region {
    let function = ir.first_op(ir.entry_block(ir.regions(ir.root())[0]).unwrap()).unwrap();
    ir.regions(function)[0]
}

/// The first values that the function reports within some number of blocks.
fn reports(ir: &Ir, fuel: usize) -> Vec<i64> {
    let (mut block, mut passed, mut reports) = (ir.entry_block(body(ir)).unwrap(), vec![1, 6], Vec::new());
    let mut values: HashMap<Value, i64> = HashMap::new();
    for _ in 0..fuel {
        values.extend(ir.arguments(block).zip(passed.drain(..)));
        for op in ir.ops(block) {
            let operands: Vec<i64> = ir.operands(op).map(|value| values[&value]).collect();
            let result = match ir.name(op) {
                "arith.constant" => ir.constant_value(op).and_then(Attribute::as_i64).unwrap(),
                "arith.addi" => operands[0] + operands[1],
                "arith.select" => operands[if operands[0] == 0 { 2 } else { 1 }],
                "arith.cmpi" => i64::from(operands[0] != operands[1]),
                "demo.report" => {
                    reports.push(operands[0]);
                    continue;
                }
                "func.return" => return reports,
                name => {
                    let index = usize::from(name == "cf.cond_br" && operands[0] == 0);
                    passed.extend(&operands[ir.interface::<AnyBranch>(op).unwrap().successor_operands(ir, index)]);
                    block = ir.successor(op, index);
                    break;
                }
            };
            values.insert(ir.result(op, 0), result);
        }
    }
    reports
}

const PASSES: [&str; 5] = [
    "canonicalize",
    "canonicalize{top-down=false}",
    "canonicalize{region-simplify=aggressive}",
    "canonicalize{region-simplify=disabled}",
    "cse, canonicalize",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn blocks_settle_and_behave_as_before(blocks in prop::collection::vec(prop::array::uniform10(0..120usize), 1..12)) {
        let (context, text) = (context(), program(&blocks));
        let before = parse(&context, &text);
        for passes in PASSES {
            let mut ir = before.clone();
            run_passes(&mut ir, passes).unwrap();
            let output = ir.to_string();
            // A run only gets shorter, so the same fuel takes it at least as far.
            prop_assert!(reports(&ir, 40).starts_with(&reports(&before, 40)), "{passes}\n{text}\n{output}");
            prop_assert!(reports(&before, 1000).starts_with(&reports(&ir, 40)), "{passes}\n{text}\n{output}");
            let tree = DominatorTree::new(&ir, body(&ir));
            prop_assert!(ir.blocks(body(&ir)).all(|block| tree.is_reachable(block)), "{passes}\n{text}\n{output}");
            run_passes(&mut ir, passes.trim_start_matches("cse, ")).unwrap();
            prop_assert!(ir.to_string() == output, "{passes} is no fixed point\n{text}\n{output}\n{ir}");
        }
    }
}
