// Predicates and constraints. The text of a predicate is a Rust expression of type bool.

#ifndef FOLDRY_MLIR_IR_CONSTRAINTS_TD
#define FOLDRY_MLIR_IR_CONSTRAINTS_TD

include "mlir/IR/Utils.td"

class Pred;

class CPred<code pred> : Pred {
  code predExpr = pred;
}

class CombinedPred<list<Pred> c> : Pred {
  list<Pred> children = c;
}

class And<list<Pred> children> : CombinedPred<children>;
class Or<list<Pred> children> : CombinedPred<children>;
class Neg<Pred child> : CombinedPred<[child]>;

class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<[child]> {
  string pattern = pat;
  string replacement = repl;
}

// The text of `child`, between two pieces of Rust.
class Concat<string pre, Pred child, string suf> : CombinedPred<[child]> {
  string prefix = pre;
  string suffix = suf;
}

// `child` holds of each item of an iterator.
class FoldryEach<string items, Pred child> : Concat<items # ".all(|item| ", SubstLeaves<"$_self", "item", child>, ")">;

def TruePred : CPred<"true">;
def FalsePred : CPred<"false">;

class Constraint<Pred pred, string desc = ""> {
  Pred predicate = pred;
  string summary = desc;
  // This only steers C++.
  string cppFunctionName = "";
}

class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = ""> : Constraint<pred, summary>;

// `$_self` is a `Type`.
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary> {
  string cppType = cppTypeParam;
}

// `$_self` is an `Attribute`.
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary>;

// `$_self` is a `Region`, and `$_ir` the program.
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

// `$_self` is a `Block`, and `$_ir` the program.
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

#endif
