// The builtin types, as constraints.

#ifndef FOLDRY_MLIR_IR_BUILTINTYPES_TD
#define FOLDRY_MLIR_IR_BUILTINTYPES_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def Builtin_BFloat16 : TypeAlias<BF16>;
def Builtin_Complex : TypeAlias<AnyComplex>;
def Builtin_Float16 : TypeAlias<F16>;
def Builtin_Float32 : TypeAlias<F32>;
def Builtin_Float64 : TypeAlias<F64>;
def Builtin_Float80 : TypeAlias<F80>;
def Builtin_Float128 : TypeAlias<F128>;
def Builtin_FloatTF32 : TypeAlias<TF32>;
def Builtin_Float4E2M1FN : TypeAlias<F4E2M1FN>;
def Builtin_Float6E2M3FN : TypeAlias<F6E2M3FN>;
def Builtin_Float6E3M2FN : TypeAlias<F6E3M2FN>;
def Builtin_Float8E3M4 : TypeAlias<F8E3M4>;
def Builtin_Float8E4M3 : TypeAlias<F8E4M3>;
def Builtin_Float8E4M3B11FNUZ : TypeAlias<F8E4M3B11FNUZ>;
def Builtin_Float8E4M3FN : TypeAlias<F8E4M3FN>;
def Builtin_Float8E4M3FNUZ : TypeAlias<F8E4M3FNUZ>;
def Builtin_Float8E5M2 : TypeAlias<F8E5M2>;
def Builtin_Float8E5M2FNUZ : TypeAlias<F8E5M2FNUZ>;
def Builtin_Float8E8M0FNU : TypeAlias<F8E8M0FNU>;
def Builtin_Function : TypeAlias<FunctionType>;
def Builtin_Index : TypeAlias<Index>;
def Builtin_Integer : TypeAlias<AnyInteger>;
def Builtin_MemRef : TypeAlias<AnyMemRef>;
def Builtin_None : TypeAlias<NoneType>;
def Builtin_RankedTensor : TypeAlias<AnyRankedTensor>;
def Builtin_Tuple : TypeAlias<AnyTuple>;
def Builtin_UnrankedMemRef : TypeAlias<AnyUnrankedMemRef>;
def Builtin_UnrankedTensor : TypeAlias<AnyUnrankedTensor>;
def Builtin_Vector : TypeAlias<AnyVectorOfAnyRank>;
def Builtin_Opaque : Type<FoldryTypeIs<"Opaque(_)">, "type of an unknown dialect">;

def Builtin_Graph : TypeAlias<GraphType>;
def Builtin_VectorTypeElementType
    : AnyTypeOf<[AnyInteger, Index, AnyFloat, VectorElementTypeInterface], "VectorElementTypeInterface instance">;

// It only marks a type.
def ValueSemantics : NativeTypeTrait<"ValueSemantics">;

#endif
