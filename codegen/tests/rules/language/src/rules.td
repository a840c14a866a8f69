// Each set goes with the case of its name. The rules test the language, and need not preserve any meaning.

include "ops.td"
include "foldry/Rules.td"

class Number<string text> : ConstantAttr<I64Attr, text>;
class Text<string text> : ConstantAttr<StrAttr, "\"" # text # "\"">;

let ruleSet = "benefit" in {
  def : Pat<(X_SubOp $x, $y), (X_TagOp $x, Text<"first">)>;
  def : Pat<(X_SubOp (X_NegOp $x), $y), (X_TagOp $x, Text<"two ops">)>;
  def : Pat<(X_SubOp $x, (X_NegOp $y)), (X_TagOp $x, Text<"two ops, but later">)>;
  def bena : Pat<(X_SubOp $x, $y), (X_TagOp $x, Text<"added">), [(AreEqual $x, $y)], [], (addBenefit 100)>;
}

let ruleSet = "orders" in {
  def Backtrack : Pat<(X_SubOp (X_SubOp (either $x, $y)), $y), (X_NegOp $x)>;
  def BesideAttributes : Pat<(X_MixOp Number<"1">, (either (X_NegOp $x), $_), $mode), (X_TagOp $x, $mode)>;
  def InsideVariadic : Pat<(X_PickOp (variadic (either (X_NegOp $x), $y)), Absent), (X_SubOp $y, $x)>;
  let commute = 1 in {
    def CommuteTwoLevels : Pat<(X_AddOp (X_AddOp $x, (X_NegOp $y)), $y), (replaceWithValue $x)>;
    def EitherInsideCommute : Pat<(X_AddOp (X_SubOp (either $x, $y)), $x), (X_TagOp $y)>;
    def CommuteThree : Pat<(X_MedianOp $x, $x, $_), (replaceWithValue $x)>;
    def CommuteRange : Pat<(X_SumOp (variadic $x, (X_NegOp $y))), (X_SubOp $x, $y)>;
  }
}

let ruleSet = "attributes" in {
  def EqualAttributes : Pat<(X_SubOp (X_TagOp $x, $note, $level), (X_TagOp $_, $note, $level)), (X_TagOp $x, $note, $level)>;
  def LeftOut : Pat<(X_NegOp (X_TagOp $x)), (X_TagOp $x, Text<"was plain">)>;
  def EnumCases : Pat<(X_NegOp (X_RoundOp $x, X_Up)), (X_RoundOp (X_NegOp $x), X_Down)>;
  def IsPresent : Pat<(X_CastOp (X_TagOp $x, (Present $note), $level)), (X_MixOp $level, $x, $x, $note)>;
  def IsAbsent : Pat<(X_CastOp (X_TagOp $x, Absent, ConfinedAttr<I64Attr, [IntMinValue<10>]>)), (X_TagOp $x, Absent, Number<"0">)>;
}

let ruleSet = "ranges" in {
  def Splice : Pat<(X_SumOp (variadic (X_SumOp $inner), $last)), (X_SumOp (variadic $last, $inner, $last))>;
  def EqualRanges : Pat<(X_SubOp (X_SumOp $terms), (X_SumOp $terms)), (X_PickOp $terms, Absent)>;
  def EachType : Pat<(X_NegOp (X_PickOp I8:$choices, $fallback)), (X_PickOp (variadic), $fallback)>;
  def OptionalOp : Pat<(X_CastOp (X_PickOp $_, (X_NegOp $x))), (X_PickOp $x, $x)>;
  def OptionalPresent : Pat<(X_TagOp (X_PickOp $_, (Present $x))), (replaceWithValue $x)>;
  def TypeFromRange : Pat<(X_SplitOp (X_PickOp $choices, Absent)), (X_SplitOp (X_SumOp $choices))>;
  def ForwardAll : Pat<(X_ForwardOp $inputs), (replaceWithValue $inputs), [], [], (addBenefit 1)>;
  def ForwardToCall : Pat<(X_ForwardOp $inputs), (X_CallOp $inputs)>;
  def OneFromRange : Pat<(X_AddOp $x, $y), (X_CallOp (variadic (X_NegOp (X_CallOp $x, (returnType I8))), $y))>;
  def StatedCount : Pat<(X_CallOp (variadic I1:$x)), (X_CallOp (X_CastOp $x, (returnType I8)), (returnType I32))>;
  def EraseEmptyCall : Pattern<(X_CallOp (variadic)), []>;
}

let ruleSet = "results" in {
  def BothHalves : Pat<(X_AddOp $s__1, (X_SplitOp:$s__0 $x)), (X_NegOp $x)>;
  def SameOp : Pat<(X_SubOp (X_SplitOp:$s__0 $x), (X_SplitOp:$s__1 $_)), (X_TagOp $x)>;
  def Auxiliary : Pattern<(X_SplitOp (X_NegOp $x)), [(X_LogOp (X_TagOp:$interm $x)), (X_AddOp $interm, $x), (replaceWithValue $interm)]>;
  def OneOfTwo : Pat<(X_MedianOp $x, $_, $_), (X_SubOp (X_SplitOp:$s__1 $x), $s__0)>;
  def Erase : Pattern<(X_LogOp (X_CastOp $_)), []>;
  def ReturnTypes : Pat<(X_SumOp (variadic $x)),
                        (X_CastOp (X_CastOp (X_CastOp (X_CastOp (X_CastOp $x, (returnType I8)), (returnType "Type::index()")),
                                                      (returnType (NativeCodeCall<"Type::integer(2 * $_ir.type_of($0).width().unwrap())"> $x))),
                                            (returnType $x)))>;
}

def NegatedInput : NativeCodeCall<"$_ir.cast::<NegOp>($_self).map(|neg| ($_ir.operand(neg.op(), 0), Attribute::string($_ir.name($_self))))">;
def IsArgument : NativeCodeCall<"$_ir.defining_op($_value).is_none()">;
def Halved : ComputeAttr<"$0.as_i64().filter(|number| number % 2 == 0).map(|even| Attribute::integer(Type::integer(64), even / 2))">;
def Swapped : NativeCodeCall<"($1, $0)", 2>;
def Reversed : NativeCodeCall<"$0.into_iter().rev().collect::<Vec<_>>()">;
def Mark : NativeCodeCallVoid<"let op = $_ir.defining_op($0).unwrap(); $_builder.set_attribute(op, \"marked\", Some($1))">;

let ruleSet = "native" in {
  def MatchInRust : Pat<(X_SubOp (NegatedInput I32:$x, StrAttr:$name), $_), (X_TagOp $x, $name)>;
  def ComputeInConstraint : Pat<(X_MixOp $weight, $x, $_, $mode), (X_TagOp $x, $mode, $half), [(Halved:$half $weight), (IntMinValue<3> $half)]>;
  def TwoResults : Pat<(X_SplitOp (X_AddOp $x, $y)), (Swapped $x, $y)>;
  def NumberedResults : Pattern<(X_MedianOp $x, $y, $_), [(Swapped:$pair $x, $y), (X_SubOp $pair__0, $pair__1)]>;
  def LeafCall : Pat<(X_RoundOp $x, $way), (X_TagOp $x, NativeCodeCall<"Attribute::string($_self.to_string())">:$way)>;
  def RestOfArguments : Pat<(X_AddOp (X_SubOp $x, $y), $z), (X_PickOp (NativeCodeCall<"[$1..., $0]"> $x, $y, $z), Absent)>;
  def CountFromRust : Pat<(X_ForwardOp $inputs), (Reversed $inputs)>;
  def RangeFromRust : Pat<(X_SumOp $terms), (X_PickOp (Reversed $terms), Absent)>;
  def Build : Pat<(X_CastOp $x), (NativeCodeCall<"NegOp::create($_builder, $0).output($_ir)"> $x), [(I32:$x)]>;
  def Supplement : Pattern<(X_NegOp:$root (IsArgument:$x)), [(X_TagOp:$new $x)], [(I8 $x)], [(Mark $new, Number<"1">), (X_LogOp $root)]>;
}

let ruleSet = "constants" in {
  def Merge : Pat<(X_SubOp (X_SubOp $x, (Constant $a)), (ConstantLikeMatcher AnyAttr:$b)), (X_SubOp $x, (Constant (Sum $a, $b)))>;
  def Cancel : Pat<(X_AddOp (X_SubOp $x, (Constant $a)), (Constant $b)), (replaceWithValue $x), [(Zero (Difference $a, $b))]>;
  def ToItself : Pat<(X_ConstOp I64Attr), (Constant Number<"1">)>;
  def ToConstant : Pat<(X_SubOp $x, $x), (Constant (ZeroLike $x))>;
  def ListedConstant : Pat<(X_MedianOp $x, $y, $_), (X_NegOp $x), [(AllOnes $y), (HasOneUse $x)]>;
}

let ruleSet = "vocabulary" in {
  def Arithmetic : Pat<(X_AddOp (Constant NonZero:$a), (Constant PowerOfTwo:$b)),
                       (X_SumOp (variadic (Constant (Negation $a)), (Constant (Complement $a)), (Constant (Logarithm $b)),
                                          (Constant (BitwiseAnd $a, $b)), (Constant (BitwiseOr $a, $b)), (Constant (BitwiseXor $a, $b))))>;
  def Ordered : Pat<(X_SubOp (Constant Negative:$a), (Constant NonNegative:$b)), (Constant (Product $a, $b)),
                    [(IsLessSigned $a, $b), (IsLessUnsigned $b, $a), (AreDifferent $a, $b)]>;
  def MinusFive : Pat<(X_NegOp IntEqualTo<-5>:$x), (Constant (IntLike<5> $x))>;
}

let ruleSet = "locations" in
def Locate : Pat<(X_NegOp:$outer (X_CastOp:$inner $x)),
                 (X_SubOp (X_TagOp $x, (location $inner)),
                          (X_AddOp (X_TagOp $x, (location "name")), (X_TagOp $x, (location "why", $outer, $x))))>;

let ruleSet = "inference" in
  def MayNotInfer : Pat<(X_NegOp $x), (X_CastOp (X_WidenOp $x))>;

def NoNoteOrShort : AttrConstraint<Or<[IsNullAttr.predicate, CPred<"$_self.as_str().is_some_and(|text| text.len() < 3)">]>>;
let ruleSet = "absence" in
  def AbsentOrSuch : Pat<(X_TagOp $x, NoNoteOrShort, $_), (X_NegOp $x)>;
