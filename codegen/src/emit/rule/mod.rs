//! The struct of a rule, and its `Pattern`.

mod actions;
mod info;
mod matcher;
mod terms;

use std::cell::RefCell;

use quote::quote;

use self::terms::Terms;
use super::docs::doc_line;
use super::{Emitted, Shared};
use crate::markdown::code;
use crate::model::Model;
use crate::model::rule::Rule;

pub(super) fn rule(model: &Model, rule: &Rule, shared: &mut Shared) -> Emitted {
    let (rust, info, mistakes) = (&rule.rust, info::info(model, rule, shared), RefCell::default());
    let docs = doc_line(&format!("A rule for {}, of benefit {}.", code(&rule.root().name), rule.benefit));
    let terms = |ir| Terms { variables: &rule.variables, ir, mistakes: &mistakes };
    let body = matcher::matcher(&terms(quote!(ir)), &rule.tests, actions::rewrite(&terms(quote!(rewriter.ir())), rule));
    let mut mistakes = mistakes.into_inner();
    mistakes.sort_by_key(|mistake| mistake.span);
    mistakes.dedup();
    if let Some(all) = mistakes.into_iter().reduce(|first, next| first.with_note(next.span, next.message)) {
        return Err(all);
    }
    Ok(quote! {
        #docs
        pub struct #rust;

        impl rewrite::Pattern for #rust {
            fn apply(&self, rewriter: &mut rewrite::Rewriter, root: ir::Op) -> bool {
                let ir = rewriter.ir();
                #body
            }

            fn info(&self) -> &rewrite::PatternInfo {
                #info
            }
        }
    })
}
