//! Whether some constraints can hold of one type or attribute.
//!
//! A predicate is read as logic over facts such as "the variant is `Integer`". Rust that is not understood becomes a
//! fact of its own, which excludes nothing but its negation. So "no" is a proof, and "yes" is not.

use std::rc::Rc;

use foldry_dsl::{Def, RecordId};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use rustc_hash::FxHashMap;
use syn::{BinOp, Expr, UnOp};

use crate::model::Predicate;

/// The search gives up, and says yes, after this many steps.
const MOST_STEPS: usize = 20_000;

/// Longer snippets are not read, which also bounds how deep a formula is.
const LONGEST_SNIPPET: usize = 1000;

/// Methods that hold of exactly these variants.
const TESTS: &[(&str, &[&str])] = &[
    ("is_integer", &["Integer"]),
    ("is_index", &["Index"]),
    ("is_float", &["Float"]),
    ("is_vector", &["Vector"]),
    ("is_tensor", &["Tensor"]),
    ("is_memref", &["MemRef"]),
];

/// Methods that give something only for this variant.
const READERS: &[(&str, &str)] = &[
    ("as_int", "Integer"),
    ("as_i64", "Integer"),
    ("as_u64", "Integer"),
    ("as_bool", "Integer"),
    ("as_float", "Float"),
    ("as_str", "String"),
    ("as_bytes", "String"),
    ("as_type", "Type"),
    ("as_array", "Array"),
    ("as_dictionary", "Dictionary"),
    ("as_symbol", "SymbolRef"),
    ("as_dense_array", "DenseArray"),
];

enum Formula {
    /// A feature, which has one value, has this one.
    Is(String, String),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
}

#[derive(Default)]
pub(super) struct Solver {
    formulas: FxHashMap<RecordId, Rc<Formula>>,
    answers: FxHashMap<Vec<RecordId>, bool>,
}

impl Solver {
    pub fn may_hold(&mut self, constraints: &[Def]) -> bool {
        let key: Vec<RecordId> = constraints.iter().map(|def| def.id()).collect();
        if let Some(&answer) = self.answers.get(&key) {
            return answer;
        }
        let read = |def: Def| Predicate::of(def).map_or(Formula::All(Vec::new()), |predicate| of_predicate(&predicate));
        let mut formula = |&def: &Def| self.formulas.entry(def.id()).or_insert_with(|| read(def).into()).clone();
        let formulas: Vec<Rc<Formula>> = constraints.iter().map(&mut formula).collect();
        let answer = is_satisfiable(formulas.iter().map(|formula| (&**formula, true)).collect());
        self.answers.insert(key, answer);
        answer
    }
}

/// A search through the choices of each `Any`, for formulas that must each be true or false.
fn is_satisfiable(goals: Vec<(&Formula, bool)>) -> bool {
    let (mut branches, mut steps) = (vec![(goals, Vec::<(&str, &str, bool)>::new())], 0);
    'branches: while let Some((mut goals, mut facts)) = branches.pop() {
        let mut choices = Vec::new();
        while let Some((formula, wanted)) = goals.pop() {
            steps += 1;
            match (formula, wanted) {
                _ if steps > MOST_STEPS => return true,
                (Formula::Not(inner), _) => goals.push((inner, !wanted)),
                (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                    goals.extend(parts.iter().map(|part| (part, wanted)))
                }
                (Formula::All(parts) | Formula::Any(parts), _) => choices.push((formula, parts, wanted)),
                (Formula::Is(feature, value), _) => {
                    let contradicts = |&(known, other, holds): &(&str, &str, bool)| {
                        known == feature && if other == value { holds != wanted } else { holds && wanted }
                    };
                    if facts.iter().any(contradicts) {
                        continue 'branches;
                    }
                    facts.push((feature, value, wanted));
                }
            }
        }
        let Some((_, parts, wanted)) = choices.pop() else { return true };
        for part in parts.iter().rev() {
            let others = choices.iter().map(|&(formula, _, wanted)| (formula, wanted));
            branches.push((others.chain([(part, wanted)]).collect(), facts.clone()));
        }
    }
    false
}

fn of_predicate(predicate: &Predicate) -> Formula {
    match predicate {
        Predicate::All(children) => Formula::All(children.iter().map(of_predicate).collect()),
        Predicate::Any(children) => Formula::Any(children.iter().map(of_predicate).collect()),
        Predicate::Not(child) => Formula::Not(of_predicate(child).into()),
        Predicate::Leaf(snippet) => {
            let text = Some(snippet.text.replace("$_self", "this")).filter(|text| text.len() <= LONGEST_SNIPPET);
            let expression = text.and_then(|text| syn::parse_str(&text).ok());
            expression.map_or_else(|| opaque(snippet.text.clone()), |expression| Reader(Vec::new()).read(&expression))
        }
    }
}

fn opaque(text: String) -> Formula {
    Formula::Is(text, String::new())
}

fn variant(subject: &str, name: &str) -> Formula {
    Formula::Is(format!("{subject} variant"), name.into())
}

fn shaped(subject: &str) -> Formula {
    let of_dialect = Formula::All(vec![variant(subject, "Parametric"), opaque(format!("{subject} is shaped"))]);
    let builtin = ["Vector", "Tensor", "MemRef"].map(|name| variant(subject, name));
    Formula::Any(builtin.into_iter().chain([of_dialect]).collect())
}

/// A formula about a type. A type that is not shaped is its own element.
fn about(subject: &str, make: &dyn Fn(&str) -> Formula) -> Formula {
    let Some(outer) = subject.strip_suffix(".element()") else { return make(subject) };
    let is_shaped = || about(outer, &shaped);
    let scalar = Formula::All(vec![Formula::Not(is_shaped().into()), about(outer, make)]);
    Formula::Any(vec![scalar, Formula::All(vec![is_shaped(), make(subject)])])
}

/// Reads Rust, given what the parameters of the closures around it stand for.
struct Reader(Vec<(String, String)>);

impl Reader {
    /// The tokens without spaces, and with each parameter replaced.
    fn text(&self, tokens: impl ToTokens) -> String {
        let mut text = String::new();
        for token in tokens.into_token_stream() {
            let bound = self.0.iter().rfind(|(name, _)| matches!(&token, TokenTree::Ident(ident) if ident == name));
            match (&token, bound.filter(|_| !text.ends_with('.'))) {
                (_, Some((_, meaning))) => text += meaning,
                (TokenTree::Group(group), _) => text += &format!("({})", self.text(group.stream())),
                _ => text += &token.to_string(),
            }
        }
        text
    }

    fn read(&mut self, expression: &Expr) -> Formula {
        self.understand(expression).unwrap_or_else(|| opaque(self.text(expression)))
    }

    fn understand(&mut self, expression: &Expr) -> Option<Formula> {
        Some(match expression {
            Expr::Lit(_) if self.text(expression) == "true" => Formula::All(Vec::new()),
            Expr::Paren(inner) => self.read(&inner.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => Formula::Not(self.read(&unary.expr).into()),
            Expr::Binary(binary) => match binary.op {
                BinOp::And(_) => Formula::All(vec![self.read(&binary.left), self.read(&binary.right)]),
                BinOp::Or(_) => Formula::Any(vec![self.read(&binary.left), self.read(&binary.right)]),
                _ => return None,
            },
            Expr::Macro(call) if call.mac.path.is_ident("matches") => self.matches(call.mac.tokens.clone())?,
            Expr::MethodCall(call) if call.method == "is_some" => self.is_some(&call.receiver),
            Expr::MethodCall(call) if call.method == "is_some_and" => {
                let Expr::Closure(closure) = call.args.first()? else { return None };
                let parameter: syn::Ident = syn::parse2(closure.inputs.to_token_stream()).ok()?;
                self.0.push((parameter.to_string(), self.text(&call.receiver) + "?"));
                let body = self.read(&closure.body);
                self.0.pop();
                Formula::All(vec![self.is_some(&call.receiver), body])
            }
            Expr::MethodCall(call) if call.method == "is_shaped" => about(&self.text(&call.receiver), &shaped),
            Expr::MethodCall(call) => {
                let (_, variants) = TESTS.iter().find(|(name, _)| call.method == name)?;
                let any = |subject: &str| Formula::Any(variants.iter().map(|name| variant(subject, name)).collect());
                about(&self.text(&call.receiver), &any)
            }
            _ => return None,
        })
    }

    fn is_some(&self, option: &Expr) -> Formula {
        let mut facts = vec![opaque(self.text(option))];
        match option {
            Expr::MethodCall(call) if ["and_then", "map", "filter"].iter().any(|name| call.method == name) => {
                facts.push(self.is_some(&call.receiver))
            }
            Expr::MethodCall(call) if let Some((_, name)) = READERS.iter().find(|(name, _)| call.method == name) => {
                let subject = self.text(&call.receiver);
                facts.push(variant(&subject, name));
                facts.extend(
                    (call.method == "as_bool").then(|| Formula::Is(format!("{subject}.ty()? Integer 0"), "1".into())),
                );
            }
            // This is how a `TypeDef` or an `AttrDef` knows its own.
            Expr::Call(call)
                if let Some(name) = self.text(&call.func).strip_suffix("::cast")
                    && (name.ends_with("Type") || name.ends_with("Attr")) =>
            {
                let name = name.rsplit("::").next().unwrap_or(name);
                let is = |subject: &str| {
                    Formula::All(vec![
                        variant(subject, "Parametric"),
                        Formula::Is(format!("{subject} name"), name.into()),
                    ])
                };
                return about(&self.text(&call.args), &is);
            }
            _ => {}
        }
        Formula::All(facts)
    }

    /// `subject.data(), path::Variant(fields) if guard`
    fn matches(&self, tokens: TokenStream) -> Option<Formula> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let text = |tokens: &[TokenTree]| self.text(tokens.iter().cloned().collect::<TokenStream>());
        let is = |token: &TokenTree, word: &str| !matches!(token, TokenTree::Group(_)) && token.to_string() == word;
        let (subject, rest) = tokens.split_at(tokens.iter().position(|token| is(token, ","))?);
        let (pattern, guard) =
            rest[1..].split_at(rest[1..].iter().position(|token| is(token, "if")).unwrap_or(rest.len() - 1));
        let (path, group) = match pattern {
            [path @ .., TokenTree::Group(group)] => (text(path), Some(group)),
            path => (text(path), None),
        };
        let (_, name) = path.split_once("Data::").filter(|(_, name)| name.chars().all(char::is_alphanumeric))?;
        let fields: Vec<TokenTree> = group.iter().flat_map(|group| group.stream()).collect();
        let fields: Vec<String> = fields.split(|token| is(token, ",")).map(text).collect();
        let is_tuple = group.is_none_or(|group| group.delimiter() == Delimiter::Parenthesis);
        let make = |subject: &str| {
            let mut facts = vec![variant(subject, name)];
            for (index, field) in fields.iter().enumerate().filter(|(_, field)| !["", "_", ".."].contains(&&***field)) {
                let value = field.rsplit("::").next().unwrap_or(field);
                let is_case = field.contains("::") && field.chars().all(|it| it.is_alphanumeric() || it == ':');
                let is_constant = is_case || value.parse::<u64>().is_ok_and(|number| number.to_string() == *field);
                facts.push(match is_tuple && is_constant && !fields[..index].iter().any(|earlier| earlier == "..") {
                    true => Formula::Is(format!("{subject} {name} {index}"), value.into()),
                    false => opaque(format!("{subject} {}", text(pattern))),
                });
            }
            facts.extend((!guard.is_empty()).then(|| opaque(format!("{subject} {}", text(rest)))));
            Formula::All(facts)
        };
        Some(about(text(subject).strip_suffix(".data()")?, &make))
    }
}
