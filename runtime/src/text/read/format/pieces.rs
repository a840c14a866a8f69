//! What a format has read of an op, and how that becomes the op.

use smallvec::SmallVec;

use crate::ir::{Arity, Block, Groups, OpDefinition, OpState, Origin, Region, Type, TypeList};
use crate::text::{Format, OperandList, OperandName, ParseResult, Parser, RangedInference, TypePlace};

/// Items in the order of the text, and the run of them that each group has got.
struct Runs<T: Copy> {
    items: SmallVec<[T; 4]>,
    runs: SmallVec<[(u32, u32); 6]>,
}

impl<T: Copy> Runs<T> {
    #[inline]
    fn new(groups: usize) -> Self {
        let runs = if groups <= 6 {
            SmallVec::from_buf_and_len([(0, 0); 6], groups)
        } else {
            SmallVec::from_elem((0, 0), groups)
        };
        Self { items: SmallVec::new(), runs }
    }

    #[inline]
    fn push(&mut self, group: usize, item: T) {
        let (end, run) = (self.items.len() as u32, &mut self.runs[group]);
        *run = (if run.0 == run.1 { end } else { run.0 }, end + 1);
        self.items.push(item);
    }

    #[inline]
    fn get(&self, group: usize) -> &[T] {
        let (start, end) = self.runs[group];
        &self.items[start as usize..end as usize]
    }

    /// Shares `items` out among `groups`, whose runs start at `first`. Says whether their number allows that.
    fn share(&mut self, first: usize, groups: &Groups, items: &[T], state: &OpState) -> bool {
        let sizes = groups.segments.and_then(|slot| state.attributes[slot]?.as_dense_array());
        if sizes.is_some_and(|sizes| sizes.element() != Type::integer(32) || sizes.integers().any(|size| size < 0)) {
            return false;
        }
        let mut end = 0;
        for group in 0..groups.groups.len() {
            let range = groups.range(group, items.len(), || &state.attributes);
            end = range.end;
            items.get(range).unwrap_or_default().iter().for_each(|&item| self.push(first + group, item));
        }
        end == items.len()
    }
}

/// The operands and types that a format has read so far. Each group must be filled in one go.
pub struct Pieces<'a> {
    operands: Runs<OperandName<'a>>,
    /// The types of each operand group, then those of each result group.
    types: Runs<Type>,
    first_result: usize,
    pub(super) has_result_types: bool,
    /// Each with the position of its part in the definition.
    regions: SmallVec<[(usize, Region); 2]>,
    successors: SmallVec<[(usize, Block); 2]>,
    /// The lists that span all groups. They are shared out at the end, when the attributes that cut them are known.
    pub(super) all_operands: Option<OperandList<'a>>,
    all_operand_types: Option<TypeList>,
    all_result_types: Option<TypeList>,
}

impl<'a> Pieces<'a> {
    #[inline]
    pub(super) fn new(definition: &OpDefinition) -> Self {
        let (operands, results) = (definition.operands.groups.len(), definition.results.groups.len());
        Self {
            operands: Runs::new(operands),
            types: Runs::new(operands + results),
            first_result: operands,
            has_result_types: false,
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            all_operands: None,
            all_operand_types: None,
            all_result_types: None,
        }
    }

    /// Adds an operand to a group.
    #[inline]
    pub fn add_operand(&mut self, group: usize, operand: OperandName<'a>) {
        self.operands.push(group, operand);
    }

    /// The operands of a group.
    pub fn operands(&self, group: usize) -> &[OperandName<'a>] {
        self.operands.get(group)
    }

    /// Adds a type to a group of operands.
    #[inline]
    pub fn add_operand_type(&mut self, group: usize, ty: Type) {
        self.types.push(group, ty);
    }

    /// The types of a group of operands.
    pub fn operand_types(&self, group: usize) -> &[Type] {
        self.types.get(group)
    }

    /// Adds a type to a group of results.
    #[inline]
    pub fn add_result_type(&mut self, group: usize, ty: Type) {
        self.has_result_types = true;
        self.types.push(self.first_result + group, ty);
    }

    /// The types of a group of results.
    pub fn result_types(&self, group: usize) -> &[Type] {
        self.types.get(self.first_result + group)
    }

    /// Says which part of the definition a region is, once [`Parser::region`] has read it.
    pub fn add_region(&mut self, part: usize, region: Region) {
        self.regions.push((part, region));
    }

    /// The regions of a part.
    pub fn regions(&self, part: usize) -> Vec<Region> {
        self.regions.iter().filter(|entry| entry.0 == part).map(|entry| entry.1).collect()
    }

    /// Adds a successor to a part of the definition.
    pub fn add_successor(&mut self, part: usize, block: Block) {
        self.successors.push((part, block));
    }

    /// The successors of a part.
    pub fn successors(&self, part: usize) -> Vec<Block> {
        self.successors.iter().filter(|entry| entry.0 == part).map(|entry| entry.1).collect()
    }

    /// Adds types to one group, or keeps them to share out among all.
    #[inline]
    pub(super) fn add_types(&mut self, place: TypePlace, types: &[Type]) {
        self.has_result_types |= matches!(place, TypePlace::Result(_) | TypePlace::Results);
        match place {
            TypePlace::Operand(group) => types.iter().for_each(|&ty| self.add_operand_type(group, ty)),
            TypePlace::Result(group) => types.iter().for_each(|&ty| self.add_result_type(group, ty)),
            TypePlace::Operands => self.all_operand_types = Some(TypeList::from_slice(types)),
            TypePlace::Results => self.all_result_types = Some(TypeList::from_slice(types)),
        }
    }

    /// Shares out the lists that span all groups, or says which of them does not fit.
    #[inline]
    fn share(&mut self, state: &OpState) -> Result<(), &'static str> {
        let definition = state.definition;
        if let Some(names) = &self.all_operands
            && !self.operands.share(0, &definition.operands, names, state)
        {
            return Err("operands");
        }
        if let Some(types) = &self.all_operand_types {
            if types.len() != self.operands.items.len() {
                return Err("types");
            }
            let mut types = types.iter();
            for group in 0..self.first_result {
                types.by_ref().take(self.operands.get(group).len()).for_each(|&ty| self.types.push(group, ty));
            }
        }
        match &self.all_result_types {
            Some(types) if !self.types.share(self.first_result, &definition.results, types, state) => Err("types"),
            _ => Ok(()),
        }
    }

    #[inline]
    fn type_at(&self, origin: Origin, state: &OpState) -> Option<Type> {
        match origin {
            Origin::Operand(group) => self.operand_types(group).first().copied(),
            Origin::Result(group) => self.result_types(group).first().copied(),
            Origin::Attribute(slot) => Origin::type_in(state.attribute_or_default(slot)?),
            Origin::Fixed(make) => Some(make()),
        }
    }

    /// Adds the types that the text leaves out, unless what they follow from is not there.
    #[inline]
    fn infer(&mut self, format: &Format, state: &OpState) -> Option<()> {
        for (place, inference) in format.inferred {
            let count = if let TypePlace::Operand(group) = *place { self.operands(group).len() } else { 1 };
            if count > 0 {
                let origin = self.type_at(inference.origin, state)?;
                let ty = inference.transform.map_or(origin, |transform| transform(origin));
                (0..count).for_each(|_| self.add_types(*place, &[ty]));
            }
        }
        for RangedInference { origin, target, types } in format.ranged {
            let types = match (types, *origin) {
                (Some(types), _) => types(self.type_at(*origin, state)?),
                (None, Origin::Operand(group)) => self.operand_types(group).into(),
                (None, Origin::Result(group)) => self.result_types(group).into(),
                (None, _) => return None,
            };
            self.add_types(*target, &types);
        }
        Some(())
    }
}

impl<'a> Parser<'a> {
    /// What a `ref` directive hands on, which the text before must have given.
    pub fn referred<T>(&self, value: Option<T>) -> ParseResult<T> {
        value.ok_or_else(|| self.error("something that this depends on is missing before it"))
    }

    /// Fills in an op from the pieces of its text, which starts at `start`.
    #[inline]
    pub(super) fn assemble(
        &mut self,
        start: usize,
        format: &Format,
        pieces: &mut Pieces<'a>,
        state: &mut OpState,
    ) -> ParseResult {
        let definition = state.definition;
        let name = definition.name;
        pieces
            .share(state)
            .map_err(|what| self.error_at(start, format_args!("wrong number of {what} for '{name}'")))?;
        if pieces.infer(format, state).is_none() {
            return Err(self.error_at(start, format_args!("cannot tell the types of '{name}' from its text")));
        }
        let (operand_groups, result_groups) = (0..pieces.first_result, 0..definition.results.groups.len());
        for group in operand_groups.clone() {
            match (pieces.operands(group), pieces.operand_types(group)) {
                (&[operand], &[ty]) => state.operands.push(self.resolve(operand, ty)?),
                (operands, types) => self.resolve_all(operands, types, &mut state.operands)?,
            }
        }
        state.set_operand_segments(operand_groups.map(|group| pieces.operands(group).len()));
        if !definition.regions.is_empty() {
            self.order_regions(pieces, state)?;
        }
        if !pieces.successors.is_empty() {
            pieces.successors.sort_by_key(|&(part, _)| part);
            state.successors.extend(pieces.successors.iter().map(|&(_, block)| block));
        }
        if pieces.has_result_types || !state.infer_result_types(&self.ir) {
            for group in result_groups.clone() {
                pieces.result_types(group).iter().for_each(|&ty| state.result_types.push(ty));
            }
            state.set_result_segments(result_groups.map(|group| pieces.result_types(group).len()));
        }
        Ok(())
    }

    /// Puts the regions into the order of the definition. One that the text leaves out is empty.
    fn order_regions(&mut self, pieces: &mut Pieces, state: &mut OpState) -> ParseResult {
        for (index, part) in state.definition.regions.iter().enumerate() {
            if part.arity == Arity::One && pieces.regions.iter().all(|entry| entry.0 != index) {
                pieces.add_region(index, self.empty_region(state)?);
            }
        }
        pieces.regions.sort_by_key(|&(part, _)| part);
        state.regions = pieces.regions.iter().map(|&(_, region)| region).collect();
        Ok(())
    }
}
