//! Prints an op by walking the directives of its format.

use super::{Printer, RegionStyle, Writer};
use crate::ir::{Arity, Attribute, Ir, Name, Op, ParametricDefinition, Part, Region, TypeList};
use crate::text::{AttributeSyntax, Directive, ImplicitTerminator, TypePlace, When};

/// The positions of the regions or successors that one part of a definition stands for.
fn part_range(parts: &[Part], index: usize, count: usize) -> std::ops::Range<usize> {
    if parts[index].arity == Arity::One { index..index + 1 } else { index..count }
}

fn holds(when: When, ir: &Ir, op: Op) -> bool {
    let definition = ir.definition(op);
    match when {
        When::Operand(group) => ir.operand_group(op, group).len() > 0,
        When::Result(group) => ir.result_group(op, group).len() > 0,
        When::Attribute(slot) => !ir.has_default_attribute(op, slot),
        When::Region(index) if definition.regions[index].arity == Arity::One => {
            ir.entry_block(ir.regions(op)[index]).is_some()
        }
        When::Region(index) => ir.regions(op).len() > index,
        When::Successor(index) => ir.successors(op).len() > index,
        When::Any(conditions) => conditions.iter().any(|&when| holds(when, ir, op)),
        When::Not(when) => !holds(*when, ir, op),
    }
}

fn types_at(place: TypePlace, ir: &Ir, op: Op) -> TypeList {
    match place {
        TypePlace::Operand(group) => ir.operand_group(op, group).map(|value| ir.type_of(value)).collect(),
        TypePlace::Result(group) => ir.result_group(op, group).map(|value| ir.type_of(value)).collect(),
        TypePlace::Operands => ir.operand_types(op).collect(),
        TypePlace::Results => ir.result_types(op).collect(),
    }
}

impl Printer<'_> {
    pub(super) fn directives(&mut self, directives: &[Directive], op: Op) {
        let ir = self.ir();
        let definition = ir.definition(op);
        for directive in directives {
            match *directive {
                Directive::Space => _ = self.text(" "),
                Directive::Newline => _ = self.newline(),
                Directive::Literal(token) => _ = self.text(token),
                Directive::Operand(group) => _ = self.values(ir.operand_group(op, group)),
                Directive::NestedOperands(group, slot) => {
                    self.separated(ir.operand_lists(op, group, slot), |printer, list| {
                        _ = printer.text("(").values(list).text(")")
                    });
                }
                Directive::NestedTypes(group, slot) => {
                    self.separated(ir.operand_lists(op, group, slot), |printer, list| {
                        _ = printer.text("(").types_of(list).text(")")
                    });
                }
                Directive::Properties { elided } => self.properties_except(op, elided),
                Directive::Operands => _ = self.values(ir.operands(op)),
                Directive::Attribute(slot) => {
                    if let Some(value) = ir.attribute_slots(op)[slot] {
                        self.declared_attribute(definition.attributes[slot].syntax(), value);
                    }
                }
                Directive::QualifiedAttribute(slot) => {
                    _ = ir.attribute_slots(op)[slot].map(|value| self.attribute(value))
                }
                Directive::Flag(_) => {}
                Directive::Region(index, terminator) => {
                    let regions = ir.regions(op);
                    self.formatted_regions(&regions[part_range(definition.regions, index, regions.len())], terminator);
                }
                Directive::Regions(terminator) => self.formatted_regions(ir.regions(op), terminator),
                Directive::Successor(index) => {
                    let range = part_range(definition.successors, index, ir.successors(op).len());
                    self.separated(range, |printer, index| _ = printer.successor(ir.successor(op, index)));
                }
                Directive::Successors => {
                    _ = self.separated(ir.successors(op), |printer, block| _ = printer.successor(block))
                }
                Directive::Type(TypePlace::Operand(group), None) => _ = self.types_of(ir.operand_group(op, group)),
                Directive::Type(TypePlace::Result(group), None) => _ = self.types_of(ir.result_group(op, group)),
                Directive::Type(place, stripped) => self.stripped_types(&types_at(place, ir, op), stripped),
                Directive::FunctionalType(inputs, results) => {
                    _ = self.signature(types_at(inputs, ir, op), types_at(results, ir, op))
                }
                Directive::Dictionary { keyword, elided } => {
                    if elided.len() < definition.attributes.len() || !ir.discardable_attributes(op).is_empty() {
                        self.remaining_attributes(if keyword { " attributes " } else { " " }, op, elided);
                    }
                }
                Directive::Optional { when, then, otherwise } => {
                    self.directives(if holds(when, ir, op) { then } else { otherwise }, op)
                }
                Directive::AnyOrder(clauses) => self.directives(clauses, op),
                Directive::Custom { print, .. } => print(self, op),
            }
        }
    }

    fn properties_except(&mut self, op: Op, elided: &[&str]) {
        let ir = self.ir();
        let shown = ir.definition(op).attributes.iter().enumerate().filter_map(|(slot, attribute)| {
            let is_shown = !elided.contains(&attribute.name) && !ir.has_default_attribute(op, slot);
            Some((Name::new(attribute.name), ir.attribute_slots(op)[slot].filter(|_| is_shown)?))
        });
        let mut entries: Vec<_> = shown.collect();
        entries.sort_by_key(|&(name, _)| name.as_str());
        if !entries.is_empty() {
            self.text("<").dictionary(entries).text(">");
        }
    }

    fn stripped_types(&mut self, types: &[crate::ir::Type], stripped: Option<&'static ParametricDefinition>) {
        self.separated(types, |printer, &ty| {
            if !ty.as_parametric().is_some_and(|it| Some(it.definition) == stripped && printer.stripped(it)) {
                printer.ty(ty);
            }
        });
    }

    fn formatted_regions(&mut self, regions: &[Region], implicit: Option<ImplicitTerminator>) {
        let ir = self.ir();
        self.separated(regions, |printer, &region| {
            let is_bare = |last: Op| {
                Some(ir.definition(last)) == implicit
                    && ir.operands(last).len() + ir.results(last).len() + ir.discardable_attributes(last).len() == 0
                    && ir.attribute_slots(last).iter().all(Option::is_none)
            };
            let terminator = !ir.entry_block(region).and_then(|block| ir.last_op(block)).is_some_and(is_bare);
            printer.region(region, RegionStyle { entry_arguments: true, terminator });
        });
    }
}

impl Writer {
    /// Writes an attribute as an op's format spells it.
    pub fn declared_attribute(&mut self, syntax: AttributeSyntax, value: Attribute) -> &mut Self {
        match syntax {
            AttributeSyntax::Typed(_) => self.attribute_without_type(value),
            AttributeSyntax::SymbolName if let Some(name) = value.as_str() => self.symbol_name(name),
            AttributeSyntax::Keyword(definition, _) if let Some(case) = value.as_u64() => match definition.separator {
                Some(separator) if case.count_ones() != 1 => self.string(definition.keywords(case).join(separator)),
                _ => self.enum_value(definition, case),
            },
            AttributeSyntax::Stripped(_) if value.as_parametric().is_some_and(|it| self.stripped(it)) => self,
            AttributeSyntax::List(_) if let Some(values) = value.as_dense_array() => {
                self.text("[").scalars(values).text("]")
            }
            AttributeSyntax::Custom(_, print) | AttributeSyntax::Announced(.., print) => {
                print(self, value);
                self
            }
            _ => self.attribute(value),
        }
    }
}
