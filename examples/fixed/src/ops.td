include "foldry/Meaning.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Fixed_Dialect : Dialect { let name = "fixed"; }

def Fixed_Q16 : TypeDef<Fixed_Dialect, "Q16"> { let mnemonic = "q16"; }

class Fixed_Op<string mnemonic, dag inputs, Type output, code meaning, list<Trait> traits = []>
    : Op<Fixed_Dialect, mnemonic, traits # [Pure]>, IntMeaning<meaning> {
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict";
}

// A number is its bits, as an integer, divided by 2^16.
def Fixed_FromBitsOp : Fixed_Op<"from_bits", (ins I64:$bits), Fixed_Q16, "$bits.clone()">;
def Fixed_ToBitsOp : Fixed_Op<"to_bits", (ins Fixed_Q16:$number), I64, "$number.clone()">;

def Fixed_NegOp : Fixed_Op<"neg", (ins Fixed_Q16:$number), Fixed_Q16, "-$number">;
def Fixed_AddOp : Fixed_Op<"add", (ins Fixed_Q16:$lhs, Fixed_Q16:$rhs), Fixed_Q16, "$lhs + $rhs", [Commutative]>;

// The exact product, rounded down.
def Fixed_MulOp : Fixed_Op<"mul", (ins Fixed_Q16:$lhs, Fixed_Q16:$rhs), Fixed_Q16, [{
  (&$lhs.resize_signed(128) * &$rhs.resize_signed(128)).shift_right_signed(16).resize_signed(64)
}], [Commutative]>;
