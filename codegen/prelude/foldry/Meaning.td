// What an op computes, stated once for scalars. Folding, speculation and the rule checker all go by it.

#ifndef FOLDRY_FOLDRY_MEANING_TD
#define FOLDRY_FOLDRY_MEANING_TD

include "mlir/IR/OpBase.td"

// In each snippet, `$name` is one element of that operand or the value of that attribute. `$_type`, `$_width`
// and `$_format` describe an element of the first result, and `$_inputs` is the whole `foldry::rewrite::Inputs`.
class Meaning<code value> {
  // An `Int`, a `Float`, a `bool`, a pair for two results, or an `Option` of one of these.
  code meaning = value;
  code undefinedWhen = "";
  code poisonWhen = "";
  // The result is poison here too, but a fold still gives `meaning`.
  code violatesFlagsWhen = "";
  // The op may give another value than `meaning` here.
  code approximateWhen = "";
  // Constant operands are folded only here. If it is empty, they always are.
  code foldsWhen = "";
  bit propagatesPoison = 1;
  // The method of `foldry::rewrite::Inputs` that reads an operand.
  string meaningReads = "scalar";
}

// Each operand is an `&Int`.
class IntMeaning<code value> : Meaning<value> {
  let meaningReads = "int";
}

// Each operand is a `Float`.
class FloatMeaning<code value> : Meaning<value> {
  let meaningReads = "float";
}

// The op makes poison of any type from the default of its first attribute.
def MakesPoison : FoldryFlag<"POISON">;

#endif
