//! The matching half of a rule: straight-line tests, with a loop for each run of operands that may change places.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::terms::Terms;
use crate::emit::{number, snippet};
use crate::model::rule::{Extent, Kind, Sort, Step, Term, Test, VariableId, orders};
use crate::model::{Place, Snippet};

/// The body of `apply`, which runs `rewrite` if every test holds.
pub(super) fn matcher(terms: &Terms, tests: &[Test], rewrite: TokenStream) -> TokenStream {
    let (mut blocks, mut demands) = (vec![TokenStream::new()], 0..);
    for Test { step, demand } in tests {
        let test = demand.as_ref().and_then(|_| demands.next());
        let statement = Writer { terms, test, is_in_loop: blocks.len() > 1 }.step(step);
        blocks.last_mut().expect("there is always a block").extend(statement);
        if let Step::Permute { .. } = step {
            blocks.push(TokenStream::new());
        }
    }
    let (inner, outer) = blocks.split_last().expect("there is always a block");
    if outer.is_empty() {
        return quote!(#inner #rewrite true);
    }
    let loops = outer.iter().rfold(quote!(#inner #rewrite return true;), |inner, head| quote!(#head { #inner }));
    quote!(#loops false)
}

/// Writes one step.
struct Writer<'a> {
    terms: &'a Terms<'a, 'a>,
    /// Its position among the steps that can fail.
    test: Option<usize>,
    is_in_loop: bool,
}

impl Writer<'_> {
    /// The statements that give up on this order of operands.
    fn decline(&self, seen: &TokenStream) -> TokenStream {
        match (self.test.map(number), self.is_in_loop) {
            (Some(test), true) => quote!(rewriter.decline(#test, #seen); continue;),
            (Some(test), false) => quote!(return rewriter.decline(#test, #seen);),
            (None, true) => quote!(continue;),
            (None, false) => quote!(return false;),
        }
    }

    /// What an explanation shows of a term.
    fn seen(&self, term: Option<&Term>) -> TokenStream {
        match term.map(|term| (term, self.terms.variables.sort(term))) {
            None => quote!(root),
            Some((Term::List(_), _) | (_, Sort::Unknown | Sort::Types | Sort::Absent)) => quote!(()),
            Some((term, _)) => self.terms.term(term),
        }
    }

    fn unless(&self, fails: TokenStream, seen: Option<&Term>) -> TokenStream {
        let decline = self.decline(&self.seen(seen));
        quote!(if #fails { #decline })
    }

    fn unwrap(&self, into: &[VariableId], option: TokenStream, seen: Option<&Term>) -> TokenStream {
        let (pattern, decline) = (self.terms.pattern(into), self.decline(&self.seen(seen)));
        quote!(let Some(#pattern) = #option else { #decline };)
    }

    fn step(&self, step: &Step) -> TokenStream {
        let terms = self.terms;
        let (name, variables) = (|&variable: &VariableId| terms.name(variable), terms.variables);
        match step {
            Step::Operand { into, op, group } => {
                let is_positional = variables.op(*op).is_some_and(|op| op.is_positional(Place::Operand(*group)));
                let (value, op, group) = (name(into), name(op), number(*group));
                match is_positional {
                    true => quote!(let #value = ir.operand(#op, #group);),
                    false => self.unwrap(&[*into], quote!(ir.operand_group(#op, #group).next()), None),
                }
            }
            Step::Attribute { into, op, slot } => {
                let (attribute, op, slot) = (name(into), name(op), number(*slot));
                match variables[*into].kind {
                    Kind::OptionalAttribute => quote!(let #attribute = ir.attribute_slots(#op)[#slot];),
                    _ => self.unwrap(&[*into], quote!(rewrite::matching::attribute(ir, #op, #slot)), None),
                }
            }
            Step::Unpack { into, range } => {
                let (into, range) = (into.iter().map(name), terms.term(&Term::Variable(*range)));
                let decline = self.decline(&range);
                quote!(let Some([#(#into),*]) = rewrite::matching::exactly(#range) else { #decline };)
            }
            Step::Permute { into, values } => {
                let reorder = |order: Vec<usize>| order.into_iter().map(|index| values[index]).collect::<Vec<_>>();
                let orders = orders(values.len()).into_iter().map(|order| terms.pattern(&reorder(order)));
                let into = terms.pattern(into);
                quote!(for #into in [#(#orders),*])
            }
            Step::DefinedBy { into, value } => {
                let (operand, kind) = (name(value), variables.op(*into).map(|op| &op.rust));
                let op = quote!(rewrite::matching::defined_by(ir, #operand, #kind::DEFINITION));
                self.unwrap(&[*into], op, Some(&Term::Variable(*value)))
            }
            Step::Constant { into, value } => {
                let operand = name(value);
                self.unwrap(&[*into], quote!(ir.constant(#operand)), Some(&Term::Variable(*value)))
            }
            Step::Present { into, optional } => {
                self.unwrap(&[*into], name(optional).into_token_stream(), Some(&Term::Variable(*optional)))
            }
            Step::Omitted { op, slot } => {
                let (op, slot) = (name(op), number(*slot));
                let decline = self.decline(&quote!(ir.attribute_slots(#op)[#slot]));
                quote!(if !rewrite::matching::is_omitted(ir, #op, #slot) { #decline })
            }
            Step::Equal(left, right) => {
                let sorts = [left, right].map(|term| variables.sort(term));
                let (first, second) = (terms.term(left), terms.term(right));
                let differ = match sorts {
                    [Sort::Values, _] => quote!(#first.ne(#second)),
                    [Sort::Attribute, Sort::OptionalAttribute] => quote!(Some(#first) != #second),
                    [Sort::OptionalAttribute, Sort::Attribute] => quote!(#first != Some(#second)),
                    _ => quote!(#first != #second),
                };
                self.unless(differ, Some(left))
            }
            Step::SameOp(left, right) => {
                let (left, right) = (name(left), name(right));
                let decline = self.decline(&quote!(#left));
                quote!(if #left != #right { #decline })
            }
            Step::Count(term, Extent { fixed, ranges }) => {
                let fixed = (*fixed > 0 || ranges.is_empty()).then(|| number(*fixed).into_token_stream());
                let ranges = ranges.iter().map(|range| terms.term(range)).map(|range| quote!(#range.len()));
                let (values, parts) = (terms.iterator(term), fixed.into_iter().chain(ranges));
                self.unless(quote!(#values.len() != #(#parts)+*), Some(term))
            }
            Step::NotEmpty(term) => {
                let values = terms.iterator(term);
                self.unless(quote!(#values.next().is_none()), Some(term))
            }
            Step::Holds { predicate, subject, arguments, .. } => {
                let is_each = subject.as_ref().is_some_and(|subject| variables.sort(subject) == Sort::Types);
                let written = subject.as_ref().map(|subject| terms.term(subject));
                let (own, given) = match is_each {
                    true => (Some(quote!(each_type)), vec![quote!(each_type)]),
                    false => (written.clone(), arguments.iter().map(|argument| terms.term(argument)).collect()),
                };
                let fill = |name: &str| if name == "_self" { own.clone() } else { self.placeholder(name, &given) };
                let holds = terms.checked(snippet::predicate(predicate, &fill));
                let fails = if is_each { quote!(!#written.all(|each_type| #holds)) } else { quote!(!#holds) };
                self.unless(fails, subject.as_ref().or(arguments.first()))
            }
            Step::Compute { into, code, value, arguments } => self.compute(into, code, *value, arguments),
            Step::PlanConstant { into, value, ty } => {
                let (attribute, ty) = (terms.term(value), terms.term(ty));
                self.unwrap(
                    &[*into],
                    quote!(rewrite::matching::plan_constant(rewriter, root, #attribute, #ty)),
                    Some(value),
                )
            }
            Step::NotFromRoot(term) => {
                let values = terms.term(term);
                let fails = match variables.sort(term) {
                    Sort::Value => quote!(ir.defining_op(#values) == Some(root)),
                    _ => quote!(#values.any(|value| ir.defining_op(value) == Some(root))),
                };
                self.unless(fails, Some(term))
            }
        }
    }

    /// A test may read the rewriter, but not change the program through it.
    fn placeholder(&self, name: &str, arguments: &[TokenStream]) -> Option<TokenStream> {
        if name == "_builder" { Some(quote!((&*rewriter))) } else { self.terms.placeholder(name, arguments) }
    }

    fn compute(
        &self,
        into: &[VariableId],
        code: &Snippet,
        value: Option<VariableId>,
        arguments: &[Term],
    ) -> TokenStream {
        let given: Vec<TokenStream> = arguments.iter().map(|argument| self.terms.term(argument)).collect();
        let operand = value.map(|value| self.terms.name(value));
        let fill = |name: &str| match name {
            "_self" => operand.as_ref().map(|_| quote!(defining_op)),
            "_value" => operand.as_ref().map(ToTokens::to_token_stream),
            _ => self.placeholder(name, &given),
        };
        let (result, matched) = (self.terms.checked(snippet::expression(code, &fill)), value.map(Term::Variable));
        let seen = matched.as_ref().or(arguments.first());
        let decline = self.decline(&self.seen(seen));
        let op = operand.iter().filter(|_| code.text.contains("$_self"));
        let test = if into.is_empty() { self.unless(quote!(!#result), seen) } else { self.unwrap(into, result, seen) };
        quote!(#(let Some(defining_op) = ir.defining_op(#op) else { #decline };)* #test)
    }
}
