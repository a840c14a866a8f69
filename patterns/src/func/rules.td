include "ops.td"
include "foldry/Rules.td"

def CallKnownFunction : Pat<(CallIndirectOp (ConstantOp $callee), $operands, $arg_attrs, $res_attrs),
                            (CallOp $callee, $operands, $arg_attrs, $res_attrs)>;
