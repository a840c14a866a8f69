#ifndef FOLDRY_SPIRV_OPS
#define FOLDRY_SPIRV_OPS

include "foldry/Meaning.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SPIRV_Dialect : Dialect {
  let name = "spirv";
  let summary = "The integer and logical instructions of SPIR-V";
}

def SPIRV_Integer : Type<CPred<"$_self.is_integer() && matches!($_self.width(), Some(8 | 16 | 32 | 64))">,
                         "8/16/32/64-bit integer">;
def SPIRV_Scalar : AnyTypeOf<[I1, SPIRV_Integer, BF16, F16, F32, F64], "bool, integer or float">;
class SPIRV_ScalarOrVectorOf<Type element>
    : Type<And<[CPred<"is_scalar_or_vector($_self)">, SubstLeaves<"$_self", "$_self.element()", element.predicate>]>,
           element.summary # " or vector of 2, 3, 4, 8 or 16 of them">;
def SPIRV_Integers : SPIRV_ScalarOrVectorOf<SPIRV_Integer>;
def SPIRV_Bools : SPIRV_ScalarOrVectorOf<I1>;
def SPIRV_Values : SPIRV_ScalarOrVectorOf<SPIRV_Scalar>;

class SPIRV_Op<string mnemonic, string text, list<Trait> traits> : Op<SPIRV_Dialect, mnemonic, traits # [Pure]> {
  let summary = text;
}

def SPIRV_ConstantValue : ConfinedAttr<TypedAttrInterface, [
  AttrConstraint<CPred<"$_self.as_splat().is_some() || $_self.as_dense().is_some()">, "that holds numbers">
]>;

def SPIRV_ConstantOp : SPIRV_Op<"Constant", "a scalar or a vector", [
  ConstantLike, AllTypesMatch<["value", "constant"]>, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>
]> {
  let arguments = (ins SPIRV_ConstantValue:$value);
  let results = (outs SPIRV_Values:$constant);
  let assemblyFormat = "$value attr-dict";
}

// Arithmetic and bits.

class SPIRV_UnaryOp<string mnemonic, string text, code value, Type type = SPIRV_Integers, list<Trait> traits = []>
    : SPIRV_Op<mnemonic, text, traits # [SameOperandsAndResultType]>, IntMeaning<value> {
  let arguments = (ins type:$operand);
  let results = (outs type:$result);
  let assemblyFormat = "$operand `:` type($operand) attr-dict";
}

def SPIRV_NotOp : SPIRV_UnaryOp<"Not", "bitwise complement", "!$operand", SPIRV_Integers, [Involution]>;
// As in MLIR, constants are left to the target in these.
let foldsWhen = "false" in {
  def SPIRV_BitCountOp
      : SPIRV_UnaryOp<"BitCount", "the number of set bits", "Int::new($_width, $operand.count_ones())">;
  def SPIRV_BitReverseOp : SPIRV_UnaryOp<"BitReverse", "the bits in the other order",
                                         "Int::new($_width, $operand.to_u64()?.reverse_bits() >> (64 - $_width))">;
}

class SPIRV_BinaryOp<string mnemonic, string text, string operator, list<Trait> traits = []>
    : SPIRV_Op<mnemonic, text, traits # [AllTypesMatch<["operand1", "operand2", "result"]>]>,
      IntMeaning<"$operand1 " # operator # " $operand2"> {
  let arguments = (ins SPIRV_Integers:$operand1, SPIRV_Integers:$operand2);
  let results = (outs SPIRV_Integers:$result);
  let assemblyFormat = "$operand1 `,` $operand2 attr-dict `:` type($result)";
}

def SPIRV_IAddOp : SPIRV_BinaryOp<"IAdd", "wrapping sum", "+", [Commutative]>;
def SPIRV_ISubOp : SPIRV_BinaryOp<"ISub", "wrapping difference", "-">;
def SPIRV_IMulOp : SPIRV_BinaryOp<"IMul", "wrapping product", "*", [Commutative]>;
def SPIRV_BitwiseAndOp : SPIRV_BinaryOp<"BitwiseAnd", "bitwise and", "&", [Commutative, Idempotent]>;
def SPIRV_BitwiseOrOp : SPIRV_BinaryOp<"BitwiseOr", "bitwise or", "|", [Commutative, Idempotent]>;
def SPIRV_BitwiseXorOp : SPIRV_BinaryOp<"BitwiseXor", "bitwise exclusive or", "^", [Commutative]>;

// The amount may have another width than what is shifted.
class SPIRV_ShiftOp<string mnemonic, string text, string method>
    : SPIRV_Op<mnemonic, text, [SameOperandsAndResultShape, AllTypesMatch<["operand1", "result"]>]>,
      IntMeaning<"$operand1." # method # "(u32::try_from($operand2.to_u64()?).ok()?)"> {
  let arguments = (ins SPIRV_Integers:$operand1, SPIRV_Integers:$operand2);
  let results = (outs SPIRV_Integers:$result);
  let assemblyFormat = "$operand1 `,` $operand2 attr-dict `:` type($operand1) `,` type($operand2)";
  let poisonWhen = "$operand2.to_u64()? >= u64::from($_width)";
}

def SPIRV_ShiftLeftLogicalOp : SPIRV_ShiftOp<"ShiftLeftLogical", "shift towards the high bits", "shift_left">;
def SPIRV_ShiftRightLogicalOp
    : SPIRV_ShiftOp<"ShiftRightLogical", "shift towards the low bits, filling with zeros", "shift_right_unsigned">;
def SPIRV_ShiftRightArithmeticOp
    : SPIRV_ShiftOp<"ShiftRightArithmetic", "shift towards the low bits, filling with the sign", "shift_right_signed">;

// A field is `count` bits from the position `offset` on. As in MLIR, constants are left to the target.
class SPIRV_BitFieldOp<string mnemonic, string text, code value, list<string> alike = []>
    : SPIRV_Op<mnemonic, text, [AllTypesMatch<["base", "result"] # alike>]>, IntMeaning<value> {
  let arguments = (ins SPIRV_Integers:$base, SPIRV_Integer:$offset, SPIRV_Integer:$count);
  let results = (outs SPIRV_Integers:$result);
  let assemblyFormat = "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)";
  let poisonWhen = "Field::new($base, $offset, $count).is_none()";
  let foldsWhen = "false";
}

class SPIRV_BitFieldExtractOp<string mnemonic, string filler, string method>
    : SPIRV_BitFieldOp<mnemonic, "a field of bits, widened with " # filler,
                       "Field::new($base, $offset, $count)?.of($base)." # method # "($_width)">;
def SPIRV_BitFieldSExtractOp : SPIRV_BitFieldExtractOp<"BitFieldSExtract", "its sign", "resize_signed">;
def SPIRV_BitFieldUExtractOp : SPIRV_BitFieldExtractOp<"BitFieldUExtract", "zeros", "resize_unsigned">;

def SPIRV_BitFieldInsertOp : SPIRV_BitFieldOp<"BitFieldInsert", "an integer with a field of bits replaced",
                                              "Field::new($base, $offset, $count)?.replaced($base, $insert)", ["insert"]> {
  let arguments = (ins SPIRV_Integers:$base, SPIRV_Integers:$insert, SPIRV_Integer:$offset, SPIRV_Integer:$count);
}

// Logic and comparison.

def SPIRV_LogicalNotOp : SPIRV_UnaryOp<"LogicalNot", "negation", "!$operand", SPIRV_Bools, [Involution]>;

class SPIRV_LogicalOp<string mnemonic, string text, Type type, code value, list<Trait> traits = [Commutative]>
    : SPIRV_Op<mnemonic, text, traits # [SameTypeOperands,
        TypesMatchWith<"result has one bool for each element", "operand1", "result",
                       "$_self.with_element(Type::integer(1))">]>,
      IntMeaning<value> {
  let arguments = (ins type:$operand1, type:$operand2);
  let results = (outs SPIRV_Bools:$result);
  let assemblyFormat = "$operand1 `,` $operand2 `:` type($operand1) attr-dict";
}

def SPIRV_LogicalAndOp : SPIRV_LogicalOp<"LogicalAnd", "conjunction", SPIRV_Bools, "$operand1 & $operand2">;
def SPIRV_LogicalOrOp : SPIRV_LogicalOp<"LogicalOr", "disjunction", SPIRV_Bools, "$operand1 | $operand2">;
def SPIRV_LogicalEqualOp : SPIRV_LogicalOp<"LogicalEqual", "equality", SPIRV_Bools, "$operand1 == $operand2">;
def SPIRV_LogicalNotEqualOp : SPIRV_LogicalOp<"LogicalNotEqual", "inequality", SPIRV_Bools, "$operand1 != $operand2">;
def SPIRV_IEqualOp : SPIRV_LogicalOp<"IEqual", "equality", SPIRV_Integers, "$operand1 == $operand2">;
def SPIRV_INotEqualOp : SPIRV_LogicalOp<"INotEqual", "inequality", SPIRV_Integers, "$operand1 != $operand2">;

class SPIRV_OrderOp<string mnemonic, string sign, string order>
    : SPIRV_LogicalOp<mnemonic, "compares two " # sign # " integers", SPIRV_Integers,
                      "$operand1.compare_" # sign # "($operand2).is_" # order # "()", []>;

def SPIRV_SLessThanOp : SPIRV_OrderOp<"SLessThan", "signed", "lt">;
def SPIRV_SLessThanEqualOp : SPIRV_OrderOp<"SLessThanEqual", "signed", "le">;
def SPIRV_SGreaterThanOp : SPIRV_OrderOp<"SGreaterThan", "signed", "gt">;
def SPIRV_SGreaterThanEqualOp : SPIRV_OrderOp<"SGreaterThanEqual", "signed", "ge">;
def SPIRV_ULessThanOp : SPIRV_OrderOp<"ULessThan", "unsigned", "lt">;
def SPIRV_ULessThanEqualOp : SPIRV_OrderOp<"ULessThanEqual", "unsigned", "le">;
def SPIRV_UGreaterThanOp : SPIRV_OrderOp<"UGreaterThan", "unsigned", "gt">;
def SPIRV_UGreaterThanEqualOp : SPIRV_OrderOp<"UGreaterThanEqual", "unsigned", "ge">;

def SPIRV_SelectOp
    : SPIRV_Op<"Select", "one of two values, by a condition", [AllTypesMatch<["true_value", "false_value", "result"]>]>,
      Meaning<"if $condition.as_int()?.is_one() { $true_value.clone() } else { $false_value.clone() }"> {
  let arguments = (ins SPIRV_Bools:$condition, SPIRV_Values:$true_value, SPIRV_Values:$false_value);
  let results = (outs SPIRV_Values:$result);
  let assemblyFormat = "$condition `,` $true_value `,` $false_value attr-dict `:` type($condition) `,` type($result)";
  // The value that is not chosen may be poison.
  let propagatesPoison = 0;
  let hasVerifier = 1;
}

#endif
