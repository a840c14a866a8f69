//! The rewriting half of a rule.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::terms::Terms;
use crate::emit::{number, snippet};
use crate::model::rule::{Action, Argument, Creation, NewLocation, ResultTypes, Rule, Sort, Term, VariableId};
use crate::model::{Arity, Snippet};

pub(super) fn rewrite(terms: &Terms, rule: &Rule) -> TokenStream {
    let mut fused = Vec::new();
    if !rule.actions.is_empty() {
        rule.source.walk(&mut |op| fused.extend((op.variable != VariableId::ROOT).then(|| terms.name(op.variable))));
    }
    let actions = rule.actions.iter().map(|each| action(terms, each));
    let replacement: Vec<Term> = rule.replacement.iter().map(|argument| argument.term.clone()).collect();
    let is_fixed = rule.root().results.iter().all(|result| result.arity == Arity::One);
    let values = terms.slice(&replacement, is_fixed);
    let end = match () {
        () if replacement.is_empty() => quote!(rewriter.erase(root);),
        () if is_fixed => quote!(rewriter.replace(root, #values);),
        // Only now is it known how many values some Rust has given. If it made changes, the driver reports the rule.
        () => quote! {
            let values: &[ir::Value] = #values;
            if values.len() != rewriter.results(root).len() {
                return false;
            }
            rewriter.replace(root, values);
        },
    };
    quote! {
        if rewriter.is_probing() {
            return true;
        }
        #(rewriter.fuse_location(#fused);)*
        #(#actions)*
        #end
    }
}

fn action(terms: &Terms, action: &Action) -> TokenStream {
    match action {
        Action::Create(into, creation) => create(terms, *into, creation),
        Action::Call { into, code, arguments } => call(terms, into, code, arguments),
        Action::Constant { into, plan } => {
            let (into, plan) = (terms.name(*into), terms.name(*plan));
            quote!(let #into = rewriter.constant(#plan);)
        }
    }
}

/// The arguments are read first, since the snippet may change the program.
fn call(terms: &Terms, into: &[VariableId], code: &Snippet, arguments: &[Term]) -> TokenStream {
    let mut statements = Vec::new();
    let mut stored = |(index, argument): (usize, &Term)| {
        let (name, value) = (format_ident!("argument_{index}"), terms.term(argument));
        match (argument, terms.variables.sort(argument)) {
            (_, Sort::Values) => statements.push(quote!(let #name: ir::ValueList = #value.collect();)),
            (&Term::Variable(variable), _) if terms.variables.op(variable).is_none() => return value,
            _ => statements.push(quote!(let #name = #value;)),
        }
        quote!(#name)
    };
    let given: Vec<TokenStream> = arguments.iter().enumerate().map(&mut stored).collect();
    let fill = |name: &str| if name == "_builder" { Some(quote!(rewriter)) } else { terms.placeholder(name, &given) };
    let (pattern, value) = (terms.pattern(into), terms.checked(snippet::expression(code, &fill)));
    if into.is_empty() { quote!(#(#statements)* #value;) } else { quote!(#(#statements)* let #pattern = #value;) }
}

fn create(terms: &Terms, into: VariableId, creation: &Creation) -> TokenStream {
    let (name, op, rust) = (terms.name(into), &creation.op, &creation.op.rust);
    let operands = creation.operands.iter().zip(&op.operands);
    let operands =
        operands.map(|(given, member)| terms.slice(std::slice::from_ref(&given.term), member.arity == Arity::One));
    let attributes =
        creation.attributes.iter().map(|Argument { term, .. }| match (terms.term(term), terms.variables.sort(term)) {
            (attribute, Sort::Attribute) => quote!(Some(#attribute)),
            (native, Sort::Unknown) => quote!(#native.into()),
            (optional, _) => optional,
        });
    let types = match &creation.types {
        ResultTypes::Inferred => None,
        ResultTypes::OfRoot(group) => {
            let group = number(*group);
            Some(quote!(Replacing(root, #group)))
        }
        ResultTypes::Given(types) => {
            let groups =
                types.iter().map(|Argument { term, .. }| match (terms.term(term), terms.variables.sort(term)) {
                    (types, Sort::Types) => quote!(&#types.collect::<ir::TypeList>()),
                    (_, Sort::Absent) => quote!(&[]),
                    (ty, _) => quote!(&[#ty]),
                });
            Some(quote!(Given(&[#(#groups),*])))
        }
    };
    let location = creation.location.iter().map(|location| locate(terms, into, location));
    let parts = quote!(#rust::DEFINITION, &[#(#operands),*], &[#(#attributes),*]);
    match types {
        Some(types) => quote!(let #name = rewriter.build(#parts, rewrite::matching::Types::#types); #(#location)*),
        // The rule declines. If it has made changes by then, the driver reports it.
        None => quote!(let Some(#name) = rewriter.build_inferred(#parts) else { return false }; #(#location)*),
    }
}

fn locate(terms: &Terms, op: VariableId, location: &NewLocation) -> TokenStream {
    let (op, name) = (terms.name(op), location.name.map_or(quote!(None), |name| quote!(Some(#name))));
    let parts = location.parts.iter().map(|part| match *part {
        Term::Variable(op) | Term::Result(op, _) if terms.variables.op(op).is_some() => {
            let op = terms.name(op);
            quote!(rewrite::matching::Origin::Op(#op))
        }
        _ => {
            let values = terms.slice(std::slice::from_ref(part), false);
            quote!(rewrite::matching::Origin::Values(#values))
        }
    });
    quote!(rewriter.relocate(#op, #name, &[#(#parts),*]);)
}
