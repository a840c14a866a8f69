//! Ops.

use foldry_dsl::{Def, Diagnostic, Span, View, nearest};
use proc_macro2::Ident;

use super::{
    Format, Modelled, Owners, Relation, RustItem, Snippet, Spellings, Traits, TypeRule, WrittenBuilder, dialect_name,
    method_name,
};

pub(crate) struct Op<'r> {
    pub def: Def<'r>,
    pub rust: RustItem,
    pub dialect: &'r str,
    /// The dialect and mnemonic.
    pub name: String,
    /// The operands and attributes, as `arguments` orders them.
    pub arguments: Vec<Place>,
    pub operands: Vec<Member<'r>>,
    pub attributes: Vec<Member<'r>>,
    pub results: Vec<Member<'r>>,
    pub regions: Vec<Member<'r>>,
    pub successors: Vec<Member<'r>>,
    pub traits: Traits<'r>,
    /// The ways in which one type follows from another.
    pub relations: Vec<Relation>,
    /// How each result type follows from the operands and attributes, if all do.
    pub derived_results: Option<Vec<TypeRule>>,
    pub format: Option<Format<'r>>,
    pub builders: Vec<WrittenBuilder<'r>>,
    pub derived_attributes: Vec<DerivedAttribute<'r>>,
}

/// A field of an op that holds a `DerivedAttr`.
pub(crate) struct DerivedAttribute<'r> {
    pub def: Def<'r>,
    pub name: &'r str,
    pub rust: Ident,
    pub ty: Snippet,
}

fn derived_attributes<'r>(op: Def<'r>, spellings: &Spellings) -> Modelled<Vec<DerivedAttribute<'r>>> {
    let fields = op.fields().filter_map(|(name, value)| Some((name, value.as_def()?)));
    let derived = |(name, def): (&'r str, Def<'r>)| {
        let (rust, ty) = (method_name(name, def.span())?, spellings.ty(def.field("returnType")));
        Ok(DerivedAttribute { def, name, rust, ty })
    };
    fields.filter(|(_, def)| def.is_a("DerivedAttr")).map(derived).collect()
}

/// One member of an op, by its kind and its position among those of that kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Place {
    Operand(usize),
    Attribute(usize),
    Result(usize),
    Region(usize),
    Successor(usize),
}

impl Place {
    /// Its position among the members of its kind.
    pub fn index(self) -> usize {
        let (Self::Operand(index)
        | Self::Attribute(index)
        | Self::Result(index)
        | Self::Region(index)
        | Self::Successor(index)) = self;
        index
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Operand(_) => "operand",
            Self::Attribute(_) => "attribute",
            Self::Result(_) => "result",
            Self::Region(_) => "region",
            Self::Successor(_) => "successor",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Arity {
    One,
    Optional,
    Variadic,
}

/// An operand, attribute, result, region or successor.
pub(crate) struct Member<'r> {
    /// Empty if it has none.
    pub name: &'r str,
    /// The name of its accessor.
    pub rust: Ident,
    pub span: Span,
    pub arity: Arity,
    /// Without any `Variadic` or `Optional` around a type.
    pub constraint: Def<'r>,
    pub summary: &'r str,
    pub effects: Vec<Def<'r>>,
    /// With any `Variadic` or `Optional`.
    pub outer: Def<'r>,
}

impl<'r> Member<'r> {
    fn new((value, label): (View<'r>, Option<(&'r str, Span)>), unnamed: &str) -> Modelled<Self> {
        let def = value.as_def().ok_or_else(|| Diagnostic::error(value.span(), "expected a constraint"))?;
        let outer = def.field("constraint").as_def().unwrap_or(def);
        let arity = match () {
            () if outer.is_a("Optional") || outer.field("isOptional").is_true() => Arity::Optional,
            () if ["Variadic", "VariadicRegion", "VariadicSuccessor"].iter().any(|class| outer.is_a(class)) => {
                Arity::Variadic
            }
            () => Arity::One,
        };
        let (name, span) = label.unwrap_or(("", value.span()));
        Ok(Self {
            name,
            rust: method_name(if name.is_empty() { unnamed } else { name }, span)?,
            span,
            arity,
            outer,
            constraint: outer.field("baseType").as_def().unwrap_or(outer),
            summary: if def == outer { "" } else { def.field("summary").text() },
            effects: def.field("decorators").defs().filter(|decorator| decorator.is_a("MemoryEffect")).collect(),
        })
    }

    /// The Rust value of an attribute that is not given. A unit attribute is then just absent.
    pub fn default(&self) -> Option<Snippet> {
        Snippet::optional(self.constraint.field("defaultValue")).filter(|_| !self.is_unit())
    }

    /// Whether an attribute need not be given.
    pub fn may_be_omitted(&self) -> bool {
        self.arity == Arity::Optional || self.default().is_some()
    }

    /// For a `VariadicOfVariadic`, the name of the attribute that holds the sizes of its lists.
    pub fn nested_sizes(&self) -> Option<&'r str> {
        self.outer.field("segmentAttrName").as_str()
    }

    /// Whether the text of an attribute goes on if a colon follows it.
    pub fn may_end_in_type(&self) -> bool {
        let is_open = ["AnyAttr", "TypedAttrInterface"].into_iter().any(|name| self.is_based_on(name));
        is_open && self.constraint.field("valueType").is_unset()
    }

    pub fn is_unit(&self) -> bool {
        self.is_based_on("UnitAttr")
    }

    fn is_based_on(&self, name: &str) -> bool {
        std::iter::successors(Some(self.constraint), |attr| attr.field("baseAttr").as_def())
            .any(|attr| attr.name() == name)
    }
}

fn members<'r>(def: Def<'r>, field: &str, unnamed: &str) -> Modelled<Vec<Member<'r>>> {
    let dag =
        def.field(field).as_dag().ok_or_else(|| Diagnostic::error(def.span(), format!("'{field}' must be a dag")))?;
    dag.arguments().enumerate().map(|(index, entry)| Member::new(entry, &format!("{unnamed}_{index}"))).collect()
}

impl<'r> Op<'r> {
    pub(super) fn new(def: Def<'r>, owners: &Owners, spellings: &Spellings) -> Modelled<Self> {
        let dialect = dialect_name(def, "opDialect")?;
        let mut op = Self {
            def,
            rust: owners.item(def, &super::op_type_name(def))?,
            dialect,
            name: format!("{dialect}.{}", def.field("opName").text()),
            arguments: Vec::new(),
            operands: Vec::new(),
            attributes: Vec::new(),
            results: members(def, "results", "result")?,
            regions: members(def, "regions", "region")?,
            successors: members(def, "successors", "successor")?,
            traits: Traits::new(def),
            relations: Vec::new(),
            derived_results: None,
            format: None,
            builders: super::written_builders(def, spellings)?,
            derived_attributes: derived_attributes(def, spellings)?,
        };
        for member in members(def, "arguments", "operand")? {
            let (list, place): (_, fn(usize) -> Place) = match () {
                () if member.constraint.is_a("TypeConstraint") => (&mut op.operands, Place::Operand),
                () if member.constraint.is_a("DerivedAttr") => {
                    let message = "a derived attribute is a field of its op, not one of the arguments";
                    return Err(Diagnostic::error(member.span, message));
                }
                () if member.constraint.is_a("Attr") && !member.name.is_empty() => {
                    (&mut op.attributes, Place::Attribute)
                }
                () => {
                    return Err(Diagnostic::error(
                        member.span,
                        "expected a type constraint, or an attribute with a name",
                    ));
                }
            };
            op.arguments.push(place(list.len()));
            list.push(member);
        }
        for member in &op.operands {
            if let Some(name) = member.nested_sizes()
                && !matches!(op.find(name, member.span)?, Place::Attribute(_))
            {
                return Err(Diagnostic::error(member.span, format!("'{name}' must be a DenseI32ArrayAttr")));
            }
        }
        op.relations = super::relations(&op)?;
        op.derived_results = super::derive_results(&op);
        op.traits.computes_result_types |= op.derived_results.is_none() && op.traits.has("InferTypeOpInterface");
        op.format = def.field("assemblyFormat").as_str().map(|_| Format::new(&op)).transpose()?;
        Ok(op)
    }

    pub fn member(&self, place: Place) -> &Member<'r> {
        match place {
            Place::Operand(index) => &self.operands[index],
            Place::Attribute(index) => &self.attributes[index],
            Place::Result(index) => &self.results[index],
            Place::Region(index) => &self.regions[index],
            Place::Successor(index) => &self.successors[index],
        }
    }

    /// Every member: the arguments, then the results, regions and successors.
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone {
        let results = (0..self.results.len()).map(Place::Result);
        let (regions, successors) =
            ((0..self.regions.len()).map(Place::Region), (0..self.successors.len()).map(Place::Successor));
        self.arguments.iter().copied().chain(results).chain(regions).chain(successors)
    }

    /// The member of a name, which is written at `span`.
    pub fn find(&self, name: &str, span: Span) -> Modelled<Place> {
        self.places().find(|&place| self.member(place).name == name).ok_or_else(|| {
            let hint = nearest(name, self.places().map(|place| self.member(place).name));
            Diagnostic::error(span, format!("'{}' has nothing named '{name}'{hint}", self.name))
        })
    }

    /// For a `VariadicOfVariadic`, the slot of the attribute that holds the sizes of its lists.
    pub fn nested_sizes_slot(&self, place: Place) -> Option<usize> {
        let name = self.member(place).nested_sizes()?;
        self.attributes.iter().position(|attribute| attribute.name == name)
    }

    /// Whether an operand or a result is one value, whose position is the number of its group.
    pub fn is_positional(&self, place: Place) -> bool {
        let (members, group) = match place {
            Place::Operand(group) => (&self.operands, group),
            Place::Result(group) => (&self.results, group),
            _ => return false,
        };
        members.iter().take(group + 1).all(|member| member.arity == Arity::One)
    }

    /// Whether a builder can do without result types.
    pub fn infers_results(&self) -> bool {
        self.derived_results.is_some() || self.traits.computes_result_types()
    }

    /// The attributes that store the sizes of groups. Their slots follow those of the declared ones.
    pub fn segment_attributes(&self) -> impl Iterator<Item = &'static str> {
        let all =
            [("AttrSizedOperandSegments", "operandSegmentSizes"), ("AttrSizedResultSegments", "resultSegmentSizes")];
        all.into_iter().filter(|(name, _)| self.traits.has(name)).map(|(_, attribute)| attribute)
    }
}
