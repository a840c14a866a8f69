include "ops.td"
include "foldry/Rules.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

class Bits<string value> : ConstantAttr<I64Attr, value>;

def BitsOfBits : Pat<(Fixed_ToBitsOp (Fixed_FromBitsOp $bits)), (replaceWithValue $bits)>;
def NegateTwice : Pat<(Fixed_NegOp (Fixed_NegOp $x)), (replaceWithValue $x)>;
def AddConstants : Pat<(Fixed_AddOp (Fixed_FromBitsOp (Constant $a)), (Fixed_FromBitsOp (Constant $b))),
                       (Fixed_FromBitsOp (Constant (Sum $a, $b)))>;

let commute = 1 in {
  def AddOpposite : Pat<(Fixed_AddOp $x, (Fixed_NegOp $x)), (Fixed_FromBitsOp (Constant Bits<"0">))>;
  def MulZero : Pat<(Fixed_MulOp $_, (Fixed_FromBitsOp:$zero Zero)), (replaceWithValue $zero)>;
}

let ruleSet = "lower-fixed" in {
  def LowerNeg : Pat<(Fixed_NegOp $x), (Fixed_FromBitsOp (Arith_SubIOp (Constant Bits<"0">), (Fixed_ToBitsOp $x)))>;
  def LowerAdd : Pat<(Fixed_AddOp $x, $y), (Fixed_FromBitsOp (Arith_AddIOp (Fixed_ToBitsOp $x), (Fixed_ToBitsOp $y)))>;

  // The product has a low and a high half. The result is its bits 16 to 79.
  def LowerMul : Pattern<(Fixed_MulOp $x, $y), [
    (Arith_MulSIExtendedOp:$product (Fixed_ToBitsOp $x), (Fixed_ToBitsOp $y)),
    (Fixed_FromBitsOp (Arith_OrIOp (Arith_ShRUIOp $product__0, (Constant Bits<"16">)),
                                   (Arith_ShLIOp $product__1, (Constant Bits<"48">))))]>;
}
