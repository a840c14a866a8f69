// Constants.

#ifndef FOLDRY_ARITH_OPS_CONSTANT
#define FOLDRY_ARITH_OPS_CONSTANT

include "base.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

def Arith_ConstantType : Type<CPred<"!$_self.element().is_integer() || $_self.element().is_signless_integer()">,
                              "any type whose integers are signless">;
def Arith_ConstantValue
    : ConfinedAttr<TypedAttrInterface, [AttrConstraint<CPred<"is_constant($_self)">, "that holds numbers">]>;

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
  ConstantLike, Pure, AllTypesMatch<["value", "result"]>,
  DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>
]> {
  let summary = "an integer, a floating-point number, or a vector or tensor of them";
  let arguments = (ins Arith_ConstantValue:$value);
  let results = (outs Arith_ConstantType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

#endif
