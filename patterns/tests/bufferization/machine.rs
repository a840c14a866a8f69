//! Runs the programs of [`programs`](super::programs), on tensors or on buffers.
//!
//! Both are views of memory here. An op on tensors writes only to a copy that it has just made.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use foldry::prelude::*;
use foldry_patterns::memref::{Slice, index_list::Mixed};
use foldry_patterns::{arith, func, linalg, memref};

type Outcome<T> = Result<T, &'static str>;

#[derive(Clone)]
struct View {
    memory: Rc<RefCell<Vec<Option<i64>>>>,
    positions: Vec<usize>,
    is_constant: bool,
}

impl View {
    fn new(elements: Vec<Option<i64>>) -> Self {
        Self { positions: (0..elements.len()).collect(), memory: Rc::new(RefCell::new(elements)), is_constant: false }
    }

    fn elements(&self) -> Vec<Option<i64>> {
        self.positions.iter().map(|&position| self.memory.borrow()[position]).collect()
    }

    fn get(&self, index: i64) -> Option<i64> {
        self.memory.borrow()[self.positions[index as usize]]
    }

    fn set(&self, index: i64, element: Option<i64>) -> Outcome<()> {
        self.memory.borrow_mut()[self.positions[index as usize]] = element;
        if self.is_constant { Err("a constant is written") } else { Ok(()) }
    }

    /// One element at a time, so that an overlap shows.
    fn copy_from(&self, source: &Self) -> Outcome<()> {
        (0..self.positions.len() as i64).try_for_each(|index| self.set(index, source.get(index)))
    }
}

#[derive(Clone)]
enum Datum {
    /// `None` is an element that was never written.
    Number(Option<i64>),
    View(View),
}

impl Datum {
    fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { *number } else { panic!("not a number") }
    }

    fn view(&self) -> &View {
        if let Self::View(view) = self { view } else { panic!("not a tensor or buffer") }
    }
}

struct Machine<'a> {
    ir: &'a Ir,
    values: HashMap<Value, Datum>,
    shown: Vec<Option<i64>>,
    /// For each shared output of an `scf.forall` that is running, the result that is being put together.
    assembled: HashMap<Value, View>,
}

fn constant(value: Attribute, ty: Type) -> Datum {
    let number = value.as_splat().and_then(|scalar| scalar.as_int()?.to_u64()).map(|number| number as i64);
    match ty.element_count() {
        Some(count) => Datum::View(View { is_constant: true, ..View::new(vec![number; count]) }),
        None => Datum::Number(number),
    }
}

impl Machine<'_> {
    fn operands(&self, op: Op) -> Vec<Datum> {
        self.ir.operands(op).map(|operand| self.values[&operand].clone()).collect()
    }

    /// What an op writes for an operand: a buffer itself, or a copy of a tensor.
    fn destination(&self, op: Op, operand: usize) -> View {
        let value = self.ir.operand(op, operand);
        let view = self.values[&value].view();
        if self.ir.type_of(value).is_tensor() { View::new(view.elements()) } else { view.clone() }
    }

    fn slice(&self, op: Op, whole: &View) -> View {
        let (ir, slice) = (self.ir, Slice::of(op));
        let [offset, size, stride] =
            [slice.offsets(ir).next(), slice.sizes(ir).next(), slice.strides(ir).next()].map(|item| {
                match item.unwrap() {
                    Mixed::Static(number) => number as usize,
                    Mixed::Dynamic(value) => self.values[&value].number().unwrap() as usize,
                }
            });
        View { positions: (0..size).map(|index| whole.positions[offset + index * stride]).collect(), ..whole.clone() }
    }

    /// Runs a region, and gives the operands of the terminator that leaves it.
    fn region(&mut self, op: Op, index: usize, mut arguments: Vec<Datum>) -> Outcome<Vec<Datum>> {
        let ir = self.ir;
        let mut block = ir.entry_block(ir.regions(op)[index]).unwrap();
        loop {
            self.values.extend(ir.arguments(block).zip(arguments));
            for inner in ir.ops(block) {
                let results = self.op(inner)?;
                self.values.extend(ir.results(inner).zip(results));
            }
            let Some(last) = ir.last_op(block) else { return Ok(Vec::new()) };
            let operands = self.operands(last);
            let Some(branch) = ir.interface::<AnyBranch>(last) else { return Ok(operands) };
            let taken = usize::from(ir.successors(last).len() == 2 && operands[0].number() == Some(0));
            (block, arguments) = (ir.successor(last, taken), operands[branch.successor_operands(ir, taken)].into());
        }
    }

    fn op(&mut self, op: Op) -> Outcome<Vec<Datum>> {
        let (ir, given) = (self.ir, self.operands(op));
        let number = |position: usize| given[position].number().unwrap();
        let binary = |combine: fn(i64, i64) -> i64| {
            Datum::Number(given[0].number().zip(given[1].number()).map(|(left, right)| combine(left, right)))
        };
        let ty = ir.result_types(op).next();
        let result = match ir.name(op) {
            "arith.constant" => constant(ir.constant_value(op).unwrap(), ty.unwrap()),
            "memref.get_global" => {
                let global = ir.lookup_symbol(op, ir.attribute(op, "name").unwrap()).unwrap();
                constant(memref::GlobalOp::wrap(global).initial_value(ir).unwrap(), ty.unwrap())
            }
            "arith.addi" => binary(i64::wrapping_add),
            "arith.muli" => binary(i64::wrapping_mul),
            "arith.cmpi" => match arith::CmpIOp::wrap(op).predicate(ir) {
                arith::CmpIPredicate::ult => binary(|left, right| (left < right).into()),
                _ => binary(|left, right| (left >= right).into()),
            },
            "arith.select" => given[2 - number(0) as usize].clone(),
            "tensor.empty" | "memref.alloc" => Datum::View(View::new(vec![None; ty.unwrap().element_count().unwrap()])),
            "memref.cast" => given[0].clone(),
            "tensor.extract" | "memref.load" => Datum::Number(given[0].view().get(number(1))),
            "tensor.extract_slice" | "memref.subview" => Datum::View(self.slice(op, given[0].view())),
            "tensor.insert" | "memref.store" => {
                let view = self.destination(op, 1);
                view.set(number(2), given[0].number()).map(|()| Datum::View(view))?
            }
            "tensor.insert_slice" => {
                let view = self.destination(op, 1);
                self.slice(op, &view).copy_from(given[0].view()).map(|()| Datum::View(view))?
            }
            "tensor.parallel_insert_slice" => {
                return self.slice(op, &self.assembled[&ir.operand(op, 1)]).copy_from(given[0].view()).map(|()| given);
            }
            "memref.copy" => return given[1].view().copy_from(given[0].view()).map(|()| given),
            "linalg.generic" | "linalg.fill" => return self.loop_nest(op, &given),
            _ => return self.control(op, given),
        };
        Ok(vec![result])
    }

    fn loop_nest(&mut self, op: Op, given: &[Datum]) -> Outcome<Vec<Datum>> {
        let (ir, outputs) = (self.ir, self.ir.operand_range(op, 1));
        let written: Vec<Datum> = outputs.clone().map(|output| Datum::View(self.destination(op, output))).collect();
        let operands = [&given[..outputs.start], &written].concat();
        for counter in 0..written[0].view().positions.len() as i64 {
            let index = |operand| match ir.cast::<linalg::GenericOp>(op) {
                Some(generic) => generic.indexing_map(ir, operand).evaluate(&[counter]).unwrap()[0],
                None => counter,
            };
            let element = |(operand, datum): (usize, &Datum)| match datum {
                Datum::View(view) => Datum::Number(view.get(index(operand))),
                Datum::Number(_) => datum.clone(),
            };
            let yielded = self.region(op, 0, operands.iter().enumerate().map(element).collect())?;
            for (output, element) in outputs.clone().zip(yielded) {
                operands[output].view().set(index(output), element.number())?;
            }
        }
        Ok(written)
    }

    fn control(&mut self, op: Op, mut given: Vec<Datum>) -> Outcome<Vec<Datum>> {
        let (ir, counter) = (self.ir, |value| vec![Datum::Number(Some(value))]);
        match ir.name(op) {
            "func.call" if given.len() == 1 => self.shown.push(given[0].number()),
            "func.call" => return self.region(func::CallOp::wrap(op).function(ir).unwrap().op(), 0, given),
            "scf.if" => return self.region(op, usize::from(given[0].number() == Some(0)), Vec::new()),
            "scf.execute_region" | "scf.forall.in_parallel" => return self.region(op, 0, Vec::new()),
            "scf.for" => {
                let count = given.drain(..3).nth(1).and_then(|count| count.number()).unwrap();
                return (0..count).try_fold(given, |carried, run| self.region(op, 0, [counter(run), carried].concat()));
            }
            "scf.while" => loop {
                given = self.region(op, 0, given)?;
                if given.remove(0).number() == Some(0) {
                    break;
                }
                given = self.region(op, 1, given)?;
            },
            "scf.forall" => {
                let results: Vec<View> = (0..given.len()).map(|output| self.destination(op, output)).collect();
                let shared = ir.arguments(ir.entry_block(ir.regions(op)[0]).unwrap()).skip(1);
                self.assembled.extend(shared.zip(results.iter().cloned()));
                for run in 0..2 {
                    self.region(op, 0, [counter(run), given.clone()].concat())?;
                }
                return Ok(results.into_iter().map(Datum::View).collect());
            }
            name => assert!(ir.has_trait(op, Traits::TERMINATOR), "cannot run '{name}'"),
        }
        Ok(given)
    }
}

/// All that `@main` shows and returns, for each value of its flags.
pub fn run(ir: &Ir) -> Outcome<Vec<Option<i64>>> {
    let main = ir.symbol_in(ir.root(), Name::new("main")).unwrap();
    let mut machine = Machine { ir, values: HashMap::new(), shown: Vec::new(), assembled: HashMap::new() };
    for flags in 0..4 {
        let tensors = [10..18, 20..24, 30..34].map(|elements| Datum::View(View::new(elements.map(Some).collect())));
        let flags = [flags % 2, flags / 2].map(|flag| Datum::Number(Some(flag)));
        let results = machine.region(main, 0, [&tensors[..], &flags].concat())?;
        machine.shown.extend(results.iter().flat_map(|result| result.view().elements()));
    }
    Ok(machine.shown)
}
