//! The table of `--list-rules`.

use std::fmt::Write;

use crate::ir::Context;

/// One line for each rule of a context: its set, name, root, benefit and position. Rules are listed by set and root,
/// and those of one root in the order in which they are tried.
pub fn list_rules(context: &Context) -> String {
    let mut rows = vec![["set", "rule", "root", "benefit", "position"].map(String::from)];
    for set in context.rule_set_names() {
        let start = rows.len();
        for info in context.rule_set(set).into_iter().flat_map(|rules| rules.patterns()).map(|rule| rule.info()) {
            let root = info.root.map_or("any", |root| root.name);
            let position = format!("{}:{}", info.position.file, info.position.line);
            rows.push([set.into(), info.name.into(), root.into(), info.benefit.to_string(), position]);
        }
        rows[start..].sort_by(|first, second| first[2].cmp(&second[2]));
    }
    let [a, b, c, d] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    rows.iter().fold(String::new(), |mut text, [set, rule, root, benefit, position]| {
        _ = writeln!(text, "{set:a$}  {rule:b$}  {root:c$}  {benefit:>d$}  {position}");
        text
    })
}
