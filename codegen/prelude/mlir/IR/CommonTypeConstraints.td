// Constraints on types.

#ifndef FOLDRY_MLIR_IR_COMMONTYPECONSTRAINTS_TD
#define FOLDRY_MLIR_IR_COMMONTYPECONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = ""> : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // If only one type meets the constraint, the Rust expression that makes it.
  string builderCall = "";
}

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = ""> : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

class BuildableType<code builder> {
  string builderCall = builder;
}
class SameBuildabilityAs<Type type, code builder> : BuildableType<!if(!empty(type.builderCall), "", builder)>;

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary>, BuildableType<t.builderCall>;

class Variadic<TypeConstraint type> : TypeConstraint<type.predicate, "variadic of " # type.summary> {
  TypeConstraint baseType = type;
  // This only steers C++.
  int minSize = 0;
}

// A run of operands that the named dense array attribute cuts into lists.
class VariadicOfVariadic<TypeConstraint type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

class Optional<TypeConstraint type> : TypeConstraint<type.predicate, type.summary> {
  TypeConstraint baseType = type;
}

// Combinators.

class AnyTypeOf<list<TypeConstraint> allowedTypeList, string summary = "", string cppType = "">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "), summary)> {
  list<TypeConstraint> allowedTypes = allowedTypeList;
}

class AllOfType<list<TypeConstraint> allowedTypeList, string summary = "", string cppType = "">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "), summary)> {
  list<TypeConstraint> allowedTypes = allowedTypeList;
}

class ConfinedType<TypeConstraint type, list<Pred> predicates, string summary = "", string cppType = "">
    : Type<And<[type.predicate] # predicates>, !if(!empty(summary), type.summary, summary)>;

class FoldryTypeIs<string pattern> : CPred<"matches!($_self.data(), ir::TypeData::" # pattern # ")">;

// The one type that matches `pattern`.
class FoldryExactType<string pattern, code builder, string summary> : Type<FoldryTypeIs<pattern>, summary>, BuildableType<builder>;

// Scalars.

def AnyType : Type<TruePred, "any type">;
def NoneType : FoldryExactType<"None", "ir::Type::none()", "none type">;
def Index : FoldryExactType<"Index", "ir::Type::index()", "index">;
def FunctionType : Type<FoldryTypeIs<"Function(..)">, "function type">;

// The runtime has no such type.
def GraphType : Type<FalsePred, "graph type">;

class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"verify::constraints::is_opaque($_self, " # FoldryQuoted<dialect # "." # name>.result # ")">, summary>;

def AnyInteger : Type<FoldryTypeIs<"Integer(..)">, "integer">;
def AnySignlessInteger : Type<FoldryTypeIs<"Integer(_, ir::Signedness::Signless)">, "signless integer">;
def AnySignedInteger : Type<FoldryTypeIs<"Integer(_, ir::Signedness::Signed)">, "signed integer">;
def AnyUnsignedInteger : Type<FoldryTypeIs<"Integer(_, ir::Signedness::Unsigned)">, "unsigned integer">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index], "signless integer or index">;

class AnyI<int width> : Type<FoldryTypeIs<"Integer(" # width # ", _)">, width # "-bit integer"> {
  int bitwidth = width;
}
class FoldryIntegerType<int width, string signedness, string word>
    : FoldryExactType<"Integer(" # width # ", ir::Signedness::" # signedness # ")",
                      "::foldry::cached!(ir::Type, ir::Type::new(ir::TypeData::Integer(" # width # ", ir::Signedness::" # signedness # ")))",
                      width # "-bit " # word # " integer"> {
  int bitwidth = width;
}
class I<int width> : FoldryIntegerType<width, "Signless", "signless"> {
  let builderCall = "ir::Type::integer(" # width # ")";
}
class SI<int width> : FoldryIntegerType<width, "Signed", "signed">;
class UI<int width> : FoldryIntegerType<width, "Unsigned", "unsigned">;

foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width : AnyI<width>;
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
}
def I128 : I<128>;

class AnyIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, AnyI<w>), !interleave(widths, "/") # "-bit integer">;
class SignlessIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, I<w>), !interleave(widths, "/") # "-bit signless integer">;
class SignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, SI<w>), !interleave(widths, "/") # "-bit signed integer">;
class UnsignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, UI<w>), !interleave(widths, "/") # "-bit unsigned integer">;

def AnyFloat : Type<FoldryTypeIs<"Float(_)">, "floating-point">;
class FoldryFloatType<string format, string summary>
    : FoldryExactType<"Float(ir::FloatFormat::" # format # ")", "ir::Type::float(ir::FloatFormat::" # format # ")", summary>;
class F<int width> : FoldryFloatType<"F" # width, width # "-bit float"> {
  int bitwidth = width;
}
class FloatOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, F<w>), !interleave(widths, "/") # "-bit float">;
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
def BF16 : FoldryFloatType<"BF16", "bfloat16 type">;
def TF32 : FoldryFloatType<"TF32", "tf32 type">;
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN", "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def F # format : FoldryFloatType<"F" # format, "f" # format # " type">;

def AnyComplex : Type<FoldryTypeIs<"Complex(_)">, "complex-type">;
class Complex<Type elType>
    : Type<And<[AnyComplex.predicate, FoldryEach<"verify::constraints::inner_types($_self)", elType.predicate>]>,
           "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "ir::Type::new(ir::TypeData::Complex(" # elType.builderCall # "))"> {
  Type elementType = elType;
}

// Containers.

def IsShapedTypePred : CPred<"$_self.is_shaped()">;
def HasRankPred : CPred<"$_self.shape().is_some()">;
def HasStaticShapePred : CPred<"$_self.has_static_shape()">;
class FoldryShapeWhere<code holds> : CPred<"$_self.shape().is_some_and(|shape| " # holds # ")">;
class HasAnyRankOfPred<list<int> ranks> : FoldryShapeWhere<"[" # !interleave(ranks, ", ") # "].contains(&shape.len())">;
class HasRankGreaterOrEqualPred<int rank> : FoldryShapeWhere<"shape.len() >= " # rank>;

// The position of a dimension, counted from one at either end.
class NormalizeIndex<int value> {
  int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1));
}

// A negative `n` counts from the last dimension.
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : CPred<"verify::constraints::dimension($_self, " # n # ").is_some_and(|size| [" # !interleave(allowedSizes, ", ") # "].contains(&size))">;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>, " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}">;

class ContainerType<TypeConstraint etype, Pred containerPred, code elementTypeCall, string descr, string cppType = "">
    : Type<And<[containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>]>, descr # " of " # etype.summary # " values">;
class ShapedContainerType<list<TypeConstraint> allowedTypes, Pred containerPred, string descr, string cppType = "">
    : ContainerType<AnyTypeOf<allowedTypes>, containerPred, "$_self.element()", descr>;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped">;

class FoldryOfRanks<Type type, list<int> ranks>
    : ConfinedType<type, [HasAnyRankOfPred<ranks>], !interleave(!foreach(rank, ranks, rank # "D"), "/") # " " # type.summary>;

// Tensors.

def IsTensorTypePred : CPred<"$_self.is_tensor()">;
def IsRankedTensorTypePred : FoldryTypeIs<"Tensor { shape: Some(_), .. }">;
def IsUnrankedTensorTypePred : FoldryTypeIs<"Tensor { shape: None, .. }">;

class TensorOf<list<TypeConstraint> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, And<[IsTensorTypePred] # preds>, summary>;
class RankedTensorOf<list<TypeConstraint> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsRankedTensorTypePred] # preds>, summary>;
class UnrankedTensorOf<list<TypeConstraint> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsUnrankedTensorTypePred] # preds>, summary>;
class Non0RankedTensorOf<list<TypeConstraint> allowedTypes> : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<TypeConstraint> allowedTypes> : TensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<TypeConstraint> allowedTypes, list<int> ranks> : FoldryOfRanks<TensorOf<allowedTypes>, ranks>;
class 0DTensorOf<list<TypeConstraint> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<TypeConstraint> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<TypeConstraint> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<TypeConstraint> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<TypeConstraint> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor">;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;

// Memrefs.

def IsBaseMemRefTypePred : CPred<"$_self.is_memref()">;
def IsMemRefTypePred : FoldryTypeIs<"MemRef { shape: Some(_), .. }">;
def IsUnrankedMemRefTypePred : FoldryTypeIs<"MemRef { shape: None, .. }">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasStridesPred : CPred<"$_self.strides_and_offset().is_some()">;

class MemRefOf<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref">;
class UnrankedMemRefOf<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<TypeConstraint> allowedTypes, list<Pred> preds = [], string summary = "ranked or unranked memref">
    : ShapedContainerType<allowedTypes, And<[IsBaseMemRefTypePred] # preds>, summary>;
class Non0RankedMemRefOf<list<TypeConstraint> allowedTypes>
    : RankedOrUnrankedMemRefOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.memref">;
class StaticShapeMemRefOf<list<TypeConstraint> allowedTypes>
    : RankedOrUnrankedMemRefOf<allowedTypes, [HasStaticShapePred], "statically shaped memref">;
class StridedMemRefOf<list<TypeConstraint> allowedTypes> : RankedOrUnrankedMemRefOf<allowedTypes, [HasStridesPred], "strided memref">;
class MemRefRankOf<list<TypeConstraint> allowedTypes, list<int> ranks> : FoldryOfRanks<MemRefOf<allowedTypes>, ranks>;
class StridedMemRefRankOf<list<TypeConstraint> allowedTypes, list<int> ranks> : FoldryOfRanks<StridedMemRefOf<allowedTypes>, ranks>;
class AnyStridedMemRefOfRank<int rank> : StridedMemRefRankOf<[AnyType], [rank]>;
class TensorOrMemRef<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef">;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;

foreach type = [I1, I8, I16, I32, I64] in {
  def I # type.bitwidth # Tensor : TensorOf<[type]>;
  def I # type.bitwidth # MemRef : MemRefOf<[type]>;
}
foreach type = [F16, F32, F64] in {
  def F # type.bitwidth # Tensor : TensorOf<[type]>;
  def F # type.bitwidth # MemRef : MemRefOf<[type]>;
}
def IndexTensor : TensorOf<[Index]>;
def BF16Tensor : TensorOf<[BF16]>;
def BF16MemRef : MemRefOf<[BF16]>;

// Vectors.

class FoldryScalableWhere<code holds> : CPred<"matches!($_self.data(), ir::TypeData::Vector { scalable, .. } if " # holds # ")">;
def IsVectorOfAnyRankTypePred : CPred<"$_self.is_vector()">;
def IsVectorOfNonZeroRankTypePred : FoldryScalableWhere<"!scalable.is_empty()">;
def IsFixedVectorOfAnyRankTypePred : FoldryScalableWhere<"!scalable.contains(&true)">;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsVectorOfNonZeroRankTypePred, IsFixedVectorOfAnyRankTypePred]>;
def IsVectorTypeWithAnyDimScalablePred : FoldryScalableWhere<"scalable.contains(&true)">;
def IsVectorTypeWithAllDimsScalablePred : FoldryScalableWhere<"!scalable.is_empty() && !scalable.contains(&false)">;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : FoldryScalableWhere<"scalable.split_last().is_some_and(|(last, rest)| *last && !rest.contains(&true))">;

class FoldryCountWhere<code holds> : CPred<"$_self.element_count().is_some_and(|count| " # holds # ")">;
class FoldryCountAmong<list<int> counts> : FoldryCountWhere<"[" # !interleave(counts, ", ") # "].contains(&count)">;
class IsVectorOfRankPred<list<int> allowedRanks> : And<[IsVectorOfNonZeroRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : And<[IsFixedVectorOfAnyRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : And<[IsVectorTypeWithAnyDimScalablePred, HasAnyRankOfPred<allowedRanks>]>;
class IsVectorOfLengthPred<list<int> allowedLengths> : And<[IsVectorOfNonZeroRankTypePred, FoldryCountAmong<allowedLengths>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : And<[IsFixedVectorOfAnyRankTypePred, FoldryCountAmong<allowedLengths>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths> : And<[IsVectorTypeWithAnyDimScalablePred, FoldryCountAmong<allowedLengths>]>;
class IsVectorOfMinLengthPred<int minLength> : And<[IsVectorOfNonZeroRankTypePred, FoldryCountWhere<"count >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength> : And<[IsVectorOfNonZeroRankTypePred, FoldryCountWhere<"count <= " # maxLength>]>;
class IsVectorOfShape<list<int> shape> : And<[IsVectorOfAnyRankTypePred, FoldryShapeWhere<"*shape == [" # !interleave(shape, ", ") # "]">]>;

class VectorOfAnyRankOf<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<TypeConstraint> allowedTypes> : ShapedContainerType<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<TypeConstraint> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<TypeConstraint> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<TypeConstraint> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<TypeConstraint> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector">;

// These have a summary that goes on from that of a vector.
class VectorOfRank<list<int> allowedRanks> : Type<IsVectorOfRankPred<allowedRanks>, " of ranks " # !interleave(allowedRanks, "/")>;
class FixedVectorOfRank<list<int> allowedRanks> : Type<IsFixedVectorOfRankPred<allowedRanks>, " of ranks " # !interleave(allowedRanks, "/")>;
class ScalableVectorOfRank<list<int> allowedRanks> : Type<IsScalableVectorOfRankPred<allowedRanks>, " of ranks " # !interleave(allowedRanks, "/")>;
class VectorOfLength<list<int> allowedLengths> : Type<IsVectorOfLengthPred<allowedLengths>, " of length " # !interleave(allowedLengths, "/")>;
class FixedVectorOfLength<list<int> allowedLengths>
    : Type<IsFixedVectorOfLengthPred<allowedLengths>, " of length " # !interleave(allowedLengths, "/")>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : Type<IsScalableVectorOfLengthPred<allowedLengths>, " of length " # !interleave(allowedLengths, "/")>;
class VectorOfMinLength<int minLength> : Type<IsVectorOfMinLengthPred<minLength>, " of at least length " # minLength>;
class VectorOfMaxLength<int maxLength> : Type<IsVectorOfMaxLengthPred<maxLength>, " of at most length " # maxLength>;

class FoldryVectorWith<list<Type> parts> : AllOfType<parts, !interleave(!foreach(part, parts, part.summary), "")>;
class VectorOfRankAndType<list<int> allowedRanks, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfRank<allowedRanks>, ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<TypeConstraint> allowedTypes>
    : FoldryVectorWith<[VectorWithTrailingDimScalableOf<allowedTypes>, ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : ShapedContainerType<[elType], And<[IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>]>, "vector<" # !interleave(shape, "x") # ">">,
      SameBuildabilityAs<elType, "ir::Type::vector(&[" # !interleave(shape, ", ") # "], " # elType.builderCall # ")">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// Tuples.

def IsTupleTypePred : FoldryTypeIs<"Tuple(_)">;
def AnyTuple : Type<IsTupleTypePred, "tuple">;

// `elementTypesCall` is an iterator over types.
class MixedContainerType<TypeConstraint etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred, FoldryEach<elementTypesCall, etype.predicate>]>, descr # " with any combination of " # etype.summary # " values">;
class TupleOf<list<TypeConstraint> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, "verify::constraints::inner_types($_self)", "tuple">;
class NestedTupleOf<list<TypeConstraint> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, "verify::constraints::flattened_types($_self)", "nested tuple">;

// A type, or a vector or tensor of it.

def HasValueSemanticsPred : Or<[IsVectorOfAnyRankTypePred, IsTensorTypePred]>;
class ValueSemanticsContainerOf<list<TypeConstraint> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<And<[Or<[Neg<IsShapedTypePred>, HasValueSemanticsPred]>, SubstLeaves<"$_self", "$_self.element()", allowedType.predicate>]>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerOrFloatLike : AnyTypeOf<[SignlessIntegerLike, FloatLike], "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike], "signless-integer-or-index-like or floating-point-like">;

#endif
