//! What is known of a rule without running it: its `PatternInfo`.

use foldry_dsl::Span;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::emit::{Shared, number};
use crate::model::rule::{Rule, Shape, SourceAttribute, SourceOp, SourceOperand, VariableId, orders};
use crate::model::{Arity, Model};

/// The rule set looks at this many operands of a root.
const INDEXED_OPERANDS: usize = 4;

/// The body of `Pattern::info`.
pub(super) fn info(model: &Model, rule: &Rule, shared: &mut Shared) -> TokenStream {
    let mut place = |span: Span| {
        let (line, column) = model.sources.line_and_column(span);
        (shared.file(model.sources, span.file), number(line as usize), number(column as usize))
    };
    let (name, root, (file, line, column)) = (&rule.name, &rule.root().rust, place(rule.def.span()));
    let tests = rule.tests.iter().filter_map(|test| test.demand.as_ref()).map(|demand| {
        let ((file, line, column), subject, wants) = (place(demand.span), &demand.subject, &demand.wants);
        quote!(rewrite::RuleTest::new(#file, [#line, #column], #subject, #wants))
    });
    let (benefit, depth) = (Literal::i32_unsuffixed(rule.benefit), number(rule.depth.min(u8::MAX.into())));
    let (ways, source) = (needs(&rule.source), source_op(rule, &rule.source));
    quote! {
        static INFO: rewrite::PatternInfo = rewrite::PatternInfo {
            name: #name,
            root: Some(#root::DEFINITION),
            benefit: #benefit,
            position: rewrite::Position { file: #file, line: #line, column: #column },
            directory: RULES_DIRECTORY,
            depth: #depth,
            needs: &[#(#ways),*],
            source: Some(#source),
            tests: Some(&[#(#tests),*]),
        };
        &INFO
    }
}

/// For each order in which the root's operands may match, what the first few need.
fn needs(root: &SourceOp) -> Vec<TokenStream> {
    let need = |operand: &SourceOperand| match &operand.shape {
        Shape::Constant(_) => quote!(rewrite::Need::Constant),
        Shape::Op(source, _) => {
            let rust = &source.op.rust;
            quote!(rewrite::Need::Op(#rust::DEFINITION))
        }
        _ => quote!(rewrite::Need::Any),
    };
    let is_single = |&group: &usize| root.op.operands[group].arity == Arity::One;
    let mut ways: Vec<Vec<usize>> = vec![(0..root.operands.len()).take_while(is_single).collect()];
    let indexed = ways[0].len().min(INDEXED_OPERANDS);
    for run in root.swaps.iter().filter(|run| run.start < indexed) {
        let reorder = |way: &Vec<usize>, order: Vec<usize>| {
            let mut way = way.clone();
            way.splice(run.clone(), order.into_iter().map(|index| run.start + index));
            way
        };
        ways = ways.iter().flat_map(|way| orders(run.len()).into_iter().map(|order| reorder(way, order))).collect();
    }
    let (mut seen, ways_count) = (rustc_hash::FxHashSet::default(), ways.len());
    let ways = ways.iter().map(|way| way[..indexed].iter().map(|&group| need(&root.operands[group])));
    ways.map(|needs| quote!(&[#(#needs),*])).filter(|way| ways_count == 1 || seen.insert(way.to_string())).collect()
}

fn variable(rule: &Rule, variable: VariableId) -> Literal {
    number(rule.variables.canonical(variable).0.min(u16::MAX.into()))
}

fn source_op(rule: &Rule, source: &SourceOp) -> TokenStream {
    let operands = source.operands.iter().map(|operand| source_operand(rule, operand));
    let attributes = source.attributes.iter().map(|&attribute| match attribute {
        SourceAttribute::Omitted => quote!(rewrite::SourceAttribute::Omitted),
        SourceAttribute::Free(id) => {
            let id = variable(rule, id);
            quote!(rewrite::SourceAttribute::Free(#id))
        }
        SourceAttribute::Present(id) => {
            let id = variable(rule, id);
            quote!(rewrite::SourceAttribute::Constrained(#id))
        }
    });
    let rust = &source.op.rust;
    quote!(&rewrite::SourceOp {
        definition: #rust::DEFINITION,
        operands: &[#(#operands),*],
        attributes: &[#(#attributes),*]
    })
}

fn source_operand(rule: &Rule, operand: &SourceOperand) -> TokenStream {
    let id = variable(rule, operand.variable);
    match &operand.shape {
        Shape::Value => quote!(rewrite::SourceOperand::Value(#id)),
        Shape::Poison => quote!(rewrite::SourceOperand::Poison(#id)),
        Shape::Range => quote!(rewrite::SourceOperand::Range(#id)),
        // Equal attributes make one constant.
        &Shape::Constant(SourceAttribute::Present(attribute)) if is_repeated(rule, attribute) => {
            let id = variable(rule, attribute);
            quote!(rewrite::SourceOperand::Constant(#id))
        }
        Shape::Constant(_) => quote!(rewrite::SourceOperand::Constant(#id)),
        Shape::Op(op, group) => {
            let (op, result) = (source_op(rule, op), number(group.unwrap_or(0)));
            quote!(rewrite::SourceOperand::Op(#id, #op, #result))
        }
        Shape::List(items, _) => {
            let items = items.iter().map(|item| source_operand(rule, item));
            quote!(rewrite::SourceOperand::List(&[#(#items),*]))
        }
    }
}

fn is_repeated(rule: &Rule, id: VariableId) -> bool {
    rule.variables[id].same_as.is_some() || rule.variables.0.iter().any(|other| other.same_as == Some(id))
}
