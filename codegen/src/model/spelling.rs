//! Types and values as ODS files usually spell them, in Rust. What is not such a spelling is taken to be Rust.

use foldry_dsl::{Def, Records, View};
use rustc_hash::FxHashSet;

use super::{Piece, Snippet, case_name};

/// MLIR's classes of types and attributes, each with the constraint of the prelude that admits the same.
const BUILTIN_CLASSES: &[(&str, &str)] = &[
    ("AffineMapAttr", "AffineMapAttr"),
    ("ArrayAttr", "ArrayAttr"),
    ("BoolAttr", "BoolAttr"),
    ("DenseI32ArrayAttr", "DenseI32ArrayAttr"),
    ("DenseI64ArrayAttr", "DenseI64ArrayAttr"),
    ("DenseIntElementsAttr", "AnyIntElementsAttr"),
    ("DictionaryAttr", "DictionaryAttr"),
    ("ElementsAttr", "ElementsAttr"),
    ("FlatSymbolRefAttr", "FlatSymbolRefAttr"),
    ("FloatAttr", "FoldryAnyFloatAttr"),
    ("FloatType", "AnyFloat"),
    ("FunctionType", "FunctionType"),
    ("IntegerAttr", "APIntAttr"),
    ("IntegerType", "AnyInteger"),
    ("MemRefType", "AnyMemRef"),
    ("RankedTensorType", "AnyRankedTensor"),
    ("ShapedType", "AnyShaped"),
    ("StringAttr", "StrAttr"),
    ("SymbolRefAttr", "SymbolRefAttr"),
    ("TensorType", "AnyTensor"),
    ("TypeAttr", "TypeAttr"),
    ("UnitAttr", "UnitAttr"),
    ("VectorType", "AnyVectorOfAnyRank"),
];

pub(super) struct Spellings<'r> {
    records: &'r Records,
    /// The Rust names of the enums, types and attributes that the files define.
    defined: FxHashSet<&'r str>,
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

fn is_path(text: &str) -> bool {
    text.split("::").all(|segment| segment.chars().all(|letter| letter.is_alphanumeric() || letter == '_'))
}

/// Whether a Rust type is an integer or a float.
pub(super) fn is_number(ty: &str) -> bool {
    ty.strip_prefix(['i', 'u', 'f']).is_some_and(|width| width == "size" || width.parse::<u8>().is_ok())
}

impl<'r> Spellings<'r> {
    pub fn new(records: &'r Records) -> Self {
        let names = |class, field| records.derived_from(class).map(move |def| def.field(field).text());
        Self {
            records,
            defined: names("EnumInfo", "className").chain(names("AttrOrTypeDef", "cppClassName")).collect(),
        }
    }

    /// The constraint that a class of builtin types or attributes stands for.
    pub fn constraint(&self, spelling: &str) -> Option<Def<'r>> {
        let name = Some(last_segment(spelling.trim())).filter(|name| !self.defined.contains(name))?;
        self.records.def(BUILTIN_CLASSES.iter().find(|(class, _)| *class == name)?.1)
    }

    pub fn ty(&self, spelling: View) -> Snippet {
        Snippet { text: self.rust_type(spelling.text()), span: spelling.span() }
    }

    fn rust_type(&self, spelling: &str) -> String {
        let spelling = spelling.trim();
        let plain = spelling.trim_start_matches("const ").trim_end_matches(['&', '*', ' ']);
        if let Some((outer, inner)) = plain.strip_suffix('>').and_then(|rest| rest.split_once('<')) {
            return match last_segment(outer) {
                "ArrayRef" | "SmallVector" | "vector" => format!("Vec<{}>", self.rust_type(inner)),
                "optional" | "Option" => format!("Option<{}>", self.rust_type(inner)),
                _ => spelling.into(),
            };
        }
        let rust = match last_segment(plain) {
            _ if !is_path(&plain.replace(' ', "")) => spelling,
            name if self.defined.contains(name) && !plain.starts_with("crate::") => name,
            "void" => "()",
            "unsigned" | "unsigned int" | "uint32_t" => "u32",
            "int" | "int32_t" => "i32",
            "int8_t" => "i8",
            "int16_t" => "i16",
            "int64_t" => "i64",
            "uint8_t" => "u8",
            "uint16_t" => "u16",
            "uint64_t" => "u64",
            "size_t" => "usize",
            "APInt" => "i128",
            "float" => "f32",
            "double" | "APFloat" => "f64",
            "StringRef" | "string" => "ir::Name",
            "LogicalResult" => "::std::result::Result<(), ::foldry::Diagnostic>",
            "Operation" => "ir::Op",
            "ValueRange" | "OperandRange" | "ResultRange" => "ir::ValueList",
            "TypeRange" => "ir::TypeList",
            "Type" => "ir::Type",
            "Attribute" | "TypedAttr" => "ir::Attribute",
            "Value" => "ir::Value",
            "Block" => "ir::Block",
            "Region" => "ir::Region",
            name if self.constraint(name).is_some() => {
                if name.ends_with("Type") {
                    "ir::Type"
                } else {
                    "ir::Attribute"
                }
            }
            _ => spelling,
        };
        rust.into()
    }
}

/// A value of the Rust type `ty`: also `{1, 2}` for a list, `1.0f` or `1` for a float, and an enum's case after
/// any namespace.
pub(crate) fn rust_value(value: &Snippet, ty: &str) -> Snippet {
    Snippet { text: value_text(value.text.trim(), ty, value), span: value.span }
}

fn value_text(text: &str, ty: &str, whole: &Snippet) -> String {
    let item_type = ty.strip_prefix("Vec<").and_then(|rest| rest.strip_suffix('>'));
    let items =
        text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).and_then(|items| split_items(items, whole));
    let is_case = |text: &str| is_path(text) && text.rsplit("::").nth(1) == Some(ty);
    match (items.as_deref(), item_type) {
        (Some(items), Some(item_type)) => {
            let items = items.iter().map(|item| value_text(item, item_type, whole)).collect::<Vec<_>>();
            format!("<{ty}>::from([{}])", items.join(", "))
        }
        (Some([]), _) if ty.ends_with(']') => format!("<{ty}>::default()"),
        (Some([]), _) if ty == "ir::Attribute" => "ir::Attribute::dictionary([])".into(),
        _ if matches!(ty, "f32" | "f64")
            && let Ok(number) = text.trim_end_matches('f').parse::<f64>()
            && number.is_finite() =>
        {
            format!("{}{ty}", text.trim_end_matches('f').trim_end_matches('.'))
        }
        _ if text == "std::nullopt" => "None".into(),
        _ if ty == "ir::Name" && text.starts_with('"') => format!("ir::Name::new({text})"),
        _ if text.split('|').map(str::trim).all(is_case) => {
            let case = |path: &str| {
                let name = last_segment(path.trim());
                format!("{ty}::{}", case_name(name, whole.span).map_or(name.into(), |name| name.to_string()))
            };
            text.split('|').map(case).collect::<Vec<_>>().join(" | ")
        }
        _ => whole_or_part(text, whole),
    }
}

/// What stands between the commas of a list, unless that is the inside of a block of statements.
fn split_items<'a>(list: &'a str, whole: &Snippet) -> Option<Vec<&'a str>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    let snippet = Snippet { text: list.into(), span: whole.span };
    for at in snippet.pieces().filter(|(_, piece)| *piece == Piece::Code).flat_map(|(range, _)| range) {
        match list.as_bytes()[at] {
            b';' if depth == 0 => return None,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            b',' if depth == 0 => items.push(&list[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
    }
    Some(items.into_iter().chain([&list[start..]]).map(str::trim).filter(|item| !item.is_empty()).collect())
}

/// Text that is left as it is keeps its blanks, and so its place.
fn whole_or_part(text: &str, whole: &Snippet) -> String {
    if text == whole.text.trim() { whole.text.clone() } else { text.into() }
}
