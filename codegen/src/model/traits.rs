//! The traits of an op, with lists and dependencies flattened.

use foldry_dsl::Def;

pub(crate) struct Traits<'r>(Vec<Def<'r>>);

impl<'r> Traits<'r> {
    pub(super) fn new(op: Def<'r>) -> Self {
        let mut traits = Self(Vec::new());
        op.field("traits").defs().for_each(|def| traits.add(def));
        traits
    }

    fn add(&mut self, def: Def<'r>) {
        if !self.0.contains(&def) {
            def.field("dependentTraits").defs().for_each(|dependency| self.add(dependency));
            self.0.push(def);
        }
    }

    /// Each after those that it depends on.
    pub fn iter(&self) -> impl Iterator<Item = Def<'r>> {
        self.0.iter().copied()
    }

    /// Whether the trait with this record name is among them.
    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|def| def.name() == name)
    }

    pub fn of_class(&self, class: &str) -> impl Iterator<Item = Def<'r>> {
        self.iter().filter(move |def| def.is_a(class))
    }

    /// The `DeclareOpInterfaceMethods` of the interface with this record name.
    fn declarations(&self, interface: &str) -> impl Iterator<Item = Def<'r>> {
        self.iter().filter(move |def| def.field("baseInterface").as_def().is_some_and(|base| base.name() == interface))
    }

    /// Whether the op implements the interface with this record name in Rust.
    pub fn declares_methods(&self, interface: &str) -> bool {
        self.declarations(interface).next().is_some()
    }

    /// Whether the op implements `InferTypes`.
    pub fn computes_result_types(&self) -> bool {
        self.declares_methods("InferTypeOpInterface")
    }

    /// Whether the op implements `NameResults`.
    pub fn names_results(&self) -> bool {
        let mut methods =
            self.declarations("OpAsmOpInterface").flat_map(|def| def.field("alwaysOverriddenMethods").items());
        methods.any(|method| method.text() == "getAsmResultNames")
    }
}
