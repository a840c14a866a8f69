//! Values of type `bits`. A field is evaluated bit by bit where that matters, since one of its bits may be set to another.

use super::{Cell, Evaluated, Evaluator, Frame, error};
use crate::ast::{Expression, Form};
use crate::sources::Span;
use crate::store::pool::Run;
use crate::store::records::{CellId, DeclarationId};
use crate::store::strings::Name;
use crate::store::types::{Leaf, Type};
use crate::store::value::{Data, Open, Value};

impl<'a> Evaluator<'a> {
    /// `{high, …, low}`
    pub(super) fn join_bits(&mut self, parts: &[Value], span: Span) -> Evaluated {
        self.allow(parts.iter().map(|part| self.size(part.data)).sum(), span)?;
        let mut bits = Vec::new();
        for &part in parts.iter().rev() {
            match part.data {
                Data::Bits(more) => bits.extend_from_slice(&self.heap()[more]),
                _ => bits.push(self.convert(part, Type::BIT)?),
            }
        }
        self.made_bits(bits, span)
    }

    /// The positions that ranges name, the last first.
    fn positions(&mut self, ranges: &Expression, width: usize, frame: Frame) -> Evaluated<Vec<usize>> {
        let list = self.value(ranges, frame)?;
        let position = |&position: &Value| {
            let at = self.int(position)?;
            let inside = usize::try_from(at).ok().filter(|&at| at < width);
            inside.ok_or_else(|| error(ranges.span, format!("a value of {width} bits has no bit {at}")))
        };
        self.items(list)?.iter().rev().map(position).collect()
    }

    pub(super) fn select_bits(&mut self, [value, ranges]: &[Expression; 2], span: Span, frame: Frame) -> Evaluated {
        let mut bits = Vec::new();
        if let (&Form::OwnField(symbol), Some(slot)) = (&value.form, frame.record)
            && let Some(field) = self.records.field(slot, symbol)
            && let Cell::Patched(sources) = *self.cell(field.cell)
        {
            for at in self.positions(ranges, sources.len(), frame)? {
                let bit = self.bit(self.bit_sources[sources][at], span)?;
                bits.push(self.bit_of_field(bit, Name { symbol, span }, at as u32));
            }
        } else {
            let value = self.value(value, frame)?;
            let all = match value.data {
                Data::Bits(all) => all,
                _ => self.int(value).map(|number| self.records.heap.bits(number, 64, span))?,
            };
            let positions = self.positions(ranges, self.heap()[all].len(), frame)?;
            bits.extend(positions.into_iter().map(|at| self.heap()[all][at]));
        }
        self.made_bits(bits, span)
    }

    pub(super) fn bit_of_field(&mut self, bit: Value, field: Name, at: u32) -> Value {
        if bit.is_unset() { self.records.heap.open(Open::Bit(field, at)).at(field.span) } else { bit }
    }

    fn bit(&mut self, (cell, at): (CellId, u32), used_at: Span) -> Evaluated {
        let value = self.force(cell, used_at)?;
        Ok(if let Data::Bits(bits) = value.data { self.heap()[bits][at as usize] } else { value })
    }

    pub(super) fn gather_bits(&mut self, sources: Run, span: Span) -> Evaluated {
        let bits =
            (0..sources.len()).map(|at| self.bit(self.bit_sources[sources][at], span)).collect::<Evaluated<_>>()?;
        self.made_bits(bits, span)
    }

    /// `let field{ranges} = value`
    pub(super) fn assign_bits(
        &mut self,
        field: CellId,
        declaration: DeclarationId,
        ranges: &Expression,
        value: &'a Expression,
        frame: Frame,
    ) -> Evaluated<()> {
        let Some(Leaf::Bits(width)) = self.records[declaration].ty.as_leaf() else {
            return Err(error(ranges.span, "only a field of type 'bits' can be set in part"));
        };
        self.spend(width as usize / 4, ranges.span)?;
        let positions = self.positions(ranges, width as usize, frame)?;
        let sources = match *self.cell(field) {
            Cell::Patched(sources) => sources,
            Cell::Waiting(whole, frame) => {
                let whole = self.new_cell(Cell::WaitingBits(whole, frame, width));
                self.bit_sources.add((0..width).map(|at| (whole, at)))
            }
            _ => return Err(error(ranges.span, "these positions depend on the field that they are in")),
        };
        let patch = self.new_cell(Cell::WaitingBits(value, frame, positions.len() as u32));
        for (position, at) in positions.into_iter().zip(0..) {
            if std::mem::replace(&mut self.bit_sources[sources][position], (patch, at)).0 == patch {
                return Err(error(ranges.span, format!("bit {position} is set twice")));
            }
        }
        *self.cell(field) = Cell::Patched(sources);
        Ok(())
    }
}
