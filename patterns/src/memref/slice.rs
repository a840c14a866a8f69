//! What all ops with `[offsets] [sizes] [strides]` share: their syntax and their checks.

use foldry::prelude::*;
use foldry::text::OperandList;

use super::index_list::{self, Mixed};
use super::rank;

const STORED: &[&str] = &["static_offsets", "static_sizes", "static_strides", "operandSegmentSizes"];

/// The part of a buffer or tensor that an op names. The op's last three groups of operands and its first three
/// attributes are the offsets, the sizes and the strides.
#[derive(Clone, Copy, Debug)]
pub struct Slice(Op);

#[derive(Clone, Copy)]
enum List {
    Offsets,
    Sizes,
    Strides,
}

const LISTS: [List; 3] = [List::Offsets, List::Sizes, List::Strides];

/// Whether `kept` is `all` without some of the items that may be dropped.
pub(super) fn is_reduction<T: PartialEq>(
    mut all: impl Iterator<Item = T>,
    kept: impl Iterator<Item = T>,
    may_drop: impl Fn(&T) -> bool,
) -> bool {
    let mut kept = kept.peekable();
    all.all(|item| kept.next_if_eq(&item).is_some() || may_drop(&item)) && kept.next().is_none()
}

impl Slice {
    /// The slice of such an op.
    pub fn of(op: Op) -> Self {
        Self(op)
    }

    fn stored(self, ir: &Ir, list: List) -> Option<Attribute> {
        ir.attribute_slots(self.0)[list as usize]
    }

    fn operands(self, ir: &Ir, list: List) -> Operands<'_> {
        ir.operand_group(self.0, ir.definition(self.0).operands.groups.len() - LISTS.len() + list as usize)
    }

    fn items(self, ir: &Ir, list: List) -> impl Iterator<Item = Mixed> {
        index_list::items(self.stored(ir, list), self.operands(ir, list))
    }

    /// The offset in each dimension.
    pub fn offsets(self, ir: &Ir) -> impl Iterator<Item = Mixed> {
        self.items(ir, List::Offsets)
    }

    /// The size in each dimension.
    pub fn sizes(self, ir: &Ir) -> impl Iterator<Item = Mixed> {
        self.items(ir, List::Sizes)
    }

    /// The step in each dimension.
    pub fn strides(self, ir: &Ir) -> impl Iterator<Item = Mixed> {
        self.items(ir, List::Strides)
    }

    pub(super) fn static_offsets(self, ir: &Ir) -> impl Iterator<Item = i64> {
        index_list::numbers(self.stored(ir, List::Offsets))
    }

    pub(super) fn static_sizes(self, ir: &Ir) -> impl Iterator<Item = i64> {
        index_list::numbers(self.stored(ir, List::Sizes))
    }

    pub(super) fn static_strides(self, ir: &Ir) -> impl Iterator<Item = i64> {
        index_list::numbers(self.stored(ir, List::Strides))
    }

    /// Whether two slices are sure to name the same elements.
    pub fn is_same(self, ir: &Ir, other: Self) -> bool {
        let plain = |item: Mixed| item.constant(ir).map_or(item, Mixed::Static);
        LISTS.iter().all(|&list| self.items(ir, list).map(plain).eq(other.items(ir, list).map(plain)))
    }

    /// Whether the slice is sure to be all of a buffer or tensor of type `whole`.
    pub fn is_all_of(self, ir: &Ir, whole: Type) -> bool {
        let is = |item: Mixed, number: i64| item.constant(ir) == Some(number);
        self.sizes(ir).zip(whole.shape().unwrap_or_default()).all(|(size, &all)| is(size, all))
            && self.offsets(ir).all(|offset| is(offset, 0))
            && self.strides(ir).all(|stride| is(stride, 1))
    }

    /// The parts of an op of the kind `definition` that takes this slice of `source`.
    pub fn state(self, ir: &Ir, definition: &'static OpDefinition, source: Value, result: Type) -> OpState {
        let mut state = OpState::new(definition);
        state.operands.push(source);
        state.result_types.push(result);
        for list in LISTS {
            state.attributes[list as usize] = self.stored(ir, list);
            state.operands.extend(self.operands(ir, list));
        }
        state.set_operand_segments([1].into_iter().chain(LISTS.map(|list| self.operands(ir, list).len())));
        state
    }

    /// Checks that the slice lies within `whole`, and that `part` has its sizes, but for some that are one.
    pub fn verify(self, ir: &Ir, whole: Type, part: Type) -> Result<(), Diagnostic> {
        let op = self.0;
        for (list, what) in LISTS.into_iter().zip(["offset", "size", "stride"]) {
            index_list::verify(ir, op, what, rank(whole), self.stored(ir, list), self.operands(ir, list).len())?;
            let mut numbers = index_list::numbers(self.stored(ir, list)).filter(|_| !matches!(list, List::Strides));
            if let Some(number) = numbers.find(|&number| number < 0 && number != DYNAMIC) {
                return Err(ir.plain_error(op, format_args!("expected {what}s to be non-negative, but got {number}")));
            }
        }
        if !is_reduction(self.static_sizes(ir), part.shape().unwrap_or_default().iter().copied(), |&size| size == 1) {
            let wanted = Type::tensor(&self.static_sizes(ir).collect::<Vec<_>>(), whole.element());
            let message = "or a rank-reduced version. (size mismatch)";
            return Err(ir.error(op, format_args!("expected the shape of '{wanted}' {message}")));
        }
        if whole.element() != part.element() {
            return Err(ir.error(op, format_args!("expected element type to be '{}'", whole.element())));
        }
        self.verify_bounds(ir, whole)
    }

    fn verify_bounds(self, ir: &Ir, whole: Type) -> Result<(), Diagnostic> {
        let lists = self.static_offsets(ir).zip(self.static_sizes(ir)).zip(self.static_strides(ir));
        for (position, (&limit, ((offset, size), stride))) in whole.shape().into_iter().flatten().zip(lists).enumerate()
        {
            if limit == DYNAMIC || offset == DYNAMIC {
                continue;
            }
            if offset >= limit {
                let message = format_args!("offset {position} is out-of-bounds: {offset} >= {limit}");
                return Err(ir.plain_error(self.0, message));
            }
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            if size != DYNAMIC && stride != DYNAMIC && last >= limit.into() {
                let message = format_args!("slice along dimension {position} runs out-of-bounds: {last} >= {limit}");
                return Err(ir.plain_error(self.0, message));
            }
        }
        Ok(())
    }

    /// Takes the three lists, the attributes, and two types with `word` between them.
    fn parse_rest<'a>(
        parser: &mut Parser<'a>,
        state: &mut OpState,
        leading: usize,
        word: &str,
    ) -> ParseResult<(OperandList<'a>, [Type; 2])> {
        let (mut operands, mut counts) = (OperandList::new(), [0; 3]);
        for list in LISTS {
            let (stored, dynamic) = index_list::parse(parser, "[", "]")?;
            (state.attributes[list as usize], counts[list as usize]) = (Some(stored), dynamic.len());
            operands.extend(dynamic);
        }
        state.set_operand_segments(std::iter::repeat_n(1, leading).chain(counts));
        parser.attributes(state)?;
        let first = parser.colon_type()?;
        parser.expect(word)?;
        Ok((operands, [first, parser.ty()?]))
    }

    fn print_rest(self, printer: &mut Printer, word: &str, types: [Value; 2]) {
        for (list, open) in LISTS.into_iter().zip(["[", " [", " ["]) {
            index_list::print(printer, open, "]", self.items(printer.ir(), list));
        }
        printer.attributes(self.0, STORED).text(" : ").types_of([types[0]]).text(word).types_of([types[1]]);
    }

    /// Takes `%source[…] […] […] : type to type`.
    pub fn parse_extraction(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let source = parser.operand()?;
        let (indices, [whole, part]) = Self::parse_rest(parser, state, 1, "to")?;
        state.operands.push(parser.resolve(source, whole)?);
        state.result_types.push(part);
        index_list::resolve(parser, indices, &mut state.operands)
    }

    /// Writes what [`Slice::parse_extraction`] takes.
    pub fn print_extraction(printer: &mut Printer, op: Op) {
        let (source, result) = (printer.ir().operand(op, 0), printer.ir().result(op, 0));
        Self(op).print_rest(printer.text(" ").value(source), " to ", [source, result]);
    }

    /// Takes `%source into %dest[…] […] […] : type into type`. A result has the second type.
    pub fn parse_insertion(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let source = parser.operand()?;
        parser.expect("into")?;
        let dest = parser.operand()?;
        let (indices, types) = Self::parse_rest(parser, state, 2, "into")?;
        parser.resolve_all(&[source, dest], &types, &mut state.operands)?;
        state.result_types.extend(state.definition.results.groups.iter().map(|_| types[1]));
        index_list::resolve(parser, indices, &mut state.operands)
    }

    /// Writes what [`Slice::parse_insertion`] takes.
    pub fn print_insertion(printer: &mut Printer, op: Op) {
        let (source, dest) = (printer.ir().operand(op, 0), printer.ir().operand(op, 1));
        Self(op).print_rest(printer.text(" ").value(source).text(" into ").value(dest), " into ", [source, dest]);
    }
}
