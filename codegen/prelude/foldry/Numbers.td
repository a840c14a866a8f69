// More words for rules about numbers: floats, flags, and the shapes that identities come in.

#ifndef FOLDRY_FOLDRY_NUMBERS_TD
#define FOLDRY_FOLDRY_NUMBERS_TD

include "foldry/Rules.td"
include "mlir/IR/EnumAttr.td"

// A rule that needs no new op but constants. It is tried before those that do.
class Identity<dag source, dag result, list<dag> constraints = []>
    : Pat<source, result, constraints, [], (addBenefit 10)>;
class Identities<dag source, list<dag> results> : Pattern<source, results, [], [], (addBenefit 10)>;

// For an op of two operands, a constant on the right that leaves the other as it is, and one that is the result.
class Neutral<Op op, ConstantWhere constant> : Identity<(op $x, constant), (replaceWithValue $x)>;
class Absorbing<Op op, ConstantWhere constant> : Identity<(op $_, constant:$c), (replaceWithValue $c)>;

// Matches a float or a splat of one. `holds` is about the `Float` named `x`.
class FloatWhere<code holds, string summary>
    : ConstantWhere<CPred<"rewrite::vocabulary::is_float($_self, |x| " # holds # ")">, summary>;

def FloatZero : FloatWhere<"x.is_zero()", "a zero of either sign">;
def PositiveZero : FloatWhere<"x.is_zero() && !x.is_negative()", "the positive zero">;
def NegativeZero : FloatWhere<"x.is_zero() && x.is_negative()", "the negative zero">;
def FloatOne : FloatWhere<"x.is(1.0)", "one">;
def PositiveInfinity : FloatWhere<"x.is_infinite() && !x.is_negative()", "the positive infinity">;
def NegativeInfinity : FloatWhere<"x.is_infinite() && x.is_negative()", "the negative infinity">;
def NotANumber : FloatWhere<"x.is_nan()", "NaN">;

// Matches a set of flags that has each of these.
class WithFlags<EnumAttr attr, list<string> flags>
    : AttrConstraint<CPred<attr.convertFromStorage # ".is_some_and(|flags| "
                           # !interleave(!foreach(flag, flags, "flags.contains(" # attr.returnType # "::" # flag # ")"),
                                         " && ") # ")">,
                     "flagged " # !interleave(flags, " and ")>;

// Whether the float type of the second value holds every value of the type of the first.
class FitsInFloat<string reading>
    : Constraint<CPred<"rewrite::vocabulary::" # reading # "_fits($_ir.type_of($0), $_ir.type_of($1))">, "exact">;
def FloatFitsIn : FitsInFloat<"float">;
def SignedFitsIn : FitsInFloat<"signed">;
def UnsignedFitsIn : FitsInFloat<"unsigned">;

#endif
