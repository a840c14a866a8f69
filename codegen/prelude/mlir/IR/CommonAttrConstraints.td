// Constraints on attributes, and how their values look in Rust.

#ifndef FOLDRY_MLIR_IR_COMMONATTRCONSTRAINTS_TD
#define FOLDRY_MLIR_IR_COMMONATTRCONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  // What the op's accessor returns, and an `Option` of that from the `Attribute` that is `$_self`.
  code returnType = "ir::Attribute";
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

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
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
class DefaultValuedOptionalAttr<Attr attr, string val> : DefaultValuedAttr<attr, val> {
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, FoldryQuoted<val>.result>;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, FoldryQuoted<val>.result>;

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : FoldryAttrLike<attr, And<[attr.predicate] # !foreach(c, constraints, c.predicate)>,
                     !interleave([attr.summary] # !foreach(c, constraints, c.summary), " ")> {
  list<AttrConstraint> attrConstraints = constraints;
}

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "", string fromStorage = "">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
}

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>, !interleave(!foreach(c, constraints, c.summary), " and ")>;

// An attribute whose accessor is a method of `Attribute`.
class FoldryAttr<string summary, code type, code read, code make> : Attr<CPred<read # ".is_some()">, summary> {
  let returnType = type;
  let convertFromStorage = read;
  let constBuilderCall = make;
}

class FoldryAttrIs<string pattern> : CPred<"matches!($_self.data(), ir::AttributeData::" # pattern # ")">;

// The attribute has a type, which meets `type`.
class FoldryAttrTypeIs<Pred type> : Concat<"$_self.ty().is_some_and(|ty| ", SubstLeaves<"$_self", "ty", type>, ")">;

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr> : Attr<condition, descr> {
  let valueType = attrValType;
}

// A field of an op that holds one of these is an accessor, whose body may use the placeholders of a `PredOpTrait`.
// With `convert`, which makes an `Attribute` of the value `$_self`, there is also the accessor `NAME_attr`.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred, "derived attribute"> {
  let returnType = ret;
  code body = b;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body> : DerivedAttr<"Type", body, "ir::Attribute::of_type($_self)">;

// It holds only of an optional attribute that is not there.
def IsNullAttr : AttrConstraint<CPred<"false /* unless it is absent */">, "empty attribute (for optional attributes)">;

def AnyAttr : Attr<TruePred, "any attribute">;
def LocationAttr : Attr<FoldryAttrIs<"Location(_)">, "location attribute">;
def AffineMapAttr
    : FoldryAttr<"AffineMap attribute", "&'static ir::AffineMap", "$_self.as_affine_map()", "ir::Attribute::affine_map($0.clone())">;
def IntegerSetAttr
    : FoldryAttr<"IntegerSet attribute", "&'static ir::IntegerSet", "$_self.as_integer_set()", "ir::Attribute::integer_set($0.clone())">;

def UnitAttr : FoldryAttr<"unit attribute", "bool", "Some(true)", "ir::Attribute::unit()"> {
  let predicate = FoldryAttrIs<"Unit">;
  let isOptional = 1;
}

// Numbers.

def BoolAttr : FoldryAttr<"bool attribute", "bool", "$_self.as_bool()", "ir::Attribute::bool($0)"> {
  let valueType = I1;
}
def I1Attr : FoldryAttrLike<BoolAttr, BoolAttr.predicate, "1-bit signless integer attribute">;
def APIntAttr : Attr<FoldryAttrIs<"Integer(..)">, "arbitrary integer attribute">;

class FoldryIntegerAttr<Type type, string summary, string rust = "i64">
    : FoldryAttr<summary, rust, "$_self.as_" # rust # "()", "ir::Attribute::integer(" # type.builderCall # ", $0 as " # rust # ")"> {
  let predicate = And<[APIntAttr.predicate, FoldryAttrTypeIs<type.predicate>]>;
  let valueType = type;
}
class SignlessIntegerAttrBase<I attrValType, string descr> : FoldryIntegerAttr<attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : FoldryIntegerAttr<attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : FoldryIntegerAttr<attrValType, descr, "u64">;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr> : SignlessIntegerAttrBase<attrValType, descr>;
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr> : SignedIntegerAttrBase<attrValType, descr>;
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr> : UnsignedIntegerAttrBase<attrValType, descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : Attr<And<[APIntAttr.predicate, FoldryAttrTypeIs<attrValType.predicate>]>, descr>;

def IndexAttr : FoldryIntegerAttr<Index, "index attribute">;
foreach type = [I8, I16, I32, I64] in
  def I # type.bitwidth # Attr : SignlessIntegerAttrBase<type, type.summary # " attribute">;
foreach type = [SI1, SI8, SI16, SI32, SI64] in
  def SI # type.bitwidth # Attr : SignedIntegerAttrBase<type, type.summary # " attribute">;
foreach type = [UI1, UI8, UI16, UI32, UI64] in
  def UI # type.bitwidth # Attr : UnsignedIntegerAttrBase<type, type.summary # " attribute">;
foreach type = [AnyI1, AnyI8, AnyI16, AnyI32, AnyI64] in
  def AnyI # type.bitwidth # Attr : AnyIntegerAttrBase<type, type.summary # " attribute">;

def FoldryAnyFloatAttr : Attr<FoldryAttrIs<"Float(_)">, "floating-point attribute">;
class FloatAttrBase<Type attrValType, string descr> : FoldryAttr<descr, "ir::Float", "$_self.as_float()", "ir::Attribute::float($0)"> {
  let predicate = And<[FoldryAttrIs<"Float(_)">, FoldryAttrTypeIs<attrValType.predicate>]>;
  let valueType = attrValType;
}
foreach type = [F32, F64] in
  def F # type.bitwidth # Attr : FloatAttrBase<type, type.summary # " attribute"> {
    let returnType = "f" # type.bitwidth;
    let convertFromStorage = "$_self.as_float().map(|value| f" # type.bitwidth # "::from_bits(value.to_bits() as _))";
    let constBuilderCall = "ir::Attribute::float(ir::Float::from_bits(ir::FloatFormat::F" # type.bitwidth # ", f" # type.bitwidth # "::to_bits($0).into()))";
  }

// Strings, symbols and types.

def StrAttrPred : FoldryAttrIs<"String(..)">;
class StringBasedAttr<Pred condition, string descr>
    : FoldryAttr<descr, "&'static str", "verify::constraints::text($_self)", "ir::Attribute::string($0)"> {
  let predicate = And<[StrAttrPred, condition]>;
  let valueType = NoneType;
}
def StrAttr : StringBasedAttr<TruePred, "string attribute">;
class TypedStrAttr<Type ty> : StringBasedAttr<FoldryAttrTypeIs<ty.predicate>, "string attribute"> {
  let constBuilderCall = "ir::Attribute::new(ir::AttributeData::String($0.as_bytes().into(), Some(" # ty.builderCall # ")))";
  let valueType = ty;
}
def SymbolNameAttr
    : FoldryAttr<"string attribute", "ir::Name", "$_self.as_str().map(ir::Name::new)", "ir::Attribute::string(ir::Name::from($0).as_str())"> {
  let predicate = CPred<"$_self.as_str().is_some()">;
  let rustSyntax = "text::AttributeSyntax::SymbolName";
}
def SymbolRefAttr : Attr<FoldryAttrIs<"SymbolRef(_)">, "symbol reference attribute"> {
  let rustSyntax = "text::AttributeSyntax::Starting(\"@\")";
}
def FlatSymbolRefAttr : FoldryAttr<"flat symbol reference attribute", "ir::Name", "$_self.as_symbol()", "ir::Attribute::symbol_ref($0)"> {
  let rustSyntax = SymbolRefAttr.rustSyntax;
}

class TypeAttrBase<string retType, string summary, Pred typePred = TruePred>
    : FoldryAttr<summary, "ir::Type", "$_self.as_type()", "ir::Attribute::of_type($0)"> {
  let predicate = Concat<"$_self.as_type().is_some_and(|ty| ", SubstLeaves<"$_self", "ty", typePred>, ")">;
  let rustSyntax = "text::AttributeSyntax::Type";
}
class TypeAttrOf<Type ty> : TypeAttrBase<"", "type attribute of " # ty.summary, ty.predicate>;
def TypeAttr : TypeAttrBase<"", "any type attribute">;

// Dictionaries and arrays.

class DictionaryAttrBase<Pred condition, string summary> : Attr<And<[FoldryAttrIs<"Dictionary(_)">, condition]>, summary>;
def DictionaryAttr : DictionaryAttrBase<TruePred, "dictionary of named attribute values">;

class ArrayAttrBase<Pred condition, string summary>
    : FoldryAttr<summary, "&'static [ir::Attribute]", "$_self.as_array()", "ir::Attribute::array($0.iter().copied())"> {
  let predicate = And<[FoldryAttrIs<"Array(_)">, condition]>;
  let rustSyntax = "text::AttributeSyntax::Starting(\"[\")";
}
def ArrayAttr : ArrayAttrBase<TruePred, "array attribute">;

class FoldryArrayOf<Attr element, string summary>
    : ArrayAttrBase<FoldryEach<"$_self.as_array().unwrap_or_default().iter().copied()", element.predicate>, summary>;

// Its value is a `Vec` of the values of its elements.
class TypedArrayAttrBase<Attr element, string summary> : FoldryArrayOf<element, summary> {
  Attr elementAttr = element;
  let returnType = "Vec<" # element.returnType # ">";
  let convertFromStorage =
      "$_self.as_array().and_then(|items| items.iter().map(|&item| " # !subst("$_self", "item", element.convertFromStorage)
      # ").collect::<Option<Vec<_>>>())";
  let constBuilderCall = "ir::Attribute::array($0.into_iter().map(|item| " # !subst("$0", "item", element.constBuilderCall) # "))";
}

def DictArrayAttr : FoldryArrayOf<DictionaryAttr, "Array of dictionary attributes">;
def LocationArrayAttr : FoldryArrayOf<LocationAttr, "location array attribute">;
def AffineMapArrayAttr : FoldryArrayOf<AffineMapAttr, "AffineMap array attribute">;
def SymbolRefArrayAttr : FoldryArrayOf<SymbolRefAttr, "symbol ref array attribute">;
def FlatSymbolRefArrayAttr : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
def BoolArrayAttr : TypedArrayAttrBase<BoolAttr, "1-bit boolean array attribute">;
def I32ArrayAttr : TypedArrayAttrBase<I32Attr, "32-bit integer array attribute">;
def I64ArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def I64SmallVectorArrayAttr : TypedArrayAttrBase<I64Attr, I64ArrayAttr.summary>;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
def F32ArrayAttr : TypedArrayAttrBase<F32Attr, "32-bit float array attribute">;
def F64ArrayAttr : TypedArrayAttrBase<F64Attr, "64-bit float array attribute">;
def StrArrayAttr : TypedArrayAttrBase<StrAttr, "string array attribute">;
def TypeArrayAttr : TypedArrayAttrBase<TypeAttr, "type array attribute">;

class FoldryDenseArrayAttr<Type element, string rust, string keyword>
    : FoldryAttr<keyword # " dense array attribute", "Vec<" # rust # ">", "verify::constraints::dense_values::<" # rust # ">($_self)",
                 "verify::constraints::dense_array::<" # rust # ">(" # element.builderCall # ", $0)"> {
  let predicate = CPred<"$_self.as_dense_array().is_some_and(|values| values.element() == " # element.builderCall # ")">;
  let rustSyntax = "text::AttributeSyntax::List(|| " # element.builderCall # ")";
}
def DenseBoolArrayAttr : FoldryDenseArrayAttr<I1, "bool", "i1">;
foreach type = [I8, I16, I32, I64] in
  def DenseI # type.bitwidth # ArrayAttr : FoldryDenseArrayAttr<type, "i64", "i" # type.bitwidth>;
def DenseF32ArrayAttr : FoldryDenseArrayAttr<F32, "f32", "f32">;
def DenseF64ArrayAttr : FoldryDenseArrayAttr<F64, "f64", "f64">;
class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : FoldryDenseArrayAttr<!cast<Type>(!toupper(summaryName)),
                           !cond(!eq(summaryName, "i1"): "bool", !eq(!substr(summaryName, 0, 1), "i"): "i64", true: summaryName), summaryName>;

// Constant vectors and tensors.

class ElementsAttrBase<Pred condition, string summary> : Attr<And<[FoldryAttrTypeIs<IsShapedTypePred>, condition]>, summary>;
def ElementsAttr : ElementsAttrBase<TruePred, "constant vector/tensor attribute">;
def StringElementsAttr : ElementsAttrBase<FoldryAttrIs<"DenseStrings(..)">, "string elements attribute">;

class FoldryDenseOf<Type element, Pred shape = TruePred>
    : And<[FoldryAttrIs<"Dense(..)">, FoldryAttrTypeIs<ShapedContainerType<[element], shape, "">.predicate>]>;
class FoldryHasShape<list<int> dims> : FoldryShapeWhere<"shape.iter().copied().eq::<[i64; _]>([" # !interleave(dims, ", ") # "])">;

class IntElementsAttrBase<Pred condition, string summary> : ElementsAttrBase<And<[FoldryDenseOf<AnyTypeOf<[AnyInteger, Index]>>, condition]>, summary>;
def AnyIntElementsAttr : IntElementsAttrBase<TruePred, "integer elements attribute">;
def IndexElementsAttr : ElementsAttrBase<FoldryDenseOf<Index>, "index elements attribute">;
class IntElementsAttrOf<int width> : ElementsAttrBase<FoldryDenseOf<AnyI<width>>, width # "-bit integer elements attribute">;
class SignlessIntElementsAttr<int width> : ElementsAttrBase<FoldryDenseOf<I<width>>, width # "-bit signless integer elements attribute">;
class FloatElementsAttr<int width> : ElementsAttrBase<FoldryDenseOf<F<width>>, width # "-bit float elements attribute">;
class RankedSignlessIntElementsAttr<int width, list<int> dims>
    : ElementsAttrBase<FoldryDenseOf<I<width>, FoldryHasShape<dims>>,
                       width # "-bit signless int elements attribute of shape [" # !interleave(dims, ", ") # "]">;
class RankedFloatElementsAttr<int width, list<int> dims>
    : ElementsAttrBase<FoldryDenseOf<F<width>, FoldryHasShape<dims>>, width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]">;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
def F64ElementsAttr : FloatElementsAttr<64>;

// One value of an attribute, for a rule to match or to make.

class ConstantAttr<Attr attribute, string val> : AttrConstraint<TruePred, "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, FoldryQuoted<val>.result>;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

// For `ConfinedAttr`.

class FoldryValueWhere<code holds, string summary>
    : AttrConstraint<CPred<"verify::constraints::integer($_self).is_some_and(|value| " # holds # ")">, summary>;
class IntNEQValue<int n> : FoldryValueWhere<"value != " # n, "whose value is not " # n>;
class IntMinValue<int n> : FoldryValueWhere<"value >= " # n, "whose minimum value is " # n>;
class IntMaxValue<int n> : FoldryValueWhere<"value <= " # n, "whose maximum value is " # n>;
class IntIsOneOf<list<int> values>
    : FoldryValueWhere<"[" # !interleave(values, ", ") # "].contains(&value)", "whose value is one of {" # !interleave(values, ", ") # "}">;
def IntNonNegative : FoldryValueWhere<"value >= 0", "whose value is non-negative">;
def IntPositive : FoldryValueWhere<"value > 0", "whose value is positive">;
def IntPowerOf2 : AttrConstraint<CPred<"$_self.as_int().is_some_and(|value| value.count_ones() == 1)">, "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class FoldryLengthWhere<code holds, string words, int n>
    : AttrConstraint<CPred<"verify::constraints::length($_self).is_some_and(|length| length " # holds # " " # n # ")">,
                     "with " # words # " " # n # " elements">;
class ArrayCount<int n> : FoldryLengthWhere<"==", "exactly", n>;
class ArrayMinCount<int n> : FoldryLengthWhere<">=", "at least", n>;
class ArrayMaxCount<int n> : FoldryLengthWhere<"<=", "at most", n>;
class DenseArrayCount<int n> : ArrayCount<n>;
class DenseArrayMinCt<int n> : ArrayMinCount<n>;
class DenseArrayMaxCt<int n> : ArrayMaxCount<n>;

class FoldryItemsWhere<FoldryDenseArrayAttr arrayType, code holds, string summary>
    : AttrConstraint<CPred<arrayType.convertFromStorage # ".is_some_and(|items| " # holds # ")">, summary>;
class DenseArrayStrictlyPositive<FoldryDenseArrayAttr arrayType>
    : FoldryItemsWhere<arrayType, "items.iter().all(|&item| item as f64 > 0.0)", "whose value is positive">;
class DenseArrayNonNegative<FoldryDenseArrayAttr arrayType>
    : FoldryItemsWhere<arrayType, "items.iter().all(|&item| item as f64 >= 0.0)", "whose value is non-negative">;
class DenseArraySorted<FoldryDenseArrayAttr arrayType> : FoldryItemsWhere<arrayType, "items.is_sorted()", "should be in non-decreasing order">;
class DenseArrayStrictlySorted<FoldryDenseArrayAttr arrayType>
    : FoldryItemsWhere<arrayType, "items.is_sorted_by(|a, b| a < b)", "should be in increasing order">;

class FoldryNthWhere<int index, code holds, string words>
    : AttrConstraint<CPred<"$_self.as_array().and_then(|items| verify::constraints::integer(*items.get(" # index # ")?)).is_some_and(|value| " # holds # ")">,
                     "whose " # index # "-th element must be " # words>;
class IntArrayNthElemEq<int index, int value> : FoldryNthWhere<index, "value == " # value, "" # value>;
class IntArrayNthElemMinValue<int index, int min> : FoldryNthWhere<index, "value >= " # min, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : FoldryNthWhere<index, "value <= " # max, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : FoldryNthWhere<index, "value >= " # min # " && value <= " # max, "at least " # min # " and at most " # max>;

#endif
