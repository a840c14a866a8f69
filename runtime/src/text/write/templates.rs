//! Most ops have the kind, types and attributes of an earlier one, and so its text but for the operands' names.
//! That text is kept as a template, which saves walking the format again.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::{Printer, Span, Writer};
use crate::ir::{Attribute, NamedAttribute, Op, OpDefinition, Type, Value};
use crate::text::Syntax;

/// How many templates are kept at most.
const MOST_TEMPLATES: usize = 1 << 13;

/// The longest text of an op that is kept.
const LONGEST_TEXT: usize = 500;

struct Template {
    hash: u64,
    definition: &'static OpDefinition,
    default_dialect: &'static str,
    attributes: Box<[Option<Attribute>]>,
    discardable: &'static [NamedAttribute],
    /// Those of the operands, then those of the results.
    types: Box<[Type]>,
    /// The text before each operand, with the operand's position.
    holes: Box<[(Span, usize)]>,
    end: Span,
}

#[derive(Default)]
pub(super) struct Templates {
    table: HashTable<Template>,
    text: Writer,
    hits: usize,
    /// While an op is written: each value in it, and where its name stands.
    pub written: Option<Vec<(Value, std::ops::Range<usize>)>>,
}

impl Printer<'_> {
    /// Writes what follows the results of an op, from a template if there is one, and else with `write`.
    #[inline]
    pub(super) fn with_template(&mut self, op: Op, write: impl FnOnce(&mut Self)) {
        let (ir, default_dialect) = (self.ir(), self.default_dialect);
        let definition = ir.definition(op);
        let is_custom = matches!(definition.syntax, Syntax::Custom { .. }) && !self.options.generic;
        if is_custom || !ir.regions(op).is_empty() || ir.successors(op).len() > 0 {
            return write(self);
        }
        let (attributes, discardable) = (ir.attribute_slots(op), ir.discardable_attributes(op));
        let (operands, mut hasher) = (ir.operands(op), FxHasher::default());
        (std::ptr::from_ref(definition), discardable.as_ptr()).hash(&mut hasher);
        attributes.iter().flatten().for_each(|attribute| attribute.hash(&mut hasher));
        self.op_types.clear();
        self.operands.clear();
        for operand in operands {
            self.operands.push(operand);
            self.op_types.push(ir.type_of(operand));
        }
        ir.result_types(op).for_each(|ty| self.op_types.push(ty));
        self.op_types.iter().for_each(|ty| ty.hash(&mut hasher));
        let hash = hasher.finish();
        let template = self.templates.table.find(hash, |known| {
            known.definition == definition
                && known.holes.len() == self.operands.len()
                && std::ptr::eq(known.default_dialect, default_dialect)
                && std::ptr::eq(known.discardable, discardable)
                && *known.types == *self.op_types
                && *known.attributes == *attributes
        });
        if let Some(Template { holes, end, .. }) = template {
            for &(text, position) in holes {
                self.writer.copy(&self.templates.text.out, text);
                self.names.write_value(&mut self.writer, self.operands[position]);
            }
            self.writer.copy(&self.templates.text.out, *end);
            self.templates.hits += 1;
        } else if self.templates.table.len() < MOST_TEMPLATES.min(256 + self.templates.hits) {
            let before = self.mark();
            self.templates.written = Some(Vec::new());
            write(self);
            self.keep_template(op, hash, before);
        } else {
            write(self);
        }
    }

    /// Keeps the text since `before`, if it depends on nothing but what a template is found by.
    #[inline(never)]
    fn keep_template(&mut self, op: Op, hash: u64, before: super::bodies::Mark) {
        let (ir, after, written) = (self.ir(), self.mark(), self.templates.written.take().unwrap_or_default());
        let definition = ir.definition(op);
        let has_hooks = matches!(definition.syntax, Syntax::Format(format) if has_custom_directive(format.directives));
        if has_hooks && !self.options.generic
            || (before.gaps, before.uses) != (after.gaps, after.uses)
            || after.text - before.text > LONGEST_TEXT
            || written.len() != self.operands.len()
        {
            return;
        }
        let only_position = |value| {
            let mut positions = (0..self.operands.len()).filter(|&index| self.operands[index] == value);
            positions.next().filter(|_| positions.next().is_none())
        };
        let Some(positions) = written.iter().map(|&(value, _)| only_position(value)).collect::<Option<Vec<_>>>() else {
            return;
        };
        let (text, mut start) = (&mut self.templates.text, before.text);
        text.out.truncate(text.out.len().saturating_sub(Span::PADDING.len()));
        let mut keep = |until: std::ops::Range<usize>| {
            let piece = &self.writer.out[std::mem::replace(&mut start, until.end)..until.start];
            Span::new(text.out.len()..text.text(piece).out.len())
        };
        let template = Template {
            hash,
            definition,
            default_dialect: self.default_dialect,
            attributes: ir.attribute_slots(op).into(),
            discardable: ir.discardable_attributes(op),
            types: self.op_types[..].into(),
            holes: written.into_iter().map(|(_, name)| keep(name)).zip(positions).collect(),
            end: keep(after.text..after.text),
        };
        text.text(Span::PADDING);
        self.templates.table.insert_unique(hash, template, |known| known.hash);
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
