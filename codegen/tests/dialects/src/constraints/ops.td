include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Constraints : Dialect {
  let name = "c";
}

// Each row is an op with one constraint. Its attributes hold the text of what that admits and of what it refuses.

class C_Text<string text> : DefaultValuedAttr<StrAttr, "r#\"" # text # "\"#">;
class C_Type<TypeConstraint type, string admitted, string refused> : Op<Constraints, NAME> {
  let arguments = (ins C_Text<admitted>:$admitted, C_Text<refused>:$refused);
  let results = (outs type:$subject);
}
class C_Attr<Attr attr, string admitted, string refused> : Op<Constraints, NAME> {
  let arguments = (ins C_Text<admitted>:$admitted, C_Text<refused>:$refused, attr:$subject);
}

def Type1 : C_Type<AnyI8, "ui8", "i16">;
def Type2 : C_Type<SI32, "si32", "i32">;
def Type3 : C_Type<UI1, "ui1", "i1">;
def Type4 : C_Type<SignlessIntOfWidths<[8, 16]>, "i16", "i32">;
def Type5 : C_Type<SignedIntOfWidths<[8]>, "si8", "i8">;
def Type6 : C_Type<FloatOfWidths<[16, 32]>, "f16", "bf16">;
def Type7 : C_Type<F8E4M3FN, "f8E4M3FN", "f8E5M2">;
def Type8 : C_Type<Complex<F32>, "complex<f32>", "complex<f64>">;
def Type9 : C_Type<OpaqueType<"t", "x", "">, "!t.x", "!t.y">;
def Type10 : C_Type<AllOfType<[AnyTensor, ShapedTypeWithNthDimOfSize<-1, [3]>]>, "tensor<2x3xf32>", "tensor<3x2xf32>">;
def Type11 : C_Type<ConfinedType<AnyInteger, [Neg<I1.predicate>]>, "i2", "i1">;
def Type12 : C_Type<TensorRankOf<[F32], [1, 2]>, "tensor<?xf32>", "tensor<*xf32>">;
def Type13 : C_Type<0DTensorOf<[I1]>, "tensor<i1>", "tensor<1xi1>">;
def Type14 : C_Type<AnyStaticShapeTensor, "tensor<2xi8>", "tensor<?xi8>">;
def Type15 : C_Type<AnyNon0RankedOrUnrankedTensor, "tensor<*xi8>", "tensor<i8>">;
def Type16 : C_Type<F32MemRef, "memref<2xf32>", "memref<*xf32>">;
def Type17 : C_Type<AnyStridedMemRefOfRank<1>, "memref<2xf32, strided<[3]>>", "memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>">;
def Type18 : C_Type<TensorOrMemRef<[I8]>, "memref<2xi8>", "vector<2xi8>">;
def Type19 : C_Type<VectorOfLengthAndType<[4], [I8]>, "vector<2x2xi8>", "vector<2xi8>">;
def Type20 : C_Type<VectorOfMinMaxLengthAndType<2, 4, [I8]>, "vector<3xi8>", "vector<5xi8>">;
def Type21 : C_Type<AnyFixedVectorOfNonZeroRank, "vector<2xi8>", "vector<[2]xi8>">;
def Type22 : C_Type<VectorWithTrailingDimScalableOfSizeAndType<[4], [I8]>, "vector<2x[4]xi8>", "vector<[2]x[4]xi8>">;
def Type23 : C_Type<FixedVectorOfShapeAndType<[2, 3], I8>, "vector<2x3xi8>", "vector<3x2xi8>">;
def Type24 : C_Type<TupleOf<[I8, F32]>, "tuple<i8, f32>", "tuple<tuple<i8>>">;
def Type25 : C_Type<NestedTupleOf<[I8]>, "tuple<tuple<i8>, i8>", "tuple<tuple<f32>>">;
def Type26 : C_Type<SignlessIntegerOrFloatLike, "vector<2xf32>", "memref<2xf32>">;
def Type27 : C_Type<Builtin_Vector, "vector<i8>", "i8">;
def Type28 : C_Type<ShapedTypeInterface, "memref<i8>", "i8">;
def Type29 : C_Type<Type<CPred<"$_self.width().is_some_and(|width| width % 3 == 0)">>, "i9", "i8">;

def Attr1 : C_Attr<I1Attr, "true", "1 : i8">;
def Attr2 : C_Attr<UI8Attr, "255 : ui8", "1 : i8">;
def Attr3 : C_Attr<AnyI8Attr, "1 : si8", "1">;
def Attr4 : C_Attr<F64Attr, "1.0", "1.0 : f32">;
def Attr5 : C_Attr<TypedStrAttr<I8>, "\"a\" : i8", "\"a\"">;
def Attr6 : C_Attr<TypeAttrOf<AnyFloat>, "f16", "i8">;
def Attr7 : C_Attr<AnyAttrOf<[StrAttr, UnitAttr]>, "unit", "1">;
def Attr8 : C_Attr<I32ArrayAttr, "[1 : i32]", "[1]">;
def Attr9 : C_Attr<IndexListArrayAttr, "[[1], []]", "[1]">;
def Attr10 : C_Attr<FlatSymbolRefArrayAttr, "[@a]", "[@a::@b]">;
def Attr11 : C_Attr<AffineMapArrayAttr, "[affine_map<() -> ()>]", "[1]">;
def Attr12 : C_Attr<DenseBoolArrayAttr, "array<i1: true>", "array<i8: 1>">;
def Attr13 : C_Attr<DenseF32ArrayAttr, "array<f32: 1.0>", "array<f64: 1.0>">;
def Attr14 : C_Attr<I32ElementsAttr, "dense<1> : vector<2xi32>", "dense<1> : vector<2xi8>">;
def Attr15 : C_Attr<RankedF32ElementsAttr<[2]>, "dense<1.0> : tensor<2xf32>", "dense<1.0> : tensor<3xf32>">;
def Attr16 : C_Attr<AnyIntElementsAttr, "dense<1> : tensor<2xindex>", "dense<1.0> : tensor<2xf32>">;
def Attr17 : C_Attr<ConfinedAttr<I32Attr, [IntMinValue<-1>, IntMaxValue<3>]>, "-1 : i32", "4 : i32">;
def Attr18 : C_Attr<ConfinedAttr<UI8Attr, [IntPositive]>, "200 : ui8", "0 : ui8">;
def Attr19 : C_Attr<IntValidAlignment<I64Attr>, "8", "6">;
def Attr20 : C_Attr<ConfinedAttr<I64Attr, [IntIsOneOf<[1, 5]>, IntNEQValue<1>]>, "5", "1">;
def Attr21 : C_Attr<ConfinedAttr<ArrayAttr, [ArrayMinCount<2>, IntArrayNthElemInRange<1, 0, 3>]>, "[9, 3]", "[0, 4]">;
def Attr22 : C_Attr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>, DenseArrayStrictlySorted<DenseI64ArrayAttr>]>, "array<i64: 1, 2>", "array<i64: 2, 2>">;
def Attr23 : C_Attr<ConfinedAttr<DenseF64ArrayAttr, [DenseArrayNonNegative<DenseF64ArrayAttr>]>, "array<f64: 0.0>", "array<f64: -1.0>">;
def Attr24 : C_Attr<MemRefLayoutAttrInterface, "strided<[1]>", "1">;

// One op for each trait.

class C_Op<string mnemonic, list<Trait> traits> : Op<Constraints, mnemonic, traits> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}
def ElementsOp : C_Op<"elements", [AllElementTypesMatch<["inputs", "outputs"]>]>;
def CountsOp : C_Op<"counts", [AllElementCountsMatch<["inputs", "outputs"]>]>;
def ShapesOp : C_Op<"shapes", [AllShapesMatch<["inputs", "outputs"]>]>;
def RanksOp : C_Op<"ranks", [AllMatch<[Rank<"inputs">.result, Rank<"outputs">.result], "the ranks match">]>;
def SameRankOp : C_Op<"same_rank", [SameOperandsAndResultRank]>;
def BroadcastOp : C_Op<"broadcast", [ResultsBroadcastableShape, ResultsAreFloatLike]>;
def ElementIsOp : C_Op<"element_is", [ElementTypeIs<"outputs", I8>, PredOpTrait<"they are alike", TCresVTEtIsSameAsOp<0, 0>>]>;
def MapOp : C_Op<"map", ElementwiseMappable.traits>;
def FlipOp : C_Op<"flip", [Involution]>;
def TopOp : C_Op<"top", [HasParent<"::mlir::ModuleOp">]>;
def CastOp : C_Op<"cast", [DeclareOpInterfaceMethods<CastOpInterface>, Pure]>;
def MaskOp : Op<Constraints, "mask", [TypesMatchWith<"the mask fits", "input", "mask", "$_self.with_element(Type::integer(1))">]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$mask);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def ZeroOp : Op<Constraints, "zero", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$type);
  let results = (outs AnyType:$zero);
  let assemblyFormat = "$type attr-dict";
}
def PackOp : C_Op<"pack", [InferTypeOpInterface]> {
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}
def BufferOp : Op<Constraints, "buffer"> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc<DefaultResource, 0, FullEffect>]>:$buffer);
}
def FuncOp : Op<Constraints, "func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name $sym_visibility $function_type $body attr-dict";
}
def CallOp : Op<Constraints, "call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<I32>:$inputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict";
}
