def Mode : I32EnumAttr<"Mode", "way to round", [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 1, "down">]>;

def Fixed : TypeDef<D, "Fixed"> {
  let summary = "a number with a fixed point";
  let mnemonic = "fixed";
  let parameters = (ins TypeParameter<"unsigned", "the digits after the point">:$scale);
  let assemblyFormat = "`<` $scale `>`";
}

def RoundOp : Op<D, "round", [AllTypesMatch<["input", "result"]>]> {
  let summary = "rounds <x> * `a*b`";
  let description = [{
    Drops the digits after the point:

    ```mlir
    %1 = d.round %0 down : <2>
    ```
  }];
  let arguments = (ins Arg<Fixed, "a | b">:$input, DefaultValuedAttr<Mode, "Mode::Up">:$mode);
  let results = (outs Fixed:$result);
  let assemblyFormat = "$input ($mode^)? attr-dict `:` type($input)";
}
