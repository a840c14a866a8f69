// Constraints on attributes, and how their values look in Rust.

#ifndef FOLDRY_MLIR_IR_COMMONATTRCONSTRAINTS_TD
#define FOLDRY_MLIR_IR_COMMONATTRCONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  // What the op's accessor returns, and an `Option` of that from the `Attribute` that is `$_self`.
  code returnType = "Attribute";
  code convertFromStorage = "Some($_self)";
  // The `Attribute` from `$0`, which is a `returnType`.
  code constBuilderCall = "$0";
  // A Rust expression for `$0`.
  string defaultValue = ?;
  bit isOptional = 0;
  // The type that the attribute always has. An op's format leaves it out.
  Type valueType = ?;
  // A `foldry::text::AttributeSyntax`, if the text in an op's format is not the usual one.
  code rustSyntax = "";
  Attr baseAttr = ?;
  string description = "";

  // These only steer C++.
  code storageType = "";
  string cppNamespace = "";
}

// An attribute that is `attr` in all but what is set afterwards.
class FoldryAttrLike<Attr attr, Pred condition = attr.predicate, string summary = attr.summary> : Attr<condition, summary> {
  let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
  let valueType = attr.valueType;
  let rustSyntax = attr.rustSyntax;
  let baseAttr = attr;
}

class OptionalAttr<Attr attr> : FoldryAttrLike<attr> {
  let isOptional = 1;
}

class DefaultValuedAttr<Attr attr, string val> : FoldryAttrLike<attr> {
  let defaultValue = val;
}

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : FoldryAttrLike<attr, And<[attr.predicate] # !foreach(c, constraints, c.predicate)>,
                     !interleave([attr.summary] # !foreach(c, constraints, c.summary), " ")>;

// One value of an attribute, for a rule to match or to make.
class ConstantAttr<Attr attribute, string val> : AttrConstraint<TruePred, "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}

// An attribute whose accessor is a method of `Attribute`.
class FoldryAttr<string summary, code type, code read, code make> : Attr<CPred<read # ".is_some()">, summary> {
  let returnType = type;
  let convertFromStorage = read;
  let constBuilderCall = make;
}

def AnyAttr : Attr<TruePred, "any attribute">;

def UnitAttr : Attr<CPred<"$_self == Attribute::unit()">, "unit attribute"> {
  let isOptional = 1;
}

def BoolAttr : FoldryAttr<"bool attribute", "bool", "$_self.as_bool()", "Attribute::bool($0)"> {
  let valueType = I1;
}

class FoldryIntegerAttr<Type type, string summary>
    : FoldryAttr<summary, "i64", "$_self.as_i64()", "Attribute::integer(" # type.builderCall # ", $0)"> {
  let predicate = CPred<"$_self.as_int().is_some() && $_self.ty() == Some(" # type.builderCall # ")">;
  let valueType = type;
}

def IndexAttr : FoldryIntegerAttr<Index, "index attribute">;
foreach type = [I1, I8, I16, I32, I64] in
  def I # type.bitwidth # Attr : FoldryIntegerAttr<type, type.summary # " attribute">;
def APIntAttr : Attr<CPred<"$_self.as_int().is_some()">, "arbitrary integer attribute">;

def StrAttr : FoldryAttr<"string attribute", "&'static str", "$_self.as_str()", "Attribute::string($0)"> {
  let predicate = CPred<"$_self.as_bytes().is_some()">;
  let valueType = NoneType;
}
def SymbolNameAttr : FoldryAttr<"string attribute", "Name", "$_self.as_str().map(Name::new)", "Attribute::string(Name::from($0).as_str())"> {
  let predicate = CPred<"$_self.as_str().is_some()">;
  let rustSyntax = "text::AttributeSyntax::SymbolName";
}
def SymbolRefAttr : Attr<CPred<"$_self.as_symbol_path().is_some()">, "symbol reference attribute">;
def FlatSymbolRefAttr : FoldryAttr<"flat symbol reference attribute", "Name", "$_self.as_symbol()", "Attribute::symbol_ref($0)">;

class TypeAttrOf<Type ty> : FoldryAttr<"type attribute of " # ty.summary, "Type", "$_self.as_type()", "Attribute::of_type($0)"> {
  let predicate = And<[CPred<"$_self.as_type().is_some()">, SubstLeaves<"$_self", "$_self.as_type().unwrap()", ty.predicate>]>;
}
def TypeAttr : TypeAttrOf<AnyType> {
  let summary = "any type attribute";
}

def DictionaryAttr : Attr<CPred<"$_self.as_dictionary().is_some()">, "dictionary of named attribute values">;
def ArrayAttr : FoldryAttr<"array attribute", "&'static [Attribute]", "$_self.as_array()", "Attribute::array($0.iter().copied())">;
def DictArrayAttr
    : FoldryAttrLike<ArrayAttr, CPred<"$_self.as_array().is_some_and(|items| items.iter().all(|item| item.as_dictionary().is_some()))">,
                     "Array of dictionary attributes">;
def ElementsAttr : Attr<CPred<"$_self.ty().is_some_and(Type::is_shaped)">, "constant vector/tensor attribute">;

class FoldryDenseArrayAttr<I type>
    : FoldryAttr<"i" # type.bitwidth # " dense array attribute", "Vec<i64>", "$_self.as_dense_array().map(|values| values.integers().collect())",
                 "Attribute::dense_array(" # type.bitwidth # ", $0)"> {
  let predicate = CPred<"$_self.as_dense_array().is_some_and(|values| values.element() == " # type.builderCall # ")">;
  let rustSyntax = "text::AttributeSyntax::List(|| " # type.builderCall # ")";
}
foreach type = [I8, I16, I32, I64] in
  def DenseI # type.bitwidth # ArrayAttr : FoldryDenseArrayAttr<type>;

#endif
