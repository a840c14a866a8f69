// Enums and sets of bits, as integer attributes or as attributes of a dialect.

#ifndef FOLDRY_MLIR_IR_ENUMATTR_TD
#define FOLDRY_MLIR_IR_ENUMATTR_TD

include "mlir/IR/OpBase.td"

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  // The name in Rust, and the keyword in text.
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string cppType = name;

  // These only steer C++.
  string cppNamespace = "";
  bit genSpecializedAttr = 0;
  string specializedAttrClassName = "";
  string underlyingType = "";
  string underlyingToSymbolFnName = "";
  string stringToSymbolFnName = "";
  string symbolToStringFnName = "";
  string symbolToStringFnRetType = "";
  string maxEnumValFnName = "";
  code parameterParser = "";
  code parameterPrinter = "";
}

class BitEnumBase {
  string separator = "|";
  // Whether the text has a case for several bits in place of those bits, and not besides them.
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 0;
}

// An enum that is stored as an integer attribute.
class EnumAttrInfo<I type, string name, string text, list<EnumCase> cases>
    : FoldryAttr<text, name, "$_self.as_u64().and_then(" # name # "::from_value)", "ir::Attribute::integer(" # type.builderCall # ", $0.value())">,
      EnumInfo<name, text, cases, type.bitwidth> {
  let predicate = CPred<"$_self.ty() == Some(" # type.builderCall # ") && " # convertFromStorage # ".is_some()">;
  let rustSyntax = "text::AttributeSyntax::Keyword(" # name # "::DEFINITION, " # type.bitwidth # ")";
}
class IntEnumAttr<I intType, string name, string summary, list<EnumCase> cases> : EnumAttrInfo<intType, name, summary, cases>;
class BitEnumAttr<I intType, string name, string summary, list<EnumCase> cases> : EnumAttrInfo<intType, name, summary, cases>, BitEnumBase;
class IntEnum<string name, string summary, list<EnumCase> cases, int width> : EnumInfo<name, summary, cases, width>;
class BitEnum<string name, string summary, list<EnumCase> cases, int width> : EnumInfo<name, summary, cases, width>, BitEnumBase;

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal> : EnumCase<sym, intVal, strVal, intType.bitwidth>;
class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, intType.bitwidth>;
class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width> : BitEnumCaseBase<sym, !shl(1, pos), str, width>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym> : BitEnumAttrCaseBase<intType, sym, !shl(1, pos), str>;
class BitEnumCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : BitEnumCaseBase<sym, !foldl(0, cases, all, case, !or(all, case.value)), str, 64>;
class BitEnumAttrCaseGroup<I intType, string sym, list<EnumCase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, BitEnumCaseGroup<sym, cases>.value, str>;

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I32EnumAttr<string name, string summary, list<EnumCase> cases> : IntEnumAttr<I32, name, summary, cases>;

class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;
class I64EnumAttr<string name, string summary, list<EnumCase> cases> : IntEnumAttr<I64, name, summary, cases>;

class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym> : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I8BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 8>;
class I8BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I8, name, summary, cases>;

class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym> : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I16BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 16>;
class I16BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I16, name, summary, cases>;

class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym> : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I32BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 32>;
class I32BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I32, name, summary, cases>;

class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym> : BitEnumAttrCaseGroup<I64, sym, cases, str>;
class I64BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 64>;
class I64BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I64, name, summary, cases>;

class EnumParameter<EnumInfo enumInfo> : AttrOrTypeParameter<enumInfo.className, enumInfo.summary>;

class DefaultValuedEnumAttr<Attr attr, EnumCase case> : DefaultValuedAttr<attr, attr.returnType # "::" # case.symbol>;

// One value of an enum attribute, for a rule to match or to make. The cases of a set of bits are joined by `|`.
class ConstantEnumCase<Attr attribute, string case>
    : ConstantAttr<attribute, attribute.returnType # "::" # !subst("|", "|" # attribute.returnType # "::", !subst(" ", "", case))>;

// An attribute of a dialect that holds one value of an enum.
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let summary = enumInfo.summary;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let returnType = enumInfo.className;
  let convertFromStorage = cppClassName # "::cast($_self).map(" # cppClassName # "::value)";
  let constBuilderCall = cppClassName # "::new($0).attribute()";
}

// An enum as a property. It is stored as an integer, or as `attributeForm`.
class EnumProp<EnumInfo enumInfo> : Property<enumInfo.className, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let convertToAttribute = "ir::Attribute::integer(ir::Type::integer(" # enumInfo.bitwidth # "), $_storage.value())";
  let convertFromAttribute = "$_attr.as_u64().and_then(" # enumInfo.className # "::from_value)";
  let parser = "$_parser.enum_value(" # enumInfo.className # "::DEFINITION).map(|bits| " # enumInfo.className
               # "::from_value(bits).expect(\"only cases are read\"))";
  let printer = "$_printer.declared_attribute(text::AttributeSyntax::Keyword(" # enumInfo.className
                # "::DEFINITION, 64), ir::Attribute::integer(ir::Type::integer(64), $_storage.value()))";
  let rustIsAhead = "$_parser.at_declared_attribute(text::AttributeSyntax::Keyword(" # enumInfo.className # "::DEFINITION, 64))";
}
class FoldryStoredAs<Attr attributeForm> {
  Attr attrForm = attributeForm;
  code convertToAttribute = !subst("$0", "$_storage", attributeForm.constBuilderCall);
  code convertFromAttribute = !subst("$_self", "$_attr", attributeForm.convertFromStorage);
}
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo>, FoldryStoredAs<attributeForm>;

// The same, written `name<case>`.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> {
  string mnemonic = name;
  let parser = "$_parser.named(\"" # name # "\", |parser| " # !subst("$_parser", "parser", EnumProp<enumInfo>.parser) # ")";
  let printer = "$_printer.text(\"" # name # "<\").enum_value(" # enumInfo.className # "::DEFINITION, $_storage.value()).text(\">\")";
  let rustIsAhead = "$_parser.at(\"" # name # "\")";
}
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm> : NamedEnumProp<enumInfo, name>, FoldryStoredAs<attributeForm>;

#endif
