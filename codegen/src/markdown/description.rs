//! A `description`, which is Markdown, made safe to stand in a longer text.
//!
//! Every block of code comes out fenced, closed and outside any list or quote, and nothing else can be read as one.
//! So rustdoc finds no test in it. A `<` is text, since `tensor<2xf32>` is likelier than HTML.

use super::fenced;

/// From this indentation on, a line after an empty one is code.
const CODE_INDENT: usize = 4;

/// `language` gives the language of a block of code from the one that is written there.
pub(crate) fn description(text: &str, language: fn(&str) -> &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    ");
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let common = rest.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let rest = rest.lines().map(|line| line.get(common..).unwrap_or_default().trim_end());
    let (mut lines, mut blocks) = ([first.trim()].into_iter().chain(rest).peekable(), Vec::new());
    while let Some(&line) = lines.peek() {
        if line.is_empty() {
            lines.next();
        } else if let Some((fence, written)) = opening_fence(line) {
            lines.next();
            blocks.push(fenced(language(written), &code_until(fence, markers(line), &mut lines)));
        } else if indent(line) >= CODE_INDENT {
            let code = std::iter::from_fn(|| lines.next_if(|line| line.is_empty() || indent(line) >= CODE_INDENT));
            let code: Vec<&str> = code.map(|line| line.get(CODE_INDENT..).unwrap_or_default()).collect();
            blocks.push(fenced("text", code.join("\n").trim_end()));
        } else {
            let prose = std::iter::from_fn(|| lines.next_if(|line| !line.is_empty() && opening_fence(line).is_none()));
            blocks.push(without_html(&prose.map(without_code).collect::<Vec<_>>().join("\n")));
        }
    }
    blocks.join("\n\n")
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The length of what may be the blanks and the marks of quotes and lists at the start of a line.
fn markers(line: &str) -> usize {
    line.len() - line.trim_start_matches(|letter: char| letter.is_ascii_digit() || " >*+-.)".contains(letter)).len()
}

/// The fence, and the language after it.
fn opening_fence(line: &str) -> Option<(&str, &str)> {
    let line = &line[markers(line)..];
    let letter = line.chars().next().filter(|letter| "`~".contains(*letter))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(letter).len());
    let language = rest.trim().split(['`', ' ']).next().unwrap_or_default();
    (fence.len() >= 3 && (letter == '~' || !rest.contains('`'))).then_some((fence, language))
}

/// The lines up to the closing `fence`, without the `margin` that the opening one has.
fn code_until<'a>(fence: &str, margin: usize, lines: impl Iterator<Item = &'a str>) -> String {
    let is_inside =
        |line: &&str| !opening_fence(line).is_some_and(|(end, rest)| end.starts_with(fence) && rest.is_empty());
    let unquoted = |line: &'a str| &line[margin.min(line.len() - line.trim_start_matches([' ', '>']).len())..];
    lines.take_while(is_inside).map(unquoted).collect::<Vec<_>>().join("\n").trim_end().into()
}

/// The line with too few blanks at its start, and after each mark there, to be code.
fn without_code(line: &str) -> String {
    let (start, rest) = line.split_at(markers(line));
    let marks: Vec<&str> = start.split(' ').filter(|mark| !mark.is_empty()).collect();
    let gap = if start.ends_with(' ') && !marks.is_empty() { " " } else { "" };
    format!("{}{}{gap}{rest}", &line[..indent(line).min(CODE_INDENT - 1)], marks.join(" "))
}

/// Escapes each `<` that is not in a code span and starts no web address.
fn without_html(mut prose: &str) -> String {
    let mut text = String::new();
    while let Some(at) = prose.find(['`', '\\', '<']) {
        let rest = &prose[at..];
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let length = match rest.as_bytes()[0] {
            b'`' => rest[ticks..].find(&rest[..ticks]).map_or(ticks, |end| end + 2 * ticks),
            b'\\' => 1 + usize::from(rest[1..].starts_with(|letter: char| letter.is_ascii_punctuation())),
            _ => 1,
        };
        let is_html = rest.starts_with('<') && !rest.starts_with("<http://") && !rest.starts_with("<https://");
        text.extend([&prose[..at], if is_html { "\\" } else { "" }, &rest[..length]]);
        prose = &rest[length..];
    }
    text + prose
}
