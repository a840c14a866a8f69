//! Names that two definitions share, in Rust or in text.

use foldry_dsl::{Def, Diagnostic, Span};
use proc_macro2::Ident;
use rustc_hash::FxHashMap;

use super::{Model, Op, Place};

/// What generated code must be able to name. An op avoids these by itself.
const RESERVED: &[&str] =
    &["Err", "None", "Ok", "Option", "Some", "Vec", "generated", "ir", "register", "rewrite", "std", "text", "verify"];

/// Reports each name that an earlier entry has too.
fn repeats(
    entries: impl Iterator<Item = (String, Span)>,
    message: impl Fn(&str) -> String,
    mistakes: &mut Vec<Diagnostic>,
) {
    let (mut seen, mut entries) = (FxHashMap::default(), entries.collect::<Vec<_>>());
    entries.sort_by_key(|(_, span)| *span);
    for (name, span) in entries {
        match seen.get(&name) {
            Some(&first) => {
                mistakes.push(Diagnostic::error(span, message(&name)).with_note(first, "the first is here"))
            }
            None => _ = seen.insert(name, span),
        }
    }
}

fn entry(rust: &Ident, span: Span) -> (String, Span) {
    (rust.to_string().trim_start_matches("r#").into(), span)
}

pub(super) fn clashes(model: &Model, mistakes: &mut Vec<Diagnostic>) {
    let interfaces = model.own_interfaces();
    let items = (model.enums.iter().map(|it| (&it.rust, it.def)))
        .chain(model.parametrics.iter().map(|it| (&it.rust, it.def)))
        .chain(interfaces.clone().flat_map(|it| [(&it.rust.ident, it.def), (&it.handle.ident, it.def)]))
        .chain(model.own_ops().map(|op| (&op.rust.ident, op.def)))
        .chain(model.rules.iter().map(|rule| (&rule.rust, rule.def)));
    let items: Vec<(String, Span)> = items.map(|(rust, def)| entry(rust, def.span())).collect();
    for (name, span) in items.iter().filter(|(name, _)| RESERVED.contains(&name.as_str())) {
        mistakes.push(Diagnostic::error(*span, format!("generated code needs the Rust name '{name}' for itself")));
    }
    hidden_externals(model, &items.iter().map(|(name, span)| (name.as_str(), *span)).collect(), mistakes);
    repeats(items.into_iter(), |name| format!("two definitions have the Rust name '{name}'"), mistakes);
    let ops = model.ops.iter().map(|op| (op.name.clone(), op.def.span()));
    repeats(ops, |name| format!("two ops are named '{name}'"), mistakes);
    let sign = |is_type| if is_type { '!' } else { '#' };
    let parametrics = model.parametrics.iter().map(|it| (format!("{}{}", sign(it.is_type), it.name), it.def.span()));
    repeats(parametrics, |name| format!("two definitions are named '{name}'"), mistakes);

    let in_one = |what: &'static str| move |name: &str| format!("two {what} of one definition are named '{name}'");
    for enumeration in &model.enums {
        let cases = enumeration.cases.iter();
        repeats(cases.clone().map(|case| entry(&case.rust, case.def.span())), in_one("cases"), mistakes);
        repeats(cases.map(|case| (case.keyword.into(), case.def.span())), in_one("cases"), mistakes);
    }
    for parametric in &model.parametrics {
        let builders = parametric.builders.iter().map(|builder| entry(&builder.rust, builder.def.span()));
        let parameters = parametric.parameters.iter().map(|parameter| entry(&parameter.rust, parameter.span));
        repeats(builders.chain(parameters), in_one("methods"), mistakes);
    }
    for interface in interfaces {
        repeats(
            interface.methods.iter().map(|method| entry(&method.rust, method.def.span())),
            in_one("methods"),
            mistakes,
        );
    }
    model.own_ops().for_each(|op| repeats(methods(op), in_one("methods"), mistakes));
}

/// The names of the generated methods of an op.
fn methods(op: &Op) -> impl Iterator<Item = (String, Span)> {
    let accessors = op.places().map(|place| entry(&op.member(place).rust, op.member(place).span));
    let derived = op.places().filter_map(|place| {
        let (name, span) = entry(&op.member(place).rust, op.member(place).span);
        match place {
            Place::Attribute(_) => Some((name + "_attr", span)),
            _ => op.member(place).nested_sizes().map(|_| (name + "_lists", span)),
        }
    });
    let computed = op.derived_attributes.iter().map(|attribute| entry(&attribute.rust, attribute.def.span()));
    accessors
        .chain(derived)
        .chain(computed)
        .chain(op.builders.iter().map(|builder| entry(&builder.rust, builder.def.span())))
}

/// Constraints name another module's types and enums without a path, so an item of this build would take their place.
fn hidden_externals(model: &Model, items: &FxHashMap<&str, Span>, mistakes: &mut Vec<Diagnostic>) {
    for op in model.own_ops() {
        let mut open: Vec<Def> = op.places().map(|place| op.member(place).constraint).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(def) = open.pop() {
            let inner = ["baseAttr", "enum"].into_iter().filter_map(|field| def.field(field).as_def());
            open.extend(inner.chain(def.field("allowedTypes").defs()).filter(|inner| seen.insert(inner.id())));
            let name = def.field("cppClassName").as_str().or(def.field("className").as_str());
            if let Some((name, &span)) = name.and_then(|name| items.get_key_value(name))
                && !model.owners.is_own(def)
            {
                let message = format!("the Rust name '{name}' hides that of a definition which '{}' uses", op.name);
                mistakes.push(Diagnostic::error(span, message).with_note(def.span(), "that definition is here"));
            }
        }
    }
}
