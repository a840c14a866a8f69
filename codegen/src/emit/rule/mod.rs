//! The struct of a rule, and its `Pattern`.

mod actions;
mod matcher;
mod terms;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use self::terms::Terms;
use super::{Emitted, doc_line, number};
use crate::model::Model;
use crate::model::rule::{Need, Rule};

fn need(need: &Need) -> TokenStream {
    match need {
        Need::Any => quote!(rewrite::Need::Any),
        Need::Constant => quote!(rewrite::Need::Constant),
        Need::Op(op) => {
            let rust = &op.rust;
            quote!(rewrite::Need::Op(#rust::DEFINITION))
        }
    }
}

pub(super) fn rule(model: &Model, rule: &Rule) -> Emitted {
    let (rust, root, span) = (&rule.rust, &rule.root.rust, rule.def.span());
    let name = rust.to_string();
    let (file, (line, column)) = (model.sources.path(span.file).to_string_lossy(), model.sources.line_and_column(span));
    let docs = doc_line(&format!("A rule for `{}`, of benefit {}.", rule.root.name, rule.benefit));
    let (benefit, depth, line, column) = (
        Literal::i32_unsuffixed(rule.benefit),
        number(rule.depth.min(255)),
        number(line as usize),
        number(column as usize),
    );
    let ways = rule.needs.iter().map(|way| way.iter().map(need)).map(|needs| quote!(&[#(#needs),*]));
    let terms = Terms::new(rule);
    let body = matcher::matcher(&terms, &rule.tests, actions::rewrite(&terms)?)?;
    Ok(quote! {
           #docs
           #[derive(Clone, Copy, Debug)]
           pub struct #rust;

           impl rewrite::Pattern for #rust {
               fn info(&self) -> &rewrite::PatternInfo {
                   static INFO: rewrite::PatternInfo = rewrite::PatternInfo {
                       name: #name,
                       root: Some(#root::DEFINITION),
                       benefit: #benefit,
                       position: rewrite::Position { file: #file, line: #line, column: #column },
                       depth: #depth,
                       needs: &[#(#ways),*],
    source: None, tests: None,
                   };
                   &INFO
               }

               fn apply(&self, rewriter: &mut rewrite::Rewriter, root: ir::Op) -> bool {
                   let ir = rewriter.ir();
                   #body
               }
           }
       })
}
