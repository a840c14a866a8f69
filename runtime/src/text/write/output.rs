//! [`Output`]: the whole text of an op, with the aliases before it and the resources after it.

use std::collections::hash_map::Entry;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alias_names::Aliases;
use super::aliases::{Form, Gap};
use super::pieces::write_pieces;
use super::team::Stretches;
use super::{PrintOptions, Writer};
use crate::diagnostic::Source;
use crate::ir::{Component, Ir, Op, Resource, ResourceOwner};

/// With the text before each, this many are about as much as a system takes in one call.
const GAPS_AT_ONCE: usize = 512;

/// The text of an op, in the pieces in which it was made, so that writing it out needs no second copy.
pub struct Output {
    stretches: Stretches,
    aliases: Arc<Aliases>,
    options: PrintOptions,
    /// The resources to be written, with the text that holds them.
    resources: Option<(Arc<[Resource]>, Arc<Source>)>,
}

impl Output {
    /// Prints an op and all that is inside it. It must be verified, unless the form is generic.
    /// Only the root is printed with aliases and resources.
    pub fn new(ir: &Ir, op: Op, options: PrintOptions) -> Self {
        Self::in_buffer(ir, op, options, Vec::new())
    }

    /// Prints the root over the text that the program was read from, unless that is still needed. This takes less time
    /// and memory, but later errors may not know their places.
    pub fn over_source(ir: &mut Ir, options: PrintOptions) -> Self {
        let is_needed = options.locations || ir.resources().is_some();
        let mut buffer = if is_needed { Vec::new() } else { ir.take_text().into_bytes() };
        buffer.clear();
        Self::in_buffer(ir, ir.root(), options, buffer)
    }

    fn in_buffer(ir: &Ir, op: Op, options: PrintOptions, buffer: Vec<u8>) -> Self {
        let (stretches, is_root) = (Stretches::print(ir, op, options, buffer), op == ir.root());
        let uses = stretches.iter().flat_map(|(part, marks)| &part.scope.uses[marks.start.uses..marks.end.uses]);
        let uses = uses.filter(|(component, _)| is_root && !options.local_scope || component.extent().needs_aliases());
        let aliases = Aliases::new(uses.copied(), if options.locations { stretches.use_count() } else { 0 }).into();
        let resources = ir.resources().filter(|_| is_root).cloned().zip(ir.source().cloned());
        Self { stretches, aliases, options, resources }
    }

    /// Writes the text, in many small pieces if it has aliases.
    pub fn write_to(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut assembly = Assembly { writer: Writer::with_options(self.options), out, fillings: FxHashMap::default() };
        assembly.writer.scope.aliases = Some(self.aliases.clone());
        assembly.definitions(&self.aliases, false)?;
        assembly.writer.scope.last_alias = 0;
        assembly.ops(&self.stretches)?;
        assembly.definitions(&self.aliases, true)?;
        self.resources.as_ref().map_or(Ok(()), |(all, source)| assembly.resources(all, source))
    }

    /// A number of bytes that most texts stay below.
    #[cfg(feature = "tool")]
    pub(crate) fn likely_length(&self) -> usize {
        let resources = self.resources.iter().flat_map(|(all, _)| all.iter()).map(|it| it.value.len());
        (self.stretches.text_length() + resources.sum::<usize>()) * 9 / 8 + 64 * self.stretches.gap_count()
    }

    /// The text.
    pub fn into_string(self) -> String {
        let mut whole = Writer { out: Vec::with_capacity(self.stretches.text_length()), ..Writer::default() };
        self.write_to(&mut whole.out).expect("a vector takes any text");
        whole.into_string()
    }
}

/// Writes what goes around the ops and into their gaps.
struct Assembly<'a> {
    writer: Writer,
    out: &'a mut dyn io::Write,
    /// The texts of what is more than the name of an alias.
    fillings: FxHashMap<(Component, Form), Vec<u8>>,
}

impl Assembly<'_> {
    fn write(&mut self, write: impl FnOnce(&mut Writer) -> &mut Writer) -> io::Result<()> {
        self.writer.out.clear();
        self.out.write_all(&write(&mut self.writer).out)
    }

    fn definitions(&mut self, aliases: &Aliases, late: bool) -> io::Result<()> {
        aliases.definitions(late).try_for_each(|alias| self.write(|writer| writer.alias_definition(alias)))
    }

    fn ops(&mut self, stretches: &Stretches) -> io::Result<()> {
        for (part, marks) in stretches.iter() {
            let mut start = marks.start.text;
            for gaps in part.scope.gaps[marks.start.gaps..marks.end.gaps].chunks(GAPS_AT_ONCE) {
                self.writer.out.clear();
                let fillings: Vec<_> = gaps.iter().map(|&gap| self.fill(gap)).collect();
                let pieces = gaps.iter().zip(fillings).flat_map(|(&Gap { offset, .. }, filling)| {
                    [&part.out[std::mem::replace(&mut start, offset)..offset], &self.writer.out[filling]]
                });
                write_pieces(self.out, pieces)?;
            }
            write_pieces(self.out, [&part.out[start..marks.end.text]])?;
        }
        Ok(())
    }

    /// Adds the text of a gap to that of the writer, and says where it is.
    fn fill(&mut self, Gap { component, form, .. }: Gap) -> Range<usize> {
        let (start, writer) = (self.writer.out.len(), &mut self.writer);
        if component.alias().is_some() {
            writer.component(component, form);
        } else {
            match self.fillings.entry((component, form)) {
                Entry::Occupied(known) => writer.out.extend_from_slice(known.get()),
                Entry::Vacant(place) => _ = place.insert(writer.component(component, form).out[start..].into()),
            }
        }
        start..writer.out.len()
    }

    /// Writes the builtin resources that are in use, in the order of their use, and all others as they came.
    fn resources(&mut self, all: &[Resource], source: &Source) -> io::Result<()> {
        let (builtin, mut others): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.owner == ResourceOwner::builtin());
        let (builtin, mut seen): (FxHashMap<_, _>, _) =
            (builtin.into_iter().map(|it| (it.name, it)).collect(), FxHashSet::default());
        let used = self.writer.scope.resources.iter().filter(|&&name| seen.insert(name));
        let mut kept: Vec<_> = used.filter_map(|name| builtin.get(name).copied()).collect();
        let is_external = |resource: &Resource| matches!(resource.owner, ResourceOwner::External(_));
        others.sort_by_key(|resource| is_external(resource));
        kept.append(&mut others);
        let mut previous: Option<&Resource> = None;
        for resource in kept {
            self.write(|writer| {
                let section = if is_external(resource) { "external_resources" } else { "dialect_resources" };
                let (ResourceOwner::Dialect(owner) | ResourceOwner::External(owner)) = resource.owner;
                match previous {
                    None => writer.text("\n{-#\n  ").text(section).text(": {\n    "),
                    Some(previous) if previous.owner == resource.owner => writer.text(","),
                    Some(previous) if is_external(previous) == is_external(resource) => writer.text("\n    },\n    "),
                    Some(_) => writer.text("\n    }\n  },\n  ").text(section).text(": {\n    "),
                };
                if previous.is_none_or(|previous| previous.owner != resource.owner) {
                    writer.keyword_or_string(owner.as_str()).text(": {");
                }
                writer.text("\n      ").keyword_or_string(resource.name.as_str()).text(": ")
            })?;
            write_pieces(self.out, [&source.text().as_bytes()[resource.value.clone()]])?;
            previous = Some(resource);
        }
        previous.map_or(Ok(()), |_| self.out.write_all(b"\n    }\n  }\n#-}\n"))
    }
}
