// Enums and sets of bits, as integer attributes or as attributes of a dialect.

#ifndef FOLDRY_MLIR_IR_ENUMATTR_TD
#define FOLDRY_MLIR_IR_ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  // The name in Rust, and the keyword in text.
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}

class EnumInfo<string name, string summ, list<EnumCase> cases, int width> {
  string className = name;
  string summary = summ;
  list<EnumCase> enumerants = cases;
  int bitwidth = width;

  // These only steer C++.
  string cppNamespace = "";
  bit genSpecializedAttr = 0;
}

class BitEnumBase {
  string separator = "|";
  bit printBitEnumPrimaryGroups = 0;
}

// An enum that is stored as an integer attribute.
class FoldryIntegerEnumAttr<I type, string name, string summary, list<EnumCase> cases>
    : FoldryAttr<summary, name, "$_self.as_u64().and_then(" # name # "::from_value)", "Attribute::integer(" # type.builderCall # ", $0.value())">,
      EnumInfo<name, summary, cases, type.bitwidth> {
  let predicate = CPred<"$_self.ty() == Some(" # type.builderCall # ") && " # convertFromStorage # ".is_some()">;
  let rustSyntax = "text::AttributeSyntax::Keyword(" # name # "::DEFINITION, " # type.bitwidth # ")";
}

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I32EnumAttrCase<string sym, int val, string str = sym> : I32EnumCase<sym, val, str>;
class I64EnumAttrCase<string sym, int val, string str = sym> : I64EnumCase<sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32EnumCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : I32EnumCase<sym, !shl(1, pos), str>;
class I32BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : I32EnumCase<sym, !foldl(0, cases, all, case, !or(all, case.value)), str>;

class I32Enum<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases, 64>;
class I32EnumAttr<string name, string summary, list<EnumCase> cases> : FoldryIntegerEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<EnumCase> cases> : FoldryIntegerEnumAttr<I64, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<EnumCase> cases> : I32EnumAttr<name, summary, cases>, BitEnumBase;

// An attribute of a dialect that holds one value of an enum.
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let summary = enumInfo.summary;
  let mnemonic = name;
  let parameters = (ins enumInfo.className:$value);
  let assemblyFormat = "$value";
  let returnType = enumInfo.className;
  let convertFromStorage = cppClassName # "::cast($_self).map(" # cppClassName # "::value)";
  let constBuilderCall = cppClassName # "::new($0).attribute()";
}

#endif
