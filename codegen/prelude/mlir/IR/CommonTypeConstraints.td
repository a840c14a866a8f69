// Constraints on types.

#ifndef FOLDRY_MLIR_IR_COMMONTYPECONSTRAINTS_TD
#define FOLDRY_MLIR_IR_COMMONTYPECONSTRAINTS_TD

include "mlir/IR/Constraints.td"

class Type<Pred condition, string descr = "", string cppType = ""> : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // If only one type meets the constraint, the Rust expression that makes it.
  string builderCall = "";
}

class BuildableType<code builder> {
  string builderCall = builder;
}

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary> {
  let builderCall = t.builderCall;
}

class Variadic<TypeConstraint type> : TypeConstraint<type.predicate, "variadic of " # type.summary> {
  TypeConstraint baseType = type;
}

class Optional<TypeConstraint type> : TypeConstraint<type.predicate, type.summary> {
  TypeConstraint baseType = type;
}

class FoldryExactType<code builder, string summary> : Type<CPred<"$_self == " # builder>, summary>, BuildableType<builder>;

class AnyTypeOf<list<TypeConstraint> allowedTypeList, string summary = "", string cppType = "">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "), summary)> {
  list<TypeConstraint> allowedTypes = allowedTypeList;
}

def AnyType : Type<TruePred, "any type">;
def NoneType : FoldryExactType<"Type::none()", "none type">;
def Index : FoldryExactType<"Type::index()", "index">;
def FunctionType : Type<CPred<"$_self.signature().is_some()">, "function type">;

def AnyInteger : Type<CPred<"$_self.is_integer()">, "integer">;
def AnySignlessInteger : Type<CPred<"$_self.is_signless_integer()">, "signless integer">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index], "signless integer or index">;

class I<int width> : FoldryExactType<"Type::integer(" # width # ")", width # "-bit signless integer"> {
  int bitwidth = width;
}
foreach width = [1, 8, 16, 32, 64, 128] in
  def I # width : I<width>;

def AnyFloat : Type<CPred<"$_self.is_float()">, "floating-point">;
class F<int width> : FoldryExactType<"Type::float(FloatFormat::F" # width # ")", width # "-bit float"> {
  int bitwidth = width;
}
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
def BF16 : FoldryExactType<"Type::float(FloatFormat::BF16)", "bfloat16 type">;

def IsVectorOfAnyRankTypePred : CPred<"$_self.is_vector()">;
def IsTensorTypePred : CPred<"$_self.is_tensor()">;
def IsRankedTensorTypePred : CPred<"$_self.is_tensor() && $_self.shape().is_some()">;
def IsBaseMemRefTypePred : CPred<"$_self.is_memref()">;
def IsMemRefTypePred : CPred<"$_self.is_memref() && $_self.shape().is_some()">;
def IsShapedTypePred : CPred<"$_self.is_shaped()">;

class ShapedContainerType<list<TypeConstraint> allowedTypes, Pred containerPred, string descr, string cppType = "">
    : Type<And<[containerPred, SubstLeaves<"$_self", "$_self.element()", AnyTypeOf<allowedTypes>.predicate>]>,
           descr # " of " # AnyTypeOf<allowedTypes>.summary # " values">;

class VectorOfAnyRankOf<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class TensorOf<list<TypeConstraint> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, And<[IsTensorTypePred] # preds>, summary>;
class RankedTensorOf<list<TypeConstraint> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsRankedTensorTypePred] # preds>, summary>;
class MemRefOf<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref">;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped">;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyMemRef : MemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : ShapedContainerType<[AnyType], IsBaseMemRefTypePred, "ranked or unranked memref">;

// A type, or a vector or tensor of it.
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : TypeConstraint<And<[Neg<IsBaseMemRefTypePred>, SubstLeaves<"$_self", "$_self.element()", allowedType.predicate>]>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer-like">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;

#endif
