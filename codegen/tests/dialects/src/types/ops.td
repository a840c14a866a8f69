include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"

def Types : Dialect {
  let name = "y";
  let summary = "Types, attributes and enums";
}

def Order : I32EnumAttr<"Order", "order of bytes", [
  I32EnumAttrCase<"Little", 0, "little">, I32EnumAttrCase<"Big", 1, "big">, I32EnumAttrCase<"Mixed", 2, "middle-endian">
]>;
def OrderAttr : EnumAttr<Types, Order, "order"> {
  let assemblyFormat = "`<` $value `>`";
}

def Read : I8BitEnumAttrCaseBit<"read", 0>;
def Write : I8BitEnumAttrCaseBit<"write", 1>;
def Access : I8BitEnumAttr<"Access", "rights", [
  I8BitEnumAttrCaseNone<"none">, Read, Write, I8BitEnumAttrCaseBit<"run", 2>, I8BitEnumAttrCaseGroup<"update", [Read, Write]>
]> {
  let printBitEnumPrimaryGroups = 1;
}

def Sized : TypeInterface<"Sized">;

class Y_Type<string name, string keyword, dag params, string format, list<Trait> traits = []> : TypeDef<Types, name, traits> {
  let mnemonic = keyword;
  let parameters = params;
  let assemblyFormat = format;
}

def Token : TypeDef<Types, "Token"> {
  let mnemonic = "token";
}
def Word : Y_Type<"Word", "word", (ins "unsigned":$width, DefaultValuedParameter<"::y::Order", "::y::Order::Little">:$order),
                  "`<` $width (`,` $order^)? `>`", [Sized]> {
  let summary = "a word of a machine";
  let genVerifyDecl = 1;
  let builders = [TypeBuilder<(ins "unsigned":$bytes), "$_get(bytes * 8, Order::Little)">];
}
def Array : Y_Type<"Array", "array", (ins ArrayRefParameter<"int64_t">:$shape, AnyFloat:$element), "`<` `[` $shape `]` `of` $element `>`",
                   [Sized, PredTypeTrait<"it has at most three dimensions", CPred<"$shape.len() <= 3">>]>;
def Record : Y_Type<"Record", "record",
                    (ins StringRefParameter<"its name">:$name, OptionalParameter<"::mlir::Type">:$type, "double":$weight,
                         OptionalArrayRefParameter<"int">:$marks, DefaultValuedParameter<"bool", "false">:$packed),
                    "`<` struct(params) `>`">;
def Pair : Y_Type<"Pair", "pair", (ins Word:$first, "WordType":$second, OptionalParameter<"::mlir::IntegerAttr">:$tag, Access:$access),
                  "`<` $first `,` qualified($second) `,` $access (`tag` $tag^)? `>`">;
def Plain : Y_Type<"Plain", "plain", (ins "int8_t":$a, OptionalParameter<"Type">:$b, "uint64_t":$c), "`<` params `>`">;
def Range : Y_Type<"Range", "range", (ins "int64_t":$low, "int64_t":$high), "`<` $low `,` custom<Length>(ref($low), $high) `>`">;
def Grid : TypeDef<Types, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins "unsigned":$rows, "unsigned":$columns);
  let hasCustomAssemblyFormat = 1;
}

def Keyword : AttrOrTypeParameter<"Name", "a bare word"> {
  let parser = "$_parser.keyword_or_string()";
  let printer = "$_printer.keyword_or_string($_self.as_str())";
}
def Label : AttrDef<Types, "Label", [TypedAttrInterface]> {
  let mnemonic = "label";
  let parameters = (ins Keyword:$text, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $text `>`";
}
def Orders : ArrayOfAttr<Types, "Orders", "orders", "OrderAttr">;

def LoadOp : Op<Types, "load"> {
  let summary = "reads a *word*";
  let description = [{
    Reads from memory:

        y.load big read : <8>
  }];
  let arguments = (ins Arg<Order, "which end | comes first">:$order, Access:$access, OptionalAttr<OrderAttr>:$boxed);
  let results = (outs Word:$word, Token:$token);
  let assemblyFormat = "$order $access (`as` $boxed^)? attr-dict `:` type($word)";
}
def MakeOp : Op<Types, "make", [AllTypesMatch<["label", "result"]>]> {
  let arguments = (ins Label:$label);
  let results = (outs Sized:$result);
  let assemblyFormat = "$label attr-dict";
}
