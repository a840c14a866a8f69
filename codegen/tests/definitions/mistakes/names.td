def A_AddOp : Op<D, "add">;
def B_AddOp : Op<D, "plus">;
def SumOp : Op<D, "add">;
def MembersOp : Op<D, "members"> {
  let arguments = (ins I32Attr:$count, I32:$countAttr);
}
def SpacedOp : Op<D, "a b"> {
  let assemblyFormat = "attr-dict";
}
def Choice : I32Enum<"Option", "", [I32EnumCase<"A", 0, "a">, I32EnumCase<"B", 1, "a">]>;
let mnemonic = "t" in {
  def One : TypeDef<D, "One">;
  def Two : TypeDef<D, "Two">;
}
