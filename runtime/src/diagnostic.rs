//! Messages about a program, and the source text that they point into.

use std::fmt;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// A text that a program is read from.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    first_line: u32,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// A whole file. A byte-order mark is dropped.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self { name: name.into(), text, first_line: 1, line_starts: OnceLock::new() }
    }

    /// Makes this a part of a file that starts at the given line.
    pub fn starting_at_line(self, first_line: u32) -> Self {
        Self { first_line, ..self }
    }

    /// The parts between the places where `marker` stands, each with its own line numbers.
    pub fn split(&self, marker: &str) -> Vec<Source> {
        let (text, mut start, mut texts) = (self.text(), 0, Vec::new());
        for (at, _) in text.match_indices(marker) {
            // A longer row of dashes is only a comment.
            if !text[at + marker.len()..].starts_with('-') {
                texts.push(&text[start..at]);
                start = at + marker.len();
            }
        }
        texts.push(&text[start..]);
        let mut first_line = self.first_line;
        let part = |text: &str| {
            let part = Source::new(self.name(), text).starting_at_line(first_line);
            first_line += text.matches('\n').count() as u32;
            part
        };
        texts.into_iter().map(part).collect()
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn into_text(self) -> String {
        self.text
    }

    /// The line and the column of an offset, both counted from one. Columns count bytes.
    pub fn line_and_column(&self, offset: usize) -> [u32; 2] {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset) - 1;
        [self.first_line + line as u32, offset as u32 - starts[line] + 1]
    }
}

/// What a diagnostic points at.
#[derive(Clone, Debug)]
pub enum Place {
    /// Nothing.
    Unknown,
    /// A byte offset in a text that is at hand.
    Source(Arc<Source>, usize),
    /// A line and column of another file.
    File(&'static str, [u32; 2]),
}

impl Place {
    /// The file, the line and the column.
    pub fn position(&self) -> Option<(&str, [u32; 2])> {
        match self {
            Self::Unknown => None,
            Self::Source(source, offset) => Some((source.name(), source.line_and_column(*offset))),
            Self::File(file, position) => Some((file, *position)),
        }
    }
}

/// How much a message matters.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Severity {
    /// The run fails.
    Error,
    /// Something is suspect.
    Warning,
    /// More about another message.
    Note,
    /// Information that was asked for.
    Remark,
}

impl Severity {
    /// The word for it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        }
    }
}

/// One part of a diagnostic.
#[derive(Clone, Debug)]
pub struct Message {
    /// How much it matters.
    pub severity: Severity,
    /// What it points at.
    pub place: Place,
    /// What it says.
    pub text: String,
}

/// A message with its notes. It displays with the lines of source that it points at.
///
/// As the error of a job on many functions, it also carries those of the others: see [`Diagnostic::each`].
#[derive(Clone)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone)]
struct Parts {
    message: Message,
    notes: Vec<Message>,
    /// What else went wrong in the same run. These have no others of their own.
    others: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A message without notes.
    #[cold]
    pub fn new(severity: Severity, place: Place, text: impl fmt::Display) -> Self {
        let message = Message { severity, place, text: text.to_string() };
        Self(Box::new(Parts { message, notes: Vec::new(), others: Vec::new() }))
    }

    /// An error.
    pub fn error(place: Place, text: impl fmt::Display) -> Self {
        Self::new(Severity::Error, place, text)
    }

    /// Adds a note.
    pub fn with_note(mut self, place: Place, text: impl fmt::Display) -> Self {
        self.0.notes.push(Message { severity: Severity::Note, place, text: text.to_string() });
        self
    }

    /// The main message.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The notes.
    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    /// The values of `results`, or else the first error, which carries the later ones.
    pub fn gather<T, C: FromIterator<T>>(results: impl IntoIterator<Item = Result<T, Self>>) -> Result<C, Self> {
        let mut results = results.into_iter();
        let values: Result<C, Self> = results.by_ref().collect();
        values.map_err(|mut first| {
            for mut later in results.filter_map(Result::err) {
                let carried = std::mem::take(&mut later.0.others);
                first.0.others.extend(std::iter::once(later).chain(carried));
            }
            first
        })
    }

    /// This diagnostic, then those that it carries.
    pub fn each(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.others)
    }
}

/// How many of the diagnostics of one error are displayed.
const MOST_SHOWN: usize = 20;

/// How much of a long line is shown on each side of the place.
const CONTEXT_BYTES: usize = 100;

fn render(message: &Message) -> Group<'_> {
    let level = match message.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
        Severity::Remark => Level::NOTE.with_name("remark"),
    };
    let group = Group::with_title(level.primary_title(&message.text));
    let Some((file, [line, column])) = message.place.position() else { return group };
    let origin = Origin::path(file).line(line as usize).char_column(column as usize);
    let Place::Source(source, offset) = &message.place else { return group.element(origin) };
    let (text, before) = (source.text(), column as usize - 1);
    let offset = text.floor_char_boundary(*offset);
    let start = text.ceil_char_boundary(offset - before.min(CONTEXT_BYTES).min(offset));
    let rest = text[offset..text.floor_char_boundary(offset + CONTEXT_BYTES)].lines().next().unwrap_or_default();
    let token = rest.find([' ', '(', ',']).unwrap_or(rest.len());
    let snippet = Snippet::source(&text[start..offset + rest.len()])
        .line_start(line as usize)
        .annotation(AnnotationKind::Primary.span(offset - start..offset - start + token));
    // The column that a snippet shows would be wrong once the start of the line is cut off.
    if before <= CONTEXT_BYTES { group.element(snippet.path(file)) } else { group.element(origin).element(snippet) }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let renderer = Renderer::plain().term_width(2 * CONTEXT_BYTES + 20);
        for (index, each) in self.each().take(MOST_SHOWN).enumerate() {
            let groups: Vec<Group> = std::iter::once(each.message()).chain(each.notes()).map(render).collect();
            write!(formatter, "{}{}", if index == 0 { "" } else { "\n" }, renderer.render(&groups))?;
        }
        match self.each().skip(MOST_SHOWN).count() {
            0 => Ok(()),
            hidden => write!(formatter, "\nnote: {hidden} more not shown"),
        }
    }
}

/// The same as `Display`, so that it reads well when `main` or a test returns it.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Diagnostic {}

/// `; did you mean 'name'?` if one of `known` is close to `wrong`, and nothing otherwise.
pub(crate) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distances = known.into_iter().filter(|name| name.len().abs_diff(wrong.len()) <= 2);
    let nearest = distances.map(|name| (strsim::osa_distance(wrong, name), name)).min();
    nearest
        .filter(|&(distance, _)| distance <= 2)
        .map(|(_, name)| format!("; did you mean '{name}'?"))
        .unwrap_or_default()
}
