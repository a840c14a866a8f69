//! [`Output`]: the whole text of an op, with the aliases before it and the resources after it.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bodies::{Mark, Stretches, print_stretches};
use super::{PrintOptions, Writer};
use crate::diagnostic::Source;
use crate::ir::{Ir, Op};
use crate::text::{Resource, ResourceOwner};

/// The text of an op, in the pieces in which it was made, so that writing it out needs no second copy.
pub struct Output {
    /// The texts of the ops, then the one with all that goes around them and into their gaps.
    buffers: Vec<String>,
    source: Option<Arc<Source>>,
    pieces: Vec<Piece>,
}

enum Piece {
    Buffer(usize, Range<usize>),
    Source(Range<usize>),
}

impl Output {
    /// Prints an op and all that is inside it. It must be verified, unless the form is generic.
    /// Only the root is printed with aliases and resources.
    pub fn new(ir: &Ir, op: Op, options: PrintOptions) -> Self {
        let Stretches { writers: parts, order } = print_stretches(ir, op, options);
        let is_root = op == ir.root();
        let mut assembly = Assembly { own: parts.len(), writer: Writer::with_options(options), pieces: Vec::new() };
        let uses = order.iter().flat_map(|(part, marks)| &parts[*part].scope.uses[marks.start.uses..marks.end.uses]);
        let uses = uses.filter(|(component, _)| is_root && !options.local_scope || component.extent().needs_aliases());
        let aliases = assembly.writer.name_aliases(uses.copied());
        assembly.write(|writer| writer.alias_definitions(&aliases, false));
        assembly.fill_gaps(&parts, &order);
        assembly.write(|writer| writer.alias_definitions(&aliases, true));
        if let Some(source) = ir.source().filter(|_| is_root) {
            assembly.resources(source.resources());
        }
        let buffers = parts.into_iter().chain([assembly.writer]).map(|part| part.out).collect();
        Self { buffers, source: ir.source().cloned(), pieces: assembly.pieces }
    }

    fn pieces(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| match piece {
            Piece::Buffer(index, range) => &self.buffers[*index][range.clone()],
            Piece::Source(range) => self.source.as_ref().map_or("", |source| &source.text()[range.clone()]),
        })
    }

    /// Writes the text, in many small pieces if it has aliases.
    pub fn write_to(&self, out: &mut dyn io::Write) -> io::Result<()> {
        self.pieces().try_for_each(|piece| out.write_all(piece.as_bytes()))
    }

    /// The text.
    pub fn into_string(mut self) -> String {
        if self.pieces.len() == 1 { self.buffers.swap_remove(0) } else { self.pieces().collect() }
    }
}

struct Assembly {
    /// The position of the writer's text among the buffers.
    own: usize,
    writer: Writer,
    pieces: Vec<Piece>,
}

impl Assembly {
    fn write(&mut self, write: impl FnOnce(&mut Writer)) {
        let start = self.writer.out.len();
        write(&mut self.writer);
        if self.writer.out.len() > start {
            self.pieces.push(Piece::Buffer(self.own, start..self.writer.out.len()));
        }
    }

    fn fill_gaps(&mut self, parts: &[Writer], order: &[(usize, Range<Mark>)]) {
        let mut fillings = FxHashMap::default();
        for &(index, Range { start: first, end }) in order {
            let mut start = first.text;
            for gap in &parts[index].scope.gaps[first.gaps..end.gaps] {
                let filling = fillings
                    .entry((gap.component, gap.form))
                    .or_insert_with(|| self.writer.out.len()..self.writer.component(gap.component, gap.form).out.len());
                self.pieces.extend([Piece::Buffer(index, start..gap.offset), Piece::Buffer(self.own, filling.clone())]);
                start = gap.offset;
            }
            self.pieces.push(Piece::Buffer(index, start..end.text));
        }
    }

    /// Writes the builtin resources that are in use, in the order of their use, and all others as they came.
    fn resources(&mut self, all: &[Resource]) {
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
                writer.text("\n      ").keyword_or_string(resource.name.as_str()).text(": ");
            });
            self.pieces.push(Piece::Source(resource.value.clone()));
            previous = Some(resource);
        }
        if previous.is_some() {
            self.write(|writer| _ = writer.text("\n    }\n  }\n#-}\n"));
        }
    }
}
