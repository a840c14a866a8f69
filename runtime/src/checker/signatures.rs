//! The types that an op can have, found by trying those of a fixed pool on its verifier.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::instance::empty_body;
use super::sample::Random;
use crate::ir::{
    ByAddress, Context, DYNAMIC, FloatFormat, InsertionPoint, Location, OpDefinition, OpState, Type, TypeData,
};

/// Past this many operands or results, the rest have the type of the last.
const VARIED: usize = 3;

pub(super) struct Signature {
    pub operands: Vec<Type>,
    pub results: Vec<Type>,
}

/// A kind of op, and the size of each group of its operands.
type Key = (ByAddress<OpDefinition>, Vec<usize>);

pub(super) struct Signatures {
    context: Context,
    pub pool: Vec<Type>,
    known: FxHashMap<Key, Rc<[Signature]>>,
}

fn pool(context: &Context) -> Vec<Type> {
    let integers = [1, 2, 3, 4, 8, 16, 32, 64, 128].map(Type::integer);
    let floats = [FloatFormat::F16, FloatFormat::BF16, FloatFormat::F32, FloatFormat::F64].map(Type::float);
    let vectors = [Type::integer(1), Type::integer(3), Type::integer(8), floats[0], floats[2]]
        .map(|element| Type::vector(&[2], element));
    let dynamic = [1, 8].map(|width| Type::tensor(&[DYNAMIC], Type::integer(width)));
    let mut random = Random::new("types");
    let own = context
        .dialects()
        .iter()
        .flat_map(|dialect| dialect.types)
        .filter_map(|&definition| random.parametric(definition));
    [&integers[..], &[Type::index()], &floats, &vectors, &dynamic]
        .concat()
        .into_iter()
        .chain(own.map(|it| Type::new(TypeData::Parametric(it))))
        .collect()
}

impl Signatures {
    pub fn new(context: &Context) -> Self {
        Self { context: context.clone(), pool: pool(context), known: FxHashMap::default() }
    }

    /// The valid signatures of an op whose operand groups have these sizes. Each group of results has one.
    pub fn of(&mut self, definition: &'static OpDefinition, sizes: &[usize]) -> Rc<[Signature]> {
        let key = (ByAddress(definition), sizes.to_vec());
        if !self.known.contains_key(&key) {
            self.known.insert(key.clone(), self.search(definition, sizes).into());
        }
        self.known[&key].clone()
    }

    /// Every list of types from the pool that meets these constraints.
    fn combinations(&self, constraints: impl Iterator<Item = fn(Type) -> bool>) -> Vec<Vec<Type>> {
        constraints.fold(vec![Vec::new()], |lists, holds| {
            let extend = |list: &Vec<Type>| {
                let choices = if list.len() < VARIED { &self.pool[..] } else { &list[list.len() - 1..] };
                choices.iter().filter(|&&ty| holds(ty)).map(|&ty| [&list[..], &[ty]].concat()).collect::<Vec<_>>()
            };
            lists.iter().flat_map(extend).collect()
        })
    }

    fn search(&self, definition: &'static OpDefinition, sizes: &[usize]) -> Vec<Signature> {
        let (mut random, mut signatures) = (Random::new(definition.name), Vec::new());
        let groups = definition.operands.groups.iter().zip(sizes);
        let given_results = self.combinations(definition.results.groups.iter().map(|group| group.constraint.holds));
        for operands in
            self.combinations(groups.flat_map(|(group, &size)| std::iter::repeat_n(group.constraint.holds, size)))
        {
            let (mut ir, body) = empty_body(&self.context);
            let mut state = OpState::new(definition);
            state.operands = operands.iter().map(|&ty| ir.add_argument(body, ty, Location::Unknown)).collect();
            for (slot, attribute) in state.attributes.iter_mut().zip(definition.attributes) {
                *slot = (!attribute.optional && attribute.default.is_none())
                    .then(|| random.attribute(attribute, &operands))
                    .flatten();
            }
            state.set_operand_segments(sizes.iter().copied());
            state.set_result_segments(definition.results.groups.iter().map(|_| 1));
            let inferred = state.infer_result_types(&ir).then(|| vec![state.result_types.to_vec()]);
            for results in inferred.as_ref().unwrap_or(&given_results) {
                let op = ir.create(
                    InsertionPoint::End(body),
                    &mut OpState { result_types: results[..].into(), ..state.clone() },
                );
                if crate::verify::verify(&ir).is_ok() {
                    signatures.push(Signature { operands: operands.clone(), results: results.clone() });
                }
                ir.erase(op);
            }
        }
        signatures
    }
}
