//! Where ops come from. A location stays an offset or a pair of locations until someone asks for more.

use rustc_hash::FxHashSet;

use super::handles::UnitId;
use super::storage::ARGUMENT;
use super::{Attribute, AttributeData, Ir, Name, Op, Value};
use crate::diagnostic::{Diagnostic, Place};

/// Where an op or a block argument comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Location {
    /// Nowhere in particular.
    Unknown,
    /// A byte offset in the text that the program was read from.
    Source(u32),
    /// A location attribute.
    Attribute(Attribute),
    /// The result of [`Ir::fuse_locations`].
    Fused(Fusion),
}

/// Two locations that were fused.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Fusion {
    unit: UnitId,
    slot: u32,
}

/// What a location attribute is made of. The attributes in it are locations, but for the metadata.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum LocationData {
    /// `unknown`
    Unknown,
    /// `"file":1:2 to 3:4`: the file, then the line and column of the start and of the end.
    File(Name, [u32; 2], [u32; 2]),
    /// `"name"(child)`
    Named(Name, Attribute),
    /// `callsite(callee at caller)`
    CallSite(Attribute, Attribute),
    /// `fused<metadata>[a, b]`
    Fused(Box<[Attribute]>, Option<Attribute>),
}

impl LocationData {
    /// The attributes directly inside.
    pub fn children(&self) -> impl Iterator<Item = Attribute> {
        let (list, rest): (&[Attribute], _) = match self {
            Self::Unknown | Self::File(..) => (&[], [None, None]),
            Self::Named(_, child) => (&[], [Some(*child), None]),
            Self::CallSite(callee, caller) => (&[], [Some(*callee), Some(*caller)]),
            Self::Fused(parts, metadata) => (parts, [*metadata, None]),
        };
        rest.into_iter().flatten().chain(list.iter().copied())
    }
}

impl Attribute {
    /// `loc(unknown)`
    pub fn unknown_location() -> Self {
        crate::cached!(Attribute, Attribute::new(AttributeData::Location(LocationData::Unknown)))
    }

    /// What a location attribute is made of.
    pub fn as_location(self) -> Option<&'static LocationData> {
        if let AttributeData::Location(data) = self.data() { Some(data) } else { None }
    }
}

/// A location in 32 bits: a tag above an offset or a slot of the unit's tables.
#[derive(Clone, Copy)]
pub(crate) struct PackedLocation(u32);

const TAG_SHIFT: u32 = 30;
const SOURCE: u32 = 1;
const LISTED: u32 = 2;
const FUSED: u32 = 3;

#[derive(Clone, Default)]
pub(crate) struct Locations {
    listed: Vec<Location>,
    fusions: Vec<[PackedLocation; 2]>,
}

impl PackedLocation {
    /// Follows a list of locations that has moved further by `distance`.
    pub(super) fn shift(&mut self, distance: u32) {
        self.0 += if self.0 >> TAG_SHIFT == LISTED { distance } else { 0 };
    }
}

impl Locations {
    pub(super) fn has_fusions(&self) -> bool {
        !self.fusions.is_empty()
    }

    /// Adds the list of `other`, which has no fusions, and says how far that has moved.
    pub(super) fn append(&mut self, other: Self) -> u32 {
        let distance = self.listed.len() as u32;
        self.listed.extend(other.listed);
        distance
    }
}

impl Ir {
    #[inline(always)]
    pub(super) fn pack_location(&mut self, unit: UnitId, location: Location) -> PackedLocation {
        PackedLocation(match location {
            Location::Unknown => 0,
            Location::Source(offset) => SOURCE << TAG_SHIFT | offset,
            Location::Fused(fusion) if fusion.unit == unit => FUSED << TAG_SHIFT | fusion.slot,
            Location::Attribute(_) | Location::Fused(_) => LISTED << TAG_SHIFT | self.list_location(unit, location),
        })
    }

    #[inline]
    fn locations(&self, unit: UnitId) -> &Locations {
        self.unit(unit).locations.as_ref().expect("the location belongs to another program")
    }

    fn list_location(&mut self, unit: UnitId, mut location: Location) -> u32 {
        // The parts of a fusion in another function may be out of sight later.
        if matches!(location, Location::Fused(fusion) if fusion.unit != UnitId::OUTER) {
            location = Location::Attribute(self.location_attribute(location));
        }
        let listed = &mut self.unit_mut(unit).locations.get_or_insert_default().listed;
        listed.push(location);
        listed.len() as u32 - 1
    }

    #[inline]
    fn unpack_location(&self, unit: UnitId, PackedLocation(packed): PackedLocation) -> Location {
        let slot = packed & ((1 << TAG_SHIFT) - 1);
        match packed >> TAG_SHIFT {
            SOURCE => Location::Source(slot),
            LISTED => self.locations(unit).listed[slot as usize],
            FUSED => Location::Fused(Fusion { unit, slot }),
            _ => Location::Unknown,
        }
    }

    /// Where an op comes from.
    #[inline]
    pub fn location(&self, op: Op) -> Location {
        self.unpack_location(op.unit, self.op_data(op).location)
    }

    /// Changes where an op comes from.
    pub fn set_location(&mut self, op: Op, location: Location) {
        self.unit_mut(op.unit).ops[op.slot as usize].location = self.pack_location(op.unit, location);
    }

    /// Where a block argument, or the op of a result, comes from.
    pub fn value_location(&self, value: Value) -> Location {
        if let Some(op) = self.defining_op(value) {
            return self.location(op);
        }
        let slot = self.value_data(value).owner & !ARGUMENT;
        self.unpack_location(value.unit, self.unit(value.unit).arguments[slot as usize].location)
    }

    /// Changes where a block argument comes from.
    pub fn set_argument_location(&mut self, argument: Value, location: Location) {
        let slot = self.value_data(argument).owner ^ ARGUMENT;
        self.unit_mut(argument.unit).arguments[slot as usize].location = self.pack_location(argument.unit, location);
    }

    /// One location that stands for `first` and for that of `second`, in constant time.
    #[inline]
    pub fn fuse_locations(&mut self, first: Location, second: Op) -> Location {
        let (unit, other) = (second.unit, self.location(second));
        if first == other || first == Location::Unknown {
            return other;
        }
        let pair = [self.pack_location(unit, first), self.op_data(second).location];
        let fusions = &mut self.unit_mut(unit).locations.get_or_insert_default().fusions;
        fusions.push(pair);
        Location::Fused(Fusion { unit, slot: fusions.len() as u32 - 1 })
    }

    /// The known locations that were fused into this one, in order, each once.
    fn location_leaves(&self, location: Location) -> impl Iterator<Item = Location> {
        let (mut stack, mut seen) = (vec![location], FxHashSet::default());
        std::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    next if next == Location::Unknown || !seen.insert(next) => {}
                    Location::Fused(Fusion { unit, slot }) => {
                        let pair = self.locations(unit).fusions[slot as usize];
                        stack.extend(pair.into_iter().rev().map(|part| self.unpack_location(unit, part)));
                    }
                    leaf => return Some(leaf),
                }
            }
        })
    }

    /// The location as an attribute, with lines and columns worked out.
    pub fn location_attribute(&self, location: Location) -> Attribute {
        let make = |data| Attribute::new(AttributeData::Location(data));
        match (location, self.source()) {
            (Location::Attribute(attribute), _) => attribute,
            (Location::Source(offset), Some(source)) => {
                let position = source.line_and_column(offset as usize);
                make(LocationData::File(Name::new(source.name()), position, position))
            }
            (Location::Fused(_), _) => {
                let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
                for leaf in self.location_leaves(location).map(|leaf| self.location_attribute(leaf)) {
                    match leaf.data() {
                        AttributeData::Location(LocationData::Fused(inner, None)) => parts.extend(inner),
                        AttributeData::Location(LocationData::Unknown) => {}
                        _ => parts.push(leaf),
                    }
                }
                parts.retain(|&part| seen.insert(part));
                match parts[..] {
                    [] => make(LocationData::Unknown),
                    [only] => only,
                    _ => make(LocationData::Fused(parts.into(), None)),
                }
            }
            _ => make(LocationData::Unknown),
        }
    }

    /// The place at which to report something about `location`.
    pub fn place(&self, location: Location) -> Place {
        // Parts may be shared, so each is searched once.
        fn first_file(attribute: Attribute, seen: &mut FxHashSet<Attribute>) -> Option<Place> {
            match attribute.as_location().filter(|_| seen.insert(attribute))? {
                &LocationData::File(file, start, _) => Some(Place::File(file.as_str(), start)),
                LocationData::Fused(parts, _) => parts.iter().find_map(|&part| first_file(part, seen)),
                data => data.children().find_map(|child| first_file(child, seen)),
            }
        }
        let place = self.location_leaves(location).find_map(|leaf| match leaf {
            Location::Source(offset) => Some(Place::Source(self.source()?.clone(), offset as usize)),
            Location::Attribute(attribute) => first_file(attribute, &mut FxHashSet::default()),
            Location::Unknown | Location::Fused(_) => None,
        });
        place.unwrap_or(Place::Unknown)
    }

    /// An error at an op, whose message starts with the op's name.
    #[cold]
    pub fn error(&self, op: Op, message: impl std::fmt::Display) -> Diagnostic {
        self.plain_error(op, format!("'{}' op {message}", self.name(op)))
    }

    /// An error at an op, with only the given message.
    #[cold]
    pub fn plain_error(&self, op: Op, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.place(self.location(op)), message)
    }
}
