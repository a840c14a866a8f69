//! Users' text inside Markdown, for the reference and for rustdoc.

mod description;

pub(crate) use self::description::description;

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}

/// A code span.
pub(crate) fn code(text: &str) -> String {
    let (ticks, padding) = ("`".repeat(longest_backticks(text) + 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{padding}{}{padding}{ticks}", one_line(text))
}

/// Text that stays text. Summaries often quote code in backticks, which is kept.
pub(crate) fn escaped(text: &str) -> String {
    let text = one_line(text);
    let (has_code, mut is_code) = (longest_backticks(&text) == 1 && text.matches('`').count().is_multiple_of(2), false);
    let mut result = String::new();
    for (index, letter) in text.chars().enumerate() {
        is_code ^= has_code && letter == '`';
        let is_markup =
            "\\*_<>[]&~".contains(letter) || letter == '`' && !has_code || index == 0 && "#-+".contains(letter);
        result.extend((is_markup && !is_code).then_some('\\').into_iter().chain([letter]));
    }
    result
}

/// A fenced block of code.
pub(crate) fn fenced(language: &str, code: &str) -> String {
    let fence = "`".repeat(longest_backticks(code).max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}
