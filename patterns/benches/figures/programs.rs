//! Seeded random programs. Most of what a function computes reaches its result, so passes cannot just erase it.

use std::fmt::Write;

struct Generator {
    state: u64,
    text: String,
    next_name: usize,
}

/// The ops of a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Integer,
    Float,
    /// Integer ops, with loops and conditionals around some.
    Control,
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    fn name(&mut self) -> String {
        self.next_name += 1;
        format!("%{}", self.next_name)
    }

    fn define(&mut self, op: &str) -> String {
        let name = self.name();
        writeln!(self.text, "  {name} = {op}").unwrap();
        name
    }

    fn recent(&mut self, values: &[String]) -> String {
        values[values.len() - 1 - self.below(values.len().min(6))].clone()
    }

    fn body(&mut self, kind: Kind, mut values: Vec<String>, size: usize, depth: usize) -> String {
        let (ty, ops): (_, &[_]) = match kind {
            Kind::Float => ("f32", &["addf", "subf", "mulf", "divf", "maximumf"]),
            _ => ("i32", &["addi", "addi", "subi", "muli", "xori", "ori", "maxsi"]),
        };
        let end = self.next_name + size;
        while self.next_name < end {
            let (left, op) = (values[values.len() - 1].clone(), ops[self.below(ops.len())]);
            let right = match self.below(20) {
                0..=4 => {
                    let fraction = if kind == Kind::Float { ".5" } else { "" };
                    let constant = format!("arith.constant {}{fraction} : {ty}", 1 + self.below(40));
                    self.define(&constant)
                }
                5 | 6 if kind == Kind::Control && depth < 2 => self.region(&values, depth + 1),
                _ => self.recent(&values[..values.len() - 1]),
            };
            values.push(self.define(&format!("arith.{op} {left}, {right} : {ty}")));
        }
        values.pop().unwrap()
    }

    fn region(&mut self, outer: &[String], depth: usize) -> String {
        let (mut values, left, right) = (outer[outer.len() - 2..].to_vec(), self.recent(outer), self.recent(outer));
        let is_loop = self.below(2) == 0;
        let result = if is_loop {
            let (index, carried) = (self.name(), self.name());
            values.extend([index.clone(), carried.clone()]);
            self.define(&format!(
                "scf.for {index} = %a to %b step %one iter_args({carried} = {left}) -> (i32) : i32 {{"
            ))
        } else {
            let condition = self.define(&format!("arith.cmpi slt, {left}, %b : i32"));
            self.define(&format!("scf.if {condition} -> (i32) {{"))
        };
        let last = self.body(Kind::Control, values, 8, depth);
        let rest = if is_loop { String::new() } else { format!(" else {{\n  scf.yield {right} : i32\n  }}") };
        writeln!(self.text, "  scf.yield {last} : i32\n  }}{rest}").unwrap();
        result
    }
}

/// Functions of about `size` ops each.
pub fn functions(kind: Kind, count: usize, size: usize) -> String {
    let mut generator = Generator { state: 2027, text: String::new(), next_name: 0 };
    let ty = if kind == Kind::Float { "f32" } else { "i32" };
    for index in 0..count {
        generator.next_name = 0;
        writeln!(generator.text, "func.func @f{index}(%a: {ty}, %b: {ty}) -> {ty} {{").unwrap();
        if kind == Kind::Control {
            generator.text.push_str("  %one = arith.constant 1 : i32\n");
        }
        let result = generator.body(kind, vec!["%a".into(), "%b".into()], size, 0);
        writeln!(generator.text, "  return {result} : {ty}\n}}").unwrap();
    }
    generator.text
}

/// Functions that each combine two dense constants of `length` elements.
pub fn dense_constants(count: usize, length: usize) -> String {
    let mut generator = Generator { state: 7, text: String::new(), next_name: 0 };
    let ty = format!("tensor<{length}xi32>");
    for index in 0..count {
        writeln!(generator.text, "func.func @f{index}() -> {ty} {{").unwrap();
        let [left, right] = [(); 2].map(|()| {
            let elements: Vec<String> = (0..length).map(|_| generator.below(100_000).to_string()).collect();
            generator.define(&format!("arith.constant dense<[{}]> : {ty}", elements.join(", ")))
        });
        let product = generator.define(&format!("arith.muli {left}, {right} : {ty}"));
        let sum = generator.define(&format!("arith.addi {product}, {right} : {ty}"));
        writeln!(generator.text, "  return {sum} : {ty}\n}}").unwrap();
    }
    generator.text
}

/// Functions that write into tensors and read old and new versions of them.
pub fn tensors(count: usize, size: usize) -> String {
    let mut generator = Generator { state: 11, text: String::new(), next_name: 0 };
    let ty = "tensor<64xf32>";
    for index in 0..count {
        generator.next_name = 0;
        writeln!(generator.text, "func.func @f{index}(%a: {ty}, %b: {ty}, %i: index) -> {ty} {{").unwrap();
        let mut values = vec!["%a".to_owned(), "%b".to_owned()];
        while generator.next_name < size {
            let (source, target) = (generator.recent(&values), values[values.len() - 1].clone());
            let element = generator.define(&format!("tensor.extract {source}[%i] : {ty}"));
            let write = match generator.below(3) {
                0 => format!("linalg.fill ins({element} : f32) outs({target} : {ty}) -> {ty}"),
                _ => format!("tensor.insert {element} into {target}[%i] : {ty}"),
            };
            values.push(generator.define(&write));
        }
        writeln!(generator.text, "  return {} : {ty}\n}}", values[values.len() - 1]).unwrap();
    }
    generator.text
}
