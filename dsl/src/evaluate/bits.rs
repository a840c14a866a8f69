//! Values of type `bits`. A field is evaluated bit by bit where that matters, since one of its bits may be set to another.

use super::{Cell, Evaluated, Evaluator, Frame, error};
use crate::Span;
use crate::ast::{DeclarationId, Expression, Form};
use crate::symbols::Symbol;
use crate::types::Type;
use crate::value::{CellId, Data, Items, OpenKind, Value};

impl<'a> Evaluator<'a> {
    /// `{high, …, low}`
    pub(super) fn join_bits(&mut self, parts: Vec<Value>, span: Span) -> Evaluated {
        self.allow(parts.iter().map(|part| part.data.measure().size).sum(), span)?;
        let mut bits = Vec::new();
        for part in parts.into_iter().rev() {
            match &part.data {
                Data::Bits(more) => bits.extend_from_slice(more),
                _ => bits.push(self.convert(part, &Type::Bit)?),
            }
        }
        self.made(Data::Bits(Items::new(bits)), span)
    }

    /// The positions that ranges name, the last first.
    fn positions(&mut self, ranges: &Expression, width: usize, frame: Frame) -> Evaluated<Vec<usize>> {
        let position = |position: &Value| {
            let at = position.int()?;
            let inside = usize::try_from(at).ok().filter(|&at| at < width);
            inside.ok_or_else(|| error(ranges.span, format!("a value of {width} bits has no bit {at}")))
        };
        self.value(ranges, frame)?.list()?.iter().rev().map(position).collect()
    }

    pub(super) fn select_bits(&mut self, [value, ranges]: &[Expression; 2], span: Span, frame: Frame) -> Evaluated {
        let mut bits = Vec::new();
        if let (&Form::OwnField(name), Some(slot)) = (&value.form, frame.record)
            && let Some(field) = self.records[slot].fields.get(name)
            && let Cell::Patched(sources) = self.cell(field.cell).clone()
        {
            for at in self.positions(ranges, sources.len(), frame)? {
                let bit = self.bit(sources[at], span)?;
                bits.push(self.bit_of_field(bit, name, at as u32, span));
            }
        } else {
            let value = self.value(value, frame)?;
            let all = if let Data::Bits(_) = value.data { value.data } else { Data::bits_of(value.int()?, 64, span) };
            if let Data::Bits(all) = all {
                bits.extend(self.positions(ranges, all.len(), frame)?.into_iter().map(|at| all[at].clone()));
            }
        }
        self.made(Data::Bits(Items::new(bits)), span)
    }

    pub(super) fn bit_of_field(&mut self, bit: Value, field: Symbol, at: u32, span: Span) -> Value {
        if bit.data == Data::Unset { self.reference(field, OpenKind::BitOf(at), span) } else { bit }
    }

    fn bit(&mut self, (cell, at): (CellId, u32), used_at: Span) -> Evaluated {
        let value = self.force(cell, used_at)?;
        Ok(if let Data::Bits(bits) = &value.data { bits[at as usize].clone() } else { value })
    }

    pub(super) fn gather_bits(&mut self, sources: &[(CellId, u32)], span: Span) -> Evaluated {
        let bits = sources.iter().map(|&source| self.bit(source, span)).collect::<Evaluated<_>>()?;
        self.made(Data::Bits(Items::new(bits)), span)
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
        let Type::Bits(width) = self.records.declarations[declaration.0 as usize].ty else {
            return Err(error(ranges.span, "only a field of type 'bits' can be set in part"));
        };
        self.spend(width as usize / 4, ranges.span)?;
        let positions = self.positions(ranges, width as usize, frame)?;
        let mut sources = match self.cell(field).clone() {
            Cell::Patched(sources) => sources.to_vec(),
            Cell::Waiting(whole, frame) => {
                let whole = self.new_cell(Cell::WaitingBits(whole, frame, width));
                (0..width).map(|at| (whole, at)).collect()
            }
            _ => return Err(error(ranges.span, "these positions depend on the field that they are in")),
        };
        let patch = self.new_cell(Cell::WaitingBits(value, frame, positions.len() as u32));
        for (position, at) in positions.into_iter().zip(0..) {
            if std::mem::replace(&mut sources[position], (patch, at)).0 == patch {
                return Err(error(ranges.span, format!("bit {position} is set twice")));
            }
        }
        *self.cell(field) = Cell::Patched(sources.into());
        Ok(())
    }
}
