//! Runs a block by the meanings of its ops. One scalar stands for every element of a vector or tensor.

use rustc_hash::FxHashMap;

use crate::ir::{Attribute, Block, Ir, Op, OpDefinition, Scalar, Traits, Type, Value};
use crate::rewrite::{Condition, Inputs, Meaning};

/// A value, or `None` for poison.
#[derive(Clone)]
pub(super) struct Datum(pub Option<Scalar>);

impl Datum {
    /// Whether this may stand where `source` stood. One NaN is as good as another.
    pub fn refines(&self, source: &Self) -> bool {
        let is_nan = |scalar: &Scalar| scalar.as_float().is_some_and(|value| value.is_nan());
        match (&self.0, &source.0) {
            (_, None) => true,
            (None, _) => false,
            (Some(new), Some(old)) => new == old || is_nan(new) && is_nan(old),
        }
    }

    pub fn text(&self, ty: Type) -> String {
        match &self.0 {
            None => "poison".into(),
            Some(Scalar::Int(value)) if ty.element().width().is_none() => format!("{value} : {}", ty.element()),
            Some(scalar) => Attribute::splat(ty.element(), scalar.clone()).map(|it| it.to_string()).unwrap_or_default(),
        }
    }
}

pub(super) enum Outcome {
    Values(Vec<Datum>),
    Undefined,
    /// A fast-math flag lets some op give another value than its exact one.
    Approximate,
    /// Some meaning does not cover its operands.
    Unknown,
}

pub(super) fn has_meaning(op: &OpDefinition) -> bool {
    op.meaning.is_some() || op.traits.contains(Traits::CONSTANT_LIKE)
}

pub(super) struct Evaluator<'a> {
    ir: &'a Ir,
    block: Block,
    /// The ops to run, and the last op, which uses the outputs.
    ops: Vec<Op>,
    last: Op,
    values: FxHashMap<Value, Datum>,
    operands: Vec<Option<Scalar>>,
}

impl<'a> Evaluator<'a> {
    /// Fails with a kind of op in the block that has no meaning.
    pub fn new(ir: &'a Ir, block: Block) -> Result<Self, &'static OpDefinition> {
        let mut ops: Vec<Op> = ir.ops(block).collect();
        let last = ops.pop().expect("an instance ends with the op that uses its results");
        match ops.iter().map(|&op| ir.definition(op)).find(|op| !has_meaning(op)) {
            Some(op) => Err(op),
            None => Ok(Self { ir, block, ops, last, values: FxHashMap::default(), operands: Vec::new() }),
        }
    }

    pub fn output_types(&self) -> impl Iterator<Item = Type> {
        self.ir.operand_types(self.last)
    }

    pub fn run(&mut self, inputs: &[Datum]) -> Outcome {
        let ir = self.ir;
        self.values.extend(ir.arguments(self.block).zip(inputs.iter().cloned()));
        for &op in &self.ops {
            self.operands.clear();
            self.operands
                .extend(ir.operands(op).map(|value| self.values.get(&value).and_then(|datum| datum.0.clone())));
            let outcome = match (&ir.definition(op).meaning, ir.constant_value(op).and_then(Attribute::as_splat)) {
                _ if ir.has_trait(op, Traits::POISON) => Outcome::Values(vec![Datum(None)]),
                (_, Some(constant)) => Outcome::Values(vec![Datum(Some(constant))]),
                (Some(meaning), None) => apply(meaning, &Inputs { ir, op, operands: &self.operands }),
                (None, None) => Outcome::Unknown,
            };
            let Outcome::Values(results) = outcome else { return outcome };
            self.values.extend(ir.results(op).zip(results));
        }
        Outcome::Values(ir.operands(self.last).map(|value| self.values[&value].clone()).collect())
    }

    pub fn text(&self, outcome: &Outcome) -> String {
        let values = match outcome {
            Outcome::Values(values) => values,
            Outcome::Approximate => return "an approximation".into(),
            Outcome::Undefined | Outcome::Unknown => return "undefined behaviour".into(),
        };
        values.iter().zip(self.output_types()).map(|(value, ty)| value.text(ty)).collect::<Vec<_>>().join(" and ")
    }
}

/// A meaning sees a poison operand as one that is not known.
fn apply(meaning: &Meaning, inputs: &Inputs) -> Outcome {
    let (has_poison, count) = (inputs.operands.contains(&None), inputs.ir.results(inputs.op).len());
    let (poison, test) = (
        || Outcome::Values(vec![Datum(None); count]),
        |holds: Option<Condition>| holds.map_or(Some(false), |holds| holds(inputs)),
    );
    match test(meaning.undefined) {
        Some(false) => {}
        None if !has_poison => return Outcome::Unknown,
        // Poison may be any value, so also the one that makes the op undefined.
        _ => return Outcome::Undefined,
    }
    if has_poison && meaning.propagates_poison
        || [meaning.poison, meaning.violates_flags].map(test).contains(&Some(true))
    {
        return poison();
    }
    match (meaning.value)(inputs) {
        _ if test(meaning.approximate) == Some(true) => Outcome::Approximate,
        Some(values) if values.len() == count => Outcome::Values(values.iter().cloned().map(Some).map(Datum).collect()),
        None if has_poison => poison(),
        _ => Outcome::Unknown,
    }
}
