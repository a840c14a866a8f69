include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Names : Dialect {
  let name = "n";
}

// Enums that hide names of the runtime, with cases that are keywords or the names of methods.
foreach name = ["Type", "Signedness", "Result", "OpHandle", "Traits", "Pattern"] in
  def N_ # name # Enum : I32EnumAttr<name, "", [I32EnumAttrCase<"match", 0>, I32EnumAttrCase<"None", 1>, I32EnumAttrCase<"2d", 2, "flat">]>;
def N_Flags : I32BitEnumAttr<"flags", "", [I32BitEnumAttrCaseBit<"value", 0>, I32BitEnumAttrCaseBit<"Self", 1>]>;

foreach name = ["Some", "Option", "Attribute", "Vec", "state", "Parser", "ModuleOp"] in
  def N_ # name : Op<Names, name> {
    let arguments = (ins Optional<SI32>:$input, DefaultValuedAttr<N_TypeEnum, "Type::match">:$kind);
  }

def N_KeywordsOp : Op<Names, "keywords", [AllTypesMatch<["in", "self"]>]> {
  let arguments = (ins I32:$in, I32:$state, I32:$ir, TypeAttr:$type, N_Flags:$flags, I32Attr:$op, I32Attr:$self_type);
  let results = (outs AnyType:$self, AnyType:$op_type);
  let assemblyFormat = "$in $state $ir $type $flags $op attr-dict `:` type($op_type)";
}

def N_ResultOp : Op<Names, "result"> {
  let arguments = (ins TypeAttr:$result_type);
  let results = (outs AnyType:$result);
}

def N_Price : Attr<CPred<[{ $_self.as_str().is_some_and(|text| text.starts_with("$_self") || text.ends_with('$')) /* $x */ }]>, "price">;
def N_PayOp : Op<Names, "pay"> {
  let arguments = (ins TypedArrayAttrBase<N_Price, "prices">:$prices);
  let extraClassDeclaration = [{
    /// The place of this snippet, as a panic would name it.
    pub fn place() -> (&'static str, u32, u32) {
        (file!(), line!(), column!())
    }
  }];
}

def N_BrokenOp : Op<Names, "broken", [PredOpTrait<"", CPred<[{
  let reason = "this check is broken";
  panic!("{reason}")
}]>>]>;

def N_DropInput : Pat<(N_Some $input, ConstantEnumCase<N_TypeEnum, "2d">), (N_Option $input, ConstantEnumCase<N_TypeEnum, "None">)>;
