def GroupsOp : Op<D, "groups"> {
  let arguments = (ins Variadic<I32>:$a, Optional<I32>:$b);
}
def RegionsOp : Op<D, "regions"> {
  let regions = (region VariadicRegion<AnyRegion>:$many, AnyRegion:$one);
}
def MatchOp : Op<D, "match", [AllElementTypesMatch<["input", "resutl"]>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
}
def ChildOp : Op<D, "child", [HasParent<"ParentOp">]>;
def NestedOp : Op<D, "nested"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$lists);
}
