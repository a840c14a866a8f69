//! The enums, types and attributes of dialects.

use foldry_dsl::{Def, Diagnostic};
use proc_macro2::Ident;

use super::format_text::{Node, Term, read_format};
use super::{Blank, Modelled, Snippet, identifier, method_name};

pub(crate) struct Enum<'r> {
    pub rust: Ident,
    pub summary: &'r str,
    /// For a set of bits, the text between two keywords.
    pub separator: Option<&'r str>,
    pub cases: Vec<EnumCase<'r>>,
}

pub(crate) struct EnumCase<'r> {
    pub rust: Ident,
    pub keyword: &'r str,
    pub value: u64,
}

impl<'r> Enum<'r> {
    pub(super) fn new(def: Def<'r>) -> Modelled<Self> {
        let mask = u64::MAX >> (64 - def.field("bitwidth").as_int().unwrap_or(64).clamp(1, 64));
        let case = |case: Def<'r>| {
            let (rust, value) =
                (identifier(case.field("symbol").text(), case.span())?, case.field("value").as_int().unwrap_or(0));
            Ok(EnumCase { rust, keyword: case.field("str").text(), value: value as u64 & mask })
        };
        Ok(Self {
            rust: identifier(def.field("className").text(), def.span())?,
            summary: def.field("summary").text(),
            separator: def.field("separator").as_str(),
            cases: def.field("enumerants").defs().map(case).collect::<Modelled<_>>()?,
        })
    }
}

/// A `TypeDef` or an `AttrDef`.
pub(crate) struct Parametric<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    pub is_type: bool,
    pub dialect: &'r str,
    pub name: String,
    pub parameters: Vec<Parameter<'r>>,
    pub format: Vec<ParameterElement<'r>>,
}

pub(crate) struct Parameter<'r> {
    pub name: &'r str,
    pub rust: Ident,
    pub ty: Snippet,
}

pub(crate) enum ParameterElement<'r> {
    Literal(&'r str),
    Blank(Blank),
    Parameter(usize),
}

/// The name of the dialect in a field of a record.
pub(crate) fn dialect_name<'r>(def: Def<'r>, field: &str) -> Modelled<&'r str> {
    let name = def.field(field).as_def().and_then(|dialect| dialect.field("name").as_str());
    name.ok_or_else(|| Diagnostic::error(def.field(field).span(), "this dialect has no name"))
}

/// The Rust type for a parameter that is spelled in ODS's usual way.
fn rust_type(spelling: &str) -> &str {
    match spelling.trim_start_matches("::").trim_start_matches("mlir::") {
        "unsigned" | "uint32_t" => "u32",
        "int" | "int32_t" => "i32",
        "int64_t" => "i64",
        "uint64_t" => "u64",
        name @ ("Type" | "Attribute") => name,
        _ => spelling,
    }
}

impl<'r> Parametric<'r> {
    pub(super) fn new(def: Def<'r>) -> Modelled<Self> {
        let mut parameters = Vec::new();
        for (ty, label) in def.field("parameters").as_dag().into_iter().flat_map(|dag| dag.arguments()) {
            let (name, span) = label.ok_or_else(|| Diagnostic::error(ty.span(), "this parameter needs a '$name'"))?;
            let ty = Snippet { text: rust_type(ty.text()).into(), span: ty.span() };
            parameters.push(Parameter { name, rust: method_name(name, span)?, ty });
        }
        let element = |Node { term, span }| match term {
            Term::Literal(text) => Ok(ParameterElement::Literal(text)),
            Term::Blank(blank) => Ok(ParameterElement::Blank(blank)),
            Term::Variable(name) if let Some(index) = parameters.iter().position(|it| it.name == name) => {
                Ok(ParameterElement::Parameter(index))
            }
            _ => Err(Diagnostic::error(span, "expected a literal or a parameter")),
        };
        let format = read_format(def.field("assemblyFormat"))?.into_iter().map(element).collect::<Modelled<_>>()?;
        let (dialect, mnemonic) = (dialect_name(def, "dialect")?, def.field("mnemonic").as_str());
        let mnemonic = mnemonic.ok_or_else(|| Diagnostic::error(def.span(), "this needs a mnemonic"))?;
        let rust = identifier(def.field("cppClassName").text(), def.span())?;
        Ok(Self {
            def,
            rust,
            is_type: def.is_a("TypeDef"),
            dialect,
            name: format!("{dialect}.{mnemonic}"),
            parameters,
            format,
        })
    }
}
