//! The resources of a file, from its `{-# … #-}` section. Their values stay in the source text.

use std::ops::Range;
use std::sync::Arc;

use super::hex::decode_hex;
use super::{Ir, Name};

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
    /// The resources that the reader found, if there are any.
    pub(crate) fn resources(&self) -> Option<&Arc<[Resource]>> {
        self.resources.as_ref()
    }

    pub(crate) fn set_resources(&mut self, resources: Vec<Resource>) {
        self.resources = (!resources.is_empty()).then(|| resources.into());
    }

    /// The bytes that `dense_resource<name>` stands for, if the file has them.
    pub fn resource(&self, name: Name) -> Option<Vec<u8>> {
        let source = self.source()?;
        let resource = self.resources()?.iter().rfind(|it| it.owner == ResourceOwner::builtin() && it.name == name)?;
        let after_alignment = resource.value.start + "\"0x00000000".len();
        decode_hex(&source.text().as_bytes()[after_alignment..resource.value.end - 1])
    }
}
