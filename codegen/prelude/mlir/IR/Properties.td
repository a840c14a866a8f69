// Properties. Each is stored as the attribute that it is in generic form.

#ifndef FOLDRY_MLIR_IR_PROPERTIES_TD
#define FOLDRY_MLIR_IR_PROPERTIES_TD

include "mlir/IR/CommonAttrConstraints.td"

// For a rule. `$_self` is the `Attribute`.
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = ""> : AttrConstraint<predicate, summary>;

// A value of a Rust type, with its own conversions and text.
class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam> : Attr<TruePred, desc> {
  let storageType = storageTypeParam;
  string interfaceType = interfaceTypeParam;
  // The `Attribute` for the value `$_storage`, and an `Option` of the value from the `Attribute` that is `$_attr`.
  code convertToAttribute = "$_storage";
  code convertFromAttribute = "Some($_attr)";
  // A `ParseResult` of the value from `$_parser`, and a statement that writes `$_storage` to `$_printer`. Without
  // them, the text is that of the attribute.
  code parser = "";
  code printer = "";
  // A `bool`: whether `$_parser` stands before such a value. An optional group that starts with one needs it.
  code rustIsAhead = "true";

  let returnType = !if(!empty(interfaceType), "ir::Attribute", interfaceType);
  let convertFromStorage = !subst("$_attr", "$_self", convertFromAttribute);
  let constBuilderCall = !subst("$_storage", "$0", convertToAttribute);
  let predicate = CPred<"({" # convertFromStorage # "\n}).is_some()">;
  let rustSyntax = !if(!empty(parser), "",
      "text::AttributeSyntax::Announced(|parser| {" # !subst("$_parser", "parser", rustIsAhead)
      # "\n}, |parser| ({" # !subst("$_parser", "parser", parser) # "\n}).map(|value: " # returnType # "| {"
      # !subst("$0", "value", constBuilderCall) # "\n}), |writer, stored| if let Some(value) = ({"
      # !subst("$_self", "stored", convertFromStorage) # "\n}) {"
      # !subst("$_printer", "writer", !subst("$_storage", "value", printer)) # "\n; })");

  // These only steer C++.
  code optionalParser = "";
  code assignToStorage = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
  string storageTypeValueOverride = "";
  Attr baseProperty = ?;
}

// The property that is stored as `attr`, and has its value and text.
class FoldryProp<Attr attr, Pred condition = attr.predicate, string summary = attr.summary> : Property<attr.returnType, summary> {
  let predicate = condition;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
  let valueType = attr.valueType;
  let rustSyntax = attr.rustSyntax;
  let baseAttr = attr;
}

// Any spelling of an integer type but those of 8, 16 and 32 bits is stored in 64.
class FoldryIntegerWidth<string type> {
  int width = !cond(!ne(!find(type, "8"), -1): 8, !ne(!find(type, "16"), -1): 16,
                   !or(!ne(!find(type, "32"), -1), !eq(type, "int"), !eq(type, "unsigned")): 32, true: 64);
}
class IntProp<string storageTypeParam, string desc = "">
    : FoldryProp<FoldryIntegerAttr<I<FoldryIntegerWidth<storageTypeParam>.width>, !if(!empty(desc), storageTypeParam, desc),
                                   !if(!eq(!find(storageTypeParam, "u"), -1), "i64", "u64")>>;

def I32Prop : FoldryProp<I32Attr>;
def I64Prop : FoldryProp<I64Attr>;
def BoolProp : FoldryProp<BoolAttr>;
def StringProp : FoldryProp<StrAttr>;
def UnitProp : FoldryProp<UnitAttr>;

class DefaultValuedProp<Attr p, string default = "", string storageDefault = ""> : FoldryProp<p> {
  let defaultValue = default;
}

// In `pred`, `$_self` is the Rust value.
class ConfinedProp<Attr p, Pred pred, string newSummary = "">
    : FoldryProp<p, And<[p.predicate, Concat<"({" # p.convertFromStorage # "\n}).is_some_and(|value| ", SubstLeaves<"$_self", "value", pred>, ")">]>,
                 !if(!empty(newSummary), p.summary, newSummary)>;

class ConstantProp<Attr prop, string val> : ConstantAttr<prop, val>;

// The `AttributeSyntax` of an attribute in an op's format.
class FoldrySyntaxOf<Attr attr>
    : StrFunc<!if(!empty(attr.rustSyntax),
                  !if(!initialized(attr.valueType), "text::AttributeSyntax::Typed(|| " # attr.valueType.builderCall # ")", "text::AttributeSyntax::Full"),
                  attr.rustSyntax)>;

// `[item, item]`. Its value is a `Vec`.
class ArrayProp<Attr elem = Property<>, string newSummary = "">
    : FoldryProp<TypedArrayAttrBase<elem, !if(!empty(newSummary), "array of " # elem.summary, newSummary)>> {
  defvar item = FoldrySyntaxOf<elem>.result;
  let rustSyntax = "text::AttributeSyntax::Announced(|parser| parser.at(\"[\"), |parser| parser.array_property(" # item
                   # "), |writer, stored| _ = writer.array_property(" # item # ", stored))";
}

// The same, stored as a dense array.
class IntArrayProp<Attr elem, string newSummary = "">
    : FoldryProp<FoldryDenseArrayAttr<elem.valueType, "i64", "i" # !cast<I>(elem.valueType).bitwidth>> {
  let summary = !if(!empty(newSummary), "array of " # elem.summary, newSummary);
}

// `none` or `some<item>`; just the item, if that cannot be left out itself. Its value is an `Option`.
class OptionalProp<Attr p, bit canDelegateParsing = 1>
    : FoldryProp<ConfinedAttr<TypedArrayAttrBase<p, "">, [ArrayMaxCount<1>]>> {
  defvar item = FoldrySyntaxOf<p>.result;
  defvar isBare = !if(!and(canDelegateParsing, !not(!initialized(p.defaultValue)), !not(p.isOptional)), "true", "false");
  let summary = "optional " # p.summary;
  let interfaceType = "Option<" # p.returnType # ">";
  let convertFromStorage = TypedArrayAttrBase<p, "">.convertFromStorage # ".map(|mut items| items.pop())";
  let constBuilderCall = "{ let items: " # interfaceType # " = $0; " # !subst("$0", "items", TypedArrayAttrBase<p, "">.constBuilderCall) # " }";
  let defaultValue = "None";
  let rustSyntax = "text::AttributeSyntax::Announced(|parser| parser.at(\"none\") || parser.at(\"some\") || " # isBare
                   # " && parser.at_declared_attribute(" # item # "), |parser| parser.optional_property(" # item # ", " # isBare
                   # "), |writer, stored| _ = writer.optional_property(" # item # ", " # isBare # ", stored))";
}

// MLIR has these names for them too.
def I32Property : FoldryProp<I32Prop>;
def I64Property : FoldryProp<I64Prop>;
def BoolProperty : FoldryProp<BoolProp>;
def StringProperty : FoldryProp<StringProp>;
def UnitProperty : FoldryProp<UnitProp>;
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>;
class DefaultValuedProperty<Attr p, string default = "", string storageDefault = ""> : DefaultValuedProp<p, default>;
class ConfinedProperty<Attr p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred, newSummary>;
class ArrayProperty<Attr elem = Property<>, string newSummary = ""> : ArrayProp<elem, newSummary>;
class IntArrayProperty<Attr elem, string newSummary = ""> : IntArrayProp<elem, newSummary>;
class OptionalProperty<Attr p, bit canDelegateParsing = 1> : OptionalProp<p, canDelegateParsing>;

#endif
