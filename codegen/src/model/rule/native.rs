//! Lowers calls of Rust, and checks what can be known of their arguments without rustc.

use foldry_dsl::{Def, Span};

use super::lowering::{Entry, Label, Lowering, counted};
use super::{Action, Argument, Kind, Sort, Step, Term, VariableId};
use crate::model::{Piece, Predicate, Snippet};

/// The most results that a `NativeCodeCall` may have.
const MOST_RESULTS: i64 = 64;

/// How a snippet shows that the placeholder which follows is a `Value`.
const BEFORE_VALUE: &[&str] =
    &["$_ir.type_of(", "$_ir.has_one_use(", "$_ir.has_uses(", "$_ir.constant(", "$_ir.is_poison(", "$_ir.defining_op("];

/// How a snippet shows that the placeholder which follows is an `Attribute`.
const BEFORE_ATTRIBUTE: &[&str] =
    &["vocabulary::is_int(", "vocabulary::map_int(", "vocabulary::zip_ints(", "vocabulary::zip_ints($0, "];

pub(super) fn leaves(predicate: &Predicate) -> Vec<&Snippet> {
    match predicate {
        Predicate::Leaf(snippet) => vec![snippet],
        Predicate::All(children) | Predicate::Any(children) => children.iter().flat_map(leaves).collect(),
        Predicate::Not(child) => leaves(child),
    }
}

/// Each `$N` of a snippet: its number, and the text before and after it.
fn placeholders(snippet: &Snippet) -> impl Iterator<Item = (usize, &str, &str)> {
    let ranges = snippet.pieces().filter(|(_, piece)| *piece == Piece::Placeholder);
    let text = &snippet.text;
    ranges.filter_map(|(range, _)| {
        Some((text[range.clone()][1..].parse().ok()?, &text[..range.start], &text[range.end..]))
    })
}

/// The snippet of a call with `$N...` as the arguments from `N` on, and `$_self` as the only argument.
fn spelled_out(snippet: Snippet, count: usize) -> Snippet {
    let (mut text, mut done) = (String::new(), 0);
    for (range, _) in snippet.pieces().filter(|(_, piece)| *piece == Piece::Placeholder) {
        let (name, is_rest) = (&snippet.text[range.clone()][1..], snippet.text[range.end..].starts_with("..."));
        let (arguments, end) = match name.parse() {
            Ok(first) if is_rest => (first..count, range.end + "...".len()),
            _ if name == "_self" && count == 1 => (0..1, range.end),
            _ => continue,
        };
        text += &snippet.text[done..range.start];
        text += &arguments.map(|index| format!("${index}")).collect::<Vec<_>>().join(", ");
        done = end;
    }
    Snippet { text: text + &snippet.text[done..], ..snippet }
}

/// Whether a snippet may read the operands or attributes of the op that defines one of its arguments.
fn looks_deeper(text: &str) -> bool {
    const SHALLOW: &[&str] = &[".type_of(", ".has_one_use(", ".has_uses(", ".constant(", ".is_poison("];
    text.contains("$_builder") || text.split("$_ir").skip(1).any(|rest| !SHALLOW.iter().any(|it| rest.starts_with(it)))
}

impl<'r> Lowering<'_, 'r> {
    /// How many values a `NativeCodeCall` gives.
    pub(super) fn return_count(native: Def) -> Option<usize> {
        native
            .field("numReturns")
            .as_int()
            .filter(|count| (0..=MOST_RESULTS).contains(count))
            .map(|count| count as usize)
    }

    /// An argument of something that runs before the program is changed.
    pub(super) fn matched_argument(&mut self, entry: Entry<'r>) -> Argument<'r> {
        let argument = self.argument(entry);
        self.matched(argument)
    }

    fn matched(&mut self, Argument { term, span }: Argument<'r>) -> Argument<'r> {
        if self.variables.is_matched(&term) {
            return Argument { term, span };
        }
        let message = "this is needed before anything is changed, so it cannot come from a new op or a \
                       'NativeCodeCall'; use what is matched, or a 'Compute'";
        Argument { term: self.invalid(span, message), span }
    }

    /// The terms for the placeholders of some snippets, if they are enough and none is known to be of the wrong sort.
    pub(super) fn fit_snippets(
        &mut self,
        snippets: &[&Snippet],
        mut arguments: Vec<Argument<'r>>,
        span: Span,
    ) -> Option<Vec<Term<'r>>> {
        let uses = || snippets.iter().flat_map(|snippet| placeholders(snippet));
        let needed = uses().map(|(index, ..)| index.saturating_add(1)).max().unwrap_or(0);
        if needed > arguments.len() {
            return self
                .fail(span, format!("this takes {}, but is given {}", counted(needed, "argument"), arguments.len()));
        }
        for (index, before, after) in uses() {
            let follows =
                |openings: &[&str]| after.starts_with([')', ',']) && openings.iter().any(|it| before.ends_with(it));
            let wanted = match () {
                () if follows(BEFORE_VALUE) => Sort::Value,
                () if follows(BEFORE_ATTRIBUTE) => Sort::Attribute,
                () => continue,
            };
            let Argument { term, span } = &mut arguments[index];
            match (self.variables.sort(term), &*term) {
                (Sort::OptionalAttribute, &Term::Variable(optional)) if wanted == Sort::Attribute => {
                    *term = Term::Variable(self.present(optional, *span))
                }
                (sort, _) if sort == wanted || sort == Sort::Unknown => {}
                (sort, _) => {
                    *term =
                        self.invalid(*span, format!("expected {}, but this is {}", wanted.in_words(), sort.in_words()))
                }
            }
        }
        Some(arguments.into_iter().map(|argument| argument.term).collect())
    }

    /// Makes the rule's depth cover what the snippets of a test may look at.
    pub(super) fn look_through(&mut self, snippets: &[&Snippet], arguments: &[Term<'r>]) {
        if snippets.iter().any(|snippet| looks_deeper(&snippet.text)) {
            let is_used = |&id: &usize| arguments.iter().any(|term| term.mentions(&|variable| variable.0 == id));
            let levels =
                (0..self.variables.0.len()).filter(is_used).filter_map(|id| self.variables[VariableId(id)].level);
            self.depth = self.depth.max(levels.max().map_or(0, |level| level + 1));
        }
    }

    /// A `Compute`, which becomes a test, or another `NativeCodeCall`, which becomes an action.
    pub(super) fn call(
        &mut self,
        native: Def<'r>,
        label: Label<'r>,
        mut arguments: Vec<Argument<'r>>,
        span: Span,
    ) -> Term<'r> {
        let (code, is_test) =
            (spelled_out(Snippet::new(native.field("expression")), arguments.len()), native.is_a("Compute"));
        if is_test {
            arguments = arguments.into_iter().map(|argument| self.matched(argument)).collect();
        }
        let Some(count) = Self::return_count(native) else {
            return self.invalid(span, format!("a 'NativeCodeCall' has 0 to {MOST_RESULTS} results"));
        };
        let Some(arguments) = self.fit_snippets(&[&code], arguments, span) else { return Term::Invalid };
        let kind = if native.is_a("ComputeAttr") { Kind::Attribute } else { Kind::Native };
        let into: Vec<_> =
            (0..count).map(|_| self.variable(label, "computed", kind.clone(), is_test.then_some(0))).collect();
        let mut terms: Vec<Term> = into.iter().copied().map(Term::Variable).collect();
        if is_test {
            self.look_through(&[&code], &arguments);
            let wants =
                format!("a result from '{}'", if native.is_anonymous() { code.text.trim() } else { native.name() });
            let shown = arguments.first().cloned().unwrap_or(Term::Variable(VariableId::ROOT));
            self.test(Step::Compute { into, code, value: None, arguments }, span, &shown, wants);
        } else {
            self.actions.push(Action::Call { into, code, arguments });
        }
        if count == 1 { terms.remove(0) } else { Term::List(terms) }
    }
}
