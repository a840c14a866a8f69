//! Seeded choices of values and attributes. They favour the edges, where wrong rules show.

use std::hash::BuildHasher;

use super::evaluate::Datum;
use crate::ir::{
    Attribute, AttributeData, AttributeDefinition, EnumDefinition, Float, Int, Parameter, ParameterKind, Parametric,
    Scalar, Type,
};
use crate::text::AttributeSyntax;

/// The width of one element. A dialect's own type counts as a 64-bit integer.
fn width(ty: Type) -> u32 {
    ty.element().width().unwrap_or(64)
}

/// How many inputs there are for arguments of these types, counting poison, if that fits.
pub(super) fn input_count(types: &[Type]) -> Option<usize> {
    types.iter().try_fold(1usize, |count, &ty| count.checked_mul(1usize.checked_shl(width(ty))? + 1))
}

/// One of the inputs that [`input_count`] counts.
pub(super) fn numbered_input(types: &[Type], mut number: usize) -> Vec<Datum> {
    let next = |&ty: &Type| {
        let values = 1 << width(ty);
        let digit = number % (values + 1);
        number /= values + 1;
        Datum((digit < values).then(|| Scalar::from_bits(ty.element(), Int::new(width(ty), digit as u64))))
    };
    types.iter().map(next).collect()
}

/// SplitMix64 (Steele, Lea and Flood, 2014).
pub(super) struct Random(u64);

impl Random {
    pub fn new(seed: &str) -> Self {
        Self(rustc_hash::FxBuildHasher.hash_one(seed))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mix = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
        mix(mix(mix(self.0, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound.max(1) as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    fn int(&mut self, width: u32) -> Int {
        let position = self.below(width as usize) as u32;
        let bit = |position| Int::new(width, 1).shift_left(position);
        match self.below(14) {
            0 => Int::new(width, 0),
            1 => Int::new(width, 1),
            2 => Int::new(width, -1),
            3 => Int::signed_min(width),
            4 => Int::signed_max(width),
            5 => Int::new(width, self.below(17) as i64 - 8),
            6 => Int::new(width, position),
            7 => Int::new(width, width.saturating_sub(1 << self.below(7))),
            8 => &bit(position) - &Int::new(width, self.below(2) as u8),
            9..=11 => self.near_tie(width, position),
            _ => Int::new(width, i128::from(self.next() as i64).wrapping_mul(i128::from(self.next()))),
        }
    }

    /// Bits that lie just beside the middle between two values of some floating-point format, where a second
    /// rounding goes wrong. The highest bit that is kept is at `top`.
    fn near_tie(&mut self, width: u32, top: u32) -> Int {
        let precision = [3, 4, 8, 11, 24, 53][self.below(6)];
        let bit = |position: Option<u32>| {
            position.map_or(Int::new(width, 0), |position| Int::new(width, 1).shift_left(position))
        };
        let tie = &bit(Some(top)) | &bit(top.checked_sub(precision));
        &tie + &Int::new(width, self.below(3) as i8 - 1)
    }

    /// One element of a value of the type `ty`.
    pub fn scalar(&mut self, ty: Type) -> Scalar {
        const FLOATS: &[f64] = &[0.0, 0.0, 1.0, 1.0, 2.0, 0.5, 3.0, 0.1, f64::INFINITY, f64::NAN];
        match ty.element().float_format() {
            Some(format) if self.below(2) == 0 => {
                let value = FLOATS[self.below(FLOATS.len())];
                Float::from_f64(format, if self.below(2) == 0 { value } else { -value }).into()
            }
            Some(format) if self.below(2) == 0 => {
                let bits = self.near_tie(64, 52).to_u64().unwrap_or_default() >> (self.below(2) * 29);
                Float::from_f64(format, bits as f64 / (1u64 << 52) as f64).into()
            }
            _ => Scalar::from_bits(ty.element(), self.int(width(ty))),
        }
    }

    /// A value for each argument: now and then poison, or the same as the one before.
    pub fn inputs(&mut self, types: &[Type]) -> Vec<Datum> {
        let mut inputs: Vec<Datum> = Vec::new();
        for (index, &ty) in types.iter().enumerate() {
            inputs.push(match self.below(12) {
                0 => Datum(None),
                1 if index > 0 && types[index - 1] == ty => inputs[index - 1].clone(),
                _ => Datum(Some(self.scalar(ty))),
            });
        }
        inputs
    }

    fn case(&mut self, definition: &EnumDefinition) -> u64 {
        let count = if definition.separator.is_some() { 1 + self.below(2) } else { 1 };
        (0..count).fold(0, |bits, _| bits | self.pick(definition.cases).map_or(0, |&(_, value)| value))
    }

    fn parameter(&mut self, kind: ParameterKind) -> Option<Parameter> {
        Some(Parameter::Integer(match kind {
            ParameterKind::Enum(definition) => self.case(definition).into(),
            ParameterKind::Bool => self.below(2) as i128,
            ParameterKind::Integer(low, high) => (self.below(9) as i128 - 2).clamp(low, high),
            _ => return None,
        }))
    }

    /// An instance of a dialect's type or attribute, if its parameters are all numbers or enums.
    pub fn parametric(&mut self, definition: &'static crate::ir::ParametricDefinition) -> Option<Parametric> {
        let parameters: Box<[Parameter]> =
            definition.parameters.iter().map(|it| self.parameter(it.kind)).collect::<Option<_>>()?;
        definition
            .verify
            .is_none_or(|verify| verify(&parameters).is_ok())
            .then_some(Parametric { definition, parameters })
    }

    /// A value that an attribute may have, if one is found. `types` are those that a number in it may have.
    pub fn attribute(&mut self, attribute: &AttributeDefinition, types: &[Type]) -> Option<Attribute> {
        let mut candidate = || match attribute.syntax() {
            AttributeSyntax::Keyword(definition, width) => {
                Some(Attribute::integer(Type::integer(width), self.case(definition)))
            }
            AttributeSyntax::Stripped(definition) => {
                self.parametric(definition).map(|it| Attribute::new(AttributeData::Parametric(it)))
            }
            AttributeSyntax::Typed(ty) if ty().width().is_some() => Attribute::splat(ty(), self.scalar(ty())),
            _ if self.below(3) == 0 => Some(Attribute::unit()),
            _ => self.pick(types).and_then(|&ty| Attribute::splat(ty, self.scalar(ty))),
        };
        (0..24).find_map(|_| candidate().filter(|&value| (attribute.constraint.holds)(value)))
    }
}
