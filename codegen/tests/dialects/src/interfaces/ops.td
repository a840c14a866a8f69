include "mlir/IR/OpBase.td"

def Interfaces : Dialect {
  let name = "i";
}

def CostInterface : OpInterface<"Cost"> {
  let description = "How long an op takes.";
  let methods = [
    InterfaceMethod<"The cycles for one element.", "unsigned", "getLatency">,
    InterfaceMethod<"The cycles for some elements.", "int64_t", "cycles", (ins "int64_t":$count), "", [{
      i64::from($_op.get_latency(ir)) * count
    }]>,
    StaticInterfaceMethod<"The unit that runs it.", "&'static str", "unit", (ins), "", "\"alu\"">
  ];
  let extraClassDeclaration = [{
    /// Whether it takes no time.
    pub fn is_free(self, ir: &Ir) -> bool {
        self.get_latency(ir) == 0
    }
  }];
}

def SourceInterface : OpInterface<"Source"> {
  let methods = [
    InterfaceMethod<"The value that is read.", "::mlir::Value", "getInput">,
    InterfaceMethod<"Its type.", "Type", "inputType", (ins), "ir.type_of($_op.input(ir))">,
    InterfaceMethod<"Takes the op out.", "void", "remove", (ins "&mut Ir":$ir), "", "ir.erase($_op.op());">
  ];
  let verify = [{ verify::traits::require($_ir, $_op, !$_ir.operand_types($_op).any(Type::is_float), "cannot read a float") }];
}

// Implemented in Rust.
def SlowOp : Op<Interfaces, "slow", [DeclareOpInterfaceMethods<CostInterface, ["unit"]>]> {
  let arguments = (ins I32Attr:$delay);
}

// Implemented by its accessors and its own methods.
def ReadOp : Op<Interfaces, "read", [CostInterface, SourceInterface, NativeOpTrait<"Reads">]> {
  let arguments = (ins AnyType:$input);
  let extraClassDeclaration = [{
    /// The cycles for one element.
    pub fn get_latency(self, _ir: &Ir) -> u32 {
        2
    }
  }];
}
