//! Most ops have the kind, types and attributes of an earlier one, and so its text but for the operands' names.
//! That text is kept as a template, which saves walking the format again.

use std::ops::Range;

use smallvec::SmallVec;

use super::aliases::Gap;
use super::team::Mark;
use super::{Printer, Span, Writer};
use crate::ir::{Component, OpView, Value};
use crate::text::Syntax;
use crate::text::shapes::{Key, Shapes, add, pooled};

/// The longest text of an op that is kept.
const LONGEST_TEXT: usize = 1000;

/// A stretch of the text of an op, from its name on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    /// Of the generic form.
    BeforeRegions,
    AfterRegions,
}

/// What goes between two texts of a template.
#[derive(Clone, Copy)]
enum Hole {
    /// The operand at a position.
    Operand(u32),
    /// The gap at a position among those of all templates.
    Gap(u32),
}

/// Its lists lie among those of all.
struct Template {
    holes: Range<u32>,
    end: Span,
    uses: Range<u32>,
}

#[derive(Default)]
pub(super) struct Templates {
    shapes: Shapes<Template>,
    key: Box<Key>,
    /// Each with the text before it.
    holes: Vec<(Span, Hole)>,
    gaps: Vec<Gap>,
    uses: Vec<(Component, bool)>,
    text: Writer,
    /// Whether the op that is being written may become a template, and if so each value in it, with its place.
    pub is_recording: bool,
    pub written: Vec<(Value, Range<usize>)>,
}

impl Printer<'_> {
    /// Writes a part that holds no region, from a template if there is one.
    #[inline(always)]
    pub(super) fn with_template(&mut self, view: OpView, part: Part) {
        let definition = view.definition();
        let is_custom = !self.options.generic && matches!(definition.syntax(), Syntax::Custom { .. });
        if is_custom || view.successors().len() > 0 || self.make_key(view, part).is_none() {
            return self.write_part(view.op(), part);
        }
        let Templates { shapes, key, holes, gaps, uses, text, .. } = &mut self.templates;
        let Some(template) = shapes.find(key) else { return self.without_template(view, part) };
        for &(before, hole) in pooled(holes, &template.holes) {
            self.writer.copy(&text.out, before);
            match hole {
                Hole::Operand(position) if let Some(value) = view.operands().nth(position as usize) => {
                    self.names.current().write_value(&mut self.writer, value);
                }
                Hole::Operand(_) => {}
                Hole::Gap(gap) => {
                    self.writer.scope.gaps.push(Gap { offset: self.writer.out.len(), ..gaps[gap as usize] })
                }
            }
        }
        self.writer.copy(&text.out, template.end);
        pooled(uses, &template.uses).iter().for_each(|&noted| self.writer.scope.uses.push(noted));
    }

    /// Fills the key with all that the text of an op depends on, unless that is too much.
    #[inline(always)]
    fn make_key(&mut self, view: OpView, part: Part) -> Option<()> {
        fn address<T: ?Sized>(value: &T) -> u64 {
            std::ptr::from_ref(value).addr() as u64
        }
        let (operands, results, attributes) = (view.operand_types(), view.result_types(), view.attribute_slots());
        let dictionary = view.discardable_dictionary().map_or(0, |dictionary| address(dictionary.data()));
        // An empty dialect may share its address with another.
        let counts = (operands.len() << 24 | self.default_dialect.len() << 2) as u64 | part as u64;
        let mut key = self.templates.key.start();
        for word in [address(view.definition()), address(self.default_dialect), counts, dictionary] {
            key.push(word)?;
        }
        for ty in operands {
            key.push(address(ty.data()))?;
        }
        for ty in results {
            key.push(address(ty.data()))?;
        }
        for slot in attributes {
            key.push(slot.map_or(0, |attribute| address(attribute.data())))?;
        }
        key.finish();
        Some(())
    }

    #[inline(never)]
    fn without_template(&mut self, view: OpView, part: Part) {
        let before = self.mark();
        self.templates.is_recording = self.templates.shapes.has_room();
        self.templates.written.clear();
        self.write_part(view.op(), part);
        if std::mem::take(&mut self.templates.is_recording) {
            self.keep_template(view, before);
        }
    }

    /// Keeps the text since `before`, if it depends on nothing but what a template is found by.
    fn keep_template(&mut self, view: OpView, before: Mark) {
        let (after, Templates { shapes, key, holes, gaps, uses, text, written, .. }) =
            (self.mark(), &mut self.templates);
        let has_hooks =
            matches!(view.definition().syntax(), Syntax::Format(format) if has_custom_directive(format.directives));
        if has_hooks && !self.writer.options.generic || after.text - before.text > LONGEST_TEXT {
            return;
        }
        let operand = |(value, name): (Value, Range<usize>)| {
            let mut positions = (0..).zip(view.operands()).filter(|&(_, operand)| operand == value);
            Some((name, Hole::Operand(positions.next().filter(|_| positions.next().is_none())?.0)))
        };
        let Some(mut places) = written.drain(..).map(operand).collect::<Option<SmallVec<[_; 8]>>>() else { return };
        let new_gaps = &self.writer.scope.gaps[before.gaps..];
        let numbered = add(gaps, new_gaps.iter().copied()).zip(new_gaps);
        places.extend(numbered.map(|(number, gap)| (gap.offset..gap.offset, Hole::Gap(number))));
        places.sort_by_key(|(place, _)| (place.start, place.end));
        let mut start = before.text;
        text.out.truncate(text.out.len().saturating_sub(Span::PADDING.len()));
        let mut keep = |until: Range<usize>| {
            let end = text.out.len();
            text.out.extend_from_slice(&self.writer.out[std::mem::replace(&mut start, until.end)..until.start]);
            Span::new(end..text.out.len())
        };
        let holes = add(holes, places.into_iter().map(|(place, hole)| (keep(place), hole)));
        let uses = add(uses, self.writer.scope.uses[before.uses..].iter().copied());
        shapes.insert(key, Template { holes, end: keep(after.text..after.text), uses });
        text.text(Span::PADDING);
    }
}

/// Whether a format calls code, which may print anything that it finds in the program.
fn has_custom_directive(directives: &[crate::text::Directive]) -> bool {
    use crate::text::Directive;
    directives.iter().any(|directive| match *directive {
        Directive::Custom { .. } | Directive::Newline => true,
        Directive::Optional { then, otherwise, .. } => has_custom_directive(then) || has_custom_directive(otherwise),
        Directive::AnyOrder(clauses) => has_custom_directive(clauses),
        _ => false,
    })
}
