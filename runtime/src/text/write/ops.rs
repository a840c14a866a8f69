//! The text of ops, blocks and regions.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::aliases::Form;
use super::names::Names;
use super::team::Team;
use super::templates::{Part, Templates};
use super::{Namer, PrintOptions, Span, Writer, separate};
use crate::ir::limits::with_enough_stack;
use crate::ir::{Attribute, Block, Direction, Ir, Op, OpView, Region, Traits, Value};
use crate::text::Syntax;

/// The state of the printer, which the custom syntax of ops drives. It is also a [`Writer`].
pub struct Printer<'a> {
    pub(super) writer: Writer,
    ir: &'a Ir,
    pub(super) names: Names<'a>,
    pub(super) indent: usize,
    pub(super) default_dialect: &'static str,
    /// Only the leader has one, and only where it may share out its work.
    pub(super) team: Option<Box<Team<'a>>>,
    pub(super) templates: Templates,
}

impl Deref for Printer<'_> {
    type Target = Writer;

    fn deref(&self) -> &Writer {
        &self.writer
    }
}

impl DerefMut for Printer<'_> {
    fn deref_mut(&mut self) -> &mut Writer {
        &mut self.writer
    }
}

/// Which parts of a region are printed.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    /// The label of the entry block, if it has arguments.
    pub entry_arguments: bool,
    /// The terminator of the entry block.
    pub terminator: bool,
}

impl RegionStyle {
    /// Everything.
    pub const FULL: Self = Self { entry_arguments: true, terminator: true };
    /// Everything but the arguments, which the op's own syntax declares.
    pub const BODY: Self = Self { entry_arguments: false, terminator: true };
}

/// Names with their attributes, to be sorted and printed.
type Entries = SmallVec<[(&'static str, Attribute); 4]>;

/// The declared attributes that an op has.
fn properties(ir: &Ir, op: Op) -> Entries {
    let mut entries = Entries::new();
    for (attribute, slot) in ir.definition(op).attributes.iter().zip(ir.attribute_slots(op)) {
        slot.iter().for_each(|&value| entries.push((attribute.name, value)));
    }
    entries
}

impl<'a> Printer<'a> {
    pub(super) fn new(ir: &'a Ir, outer_names: &'a Namer, options: PrintOptions) -> Self {
        let (mut writer, names) = (Writer::with_options(options), Names::new(outer_names));
        writer.scope.defers = true;
        Self { writer, ir, names, indent: 0, default_dialect: "builtin", team: None, templates: Templates::default() }
    }

    /// The program that is being printed.
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Writes text as it is.
    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.writer.text(text);
        self
    }

    /// Starts a new line at the current indentation.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        const LINE: &str = "\n                                ";
        let length = (self.indent + 1).min(Span::PADDING.len());
        self.writer.copy(LINE.as_bytes(), Span::new(0..length));
        (length..=self.indent).for_each(|_| self.writer.out.push(b' '));
        self
    }

    /// Runs `write` with the lines that it starts one level further in.
    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 2;
        write(self);
        self.indent -= 2;
        self
    }

    /// Writes items with commas between them.
    #[inline]
    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) -> &mut Self {
        separate(self, items, Self::text, write)
    }

    /// Writes the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value) -> &mut Self {
        let start = self.out.len();
        self.names.current().write_value(&mut self.writer, value);
        if self.templates.is_recording {
            self.templates.written.push((value, start..self.writer.out.len()));
        }
        self
    }

    /// Writes the names of values with commas between them.
    #[inline]
    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        self.separated(values, |printer, value| _ = printer.value(value))
    }

    /// Writes the types of values with commas between them.
    #[inline]
    pub fn types_of(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        let ir = self.ir;
        self.types(values.into_iter().map(|value| ir.type_of(value)));
        self
    }

    /// Writes `%name: type` for a block argument, then its attributes if it has any.
    pub fn argument(&mut self, argument: Value, attributes: Option<Attribute>) -> &mut Self {
        self.value(argument).text(": ").types_of([argument]);
        if let Some(entries @ [_, ..]) = attributes.and_then(Attribute::as_dictionary) {
            self.quietly(|writer| _ = writer.text(" ").dictionary(entries.iter().copied()));
        }
        if self.options.locations {
            let location = self.ir.location_attribute(self.ir.value_location(argument));
            self.writer.text(" loc(").location(location, Form::SpelledLocation).text(")");
        }
        self
    }

    /// Writes a space and a dictionary, unless that is absent or empty.
    pub fn optional_dictionary(&mut self, dictionary: Option<Attribute>) -> &mut Self {
        if let Some(entries @ [_, ..]) = dictionary.and_then(Attribute::as_dictionary) {
            self.text(" ").dictionary(entries.iter().copied());
        }
        self
    }

    /// Writes `^name`.
    pub fn successor(&mut self, block: Block) -> &mut Self {
        let number = self.names.current().block_number(block);
        self.text("^bb").integer(number);
        self
    }

    pub(super) fn op(&mut self, op: Op) {
        self.viewed_op(self.ir.view(op));
    }

    #[inline(always)]
    fn viewed_op(&mut self, view: OpView) {
        let op = view.op();
        let location = self.options.locations.then(|| self.ir.location_attribute(self.ir.location(op)));
        if let Some(location) = location {
            self.note_use(location, true);
        }
        self.names.current().write_results(&mut self.writer, view.results());
        self.op_from_its_name(view);
        if let Some(location) = location {
            self.quietly(|writer| _ = writer.text(" loc(").location(location, Form::Location).text(")"));
        }
    }

    #[inline(always)]
    fn op_from_its_name(&mut self, view: OpView) {
        match view.regions() {
            [] => self.with_template(view, Part::Whole),
            [body, ..] if body.unit != view.op().unit => self.function(view),
            _ => self.op_with_regions(view),
        }
    }

    #[inline(never)]
    fn function(&mut self, view: OpView) {
        self.ir.prefetch_body(view.regions()[0], Direction::Forward);
        let team = self.team.take();
        self.names.enter_function(self.ir, view);
        self.op_with_regions(view);
        self.names.leave_function();
        self.team = team;
    }

    #[inline(never)]
    fn op_with_regions(&mut self, view: OpView) {
        if !self.options.generic && !matches!(view.definition().syntax(), Syntax::Generic) {
            return self.write_part(view.op(), Part::Whole);
        }
        let gaps = self.scope.gaps.len();
        self.with_template(view, Part::BeforeRegions);
        // Nothing then follows the regions but an empty type, and no attribute has an alias to be counted.
        let is_bare = view.operands().len() + view.results().len() == 0
            && view.discardable_dictionary().is_none()
            && self.scope.gaps.len() == gaps;
        self.text(" (")
            .separated(view.regions(), |printer, &region| printer.any_region(region, RegionStyle::FULL, true));
        match is_bare {
            true => _ = self.text(") : () -> ()"),
            false => self.text(")").with_template(view, Part::AfterRegions),
        }
    }

    #[inline(never)]
    pub(super) fn write_part(&mut self, op: Op, part: Part) {
        let definition = self.ir.definition(op);
        match (*definition.syntax(), part) {
            (_, Part::BeforeRegions) => self.generic_start(op),
            (_, Part::AfterRegions) => self.generic_end(op),
            (Syntax::Format(format), _) if !self.options.generic => {
                self.short_name(definition.name);
                self.directives(format.directives, op);
            }
            (Syntax::Custom { print, .. }, _) if !self.options.generic => {
                self.short_name(definition.name);
                print(self, op);
            }
            _ => {
                self.generic_start(op);
                self.generic_end(op);
            }
        }
    }

    #[inline]
    fn short_name(&mut self, name: &str) {
        let dialect = Some(self.default_dialect).filter(|dialect| !dialect.is_empty());
        let short = dialect.and_then(|dialect| name.strip_prefix(dialect)?.strip_prefix('.'));
        self.text(short.filter(|short| !short.contains('.')).unwrap_or(name));
    }

    fn generic_start(&mut self, op: Op) {
        let ir = self.ir;
        self.string(ir.name(op));
        self.text("(").values(ir.operands(op)).text(")");
        if ir.successors(op).len() > 0 {
            self.text("[").separated(ir.successors(op), |printer, block| _ = printer.successor(block)).text("]");
        }
        let is_unknown = ir.has_trait(op, Traits::UNKNOWN);
        self.scope.is_quiet = true;
        match ir.attribute_slots(op) {
            &[Some(properties)] if is_unknown => _ = self.text(" <").attribute(properties).text(">"),
            slots if slots.iter().any(Option::is_some) => _ = self.entries(" <", &mut properties(ir, op)).text(">"),
            _ => {}
        }
        self.scope.is_quiet = false;
    }

    fn generic_end(&mut self, op: Op) {
        let (ir, discardable) = (self.ir, self.ir.discardable_attributes(op));
        if !discardable.is_empty() {
            self.quietly(|writer| _ = writer.text(" ").dictionary(discardable.iter().copied()));
        }
        self.text(" : ").signature(ir.operand_types(op), ir.result_types(op));
        // Aliases are numbered as in MLIR: by the regions, the types, and then the attributes in the order of their
        // names. The properties of an unknown op do not count.
        let mut values = ir.attribute_slots(op).iter().flatten().chain(discardable.iter().map(|(_, value)| value));
        if values.any(|value| value.extent().is_contextual) {
            let mut all = if ir.has_trait(op, Traits::UNKNOWN) { Entries::new() } else { properties(ir, op) };
            all.extend(discardable.iter().map(|&(name, value)| (name.as_str(), value)));
            all.sort_by_key(|&(name, _)| name);
            all.into_iter().for_each(|(_, value)| self.note_use(value, false));
        }
    }

    fn entries(&mut self, prefix: &str, entries: &mut Entries) -> &mut Self {
        if !entries.is_empty() {
            entries.sort_by_key(|&(name, _)| name);
            self.text(prefix)
                .text("{")
                .separated(entries.iter(), |printer, &(name, value)| printer.named_attribute(name, value))
                .text("}");
        }
        self
    }

    /// Writes ` {name = value}` for the attributes that are not `elided` and do not have their default values.
    pub fn attributes(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.remaining_attributes(" ", op, elided)
    }

    /// As [`Printer::attributes`], after the keyword `attributes`.
    pub fn attributes_after_keyword(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.remaining_attributes(" attributes ", op, elided)
    }

    pub(super) fn remaining_attributes(&mut self, prefix: &str, op: Op, elided: &[&str]) -> &mut Self {
        let ir = self.ir;
        let mut entries = Entries::new();
        for (attribute, &slot) in ir.definition(op).attributes.iter().zip(ir.attribute_slots(op)) {
            if let Some(value) = slot
                && !elided.contains(&attribute.name)
                && attribute.default.is_none_or(|make| make() != value)
            {
                entries.push((attribute.name, value));
            }
        }
        let discardable = ir.discardable_attributes(op).iter().map(|&(name, value)| (name.as_str(), value));
        discardable.filter(|(name, _)| !elided.contains(name)).for_each(|entry| entries.push(entry));
        self.entries(prefix, &mut entries)
    }

    /// Writes `{ … }`.
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        self.any_region(region, style, false);
        self
    }

    fn any_region(&mut self, region: Region, style: RegionStyle, shows_empty_block: bool) {
        let ir = self.ir;
        let dialect = ir.region_parent(region).map_or("", |op| ir.definition(op).default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
        self.text("{");
        for (index, block) in ir.blocks(region).enumerate() {
            let shows_arguments = style.entry_arguments && ir.arguments(block).len() > 0;
            if index > 0 || shows_arguments || shows_empty_block && ir.first_op(block).is_none() {
                self.block_label(block, index == 0);
            }
            let hidden = (index == 0 && !style.terminator).then(|| ir.last_op(block)).flatten();
            let hidden = hidden.filter(|&last| ir.has_trait(last, Traits::TERMINATOR));
            self.indented(|printer| {
                with_enough_stack(ir.depth(block), || {
                    let views = ir.views(block).filter(|view| Some(view.op()) != hidden);
                    if printer.team.is_none() || !printer.share_out(&Vec::from_iter(views.clone().map(OpView::op))) {
                        views.for_each(|view| printer.newline().viewed_op(view));
                    }
                })
            });
        }
        self.newline().text("}");
        self.default_dialect = outer_dialect;
    }

    fn block_label(&mut self, block: Block, is_entry: bool) {
        let ir = self.ir;
        self.newline().successor(block);
        if ir.arguments(block).len() > 0 {
            self.text("(")
                .separated(ir.arguments(block), |printer, argument| _ = printer.argument(argument, None))
                .text(")");
        }
        self.text(":");
        let mut sources: SmallVec<[Block; 4]> = ir.predecessors(block).map(|edge| ir.block_of(edge.op)).collect();
        sources.sort_by_key(|&source| self.names.current().block_number(source));
        match sources.len() {
            0 if is_entry => {}
            0 => _ = self.text("  // no predecessors"),
            1 => _ = self.text("  // pred: "),
            count => _ = self.text("  // ").integer(count).text(" preds: "),
        }
        self.separated(sources, |printer, source| _ = printer.successor(source));
    }
}
