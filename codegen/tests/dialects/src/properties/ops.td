include "mlir/IR/EnumAttr.td"

def Properties : Dialect {
  let name = "p";
}

def Side : I32Enum<"Side", "side", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]>;
def Wraps : I8BitEnum<"Wraps", "ways to wrap", [I8BitEnumCaseNone<"none">, I8BitEnumCaseBit<"low", 0>, I8BitEnumCaseBit<"high", 1>]> {
  let separator = ", ";
}
def WrapsAttr : EnumAttr<Properties, Wraps, "wraps"> {
  let assemblyFormat = "`<` $value `>`";
}

// A power of two, which is stored as its exponent and written `2 ^ n`.
def Power : Property<"u64", "a power of two"> {
  let convertToAttribute = "Attribute::integer(Type::integer(8), $_storage.ilog2())";
  let convertFromAttribute = "$_attr.as_u64().filter(|&exponent| exponent < 64).map(|exponent| 1u64 << exponent)";
  let parser = [{
    $_parser.expect("exp")?;
    let exponent = $_parser.integer()?;
    1u64.checked_shl(exponent).ok_or_else(|| $_parser.error("this power is too large"))
  }];
  let printer = [{ $_printer.text("exp ").integer($_storage.ilog2()) }];
}

def PlainOp : Op<Properties, "plain"> {
  let arguments = (ins IntProp<"uint8_t">:$byte, ConfinedProp<I64Prop, CPred<"$_self % 2 == 0">, "an even number">:$even, Power:$size);
  let assemblyFormat = "$byte $even $size attr-dict";
}

def ListsOp : Op<Properties, "lists"> {
  let arguments = (ins ArrayProp<StringProp>:$names, IntArrayProp<I32Prop>:$sizes, ArrayProp<ArrayProp<EnumProp<Side>>>:$turns);
  let assemblyFormat = "$names $sizes $turns attr-dict";
}

def MaybeOp : Op<Properties, "maybe"> {
  let arguments = (ins OptionalProp<DefaultValuedProp<I32Prop, "1">>:$wrapped, OptionalProp<I64Prop>:$bare);
  let assemblyFormat = "$wrapped ($bare^)? attr-dict";
}

def EnumsOp : Op<Properties, "enums"> {
  let arguments = (ins EnumProp<Side>:$side, DefaultValuedProp<NamedEnumPropWithAttrForm<Wraps, "wraps", WrapsAttr>, "Wraps::none">:$wraps);
  let assemblyFormat = "$side ($wraps^)? attr-dict";
}

def DerivedOp : Op<Properties, "derived"> {
  let arguments = (ins AnyShaped:$input, OptionalAttr<ConfinedAttr<I32Attr, [AttrConstraint<Or<[IsNullAttr.predicate, IntPositive.predicate]>>]>>:$n);
  DerivedAttr rank = DerivedAttr<"size_t", "$_ir.type_of($input).shape().map_or(0, <[i64]>::len)">;
  DerivedTypeAttr elementType = DerivedTypeAttr<"$_ir.type_of($input).element()">;
}
