//! The traits of an op, with lists and dependencies flattened.

use foldry_dsl::Def;

pub(crate) struct Traits<'r> {
    defs: Vec<Def<'r>>,
    pub(super) computes_result_types: bool,
}

impl<'r> Traits<'r> {
    pub(super) fn new(op: Def<'r>) -> Self {
        let mut traits = Self { defs: Vec::new(), computes_result_types: false };
        op.field("traits").defs().for_each(|def| traits.add(def));
        traits.computes_result_types = traits.declares_methods("InferTypeOpInterface");
        traits
    }

    fn add(&mut self, def: Def<'r>) {
        if !self.defs.contains(&def) {
            def.field("dependentTraits").defs().for_each(|dependency| self.add(dependency));
            self.defs.push(def);
        }
    }

    /// Each after those that it depends on.
    pub fn iter(&self) -> impl Iterator<Item = Def<'r>> {
        self.defs.iter().copied()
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
        self.computes_result_types
    }

    /// Whether the op implements `NameResults`.
    pub fn names_results(&self) -> bool {
        let mut methods =
            self.declarations("OpAsmOpInterface").flat_map(|def| def.field("alwaysOverriddenMethods").items());
        methods.any(|method| method.text() == "getAsmResultNames")
    }
}
