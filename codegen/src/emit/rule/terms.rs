//! The variables and terms of a rule as Rust.

use std::cell::RefCell;

use foldry_dsl::Diagnostic;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::emit::{Emitted, number, snippet};
use crate::model::Place;
use crate::model::rule::{Kind, Sort, Term, VariableId, Variables};

/// Writes the terms of one half of a rule.
pub(super) struct Terms<'a, 'r> {
    pub variables: &'a Variables<'r>,
    /// The expression through which the program is read.
    pub ir: TokenStream,
    /// The snippets that are not Rust.
    pub mistakes: &'a RefCell<Vec<Diagnostic>>,
}

impl Terms<'_, '_> {
    pub fn name(&self, variable: VariableId) -> Ident {
        let hint = self.variables[variable].hint.trim_start_matches(|first: char| first.is_ascii_digit());
        // `!dag` can give a variable any name.
        let hint =
            if hint.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_') { hint } else { "named" };
        if variable == VariableId::ROOT { format_ident!("root") } else { format_ident!("{hint}_{}", variable.0) }
    }

    /// The pattern that binds some variables: one name, or a tuple.
    pub fn pattern(&self, variables: &[VariableId]) -> TokenStream {
        let names = variables.iter().map(|&variable| self.name(variable));
        if variables.len() == 1 { quote!(#(#names)*) } else { quote!((#(#names),*)) }
    }

    /// The Rust of a snippet. A mistake is noted, and the rest of the rule goes on.
    pub fn checked(&self, rust: Emitted) -> TokenStream {
        rust.unwrap_or_else(|mistake| {
            self.mistakes.borrow_mut().push(mistake);
            quote!(())
        })
    }

    /// The term as an expression. A range is an iterator that may borrow the program.
    pub fn term(&self, term: &Term) -> TokenStream {
        let (ir, sort) = (&self.ir, self.variables.sort(term));
        match *term {
            Term::Variable(variable) => match (self.name(variable), &self.variables[variable].kind, sort) {
                (op, Kind::Op(_), Sort::Value) => quote!(#ir.result(#op, 0)),
                (op, Kind::Op(_), Sort::Values) => quote!(#ir.results(#op)),
                (_, &Kind::Range(op, group), _) => {
                    let (op, group) = (self.name(op), number(group));
                    quote!(#ir.operand_group(#op, #group))
                }
                (name, ..) => quote!(#name),
            },
            Term::Result(variable, group) => {
                let (op, index) = (self.name(variable), number(group));
                match sort {
                    Sort::Values => quote!(#ir.result_group(#op, #index)),
                    _ if self.variables.op(variable).is_some_and(|op| op.is_positional(Place::Result(group))) => {
                        quote!(#ir.result(#op, #index))
                    }
                    _ => quote!(#ir.result_group(#op, #index).next().expect("the op is valid")),
                }
            }
            Term::Attribute(kind, ref value) => self.checked(snippet::constant_attribute(kind, value)),
            Term::Absent => quote!(None),
            Term::Type(ref builder, _) => self.checked(snippet::closed(builder)),
            Term::TypeOf(ref inner) => match (self.term(inner), self.variables.sort(inner)) {
                (values, Sort::Values) => quote!(#values.map(|value| #ir.type_of(value))),
                (attribute, Sort::Attribute) => quote!(#attribute.ty().unwrap_or_else(ir::Type::none)),
                (value, _) => quote!(#ir.type_of(#value)),
            },
            Term::List(ref items) => {
                let items = items.iter().map(|item| self.iterator(item));
                items.reduce(|all, item| quote!(#all.chain(#item))).unwrap_or_else(|| self.iterator(&Term::Absent))
            }
            Term::Only(ref range) => {
                let range = self.term(range);
                quote!(#range.next().expect("the range has one value"))
            }
            Term::Invalid => quote!(invalid),
        }
    }

    /// The term as an iterator over values.
    pub fn iterator(&self, term: &Term) -> TokenStream {
        match (self.term(term), self.variables.sort(term)) {
            (values, Sort::Values) => values,
            (_, Sort::Absent) => quote!(::std::iter::empty::<ir::Value>()),
            (native, Sort::Unknown) => quote!(rewrite::matching::values(&#native)),
            (value, _) => quote!(::std::iter::once(#value)),
        }
    }

    /// The values of some terms, as a slice that does not borrow the program.
    pub fn slice(&self, terms: &[Term], is_single: bool) -> TokenStream {
        let is_one = |term: &Term| match self.variables.sort(term) {
            Sort::Unknown => is_single,
            sort => sort == Sort::Value,
        };
        match terms {
            [Term::List(items)] => self.slice(items, false),
            [Term::Absent] => quote!(&[]),
            _ if terms.iter().all(is_one) => {
                let values = terms.iter().map(|term| self.term(term));
                quote!(&[#(#values),*])
            }
            _ => {
                let values = self.term(&Term::List(terms.to_vec()));
                quote!(&#values.collect::<ir::ValueList>())
            }
        }
    }

    /// What a placeholder of a snippet stands for.
    pub fn placeholder(&self, name: &str, arguments: &[TokenStream]) -> Option<TokenStream> {
        match name {
            "_ir" => Some(self.ir.clone()),
            "_loc" => Some(quote!(rewriter.location)),
            _ => arguments.get(name.parse::<usize>().ok()?).cloned(),
        }
    }
}
