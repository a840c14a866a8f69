//! [`OpState`]: the parts of an op that does not exist yet.

use smallvec::SmallVec;

use super::{
    Attribute, Block, Ir, Location, Name, NamedAttribute, OpDefinition, Origin, Region, ResultTypes, Type, Value,
};

/// A short list of values.
pub type ValueList = SmallVec<[Value; 4]>;

/// A short list of types.
pub type TypeList = SmallVec<[Type; 4]>;

/// The parts of a new op, for [`Ir::create`].
#[derive(Clone)]
pub struct OpState {
    /// What kind of op it is.
    pub definition: &'static OpDefinition,
    /// Where it comes from.
    pub location: Location,
    /// All operands.
    pub operands: ValueList,
    /// The types of all results.
    pub result_types: TypeList,
    /// One slot for each attribute of the definition. Empty slots get their defaults.
    pub attributes: SmallVec<[Option<Attribute>; 8]>,
    /// The attributes that the definition does not declare.
    pub discardable: Vec<NamedAttribute>,
    /// Regions from [`Ir::create_region`]. The single regions of the definition that are missing start empty.
    pub regions: SmallVec<[Region; 2]>,
    /// The blocks that it may go to.
    pub successors: SmallVec<[Block; 2]>,
}

impl OpState {
    /// An op with nothing in it.
    #[inline]
    pub fn new(definition: &'static OpDefinition) -> Self {
        let count = definition.attributes.len();
        Self {
            definition,
            location: Location::Unknown,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            attributes: match count {
                0..=8 => SmallVec::from_buf_and_len([None; 8], count),
                _ => SmallVec::from_elem(None, count),
            },
            discardable: Vec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
        }
    }

    /// Sets the attribute of a name, declared or not.
    #[inline(always)]
    pub fn set_attribute(&mut self, name: &str, value: Attribute) {
        match self.definition.attribute_slot(name) {
            Some(slot) => self.attributes[slot] = Some(value),
            None => self.discardable.insert(0, (Name::new(name), value)),
        }
    }

    /// The attribute of a name, declared or not.
    pub fn attribute(&self, name: &str) -> Option<Attribute> {
        match self.definition.attribute_slot(name) {
            Some(slot) => self.attributes[slot],
            None => self.discardable.iter().find(|entry| entry.0.as_str() == name).map(|entry| entry.1),
        }
    }

    /// What a slot will hold once the op is made.
    #[inline]
    pub fn attribute_or_default(&self, slot: usize) -> Option<Attribute> {
        self.attributes[slot].or_else(|| self.definition.attributes[slot].default.map(|make| make()))
    }

    /// Says how many operands each group has, if the definition stores that.
    pub fn set_operand_segments(&mut self, sizes: impl IntoIterator<Item = usize>) {
        if let Some(slot) = self.definition.operands.segments {
            self.attributes[slot] = Some(Attribute::dense_array(32, sizes.into_iter().map(|size| size as i64)));
        }
    }

    /// Says how many results each group has, if the definition stores that.
    pub fn set_result_segments(&mut self, sizes: impl IntoIterator<Item = usize>) {
        if let Some(slot) = self.definition.results.segments {
            self.attributes[slot] = Some(Attribute::dense_array(32, sizes.into_iter().map(|size| size as i64)));
        }
    }

    /// The operands of one group of the definition.
    #[inline]
    pub fn operand_group(&self, group: usize) -> &[Value] {
        &self.operands[self.definition.operands.range(group, self.operands.len(), || &self.attributes)]
    }

    /// Fills in the result types from the operands and attributes, and says whether the definition could.
    #[inline]
    pub fn infer_result_types(&mut self, ir: &Ir) -> bool {
        let inferences = match self.definition.result_types {
            ResultTypes::Given => return false,
            ResultTypes::Derived(inferences) => inferences,
            ResultTypes::Computed(infer) => return infer(ir, self).map(|types| self.result_types = types).is_some(),
        };
        self.result_types.clear();
        for inference in inferences {
            let Some(ty) = self.type_at(ir, inference.origin) else {
                self.result_types.clear();
                return false;
            };
            self.result_types.push(inference.transform.map_or(ty, |transform| transform(ty)));
        }
        true
    }

    #[inline(always)]
    fn type_at(&self, ir: &Ir, origin: Origin) -> Option<Type> {
        match origin {
            Origin::Operand(group) => self.operand_group(group).first().map(|&value| ir.type_of(value)),
            Origin::Attribute(slot) => Origin::type_in(self.attribute_or_default(slot)?),
            Origin::Fixed(make) => Some(make()),
            Origin::Result(_) => None,
        }
    }
}
