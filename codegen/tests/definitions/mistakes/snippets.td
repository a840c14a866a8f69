class Takes<code holds> : Op<D, NAME> {
  let arguments = (ins Type<CPred<holds>>:$x);
}
def Isa : Takes<"::llvm::isa<::mlir::IntegerType>($_self)">;
def Getter : Takes<"$_self.getIntOrFloatBitWidth() == 8">;
def Unknown : Takes<"$_slef.is_index()">;
def Broken : Takes<"$_self.is_index() &&">;
def Methods : Op<D, "methods"> {
  let extraClassDeclaration = [{
    // Says how ::mlir::Type is used.
    unsigned size() { return 1; }
  }];
}
def Builder : Op<D, "builder"> {
  let builders = [OpBuilder<(ins "::mlir::Value":$x), [{
    $_state.addOperands(x);
    $_state.addTypes(x.getType());
  }]>];
}
def Pasted : TypeDef<D, "Pasted"> {
  let mnemonic = "pasted";
  let parameters = (ins ArrayRefParameter<"::llvm::Twine">:$parts);
  let assemblyFormat = "`<` $parts `>`";
}
