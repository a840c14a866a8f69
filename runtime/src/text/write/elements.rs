//! The text of floating-point values and of dense constants.

use super::Writer;
use crate::ir::{Attribute, AttributeData, Float, Packed, Type, TypeData};

/// A constant with more elements is written in hexadecimal.
const MOST_LISTED_ELEMENTS: usize = 100;

impl Writer {
    /// Writes a floating-point value.
    pub fn float(&mut self, value: Float) -> &mut Self {
        self.display(value)
    }

    /// Whether the values of a constant are to be left out. Those of a splat never are.
    pub(super) fn elides(&self, constant: Attribute) -> bool {
        let Some(most) = self.options.elide_above else { return false };
        let count = match constant.data() {
            AttributeData::Dense(ty, values) => values.len() >> usize::from(ty.element().width().is_none()),
            AttributeData::DenseStrings(_, strings) => strings.len(),
            AttributeData::Sparse(ty, ..) => ty.element_count().unwrap_or(usize::MAX),
            _ => 0,
        };
        count > most.max(1)
    }

    /// Writes what stands inside `dense<…>`.
    pub(super) fn elements(&mut self, constant: Attribute, allows_hex: bool) -> &mut Self {
        match constant.data() {
            AttributeData::DenseStrings(ty, strings) => {
                self.nested_lists(*ty, strings.len(), |writer, index| _ = writer.string(&strings[index]))
            }
            AttributeData::Dense(ty, values) => {
                let is_complex = matches!(ty.element().data(), TypeData::Complex(_));
                let (count, scalar) = (values.len() >> usize::from(is_complex), values.element());
                let scalar = if scalar.width() == Some(1) { Type::integer(1) } else { scalar };
                if allows_hex && count > self.options.hex_above.unwrap_or(MOST_LISTED_ELEMENTS).max(1) {
                    return self.hex_elements(values, is_complex);
                }
                self.nested_lists(*ty, count, |writer, index| {
                    if is_complex {
                        writer.text("(").scalar(&values.get(2 * index), scalar).text(",");
                        writer.scalar(&values.get(2 * index + 1), scalar).text(")");
                    } else {
                        writer.scalar(&values.get(index), scalar);
                    }
                })
            }
            _ => self,
        }
    }

    fn nested_lists(&mut self, ty: Type, count: usize, mut write: impl FnMut(&mut Self, usize)) -> &mut Self {
        let shape = ty.shape().filter(|_| count > 1).unwrap_or_default();
        // How many lists start at the element of an index, which is how many end just before it.
        let boundaries = |index: usize| {
            let sizes = shape.iter().rev().scan(1, |count, &size| {
                *count *= size as usize;
                Some(*count)
            });
            sizes.take_while(|&count| index.is_multiple_of(count)).count()
        };
        self.separated(0..count, |writer, index| {
            writer.out.extend(std::iter::repeat_n(b'[', boundaries(index)));
            write(writer, index);
            writer.out.extend(std::iter::repeat_n(b']', boundaries(index + 1)));
        })
    }

    fn hex_elements(&mut self, values: &Packed, is_complex: bool) -> &mut Self {
        self.text("\"0x");
        if values.element().width() == Some(1) && !is_complex {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
            self.hex(&values.bytes().chunks(8).map(pack).collect::<Vec<_>>());
        } else {
            self.hex(values.bytes());
        }
        self.text("\"")
    }

    fn hex(&mut self, bytes: &[u8]) {
        let digit = |value: u8| value + if value < 10 { b'0' } else { b'A' - 10 };
        self.out.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
    }
}
