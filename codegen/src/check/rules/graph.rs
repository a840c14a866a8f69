//! The graph in which an op leads to the rules that start at it, and a rule to the ops that it creates.

use std::fmt;

use petgraph::algo::kosaraju_scc;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::model::Op;
use crate::model::rule::Rule;

pub(super) struct RuleGraph<'a, 'r>(DiGraph<Node<'a, 'r>, &'static str>);

enum Node<'a, 'r> {
    Op(&'a Op<'r>),
    Rule(&'a Rule<'r>),
}

impl fmt::Display for Node<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Op(op) => formatter.write_str(&op.name),
            Self::Rule(rule) => write!(formatter, "{} ({}, benefit {})", rule.name, rule.set, rule.benefit),
        }
    }
}

impl<'a, 'r> RuleGraph<'a, 'r> {
    pub fn new(rules: &[&'a Rule<'r>]) -> Self {
        let (mut graph, mut ops) = (DiGraph::new(), FxHashMap::default());
        let mut node_of = |graph: &mut DiGraph<_, _>, op: &'a Op<'r>| -> NodeIndex {
            *ops.entry(op.def.id()).or_insert_with(|| graph.add_node(Node::Op(op)))
        };
        for &rule in rules {
            let (root, node) = (node_of(&mut graph, rule.root()), graph.add_node(Node::Rule(rule)));
            graph.add_edge(root, node, "");
            for (_, creation) in rule.creations() {
                let created = node_of(&mut graph, &creation.op);
                graph.update_edge(node, created, "");
            }
        }
        Self(graph)
    }

    /// The rules that create, at once or through others, an op of the kind at which they start. In written order.
    pub fn rules_on_cycles(&self) -> Vec<&'a Rule<'r>> {
        let mut nodes: Vec<_> = kosaraju_scc(&self.0).into_iter().filter(|nodes| nodes.len() > 1).flatten().collect();
        nodes.sort_unstable();
        nodes
            .into_iter()
            .filter_map(|node| if let Node::Rule(rule) = self.0[node] { Some(rule) } else { None })
            .collect()
    }

    pub fn dot(&self) -> String {
        let shape = |_, (_, node): (_, &Node)| if let Node::Rule(_) = node { "shape = box " } else { "" }.to_owned();
        Dot::with_attr_getters(&self.0, &[Config::EdgeNoLabel], &|_, _| String::new(), &shape).to_string()
    }
}
