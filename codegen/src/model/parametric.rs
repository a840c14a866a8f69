//! `TypeDef` and `AttrDef`: the types and attributes of dialects, with their parameters.

use foldry_dsl::{Def, Diagnostic, Span, View};
use proc_macro2::Ident;

use super::parametric_format::format;
use super::spelling::is_number;
use super::{
    Modelled, ParameterElement, Snippet, Spellings, Traits, WrittenBuilder, dialect_name, identifier, method_name,
    rust_value, written_builders,
};

pub(crate) struct Parametric<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    pub is_type: bool,
    pub dialect: &'r str,
    /// The dialect and mnemonic.
    pub name: String,
    pub parameters: Vec<Parameter<'r>>,
    /// `None` if the text is read and written by hand.
    pub format: Option<Vec<ParameterElement<'r>>>,
    pub traits: Traits<'r>,
    pub builders: Vec<WrittenBuilder<'r>>,
}

pub(crate) struct Parameter<'r> {
    pub name: &'r str,
    pub rust: Ident,
    pub span: Span,
    pub ty: Snippet,
    pub summary: &'r str,
    /// The value with which the text leaves it out.
    pub default: Option<Snippet>,
    /// What a type or an attribute must be, beyond what its Rust type says.
    pub constraint: Option<Def<'r>>,
    /// Whether it is the type of its attribute.
    pub is_self_type: bool,
    pub parser: Option<Snippet>,
    pub printer: Option<Snippet>,
}

impl<'r> Parameter<'r> {
    fn new((value, label): (View<'r>, Option<(&'r str, Span)>), spellings: &Spellings<'r>) -> Modelled<Self> {
        let (name, span) = label.ok_or_else(|| Diagnostic::error(value.span(), "this parameter needs a '$name'"))?;
        let spelled = |spelling: View| (spellings.ty(spelling), spellings.constraint(spelling.text()));
        let fixed = |text: &str| Snippet { text: text.into(), span: value.span() };
        let (mut ty, constraint) = match value.as_def() {
            None if value.as_str().is_some() => spelled(value),
            Some(def) if ["AttrOrTypeParameter", "EnumInfo", "AttrOrTypeDef"].iter().any(|class| def.is_a(class)) => {
                spelled(def.field("cppType"))
            }
            Some(def) if def.is_a("TypeConstraint") => (fixed("ir::Type"), Some(def)),
            Some(def) if def.is_a("AttrConstraint") => (fixed("ir::Attribute"), Some(def)),
            _ => {
                return Err(Diagnostic::error(
                    value.span(),
                    "expected the name of a type, a parameter or a constraint",
                ));
            }
        };
        let details = value.as_def().filter(|def| def.is_a("AttrOrTypeParameter"));
        let code = |field| Snippet::optional(details?.field(field));
        let is_a = |class| details.is_some_and(|def| def.is_a(class));
        let mut default = code("defaultValue").map(|value| rust_value(&value, &ty.text));
        if default.is_none() && is_a("OptionalParameter") {
            let has_zero = ty.text.starts_with("Vec<")
                || ty.text.starts_with("Option<")
                || ty.text == "bool"
                || is_number(&ty.text);
            ty.text = if has_zero { ty.text } else { format!("Option<{}>", ty.text) };
            default = Some(fixed("::std::default::Default::default()"));
        }
        Ok(Self {
            name,
            rust: method_name(name, span)?,
            span,
            ty,
            summary: value.as_def().map_or("", |def| def.field("summary").text()),
            default,
            constraint,
            is_self_type: is_a("AttributeSelfTypeParameter"),
            parser: code("parser"),
            printer: code("printer"),
        })
    }
}

impl<'r> Parametric<'r> {
    pub(super) fn new(def: Def<'r>, spellings: &Spellings<'r>) -> Modelled<Self> {
        let parameters = def.field("parameters").as_dag().into_iter().flat_map(|dag| dag.arguments());
        let parameters = parameters.map(|entry| Parameter::new(entry, spellings)).collect::<Modelled<Vec<_>>>()?;
        let (dialect, mnemonic) = (dialect_name(def, "dialect")?, def.field("mnemonic").as_str());
        let mnemonic = mnemonic.ok_or_else(|| Diagnostic::error(def.span(), "this needs a mnemonic"))?;
        let traits = Traits::new(def);
        if traits.has("FloatTypeInterface") {
            return Err(Diagnostic::error(def.span(), "only the builtin float types have 'FloatTypeInterface'"));
        }
        let is_custom = def.field("hasCustomAssemblyFormat").is_true();
        Ok(Self {
            def,
            rust: identifier(def.field("cppClassName").text(), def.span())?,
            is_type: def.is_a("TypeDef"),
            dialect,
            name: format!("{dialect}.{mnemonic}"),
            format: (!is_custom).then(|| format(def.field("assemblyFormat"), &parameters)).transpose()?,
            parameters,
            traits,
            builders: written_builders(def, spellings)?,
        })
    }
}
