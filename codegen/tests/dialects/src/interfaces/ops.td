include "mlir/IR/BuiltinTypeInterfaces.td"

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

def Storage : TypeInterface<"Storage"> {
  let methods = [
    InterfaceMethod<"The bits of one value.", "unsigned", "getWidth">,
    InterfaceMethod<"The bytes of some.", "unsigned", "bytes", (ins "unsigned":$count), "", "$_type.get_width().div_ceil(8) * count">
  ];
}

// Implemented by its accessor.
def Bits : TypeDef<Interfaces, "Bits", [Storage]> {
  let mnemonic = "bits";
  let parameters = (ins "unsigned":$width);
  let assemblyFormat = "`<` $width `>`";
}

// Implemented in Rust.
def Tile : TypeDef<Interfaces, "Tile", [DeclareTypeInterfaceMethods<Storage>, ShapedTypeInterface]> {
  let mnemonic = "tile";
  let parameters = (ins "int64_t":$side, "Type":$cell);
  let assemblyFormat = "`<` $side `,` $cell `>`";
}

def Ranked : AttrInterface<"Ranked"> {
  let methods = [InterfaceMethod<"Whether it beats another.", "bool", "beats", (ins "int":$other), "$_attr.level() > other">];
}
def Priority : AttrDef<Interfaces, "Priority", [Ranked]> {
  let mnemonic = "priority";
  let parameters = (ins "int":$level);
  let assemblyFormat = "`<` $level `>`";
}

def FillOp : Op<Interfaces, "fill", [AllShapesMatch<["input", "result"]>]> {
  let arguments = (ins AnyTensor:$input);
  let results = (outs ShapedContainerType<[F32], IsShapedTypePred, "shaped">:$result, Variadic<FloatLike>:$rest);
}
