//! Locations, whose aliases may be defined after their use.

use rustc_hash::FxHashSet;

use super::{ParseResult, Parser};
use crate::ir::{Attribute, AttributeData, Direction, Location, LocationData, Name, Region};

/// Fuses locations. Parts that are unknown or repeated are dropped, and those with the same metadata are opened.
fn fused(written: Vec<Attribute>, metadata: Option<Attribute>) -> LocationData {
    let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
    for part in written {
        match part.as_location() {
            Some(LocationData::Fused(inner, own)) if *own == metadata => parts.extend(inner),
            Some(LocationData::Unknown) => {}
            _ => parts.push(part),
        }
    }
    parts.retain(|&part| seen.insert(part));
    match (&parts[..], metadata) {
        ([], None) => LocationData::Unknown,
        ([], Some(_)) => LocationData::Fused([Attribute::unknown_location()].into(), metadata),
        ([only], None) if let Some(data) = only.as_location() => data.clone(),
        _ => LocationData::Fused(parts.into(), metadata),
    }
}

impl Parser<'_> {
    /// Takes `loc(…)` if it comes next, and gives `otherwise` if not.
    #[inline]
    pub fn trailing_location(&mut self, otherwise: Location) -> ParseResult<Location> {
        if self.at("loc") { self.given_location() } else { Ok(otherwise) }
    }

    fn given_location(&mut self) -> ParseResult<Location> {
        self.has_locations = true;
        self.expect("loc")?;
        self.expect("(")?;
        let start = self.position;
        let location = match self.alias_name() {
            // Until the end of the file, the location is the place of the alias's name.
            Some(name) if self.at("#") && self.attribute_aliases.get(name).is_none() => {
                self.advance(name.len() + 1);
                self.has_late_locations = true;
                Location::Source(start as u32)
            }
            _ => Location::Attribute(self.location()?),
        };
        self.expect(")").map(|()| location)
    }

    /// Gives the ops and arguments in `region` the locations whose aliases came after them.
    pub(super) fn resolve_late_locations(&mut self, region: Region) -> ParseResult {
        let mut blocks: Vec<_> = self.ir.blocks(region).collect();
        while let Some(block) = blocks.pop() {
            // The first block of a storage is the entry of a function.
            if block.slot == 0 {
                self.ir.prefetch_body(self.ir.region_of(block), Direction::Backward);
            }
            let count = self.ir.arguments(block).len();
            for index in 0..count {
                let argument = self.ir.argument(block, index);
                if let Some(location) = self.late_location(self.ir.value_location(argument))? {
                    self.ir.set_argument_location(argument, location);
                }
            }
            let mut next = self.ir.first_op(block);
            while let Some(op) = next {
                if let Some(location) = self.late_location(self.ir.location(op))? {
                    self.ir.set_location(op, location);
                }
                blocks.extend(self.ir.regions(op).iter().flat_map(|&inner| self.ir.blocks(inner)));
                next = self.ir.next_op(op);
            }
        }
        Ok(())
    }

    fn late_location(&mut self, location: Location) -> ParseResult<Option<Location>> {
        let Location::Source(offset) = location else { return Ok(None) };
        self.position = offset as usize;
        self.at("#").then(|| self.location().map(Location::Attribute)).transpose()
    }

    /// Takes what stands inside `loc(…)`.
    pub(super) fn location(&mut self) -> ParseResult<Attribute> {
        let start = self.position;
        if self.at("#") {
            // A dialect that is not known may have locations of its own.
            let is_location =
                |it: &Attribute| matches!(it.data(), AttributeData::Location(_) | AttributeData::Opaque(..));
            return Some(self.attribute()?)
                .filter(is_location)
                .ok_or_else(|| self.error_at(start, "expected location"));
        }
        let data = self.nested(Self::location_data)?;
        Attribute::try_new(AttributeData::Location(data)).map_err(|error| self.error_at(start, error))
    }

    /// Takes a string. It is mostly that of the last location.
    fn location_name(&mut self) -> ParseResult<Name> {
        if let Some((written, name)) = self.last_file.filter(|(written, _)| self.rest().starts_with(written)) {
            self.advance(written.len());
            return Ok(name);
        }
        let (written, name) = (&self.rest()[..self.string_length()?], self.keyword_or_string()?);
        self.last_file = Some((written, name));
        Ok(name)
    }

    fn location_data(&mut self) -> ParseResult<LocationData> {
        if self.eat("unknown") {
            return Ok(LocationData::Unknown);
        }
        if self.eat("callsite") {
            self.expect("(")?;
            let callee = self.location()?;
            self.expect("at")?;
            let caller = self.location()?;
            return self.expect(")").map(|()| LocationData::CallSite(callee, caller));
        }
        if self.eat("fused") {
            let mut metadata = None;
            if self.eat("<") {
                metadata = Some(self.attribute()?);
                self.expect(">")?;
            }
            return Ok(fused(self.delimited("[", "]", Self::location)?, metadata));
        }
        if !self.at("\"") {
            return Err(self.error("expected location instance"));
        }
        let name = self.location_name()?;
        if self.eat(":") {
            let start = [self.integer()?, if self.eat(":") { self.integer()? } else { 0 }];
            let mut end = start;
            if self.eat("to") {
                end[0] = if self.at(":") { start[0] } else { self.integer()? };
                self.expect(":")?;
                end[1] = self.integer()?;
            }
            return Ok(LocationData::File(name, start, end));
        }
        let mut child = Attribute::unknown_location();
        if self.eat("(") {
            child = self.location()?;
            self.expect(")")?;
        }
        Ok(LocationData::Named(name, child))
    }
}
