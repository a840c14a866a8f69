//! Seeded programs of `arith`, `scf`, `cf` and `memref` ops that have no poison and no undefined behaviour.

use std::fmt::Write;

use crate::random::Random;

const INTEGERS: [&str; 4] = ["i1", "i8", "i32", "i64"];
const FLOATS: [&str; 2] = ["f32", "f64"];

/// The types of the arguments of `@main`, which also takes a `memref<2xi32>`.
pub const TYPES: [&str; 6] = ["i1", "i8", "i32", "i64", "f32", "f64"];

type Ty = &'static str;

fn width(ty: Ty) -> usize {
    ty[1..].parse().unwrap()
}

#[derive(Default)]
struct Writer {
    random: Random,
    text: String,
    names: usize,
    /// The values in scope.
    live: Vec<(String, Ty)>,
    depth: usize,
}

impl Writer {
    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.text, "{text}").unwrap();
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define(&mut self, text: String) -> String {
        let name = self.name();
        self.line(format_args!("{name} = {text}"));
        name
    }

    fn word(&mut self, words: Ty) -> Ty {
        self.random.pick(&Vec::from_iter(words.split(' ')))
    }

    fn constant(&mut self, ty: Ty, choices: Ty) -> String {
        let value = self.word(choices);
        self.define(format!("arith.constant {value} : {ty}"))
    }

    /// A new constant, or a value in scope. The latest are favoured, so that rules find chains.
    fn value(&mut self, ty: Ty) -> String {
        if self.random.below(4) == 0 {
            return match ty {
                "i1" => self.constant(ty, "0 1"),
                "f32" | "f64" => self.constant(ty, "0.0 -0.0 1.0 -1.0 0.1 2.5 3.0e38 16777217.0"),
                _ => self.constant(ty, "0 0 1 1 -1 -1 2 7 127 -128"),
            };
        }
        let fitting: Vec<_> = self.live.iter().rev().filter(|it| it.1 == ty).map(|it| it.0.clone()).collect();
        let reach = self.random.pick(&[1, 2, 3, usize::MAX]).min(fitting.len());
        self.random.pick(&fitting[..reach])
    }

    fn integer_op(&mut self, ty: Ty) -> String {
        let (left, right, other) = (self.value(ty), self.value(ty), self.random.pick(&INTEGERS));
        match self.random.below(10) {
            0 | 1 if other != ty => {
                let op = if width(other) < width(ty) { self.word("extsi extui") } else { "trunci" };
                format!("arith.{op} {} : {other} to {ty}", self.value(other))
            }
            2 if ty != "i1" => {
                let op = self.word("divsi divui remsi remui ceildivsi ceildivui floordivsi shli shrsi shrui");
                format!("arith.{op} {left}, {} : {ty}", self.constant(ty, "1 2 3 7"))
            }
            2..=4 if ty == "i1" => {
                let predicate = self.word("eq ne slt sle sgt sge ult ule ugt uge");
                format!("arith.cmpi {predicate}, {}, {} : {other}", self.value(other), self.value(other))
            }
            5 if ty == "i1" => {
                let (predicate, ty) = (self.word("oeq one olt oge ueq une ult uge"), self.random.pick(&FLOATS));
                format!("arith.cmpf {predicate}, {}, {} : {ty}", self.value(ty), self.value(ty))
            }
            5 if ty == "i32" => format!("memref.load %memory[{}] : memref<2xi32>", self.constant("index", "0 1")),
            _ => {
                let op = self.word("addi addi subi subi muli andi ori xori xori maxsi minsi maxui minui");
                format!("arith.{op} {left}, {right} : {ty}")
            }
        }
    }

    fn float_op(&mut self, ty: Ty) -> String {
        let (left, right, integer) = (self.value(ty), self.value(ty), self.random.pick(&INTEGERS));
        match self.random.below(6) {
            0 => format!("arith.negf {left} : {ty}"),
            1 => format!("arith.{} {} : {integer} to {ty}", self.word("sitofp uitofp"), self.value(integer)),
            2 if ty == "f32" => format!("arith.truncf {} : f64 to f32", self.value("f64")),
            2 => format!("arith.extf {} : f32 to f64", self.value("f32")),
            _ => format!("arith.{} {left}, {right} : {ty}", self.word("addf subf mulf divf remf")),
        }
    }

    /// A few ops whose values end with them, and then `end` with a value of the type `ty` in place of `$`.
    fn scope(&mut self, arguments: &[(String, Ty)], ty: Ty, end: &str) {
        let outer = self.live.len();
        self.live.extend_from_slice(arguments);
        self.depth += 1;
        (0..self.random.below(5)).for_each(|_| self.op());
        let value = self.value(ty);
        self.line(end.replace('$', &format!("{value} : {ty}")));
        self.depth -= 1;
        self.live.truncate(outer);
    }

    fn control_op(&mut self, ty: Ty) -> String {
        let (condition, start, carried) = (self.value("i1"), self.value(ty), self.name());
        let (kind, counter) = (self.random.below(5), self.name());
        if kind == 0 {
            let [from, to, step] = ["0 0 1 3", "0 1 2 4", "1 1 2"].map(|choices| self.constant("i32", choices));
            let head = format!("{counter} = {from} to {to} step {step} iter_args({carried} = {start})");
            let result = self.define(format!("scf.for {head} -> {ty} : i32 {{"));
            self.scope(&[(counter, "i32"), (carried, ty)], ty, "scf.yield $\n}");
            return result;
        }
        if kind == 1 {
            let (result, label) = (self.define(format!("scf.execute_region -> {ty} {{")), counter.replace('%', "^"));
            self.scope(&[], ty, &format!("cf.cond_br {condition}, {label}_side, {label}($)\n{label}_side:"));
            self.scope(&[], ty, &format!("cf.br {label}($)\n{label}({carried}: {ty}):"));
            self.scope(&[(carried, ty)], ty, "scf.yield $\n}");
            return result;
        }
        if kind == 2 {
            // It runs once if the condition holds.
            let types = format!("(i1, {ty}) -> {ty}");
            let result = self.define(format!("scf.while ({counter} = {condition}, {carried} = {start}) : {types} {{"));
            let arguments = [(counter.clone(), "i1"), (carried.clone(), ty)];
            self.scope(&arguments, ty, &format!("scf.condition({counter}) $\n}} do {{\n^body({carried}: {ty}):"));
            let stop = self.constant("i1", "0");
            self.scope(&arguments[1..], ty, &format!("scf.yield {stop}, $\n}}"));
            let last_type = self.text.rfind(": ").unwrap();
            self.text.insert_str(last_type + 2, "i1, ");
            return result;
        }
        let result = self.define(format!("scf.if {condition} -> {ty} {{"));
        self.scope(&[], ty, "scf.yield $\n} else {");
        self.scope(&[], ty, "scf.yield $\n}");
        result
    }

    fn op(&mut self) {
        let ty = self.random.pick(&["i1", "i1", "i8", "i8", "i32", "i32", "i32", "i64", "f32", "f64"]);
        let text = match self.random.below(14) {
            0 | 1 if self.depth < 3 => {
                let result = self.control_op(ty);
                return self.live.push((result, ty));
            }
            2 => {
                let (value, index) = (self.value("i32"), self.constant("index", "0 1"));
                return self.line(format_args!("memref.store {value}, %memory[{index}] : memref<2xi32>"));
            }
            3 | 4 => {
                let value = self.value(ty);
                return self.line(format_args!("\"demo.report\"({value}) : ({ty}) -> ()"));
            }
            5 => format!("arith.select {}, {}, {} : {ty}", self.value("i1"), self.value(ty), self.value(ty)),
            _ if FLOATS.contains(&ty) => self.float_op(ty),
            _ => self.integer_op(ty),
        };
        let result = self.define(text);
        self.live.push((result, ty));
    }
}

pub fn program(seed: u64) -> String {
    let live = TYPES.map(|ty| (format!("%{ty}"), ty)).into();
    let mut writer = Writer { random: Random(seed), live, ..Writer::default() };
    let arguments = TYPES.map(|ty| format!("%{ty}: {ty}")).join(", ");
    writer.line(format_args!("func.func @main({arguments}, %memory: memref<2xi32>) -> ({}) {{", TYPES.join(", ")));
    (0..50).for_each(|_| writer.op());
    let results = TYPES.map(|ty| writer.value(ty)).join(", ");
    writer.text + &format!("return {results} : {}\n}}\n", TYPES.join(", "))
}
