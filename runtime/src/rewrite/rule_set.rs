//! [`RuleSet`]: patterns indexed by their root and by what they need of its operands.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Need, Pattern};
use crate::ir::{ByAddress, Ir, Op, OpDefinition, Traits};

/// How many operands of a root the index looks at.
const INDEXED_OPERANDS: usize = 4;

const ANY_WAY: &[&[Need]] = &[&[]];

/// One bit for each way in which a rule of a root can match, best rule first.
type Ways = SmallVec<[u64; 2]>;

/// Rules, ready for the driver.
#[derive(Clone, Default)]
pub struct RuleSet {
    patterns: Vec<&'static dyn Pattern>,
    by_root: FxHashMap<ByAddress<OpDefinition>, RootIndex>,
    /// For the ops that no rule names as its root.
    any_root: RootIndex,
    depth: u8,
}

#[derive(Clone, Default)]
struct RootIndex {
    /// The rule of each way.
    rules: Vec<RuleId>,
    all: Ways,
    operands: Vec<OperandIndex>,
}

/// The ways that are left when one operand is defined by nothing special, by some constant, or by one kind of op.
#[derive(Clone, Default)]
struct OperandIndex {
    other: Ways,
    constant: Ways,
    by_op: FxHashMap<ByAddress<OpDefinition>, Ways>,
}

/// The position of a rule in its set.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct RuleId(u32);

impl RuleSet {
    /// Indexes rules. Of two with one benefit, the earlier is tried first.
    pub fn new(patterns: impl IntoIterator<Item = &'static dyn Pattern>) -> Self {
        let mut patterns: Vec<_> = patterns.into_iter().collect();
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.info().benefit));
        let (mut rooted, mut rootless) = (FxHashMap::<_, Vec<RuleId>>::default(), Vec::new());
        for (id, pattern) in (0..).map(RuleId).zip(&patterns) {
            match pattern.info().root {
                Some(root) => rooted.entry(ByAddress(root)).or_default().push(id),
                None => rootless.push(id),
            }
        }
        let index = |mut rules: Vec<RuleId>| {
            rules.extend(&rootless);
            rules.sort_unstable();
            RootIndex::new(&rules, &patterns)
        };
        Self {
            by_root: rooted.into_iter().map(|(root, rules)| (root, index(rules))).collect(),
            any_root: index(Vec::new()),
            depth: patterns.iter().map(|pattern| pattern.info().depth).max().unwrap_or(1),
            patterns,
        }
    }

    /// The rules, best first.
    pub fn patterns(&self) -> &[&'static dyn Pattern] {
        &self.patterns
    }

    /// One rule.
    pub fn get(&self, id: RuleId) -> &'static dyn Pattern {
        self.patterns[id.0 as usize]
    }

    /// How many ops deep the deepest rule looks.
    pub(super) fn depth(&self) -> u8 {
        self.depth
    }

    /// Replaces `candidates` with the rules that may match at `op`, best first.
    #[inline]
    pub fn candidates(&self, ir: &Ir, op: Op, candidates: &mut Vec<RuleId>) {
        candidates.clear();
        let view = ir.view(op);
        let index = self.by_root.get(&ByAddress(view.definition())).unwrap_or(&self.any_root);
        if index.rules.is_empty() {
            return;
        }
        let mut filters: [&[u64]; INDEXED_OPERANDS] = [&index.all; INDEXED_OPERANDS];
        let mut sources = view.sources();
        for (filter, operand) in filters.iter_mut().zip(&index.operands) {
            *filter = match sources.next().flatten().map(|source| source.definition()) {
                Some(source) if let Some(ways) = operand.by_op.get(&ByAddress(source)) => ways,
                Some(source) if source.traits.contains(Traits::CONSTANT_LIKE) => &operand.constant,
                _ => &operand.other,
            };
        }
        let [first, second, third, fourth] = filters;
        let words = first.iter().zip(second).zip(third).zip(fourth).map(|(((a, b), c), d)| a & b & c & d);
        // With many rules, this is vectorized and mostly the end.
        if first.len() > 2 && words.clone().fold(0, |any, ways| any | ways) == 0 {
            return;
        }
        for (word, mut ways) in words.enumerate() {
            while ways != 0 {
                let rule = index.rules[64 * word + ways.trailing_zeros() as usize];
                if candidates.last() != Some(&rule) {
                    candidates.push(rule);
                }
                ways &= ways - 1;
            }
        }
    }
}

impl RootIndex {
    fn new(rules: &[RuleId], patterns: &[&'static dyn Pattern]) -> Self {
        let ways_of = |&rule: &RuleId| {
            let needs = patterns[rule.0 as usize].info().needs;
            if needs.is_empty() { ANY_WAY } else { needs }.iter().map(move |&needs| (rule, needs))
        };
        let ways: Vec<(RuleId, &[Need])> = rules.iter().flat_map(ways_of).collect();
        let count = ways.iter().map(|(_, needs)| needs.len()).max().unwrap_or(0).min(INDEXED_OPERANDS);
        let operand = |position| {
            OperandIndex::new(ways.iter().map(|(_, needs)| needs.get(position).copied().unwrap_or(Need::Any)))
        };
        let all = ways.chunks(64).map(|word| u64::MAX >> (64 - word.len())).collect();
        Self { all, operands: (0..count).map(operand).collect(), rules: ways.iter().map(|&(rule, _)| rule).collect() }
    }
}

impl OperandIndex {
    fn new(needs: impl ExactSizeIterator<Item = Need>) -> Self {
        let none = Ways::from_elem(0, needs.len().div_ceil(64));
        let mut index = Self { other: none.clone(), constant: none.clone(), by_op: FxHashMap::default() };
        for (way, need) in needs.enumerate() {
            let ways = match need {
                Need::Any => &mut index.other,
                Need::Constant => &mut index.constant,
                Need::Op(source) => index.by_op.entry(ByAddress(source)).or_insert_with(|| none.clone()),
            };
            ways[way / 64] |= 1 << (way % 64);
        }
        let include = |ways: &mut Ways, more: &Ways| ways.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
        include(&mut index.constant, &index.other);
        for (source, ways) in &mut index.by_op {
            include(ways, if source.0.traits.contains(Traits::CONSTANT_LIKE) { &index.constant } else { &index.other });
        }
        index
    }
}
