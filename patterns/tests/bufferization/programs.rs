//! Seeded programs on one-dimensional tensors, full of shared destinations, views and late reads.

use std::fmt::Write;

use crate::random::Random;

/// The name and the size of a tensor. Sizes are 2, 4 or 8.
type Tensor = (String, usize);

const WHOLE: usize = 8;
const FUNCTIONS: usize = 3;

fn ty(size: usize) -> String {
    format!("tensor<{size}xi64>")
}

fn names(tensors: &[Tensor]) -> String {
    tensors.iter().map(|tensor| tensor.0.as_str()).collect::<Vec<_>>().join(", ")
}

fn types(tensors: &[Tensor]) -> String {
    tensors.iter().map(|tensor| ty(tensor.1)).collect::<Vec<_>>().join(", ")
}

fn joined(first: &[Tensor], second: &[Tensor], pair: impl Fn(&Tensor, &Tensor) -> String) -> String {
    first.iter().zip(second).map(|(first, second)| pair(first, second)).collect::<Vec<_>>().join(", ")
}

fn declared(tensors: &[Tensor]) -> String {
    joined(tensors, tensors, |tensor, _| format!("{}: {}", tensor.0, ty(tensor.1)))
}

fn passed(tensors: &[Tensor]) -> String {
    format!("{} : {}", names(tensors), types(tensors))
}

#[derive(Default)]
struct Writer {
    random: Random,
    text: String,
    names: usize,
    live: Vec<Tensor>,
    callees: usize,
    depth: usize,
}

macro_rules! put {
    ($writer:ident, $($text:tt)*) => {{
        let line = format!($($text)*);
        writeln!($writer.text, "{line}").unwrap()
    }};
}

impl Writer {
    fn below(&mut self, limit: usize) -> usize {
        self.random.below(limit)
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%t{}", self.names)
    }

    fn define(&mut self, op: String) -> String {
        let name = self.name();
        put!(self, "{name} = {op}");
        name
    }

    fn fresh(&mut self, like: &[Tensor]) -> Vec<Tensor> {
        like.iter().map(|tensor| (self.name(), tensor.1)).collect()
    }

    fn number(&mut self) -> String {
        let value = self.below(1000);
        self.define(format!("arith.constant {value} : i64"))
    }

    fn index(&mut self, limit: usize) -> String {
        let value = self.below(limit);
        self.define(format!("arith.constant {value} : index"))
    }

    fn flag(&mut self) -> &'static str {
        ["%p", "%q"][self.below(2)]
    }

    /// A tensor of a size, most likely a recent one.
    fn pick(&mut self, size: usize) -> Tensor {
        let mut fitting: Vec<Tensor> = self.live.iter().filter(|tensor| tensor.1 == size).cloned().collect();
        while fitting.len() > 1 && self.below(5) < 2 {
            fitting.pop();
        }
        fitting.pop().unwrap_or_else(|| {
            let (whole, slice) = (self.pick(size * 2), self.slice(size));
            self.extract(&whole, &slice)
        })
    }

    fn size(&mut self) -> usize {
        [WHOLE, WHOLE, WHOLE, 4, 4, 2][self.below(6)]
    }

    fn pick_some(&mut self) -> Vec<Tensor> {
        let sizes: Vec<usize> = (0..=self.below(2)).map(|_| self.size()).collect();
        sizes.into_iter().map(|size| self.pick(size)).collect()
    }

    /// Half of a tensor.
    fn slice(&mut self, size: usize) -> String {
        let (offset, stride) = [(0, 1), (size, 1), (1, 1), (0, 2)][self.below(4)];
        format!("[{offset}] [{size}] [{stride}]")
    }

    fn extract(&mut self, (whole, size): &Tensor, slice: &str) -> Tensor {
        (self.define(format!("tensor.extract_slice {whole}{slice} : {} to {}", ty(*size), ty(size / 2))), size / 2)
    }

    /// Writes some ops in a scope that also has `given`, and picks tensors like `wanted`.
    fn scope(&mut self, given: &[Tensor], wanted: &[Tensor]) -> Vec<Tensor> {
        let outer = self.live.len();
        self.live.extend_from_slice(given);
        self.depth += 1;
        (0..self.below(3)).for_each(|_| self.step());
        let picked = wanted.iter().map(|tensor| self.pick(tensor.1)).collect();
        self.depth -= 1;
        self.live.truncate(outer);
        picked
    }

    fn step(&mut self) {
        let size = self.size();
        let (first, second, t) = (self.pick(size), self.pick(size), ty(size));
        let made = match self.below(if self.depth < 3 { 19 } else { 11 }) {
            0 | 1 => return self.generic(size),
            2 => return self.call(),
            3 => self.number_then(|number| format!("linalg.fill ins({number} : i64) outs({} : {t}) -> {t}", first.0)),
            4 | 5 => {
                let (from, to) = (self.index(size), self.index(size));
                let element = self.define(format!("tensor.extract {}[{from}] : {t}", second.0));
                put!(self, "func.call @show({element}) : (i64) -> ()");
                self.number_then(|number| format!("tensor.insert {number} into {}[{to}] : {t}", first.0))
            }
            6 => match self.below(2) {
                0 => self.number_then(|_| format!("arith.constant dense<{size}> : {t}")),
                _ => {
                    let empty = self.define(format!("tensor.empty() : {t}"));
                    self.number_then(|number| format!("linalg.fill ins({number} : i64) outs({empty} : {t}) -> {t}"))
                }
            },
            7 => {
                let flag = self.flag();
                self.define(format!("arith.select {flag}, {}, {} : {t}", first.0, second.0))
            }
            8 if size > 2 => {
                let slice = self.slice(size / 2);
                let part = self.extract(&first, &slice);
                return self.live.push(part);
            }
            9..=12 if size > 2 => {
                let slice = self.slice(size / 2);
                let part = [self.extract(&first, &slice)];
                let part = if self.depth < 3 { self.scope(&part, &part).remove(0) } else { self.pick(size / 2) };
                let slice = if self.below(4) == 0 { self.slice(size / 2) } else { slice };
                self.define(format!("tensor.insert_slice {} into {}{slice} : {} into {t}", part.0, first.0, ty(part.1)))
            }
            13 if size > 2 => return self.forall(first),
            14 => return self.choice(),
            15 => return self.counted_loop(),
            16 => return self.while_loop(),
            17 => return self.diamond(),
            18 => return self.block_loop(),
            _ => return self.generic(size),
        };
        self.live.push((made, size));
    }

    fn number_then(&mut self, op: impl FnOnce(String) -> String) -> String {
        let number = self.number();
        self.define(op(number))
    }

    fn generic(&mut self, size: usize) {
        let (inputs, t) = ([self.pick(size), self.pick(size)], ty(size));
        let outputs: Vec<Tensor> = (0..=self.below(2)).map(|_| self.pick(size)).collect();
        let mut map = |odds| match self.below(odds) {
            0 => format!("affine_map<(i) -> ({} - i)>", size - 1),
            _ => "affine_map<(i) -> (i)>".into(),
        };
        let maps: Vec<String> = [3, usize::MAX, 9, 9][..2 + outputs.len()].iter().map(|&odds| map(odds)).collect();
        let (results, elements) = (self.fresh(&outputs), self.fresh(&[&inputs[..], &outputs].concat()));
        put!(self, "{} = linalg.generic {{indexing_maps = [{}],", names(&results), maps.join(", "));
        put!(self, "iterator_types = [\"parallel\"]}} ins({}) outs({}) {{", passed(&inputs), passed(&outputs));
        put!(self, "^bb0({}):", joined(&elements, &elements, |element, _| format!("{}: i64", element.0)));
        let mut values = Vec::new();
        for _ in &outputs {
            let (left, right) = (self.random.pick(&elements[..2]).0, self.random.pick(&elements).0);
            let scaled = self.number_then(|number| format!("arith.muli {left}, {number} : i64"));
            values.push(self.define(format!("arith.addi {scaled}, {right} : i64")));
        }
        put!(self, "linalg.yield {} : {}", values.join(", "), vec!["i64"; values.len()].join(", "));
        put!(self, "}} -> ({})", vec![t; values.len()].join(", "));
        self.live.extend(results);
    }

    fn call(&mut self) {
        if self.callees == 0 {
            return;
        }
        let (operands, callee) = ([self.pick(WHOLE), self.pick(4), self.pick(4)], self.below(self.callees));
        let (results, types, flag) = (self.fresh(&operands), types(&operands), self.flag());
        put!(self, "{} = func.call @f{callee}({}, {flag}, %p)", names(&results), names(&operands));
        put!(self, ": ({types}, i1, i1) -> ({types})");
        self.live.extend(results);
    }

    fn yielding(&mut self, given: &[Tensor], wanted: &[Tensor]) {
        let yielded = self.scope(given, wanted);
        put!(self, "scf.yield {} }}", passed(&yielded));
    }

    fn choice(&mut self) {
        let like = self.pick_some();
        let (results, flag) = (self.fresh(&like), self.flag());
        put!(self, "{} = scf.if {flag} -> ({}) {{", names(&results), types(&like));
        self.yielding(&[], &like);
        put!(self, "else {{");
        self.yielding(&[], &like);
        self.live.extend(results);
    }

    fn counted_loop(&mut self) {
        let (first, count, counter) = (self.pick_some(), self.index(4), self.name());
        let (results, carried) = (self.fresh(&first), self.fresh(&first));
        let bindings = joined(&carried, &first, |carried, first| format!("{} = {}", carried.0, first.0));
        put!(self, "{} = scf.for {counter} = %zero to {count} step %one", names(&results));
        put!(self, "iter_args({bindings}) -> ({}) {{", types(&first));
        self.yielding(&carried, &first);
        self.live.extend(results);
    }

    /// Whether a counter is below `count`, and its next value.
    fn count(&mut self, counter: &str, count: &str) -> (String, String) {
        let goes_on = self.define(format!("arith.cmpi ult, {counter}, {count} : index"));
        (goes_on, self.define(format!("arith.addi {counter}, %one : index")))
    }

    fn while_loop(&mut self) {
        let (first, count, out) = (self.pick_some(), self.index(3), self.pick_some());
        let (results, before, after) = (self.fresh(&out), self.fresh(&first), self.fresh(&out));
        let [total, counter, later] = [self.name(), self.name(), self.name()];
        let bindings = joined(&before, &first, |carried, first| format!("{} = {}", carried.0, first.0));
        put!(self, "{total}, {} = scf.while ({counter} = %zero, {bindings})", names(&results));
        put!(self, ": (index, {}) -> (index, {}) {{", types(&first), types(&out));
        let ((goes_on, next), sent) = (self.count(&counter, &count), self.scope(&before, &out));
        put!(self, "scf.condition({goes_on}) {next}, {} : index, {}", names(&sent), types(&sent));
        put!(self, "}} do {{ ^bb0({later}: index, {}):", declared(&after));
        let back = self.scope(&after, &first);
        put!(self, "scf.yield {later}, {} : index, {} }}", names(&back), types(&back));
        self.live.extend(results);
    }

    fn forall(&mut self, (first, size): Tensor) {
        let ([result, counter, shared], t) = ([self.name(), self.name(), self.name()], ty(size));
        put!(self, "{result} = scf.forall ({counter}) in (2) shared_outs({shared} = {first}) -> ({t}) {{");
        let slice = format!("[{counter}] [{}] [2]", size / 2);
        let part = [self.extract(&(shared.clone(), size), &slice)];
        let (part, half) = self.scope(&part, &part).remove(0);
        put!(self, "scf.forall.in_parallel {{");
        put!(self, "tensor.parallel_insert_slice {part} into {shared}{slice} : {} into {t} }} }}", ty(half));
        self.live.push((result, size));
    }

    fn diamond(&mut self) {
        let like = self.pick_some();
        let (results, left, merged, flag) = (self.fresh(&like), self.fresh(&like), self.fresh(&like), self.flag());
        put!(self, "{} = scf.execute_region -> ({}) {{", names(&results), types(&like));
        put!(self, "cf.cond_br {flag}, ^left({}), ^right", passed(&like));
        for (label, given) in [(format!("^left({})", declared(&left)), &left[..]), ("^right".into(), &[])] {
            put!(self, "{label}:");
            let sent = self.scope(given, &like);
            put!(self, "cf.br ^join({})", passed(&sent));
        }
        put!(self, "^join({}):", declared(&merged));
        self.yielding(&merged, &like);
        self.live.extend(results);
    }

    fn block_loop(&mut self) {
        let (first, count, counter) = (self.pick_some(), self.index(3), self.name());
        let (results, carried, types) = (self.fresh(&first), self.fresh(&first), types(&first));
        put!(self, "{} = scf.execute_region -> ({types}) {{", names(&results));
        put!(self, "cf.br ^head(%zero, {} : index, {types})", names(&first));
        put!(self, "^head({counter}: index, {}):", declared(&carried));
        let ((goes_on, next), early) = (self.count(&counter, &count), self.scope(&carried, &first));
        let visible = [carried, early].concat();
        if self.below(2) == 0 {
            put!(self, "cf.cond_br {goes_on}, ^body, ^exit\n^body:");
        } else {
            let stops = self.define(format!("arith.cmpi uge, {counter}, {count} : index"));
            put!(self, "cf.cond_br {stops}, ^exit, ^body\n^body:");
        }
        let back = self.scope(&visible, &first);
        put!(self, "cf.br ^head({next}, {} : index, {types})\n^exit:", names(&back));
        self.yielding(&visible, &first);
        self.live.extend(results);
    }

    fn body(&mut self, given: &[Tensor], steps: usize) {
        put!(self, "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index");
        self.live = given.into();
        (0..steps).for_each(|_| self.step());
    }
}

/// Some functions, and `@main`, which all take three tensors and two flags and return three tensors. `@show` takes a number.
pub fn module(seed: u64) -> String {
    let mut writer = Writer { random: Random(seed), ..Writer::default() };
    put!(writer, "func.func private @show(i64)");
    for function in 0..=FUNCTIONS {
        let given = writer.fresh(&[WHOLE, 4, 4].map(|size| (String::new(), size)));
        let name = if function == FUNCTIONS { "main".into() } else { format!("f{function}") };
        put!(writer, "func.func @{name}({}, %p: i1, %q: i1) -> ({}) {{", declared(&given), types(&given));
        let steps = writer.below(6) + if function == FUNCTIONS { 3 } else { 0 };
        writer.callees = function;
        writer.body(&given, steps);
        let returned = [writer.pick(WHOLE), writer.pick(4), writer.pick(4)];
        put!(writer, "return {} }}", passed(&returned));
    }
    writer.text
}
