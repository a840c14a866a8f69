//! The reference of a dialect, in Markdown. Descriptions are Markdown already; everything else is escaped.

use std::collections::BTreeMap;

use foldry_dsl::Def;
use syn::ext::IdentExt;

use crate::markdown::{code, description, escaped, fenced, one_line};
use crate::model::{Arity, Enum, Member, Model, Op, Parametric, Place, summary};

/// Paragraphs, tables and headings.
type Blocks = Vec<String>;

#[derive(Default)]
struct Sections<'r> {
    dialect: Option<Def<'r>>,
    ops: BTreeMap<String, Blocks>,
    types: BTreeMap<String, Blocks>,
    attributes: BTreeMap<String, Blocks>,
}

pub(crate) fn markdown(model: &Model) -> String {
    let mut dialects: BTreeMap<&str, Sections> = BTreeMap::new();
    for definition in model.own_ops() {
        let sections = dialects.entry(definition.dialect).or_default();
        sections.dialect = definition.def.field("opDialect").as_def();
        sections.ops.insert(definition.name.clone(), op(definition));
    }
    for definition in &model.parametrics {
        let sections = dialects.entry(definition.dialect).or_default();
        sections.dialect = definition.def.field("dialect").as_def();
        let list = if definition.is_type { &mut sections.types } else { &mut sections.attributes };
        list.insert(definition.name.clone(), parametric(definition));
    }
    let mut blocks = Blocks::new();
    for (name, Sections { dialect, ops, types, attributes }) in dialects {
        blocks.push(format!("# The {} dialect", code(name)));
        blocks.extend(dialect.into_iter().flat_map(prose));
        for (title, entries) in [("Operations", ops), ("Types", types), ("Attributes", attributes)] {
            blocks.extend((!entries.is_empty()).then(|| format!("## {title}")));
            blocks.extend(entries.into_values().flatten());
        }
    }
    blocks.extend((!model.enums.is_empty()).then(|| "## Enums".into()));
    blocks.extend(model.enums.iter().flat_map(enumeration));
    blocks.join("\n\n") + "\n"
}

fn op(op: &Op) -> Blocks {
    let mut blocks = vec![format!("### {} ({})", code(&op.name), code(&op.rust.ident.to_string()))];
    blocks.extend(prose(op.def));
    blocks.extend(syntax(&op.name, op.def));
    let traits: Vec<String> = op.def.field("traits").defs().filter_map(trait_name).collect();
    blocks.extend((!traits.is_empty()).then(|| format!("Traits: {}", traits.join(", "))));
    let rows = op.places().map(|place| member(op.member(place), place)).collect();
    blocks.extend(table(["Name", "Kind", "Constraint", "Description"], rows));
    blocks
}

fn trait_name(def: Def) -> Option<String> {
    let def = def.field("baseInterface").as_def().unwrap_or(def);
    if !def.is_anonymous() {
        return Some(code(def.name()));
    }
    let class = def.classes().next_back().filter(|class| !class.starts_with("Foldry"))?;
    let names = ["parentOps", "effects"].into_iter().flat_map(|field| def.field(field).items());
    let details = ["summary", "terminatorOp", "trait"].into_iter().map(|field| def.field(field)).chain(names);
    let details: Vec<&str> =
        details.filter_map(|detail| detail.as_str().or(detail.as_def()?.field("effect").as_str())).collect();
    Some(if details.is_empty() { code(class) } else { format!("{} ({})", code(class), escaped(&details.join(", "))) })
}

fn member(member: &Member, place: Place) -> [String; 4] {
    let kind = place.in_words();
    let kind = match (member.default(), member.arity) {
        (Some(value), _) => format!("{kind}, by default {}", code(&value.text)),
        (None, Arity::One) => kind.into(),
        (None, Arity::Optional) => format!("optional {kind}"),
        (None, Arity::Variadic) => format!("variadic {kind}"),
    };
    [code(&member.rust.unraw().to_string()), kind, escaped(summary(member.constraint)), escaped(member.summary)]
}

fn parametric(Parametric { def, rust, is_type, name, parameters, .. }: &Parametric) -> Blocks {
    let name = format!("{}{name}", if *is_type { '!' } else { '#' });
    let mut blocks = vec![format!("### {} ({})", code(&name), code(&rust.to_string()))];
    blocks.extend(prose(*def));
    blocks.extend(syntax(&name, *def));
    let rows = parameters.iter().map(|it| [code(it.name), code(&it.ty.text.replace("ir::", "")), escaped(it.summary)]);
    blocks.extend(table(["Parameter", "Rust type", "Description"], rows.collect()));
    blocks
}

fn enumeration(Enum { def, rust, cases, .. }: &Enum) -> Blocks {
    let mut blocks = vec![format!("### {}", code(&rust.to_string()))];
    blocks.extend(prose(*def));
    let rows = cases.iter().map(|case| [code(&case.rust.to_string()), code(case.keyword), case.value.to_string()]);
    blocks.extend(table(["Case", "Keyword", "Value"], rows.collect()));
    blocks
}

fn prose(def: Def) -> impl Iterator<Item = String> + use<> {
    let description = description(def.field("description").text(), |language| language);
    [escaped(def.field("summary").text()), description].into_iter().filter(|block| !block.is_empty())
}

fn syntax(name: &str, def: Def) -> Option<String> {
    Some(fenced("text", &one_line(&format!("{name} {}", def.field("assemblyFormat").as_str()?))))
}

fn table<const COLUMNS: usize>(head: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> Option<String> {
    let line = |cells: [String; COLUMNS]| format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    let head = [head.map(String::from), head.map(|_| "---".into())];
    (!rows.is_empty()).then(|| head.into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n"))
}
