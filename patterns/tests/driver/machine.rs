//! Runs the programs of [`programs`](super::programs) with Rust's own arithmetic.

use std::collections::HashMap;

use foldry::prelude::*;
use foldry_patterns::arith::{CmpFOp, CmpIOp};

/// An integer with its sign extended, or the bits of a float that was widened to `f64`.
pub type Datum = i128;

fn float(datum: Datum) -> f64 {
    f64::from_bits(datum as u64)
}

/// Rounds to a type. Sums, products and quotients of two `f32` come out the same when rounded twice.
pub fn rounded(value: f64, ty: Type) -> Datum {
    let value = if ty.width() == Some(32) { f64::from(value as f32) } else { value };
    if value.is_nan() { f64::NAN } else { value }.to_bits().into()
}

pub fn wrapped(value: i128, ty: Type) -> Datum {
    let spare = 128 - ty.width().unwrap();
    value << spare >> spare
}

fn float_op(name: &str, left: f64, right: f64) -> f64 {
    match name {
        "addf" => left + right,
        "subf" => left - right,
        "mulf" => left * right,
        "divf" => left / right,
        "remf" => left % right,
        "negf" => -left,
        "extf" | "truncf" => left,
        _ => panic!("cannot run '{name}'"),
    }
}

fn integer_op(name: &str, left: i128, right: i128) -> i128 {
    match name {
        "addi" => left + right,
        "subi" => left - right,
        "muli" => left * right,
        "andi" => left & right,
        "ori" => left | right,
        "xori" => left ^ right,
        "maxsi" | "maxui" => left.max(right),
        "minsi" | "minui" => left.min(right),
        "divsi" | "divui" => left / right,
        "remsi" | "remui" => left % right,
        "floordivsi" => left.div_euclid(right),
        "ceildivsi" | "ceildivui" => -(-left).div_euclid(right),
        "shli" => left << right,
        "shrsi" | "shrui" => left >> right,
        "extsi" | "extui" | "trunci" => left,
        _ => panic!("cannot run '{name}'"),
    }
}

/// `predicate` ends with the relation, as `ult` does.
fn holds(predicate: &str, order: std::cmp::Ordering) -> bool {
    match &predicate[predicate.len() - 2..] {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        _ => order.is_ge(),
    }
}

fn arithmetic(ir: &Ir, op: Op, name: &str, given: &[Datum]) -> Datum {
    let (from, to) = (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.result(op, 0)));
    let signed = [given[0], given[given.len() - 1]];
    let unsigned = signed.map(|value| value.rem_euclid(1 << from.width().unwrap()));
    let [left, right] = if name.contains("ui") { unsigned } else { signed };
    match name {
        "select" => given[if left == 0 { 2 } else { 1 }],
        "cmpi" => {
            let predicate = CmpIOp::wrap(op).predicate(ir).to_string();
            let [left, right] = if predicate.starts_with('u') { unsigned } else { signed };
            -i128::from(holds(&predicate, left.cmp(&right)))
        }
        "cmpf" => {
            let (predicate, order) =
                (CmpFOp::wrap(op).predicate(ir).to_string(), float(left).partial_cmp(&float(right)));
            -i128::from(order.map_or(predicate.starts_with('u'), |order| holds(&predicate, order)))
        }
        "sitofp" | "uitofp" => rounded(if to.width() == Some(32) { f64::from(left as f32) } else { left as f64 }, to),
        _ if to.is_float() => rounded(float_op(name, float(left), float(right)), to),
        _ => wrapped(integer_op(name, left, right), to),
    }
}

struct Machine<'a> {
    ir: &'a Ir,
    values: HashMap<Value, Datum>,
    memory: [Datum; 2],
    reports: Vec<Datum>,
}

impl Machine<'_> {
    /// Runs a region, and gives the operands of the terminator that leaves it.
    fn region(&mut self, op: Op, index: usize, mut given: Vec<Datum>) -> Vec<Datum> {
        let ir = self.ir;
        let Some(mut block) = ir.entry_block(ir.regions(op)[index]) else { return Vec::new() };
        loop {
            self.values.extend(ir.arguments(block).zip(given.drain(..)));
            for inner in ir.ops(block) {
                given = self.op(inner, ir.operands(inner).map(|operand| self.values[&operand]).collect());
                self.values.extend(ir.results(inner).zip(given.iter().copied()));
            }
            let last = ir.last_op(block).unwrap();
            let Some(branch) = ir.interface::<AnyBranch>(last) else { return given };
            let taken = usize::from(ir.successors(last).len() == 2 && given[0] == 0);
            (block, given) = (ir.successor(last, taken), given[branch.successor_operands(ir, taken)].into());
        }
    }

    fn op(&mut self, op: Op, mut given: Vec<Datum>) -> Vec<Datum> {
        let ir = self.ir;
        match ir.name(op) {
            "arith.constant" => {
                let (value, ty) = (ir.constant_value(op).unwrap(), ir.type_of(ir.result(op, 0)));
                let integer = || wrapped(value.as_i64().unwrap().into(), ty);
                return vec![value.as_float().map_or_else(integer, |value| rounded(value.to_f64(), ty))];
            }
            name if let Some(name) = name.strip_prefix("arith.") => return vec![arithmetic(ir, op, name, &given)],
            "memref.load" => return vec![self.memory[given[1] as usize]],
            "memref.store" => self.memory[given[2] as usize] = given[0],
            "demo.report" => self.reports.push(given[0]),
            "scf.if" => return self.region(op, usize::from(given[0] == 0), Vec::new()),
            "scf.execute_region" => return self.region(op, 0, given),
            "scf.for" => {
                let run = |carried, counter| self.region(op, 0, [vec![counter], carried].concat());
                return (given[0]..given[1]).step_by(given[2] as usize).fold(given[3..].into(), run);
            }
            "scf.while" => loop {
                given = self.region(op, 0, given);
                if given.remove(0) == 0 {
                    break;
                }
                given = self.region(op, 1, given);
            },
            name => assert!(ir.has_trait(op, Traits::TERMINATOR), "cannot run '{name}'"),
        }
        given
    }
}

/// All that `@main` reports, returns and leaves in its memory.
pub fn run(ir: &Ir, arguments: &[Datum]) -> Vec<Datum> {
    let mut machine = Machine { ir, values: HashMap::new(), memory: [5, -6], reports: Vec::new() };
    let results = machine.region(ir.symbol_in(ir.root(), "main".into()).unwrap(), 0, [arguments, &[0]].concat());
    [machine.reports, results, machine.memory.into()].concat()
}
