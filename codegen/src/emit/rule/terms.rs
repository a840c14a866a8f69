//! The variables and terms of a rule as Rust.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::emit::{Emitted, number, snippet};
use crate::model::rule::{Kind, Rule, Term, VariableId};
use crate::model::{Arity, Modelled, Snippet};

/// The Rust type of a term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    One,
    Optional,
    /// A `ValueList`.
    Many,
}

pub(super) struct Terms<'a, 'r> {
    pub rule: &'a Rule<'r>,
}

impl<'a, 'r> Terms<'a, 'r> {
    pub fn new(rule: &'a Rule<'r>) -> Self {
        Self { rule }
    }

    pub fn name(&self, variable: VariableId) -> Ident {
        let hint = self.rule.variables[variable.0].hint.trim_start_matches(|first: char| first.is_ascii_digit());
        if variable == VariableId::ROOT { format_ident!("root") } else { format_ident!("{hint}_{}", variable.0) }
    }

    pub fn kind(&self, variable: VariableId) -> &Kind<'r> {
        &self.rule.variables[variable.0].kind
    }

    pub fn shape(&self, term: &Term) -> Shape {
        let of_results = |results: &[crate::model::Member]| {
            if matches!(results, [only] if only.arity == Arity::One) { Shape::One } else { Shape::Many }
        };
        match term {
            &Term::Variable(variable) => match self.kind(variable) {
                Kind::Values => Shape::Many,
                Kind::OptionalAttribute => Shape::Optional,
                Kind::Op(op) => of_results(&op.results),
                Kind::Value | Kind::Attribute | Kind::Native => Shape::One,
            },
            &Term::Result(variable, group) if let Kind::Op(op) = self.kind(variable) => {
                of_results(&op.results[group..=group])
            }
            Term::List(_) => Shape::Many,
            _ => Shape::One,
        }
    }

    /// The term as an expression that reads the program through `ir`.
    pub fn term(&self, term: &Term, ir: &TokenStream) -> Emitted {
        let is_one = self.shape(term) == Shape::One;
        Ok(match *term {
            Term::Variable(variable) => match (self.name(variable), self.kind(variable)) {
                (op, Kind::Op(_)) if is_one => quote!(#ir.result(#op, 0)),
                (op, Kind::Op(_)) => quote!(#ir.results(#op).collect::<ir::ValueList>()),
                (values, Kind::Values) => quote!(#values.clone()),
                (name, _) => quote!(#name),
            },
            Term::Result(variable, group) => {
                let (op, group) = (self.name(variable), number(group));
                let take =
                    if is_one { quote!(next().expect("the op is valid")) } else { quote!(collect::<ir::ValueList>()) };
                quote!(#ir.result_group(#op, #group).#take)
            }
            Term::Attribute(def) => match def.field("attr").as_def() {
                Some(attr) => snippet::constant_attribute(attr, &Snippet::new(def.field("value")))?,
                None => return Err(foldry_dsl::Diagnostic::error(def.span(), "this needs a kind of attribute")),
            },
            Term::Type(ref builder) => snippet::closed(builder)?,
            Term::TypeOf(ref value) => self.term(value, ir).map(|value| quote!(#ir.type_of(#value)))?,
            Term::List(ref items) => {
                let items = items.iter().map(|item| self.values(item, ir)).collect::<Modelled<Vec<_>>>()?;
                quote!(::std::iter::empty()#(.chain(#items))*.collect::<ir::ValueList>())
            }
        })
    }

    /// The term as something to iterate over.
    pub fn values(&self, term: &Term, ir: &TokenStream) -> Emitted {
        self.term(term, ir).map(|value| if self.shape(term) == Shape::One { quote!([#value]) } else { value })
    }

    /// What the placeholders of a snippet stand for.
    pub fn placeholders(
        &self,
        subject: Option<&Term>,
        arguments: &[Term],
        ir: &TokenStream,
    ) -> Modelled<impl Fn(&str) -> Option<TokenStream> + use<>> {
        let subject = subject.map(|subject| self.term(subject, ir)).transpose()?;
        let (arguments, ir) =
            (arguments.iter().map(|argument| self.term(argument, ir)).collect::<Modelled<Vec<_>>>()?, ir.clone());
        Ok(move |name: &str| match name {
            "_self" => subject.clone(),
            "_ir" => Some(ir.clone()),
            "_builder" => Some(quote!(rewriter)),
            "_loc" => Some(quote!(rewriter.location)),
            _ => arguments.get(name.parse::<usize>().ok()?).cloned(),
        })
    }
}
