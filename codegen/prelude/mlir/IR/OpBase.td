// Ops.

#ifndef FOLDRY_MLIR_IR_OPBASE_TD
#define FOLDRY_MLIR_IR_OPBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/DialectBase.td"
include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"
include "mlir/IR/Utils.td"

def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<TruePred, "any region">;
class SizedRegion<int numBlocks> : Region<CPred<"$_ir.blocks($_self).count() == " # numBlocks>, "region with " # numBlocks # " blocks"> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks>
    : Region<CPred<"$_ir.blocks($_self).count() >= " # numBlocks>, "region with at least " # numBlocks # " blocks">;
class MaxSizedRegion<int numBlocks>
    : Region<CPred<"$_ir.blocks($_self).count() <= " # numBlocks>, "region with at most " # numBlocks # " blocks">;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<TruePred, "any successor">;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;

// A function of the op's type. The parameters are Rust types, and the body fills in `$_state`.
class OpBuilder<dag p, code b = ""> {
  dag dagParams = p;
  code body = b;
  // Without a name, the builders are `build`, `build_2` and so on.
  string rustName = "";
}
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>;
class FoldryBuilder<string name, dag p, code b> : OpBuilder<p, b> {
  let rustName = name;
}

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []> : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []> : OpVariable<constraint, desc, decorators>;

class OpDocGroup {
  string summary = "";
  string description = "";
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  string description = "";
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  list<Trait> traits = props;
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  string assemblyFormat = ?;
  // The name of the op's Rust type, if not that of the record after its first underscore.
  string rustName = "";
  // The dialect whose prefix the ops directly inside leave out.
  string defaultDialect = "";
  // Rust methods of the op's type.
  code extraClassDeclaration = ?;

  // Each of these asks for a Rust trait on the op's type.
  bit hasCustomAssemblyFormat = 0;  // CustomSyntax
  bit hasVerifier = 0;              // Verify
  bit hasRegionVerifier = 0;        // VerifyRegions
  bit hasFolder = 0;                // Fold
  bit hasCanonicalizer = 0;         // Canonicalize
  bit hasCanonicalizeMethod = 0;    // Canonicalize

  // These only steer C++.
  string cppNamespace = dialect.cppNamespace;
  code extraClassDefinition = ?;
  OpDocGroup opDocGroup = ?;
  bit useCustomPropertiesEncoding = 0;
}

class Arguments<dag args> {
  dag arguments = args;
}

class Results<dag rets> {
  dag results = rets;
}

// Conditions on the members of an op, for `PredOpTrait`. `$_types_NAME` is an iterator over the types of a member.

class FoldryOfFirstType<string name, code read> : StrFunc<"$_types_" # name # ".next().and_then(|ty| " # read # ")">;
class Rank<string name> : FoldryOfFirstType<name, "Some(ty.shape()?.len())">;
class Shape<string name> : FoldryOfFirstType<name, "ty.shape()">;
class ElementCount<string name> : FoldryOfFirstType<name, "ty.element_count()">;
class ElementType<string name> : FoldryOfFirstType<name, "Some(ty.element())">;

class AnyPred<list<string> values> : Or<!foreach(value, values, CPred<value>)>;
class AllMatchPred<list<string> values> : CPred<"verify::traits::all_equal([" # !interleave(values, ", ") # "])">;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

// `operator` is Rust in which `$_self` is a member.
class AllMatchSameOperatorPred<list<string> names, string operator> : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary, AllMatchSameOperatorPred<names, operator>>;
class AnyMatchOperatorPred<list<string> names, string operator> : AnyPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary, AnyMatchOperatorPred<names, operator>>;

// `read` gives the same for each type `ty` of these members.
class FoldryAllMatch<list<string> names, code read, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  CPred<"verify::traits::all_equal(::std::iter::empty()" # !interleave(!foreach(name, names, ".chain($_types_" # name # ")"), "")
                        # ".map(|ty: ir::Type| " # read # "))">> {
  list<string> values = names;
  let rustSeesOnlySignature = 1;
}
class AllTypesMatch<list<string> names> : FoldryAllMatch<names, "ty", "type">;
class AllElementTypesMatch<list<string> names> : FoldryAllMatch<names, "ty.element()", "element type">;
class AllElementCountsMatch<list<string> names> : FoldryAllMatch<names, "ty.element_count()", "element count">;
class AllRanksMatch<list<string> names> : FoldryAllMatch<names, "ty.shape().map(<[i64]>::len)", "rank">;
class AllShapesMatch<list<string> names> : FoldryAllMatch<names, "ty.shape()", "shape">;
class AllTypeIDsMatch<list<string> names> : FoldryAllMatch<names, "verify::constraints::kind(ty)", "type ID">;

class TypeIsPred<string name, Type type> : FoldryEach<"$_types_" # name, type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIsPred<string name, Type type> : TypeIsPred<name, ShapedContainerType<[type], IsShapedTypePred, "">>;
class ElementTypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types",
                  CPred<"$_types_" # shapedArg # ".all(|ty| ty.element_count() == Some($_types_" # elementsArg # ".count()) && $_types_"
                        # elementsArg # ".all(|element| element == ty.element()))">> {
  // A format may leave out the types of up to 2^20 elements.
  string lhs = shapedArg;
  string rhs = elementsArg;
  string transformer = "::std::iter::repeat_n($_self.element(), $_self.element_count().filter(|&count| count <= 1 << 20).unwrap_or(0))";
}

// These name operands and results by their positions.
class FoldryOperandType<int index> : StrFunc<"$_ir.operand_types($_op).nth(" # index # ")">;
class FoldryResultType<int index> : StrFunc<"$_ir.result_types($_op).nth(" # index # ")">;
class FoldryTypesWhere<StrFunc left, StrFunc right, code holds>
    : CPred<left.result # ".zip(" # right.result # ").is_some_and(|(left, right)| " # holds # ")">;
class TCopVTEtIs<int idx, Type type>
    : Concat<FoldryOperandType<idx>.result # ".is_some_and(|ty| ty.is_shaped() && ", SubstLeaves<"$_self", "ty.element()", type.predicate>, ")">;
class TCopVTEtIsSameAs<int i, int j> : FoldryTypesWhere<FoldryOperandType<i>, FoldryOperandType<j>, "left.element() == right.element()">;
class TCOpResIsShapedTypePred<int i, int j> : FoldryTypesWhere<FoldryResultType<i>, FoldryOperandType<j>, "left.is_shaped() && right.is_shaped()">;
class TCresIsSameAsOpBase<int i, int j> : FoldryTypesWhere<FoldryResultType<i>, FoldryOperandType<j>, "left == right">;
class TCresVTEtIsSameAsOpBase<int i, int j> : FoldryTypesWhere<FoldryResultType<i>, FoldryOperandType<j>, "left.element() == right.element()">;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;
class TCopVTEtAreSameAt<list<int> indices> : AllMatchPred<!foreach(index, indices, FoldryOperandType<index>.result # ".map(ir::Type::element)")>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : FoldryTypesWhere<FoldryOperandType<opId>, FoldryResultType<resId>,
                       "left.is_shaped() && right.is_shaped() && left.shape().zip(right.shape()).is_none_or(|(left, right)| "
                       # "left.iter().rev().zip(right.iter().rev()).all(|(&a, &b)| a == b || a <= 1 && a != 0 || b <= 1 && b != 0))">;

class FoldryTypesAre<list<string> names, list<Type> types> : And<!foreach(index, !range(names), TypeIsPred<names[index], types[index]>)>;
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types", FoldryTypesAre<inputArgs, allowedTypes>>;
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations, string description = "">
    : PredOpTrait<!if(!empty(description), "operands {" # !interleave(inputArgs, ", ") # "} match one of the allowed type combinations", description),
                  Or<!foreach(types, allowedCombinations, FoldryTypesAre<inputArgs, types>)>>;

#endif
