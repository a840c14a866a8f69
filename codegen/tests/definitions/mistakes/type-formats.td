class T<string format> : TypeDef<D, NAME> {
  let mnemonic = NAME;
  let parameters = (ins "int":$size, OptionalParameter<"Type">:$element);
  let assemblyFormat = format;
}
def Omits : T<"`<` $size `>`">;
def Twice : T<"`<` $size params `>`">;
def Misspelt : T<"`<` $sise $element `>`">;
def Required : T<"(`<` $size $element^ `>`)?">;
def Early : T<"custom<C>(ref($size), $element) $size">;
def Directive : T<"params attr-dict">;
def NoFormat : TypeDef<D, "NoFormat"> {
  let mnemonic = "none";
  let parameters = (ins "int":$size);
}
def NoMnemonic : TypeDef<D, "NoMnemonic">;
def Items : T<"`<` params `>`"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "unsigned":$space);
}
