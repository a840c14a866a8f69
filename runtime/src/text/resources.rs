//! The resources of a file, from its `{-# … #-}` section. Their values stay in the source text.

use std::ops::Range;

use crate::ir::{Ir, Name};

/// Whose a resource is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum ResourceOwner {
    Dialect(Name),
    External(Name),
}

impl ResourceOwner {
    /// The owner of what `dense_resource` names.
    pub(crate) fn builtin() -> Self {
        Self::Dialect(crate::cached!(Name, Name::new("builtin")))
    }
}

#[derive(Debug)]
pub(crate) struct Resource {
    pub owner: ResourceOwner,
    pub name: Name,
    /// Where the value stands, with its quotes.
    pub value: Range<usize>,
}

impl Ir {
    /// The bytes that `dense_resource<name>` stands for, if the file has them.
    pub fn resource(&self, name: Name) -> Option<Vec<u8>> {
        let source = self.source()?;
        let resource = source.resources().iter().rfind(|it| it.owner == ResourceOwner::builtin() && it.name == name)?;
        let after_alignment = resource.value.start + "\"0x00000000".len();
        super::decode_hex(&source.text().as_bytes()[after_alignment..resource.value.end - 1])
    }
}
