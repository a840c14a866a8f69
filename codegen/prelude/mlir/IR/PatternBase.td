// Rewrite rules.

#ifndef FOLDRY_MLIR_IR_PATTERNBASE_TD
#define FOLDRY_MLIR_IR_PATTERNBASE_TD

include "mlir/IR/OpBase.td"

def addBenefit;
def replaceWithValue;
def returnType;
def location;
def either;
def variadic;

class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
  // The set that the rule joins, which is also a pass.
  string ruleSet = "canonicalize";
  // Whether each `Commutative` op of the source matches in both orders.
  bit commute = 0;
  // How many ops deep its Rust looks from the root, if that is more than one op below its arguments.
  int lookDepth = 0;
}

class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// A Rust expression over `$0`, `$1`, …, `$_builder`, `$_ir` and `$_loc`.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
}

class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// `(ConstantLikeMatcher AnyAttr:$a)` matches any constant op and names its attribute.
def ConstantLikeMatcher : NativeCodeCall<"$_ir.constant($_value)">;

def HasNoUseOf : Constraint<CPred<"!$_ir.has_uses($_self)">, "unused">;

#endif
