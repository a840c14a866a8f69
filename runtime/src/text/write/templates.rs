//! Most ops have the kind, types and attributes of an earlier one, and so its text but for the operands' names.
//! That text is kept as a template, which saves walking the format again.

use std::ops::Range;

use super::bodies::Mark;
use super::{Printer, Span, Writer};
use crate::ir::{OpView, Value};
use crate::text::Syntax;
use crate::text::shapes::{Key, Shapes};

/// The longest text of an op that is kept.
const LONGEST_TEXT: usize = 500;

struct Template {
    /// Where its holes are among all.
    holes: Range<u32>,
    end: Span,
}

#[derive(Default)]
pub(super) struct Templates {
    shapes: Shapes<Template>,
    key: Box<Key>,
    /// The text before each operand, with the operand's position.
    holes: Vec<(Span, u32)>,
    text: Writer,
    /// Whether the op that is being written may become a template, and if so each value in it, with its place.
    pub is_recording: bool,
    pub written: Vec<(Value, Range<usize>)>,
}

impl Printer<'_> {
    /// Writes what follows the results of an op, from a template if there is one.
    #[inline(always)]
    pub(super) fn with_template(&mut self, view: OpView) {
        let is_custom = matches!(view.definition().syntax, Syntax::Custom { .. }) && !self.options.generic;
        let has_key =
            !is_custom && view.regions().is_empty() && view.successors().len() == 0 && self.make_key(view).is_some();
        let Templates { shapes, key, holes, text, .. } = &mut self.templates;
        if !has_key {
            return self.op_from_its_name(view.op());
        }
        let Some(template) = shapes.find(key) else { return self.without_template(view) };
        for &(before, position) in &holes[template.holes.start as usize..template.holes.end as usize] {
            self.writer.copy(&text.out, before);
            if let Some(value) = view.operands().nth(position as usize) {
                self.names.write_value(&mut self.writer, value);
            }
        }
        self.writer.copy(&text.out, template.end);
    }

    /// Fills the key with all that the text of an op depends on, unless that is too much.
    #[inline(always)]
    fn make_key(&mut self, view: OpView) -> Option<()> {
        fn address<T: ?Sized>(value: &T) -> u64 {
            std::ptr::from_ref(value).addr() as u64
        }
        let (operands, results, attributes) = (view.operand_types(), view.result_types(), view.attribute_slots());
        let dictionary = view.discardable_dictionary().map_or(0, |dictionary| address(dictionary.data()));
        // An empty dialect may share its address with another.
        let counts = (operands.len() << 16 | self.default_dialect.len()) as u64;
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
    fn without_template(&mut self, view: OpView) {
        let before = self.mark();
        self.templates.is_recording = self.templates.shapes.has_room();
        self.templates.written.clear();
        self.op_from_its_name(view.op());
        if std::mem::take(&mut self.templates.is_recording) {
            self.keep_template(view, before);
        }
    }

    /// Keeps the text since `before`, if it depends on nothing but what a template is found by.
    fn keep_template(&mut self, view: OpView, before: Mark) {
        let (after, Templates { shapes, key, holes, text, written, .. }) = (self.mark(), &mut self.templates);
        let has_hooks =
            matches!(view.definition().syntax, Syntax::Format(format) if has_custom_directive(format.directives));
        let only_position = |value| {
            let mut positions = (0..).zip(view.operands()).filter(|&(_, operand)| operand == value);
            positions.next().filter(|_| positions.next().is_none()).map(|(position, _)| position)
        };
        if has_hooks && !self.writer.options.generic
            || (before.gaps, before.uses) != (after.gaps, after.uses)
            || after.text - before.text > LONGEST_TEXT
            || written.len() != view.operands().len()
            || written.iter().any(|&(value, _)| only_position(value).is_none())
        {
            return;
        }
        let (first_hole, mut start) = (holes.len() as u32, before.text);
        text.out.truncate(text.out.len().saturating_sub(Span::PADDING.len()));
        let mut keep = |until: Range<usize>| {
            let piece = &self.writer.out[std::mem::replace(&mut start, until.end)..until.start];
            Span::new(text.out.len()..text.text(piece).out.len())
        };
        holes.extend(written.drain(..).filter_map(|(value, name)| Some((keep(name), only_position(value)?))));
        shapes.insert(key, Template { holes: first_hole..holes.len() as u32, end: keep(after.text..after.text) });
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
