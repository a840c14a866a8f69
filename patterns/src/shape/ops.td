#ifndef FOLDRY_SHAPE_OPS
#define FOLDRY_SHAPE_OPS

include "foldry/Meaning.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ShapeDialect : Dialect {
  let name = "shape";
  let summary = "Sizes and shapes, which may also hold an error";
}

class Shape_Type<string name, string keyword, string text> : TypeDef<ShapeDialect, name> {
  let mnemonic = keyword;
  let summary = text;
}
def Shape_SizeType : Shape_Type<"Size", "size", "size">;
def Shape_ShapeType : Shape_Type<"Shape", "shape", "shape">;
def Shape_WitnessType : Shape_Type<"Witness", "witness", "witness">;
def Shape_SizeOrIndexType : AnyTypeOf<[Shape_SizeType, Index], "size or index">;
def Shape_ShapeOrExtentTensorType : AnyTypeOf<[Shape_ShapeType, RankedTensorOf<[Index]>], "shape or extent tensor">;

class Shape_Op<string mnemonic, string text, list<Trait> traits = []> : Op<ShapeDialect, mnemonic, traits # [Pure]> {
  let summary = text;
}

// Constants.

def Shape_ConstSizeOp : Shape_Op<"const_size", "a size",
                                 [ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins IndexAttr:$value);
  let results = (outs Shape_SizeType:$result);
  let assemblyFormat = "$value attr-dict";
}

def Shape_ExtentsAttr : Attr<CPred<"is_extents($_self)">, "one-dimensional tensor of at most 65536 indices">;
def Shape_ConstShapeOp : Shape_Op<"const_shape", "a shape, or a tensor of its extents", [ConstantLike]> {
  let arguments = (ins Shape_ExtentsAttr:$shape);
  let results = (outs Shape_ShapeOrExtentTensorType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Shape_ConstWitnessOp : Shape_Op<"const_witness", "a constraint that is known to hold or to fail", [ConstantLike]> {
  let arguments = (ins BoolAttr:$passing);
  let results = (outs Shape_WitnessType:$result);
  let assemblyFormat = "$passing attr-dict";
}

// Arithmetic.

def Shape_KeepsErrors : Trait {
  let rustCheck = "verify_keeps_errors($_ir, $_op)";
}

class Shape_BinaryOp<string mnemonic, string text, code value, list<Trait> traits = []>
    : Shape_Op<mnemonic, text, traits # [Shape_KeepsErrors]>, IntMeaning<value> {
  let arguments = (ins Shape_SizeOrIndexType:$lhs, Shape_SizeOrIndexType:$rhs);
  let results = (outs Shape_SizeOrIndexType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)";
}

def Shape_AddOp : Shape_BinaryOp<"add", "sum", "$lhs + $rhs", [Commutative]>;
def Shape_MulOp : Shape_BinaryOp<"mul", "product", "$lhs * $rhs", [Commutative]>;
def Shape_DivOp : Shape_BinaryOp<"div", "quotient, rounded down", "$lhs.floor_divide_signed($rhs)"> {
  let undefinedWhen = "$rhs.is_zero()";
}

// Conversions.

def Shape_IndexToSizeOp : Shape_Op<"index_to_size", "an index as a size">, IntMeaning<"$arg"> {
  let arguments = (ins Index:$arg);
  let results = (outs Shape_SizeType:$result);
  let assemblyFormat = "$arg attr-dict";
}

def Shape_SizeToIndexOp : Shape_Op<"size_to_index", "a size that holds no error as an index">, IntMeaning<"$arg"> {
  let arguments = (ins Shape_SizeOrIndexType:$arg);
  let results = (outs Index:$result);
  let assemblyFormat = "$arg attr-dict `:` type($arg)";
}

#endif
