//! [`Context`]: the dialects, rules and passes that programs may use.

use std::any::{Any, TypeId};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::intern::ByAddress;
use super::{DialectDefinition, Interface, OpDefinition, ParametricDefinition, Traits};

/// The name of the rule set that `--canonicalize` applies.
pub const CANONICALIZE: &str = "canonicalize";

/// The registered dialects, rules and passes. Cloning it is cheap, and a program keeps the clone that it was made
/// with, so register everything first.
#[derive(Clone)]
pub struct Context(Arc<Registry>);

#[derive(Clone, Default)]
struct Registry {
    dialects: Vec<&'static DialectDefinition>,
    ops: FxHashMap<&'static str, &'static OpDefinition>,
    types: FxHashMap<&'static str, &'static ParametricDefinition>,
    attributes: FxHashMap<&'static str, &'static ParametricDefinition>,
    constant_ops: Vec<&'static OpDefinition>,
    poison_op: Option<&'static OpDefinition>,
    interfaces: FxHashMap<(TypeId, usize), Arc<dyn Any + Send + Sync>>,
    extensions: FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>,
    allows_unregistered: bool,
    single_threaded: bool,
}

impl Context {
    /// Not even the builtin dialect.
    pub(crate) fn empty() -> Self {
        Self(Arc::default())
    }

    fn registry(&mut self) -> &mut Registry {
        Arc::make_mut(&mut self.0)
    }

    /// Registers a dialect's ops, types and attributes. Several definitions may share a dialect's name.
    ///
    /// # Panics
    /// If another definition has taken the name of one of its ops.
    pub fn add_dialect(&mut self, dialect: &'static DialectDefinition) {
        let registry = self.registry();
        if registry.dialects.iter().any(|&known| ByAddress(known) == ByAddress(dialect)) {
            return;
        }
        registry.dialects.push(dialect);
        for &op in dialect.ops {
            assert!(registry.ops.insert(op.name, op).is_none(), "two ops are named '{}'", op.name);
            if op.traits.contains(Traits::POISON) {
                registry.poison_op = Some(op);
            } else if op.traits.contains(Traits::CONSTANT_LIKE) {
                registry.constant_ops.push(op);
            }
        }
        registry.types.extend(dialect.types.iter().map(|&ty| (ty.name, ty)));
        registry.attributes.extend(dialect.attributes.iter().map(|&attribute| (attribute.name, attribute)));
    }

    /// Implements an interface for a kind of op whose definition does not.
    pub fn attach_interface<I: Interface>(&mut self, op: &'static OpDefinition, methods: I) {
        self.registry().interfaces.insert((TypeId::of::<I>(), std::ptr::from_ref(op).addr()), Arc::new(methods));
    }

    pub(super) fn attached_interface<I: Interface>(&self, op: &'static OpDefinition) -> Option<&I> {
        self.0.interfaces.get(&(TypeId::of::<I>(), std::ptr::from_ref(op).addr()))?.downcast_ref()
    }

    /// Keeps one value of a type with the context, for passes and rules to find. It replaces an earlier one.
    pub fn set_extension<T: Any + Send + Sync>(&mut self, value: T) {
        self.registry().extensions.insert(TypeId::of::<T>(), Arc::new(value));
    }

    /// The value of a type that was kept with the context.
    pub fn extension<T: Any + Send + Sync>(&self) -> Option<&T> {
        self.0.extensions.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// Changes the value of a type that is kept with the context, which starts as the default.
    pub(crate) fn update_extension<T: Any + Send + Sync + Clone + Default>(&mut self, update: impl FnOnce(&mut T)) {
        let known = self.registry().extensions.remove(&TypeId::of::<T>()).and_then(|known| known.downcast().ok());
        let mut value: Arc<T> = known.unwrap_or_default();
        update(Arc::make_mut(&mut value));
        self.registry().extensions.insert(TypeId::of::<T>(), value);
    }

    /// Lets programs hold ops, types and attributes that are not registered.
    pub fn allow_unregistered(&mut self, allow: bool) {
        self.registry().allows_unregistered = allow;
    }

    /// Whether programs may hold ops, types and attributes that are not registered.
    pub fn allows_unregistered(&self) -> bool {
        self.0.allows_unregistered
    }

    /// Lets functions be processed side by side, which is the default.
    pub fn enable_threads(&mut self, enable: bool) {
        self.registry().single_threaded = !enable;
    }

    /// Whether functions may be processed side by side.
    pub fn threads_enabled(&self) -> bool {
        !self.0.single_threaded
    }

    /// The registered dialects.
    pub fn dialects(&self) -> &[&'static DialectDefinition] {
        &self.0.dialects
    }

    /// The op of a full name.
    #[inline]
    pub fn op(&self, name: &str) -> Option<&'static OpDefinition> {
        self.0.ops.get(name).copied()
    }

    /// The type of a full name.
    pub fn type_definition(&self, name: &str) -> Option<&'static ParametricDefinition> {
        self.0.types.get(name).copied()
    }

    /// The attribute of a full name.
    pub fn attribute_definition(&self, name: &str) -> Option<&'static ParametricDefinition> {
        self.0.attributes.get(name).copied()
    }

    /// The `ConstantLike` ops, but for the one that makes poison.
    pub fn constant_ops(&self) -> &[&'static OpDefinition] {
        &self.0.constant_ops
    }

    /// The op that makes poison. Without one, nothing folds to poison.
    pub fn poison_op(&self) -> Option<&'static OpDefinition> {
        self.0.poison_op
    }
}
