// Words for rules about constants, so that most rules need no Rust. They work on scalars, splats and dense constants.

#ifndef FOLDRY_FOLDRY_RULES_TD
#define FOLDRY_FOLDRY_RULES_TD

include "mlir/IR/PatternBase.td"

// In a source, `(Constant $a)` matches any constant op and names its attribute. In a result, it makes one.
def Constant;

// An optional operand or attribute that is not there, in a source or in a result.
def Absent;
// In a source, `(Present $x)` matches an optional operand or attribute that is there.
def Present;

// Matches an attribute, or an operand that is a constant with such an attribute.
class ConstantWhere<Pred pred, string summary> : AttrConstraint<pred, summary>;
class IntWhere<code method, string summary> : ConstantWhere<CPred<"rewrite::vocabulary::is_int($_self, Int::" # method # ")">, summary>;

def Zero : IntWhere<"is_zero", "zero">;
def One : IntWhere<"is_one", "one">;
def AllOnes : IntWhere<"is_all_ones", "all ones">;
def SignedMin : IntWhere<"is_signed_min", "the least signed value">;
def SignedMax : IntWhere<"is_signed_max", "the greatest signed value">;
def Negative : IntWhere<"is_negative", "negative">;

// An integer or a splat, `a`, for which some Rust holds.
class IntSuchThat<code holds, string summary> : ConstantWhere<CPred<"rewrite::vocabulary::is_int($_self, |a| " # holds # ")">, summary>;
def NonNegative : IntSuchThat<"!a.is_negative()", "not negative">;
def NonZero : IntSuchThat<"!a.is_zero()", "not zero">;
def PowerOfTwo : IntSuchThat<"a.count_ones() == 1", "a power of two">;
class IntEqualTo<int value> : IntSuchThat<"a.to_i64() == Some(" # value # ")", !cast<string>(value)>;

// Matches an operand. `$_self` is the `Value`.
class ValueWhere<Pred pred, string summary> : Constraint<pred, summary>;
def Poison : ValueWhere<CPred<"$_ir.is_poison($_self)">, "poison">;

def HasOneUse : Constraint<CPred<"$_ir.has_one_use($0)">, "used once">;
def IsUnused : Constraint<CPred<"!$_ir.has_uses($0)">, "unused">;
def IsConstant : Constraint<CPred<"$_ir.constant($0).is_some()">, "a constant">;
def IsNotConstant : Constraint<Neg<IsConstant.predicate>, "not a constant">;
def AreEqual : Constraint<CPred<"$0 == $1">, "equal">;
def AreDifferent : Constraint<CPred<"$0 != $1">, "different">;
def HaveSameType : Constraint<CPred<"$_ir.type_of($0) == $_ir.type_of($1)">, "of one type">;
def IsNarrower : Constraint<CPred<"$_ir.type_of($0).element().width() < $_ir.type_of($1).element().width()">, "narrower">;
def IsNotNarrower : Constraint<Neg<IsNarrower.predicate>, "at least as wide">;

// Two integers or splats of one type, of which the first is less.
class IsLess<string reading>
    : Constraint<CPred<"$0.ty() == $1.ty() && rewrite::vocabulary::is_int($0, |a| rewrite::vocabulary::is_int($1, |b| a.compare_"
                       # reading # "(b).is_lt()))">, "less as " # reading>;
def IsLessSigned : IsLess<"signed">;
def IsLessUnsigned : IsLess<"unsigned">;

// Computes an `Option` of something for the result, before anything is changed. `None` declines the match.
class Compute<code expr, int returns = 1> : NativeCodeCall<expr, returns>;
// A `Compute` that gives an `Attribute`, so that its uses are checked.
class ComputeAttr<code expr> : Compute<expr>;

// The constant of the type of a value.
class IntLike<int value> : ComputeAttr<"rewrite::vocabulary::int_of_type($_ir.type_of($0), " # value # ")">;
def ZeroLike : IntLike<0>;
def OneLike : IntLike<1>;
def AllOnesLike : IntLike<-1>;

// Wrapping arithmetic on a constant, whose elements are `a`. An element of `None` declines the match.
class MapInt<code value> : ComputeAttr<"$0.ty().and_then(|ty| rewrite::vocabulary::map_int($0, ty, |a| " # value # "))">;
def Negation : MapInt<"-a">;
def Complement : MapInt<"!a">;
def Logarithm : MapInt<"(a.count_ones() == 1).then(|| Int::new(a.width(), a.trailing_zeros()))">;

// Wrapping arithmetic on two constants of one type, whose elements are `a` and `b`.
class ZipInts<code value> : ComputeAttr<"rewrite::vocabulary::zip_ints($0, $1, |a, b| " # value # ")">;
def Sum : ZipInts<"a + b">;
def Difference : ZipInts<"a - b">;
def Product : ZipInts<"a * b">;
def BitwiseAnd : ZipInts<"a & b">;
def BitwiseOr : ZipInts<"a | b">;
def BitwiseXor : ZipInts<"a ^ b">;

#endif
