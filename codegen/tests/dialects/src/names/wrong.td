// This is generated but not included: its snippet is Rust, with a wrong type.

include "mlir/IR/OpBase.td"

def Wrong : Dialect {
  let name = "wrong";
}

def WrongOp : Op<Wrong, "op"> {
  let extraClassDeclaration = [{
    pub fn width() -> u32 { "eight" }
  }];
}
