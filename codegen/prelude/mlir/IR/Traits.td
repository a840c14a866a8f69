// Traits: what they set and check in an op's definition.

#ifndef FOLDRY_MLIR_IR_TRAITS_TD
#define FOLDRY_MLIR_IR_TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait {
  list<Trait> dependentTraits = [];
  // A constant of `foldry::ir::Traits`.
  string rustFlag = "";
  // Rust expressions of type `Result<(), Diagnostic>`. The second runs once the ops inside are verified.
  code rustCheck = "";
  code rustRegionCheck = "";
  // Whether the check sees only the op's types and declared attributes. It then runs once for all ops that share them.
  bit rustSeesOnlySignature = 0;
}

class TraitList<list<Trait> props> : Trait {
  list<Trait> traits = props;
  let dependentTraits = props;
}

// A marker that Rust code can ask an op for, by `OpDefinition::has_marker(name)`.
class NativeTrait<string name, string entityType, code extraClassDeclaration = "", code extraClassDefinition = ""> : Trait {
  string trait = name;

  // These only steer C++.
  string cppNamespace = "";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType> : NativeTrait<prop # "<" # params # ">", entityType>;
class GenInternalTrait<string prop, string entityType> : NativeTrait<prop, entityType>;
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op"> {
  let dependentTraits = traits;
}
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []> : NativeOpTrait<prop # "<" # params # ">", traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []> : NativeOpTrait<prop, traits>;
class StructuralOpTrait;

class FoldryFlag<string flag> : Trait {
  let rustFlag = flag;
}

// A check of `foldry::verify::traits`.
class FoldryCheck<string function, string arguments = ""> : Trait {
  let rustCheck = "verify::traits::" # function # "($_ir, $_op" # arguments # ")";
}

class FoldryTypeCheck<string function> : FoldryCheck<function> {
  let rustSeesOnlySignature = 1;
}

class FoldryCheckedFlag<string flag, string function> : FoldryTypeCheck<function> {
  let rustFlag = flag;
}

class FoldryDescribedTrait<string descr> : Trait {
  string summary = descr;
}

class PredTrait<string descr, Pred pred> : FoldryDescribedTrait<descr> {
  Pred predicate = pred;
}

// The predicate names the op's operands, results and attributes with a `$`.
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred> {
  let dependentTraits = traits;
}

def AffineScope : FoldryFlag<"AFFINE_SCOPE">;
def AutomaticAllocationScope : FoldryFlag<"ALLOCATION_SCOPE">;
def Commutative : FoldryFlag<"COMMUTATIVE">;
def ConstantLike : FoldryCheckedFlag<"CONSTANT_LIKE", "constant_like">;
def Idempotent : FoldryCheckedFlag<"IDEMPOTENT", "idempotent">;
def Involution : FoldryCheckedFlag<"INVOLUTION", "involution">;
def IsolatedFromAbove : FoldryFlag<"ISOLATED_FROM_ABOVE">;
def NoTerminator : FoldryFlag<"NO_TERMINATOR">;
def SingleBlock : FoldryFlag<"SINGLE_BLOCK">;
def Terminator : FoldryFlag<"TERMINATOR">;

def NoRegionArguments : FoldryCheck<"no_region_arguments">;
def SameTypeOperands : FoldryTypeCheck<"same_type_operands">;
def SameOperandsShape : FoldryTypeCheck<"same_operands_shape">;
def SameOperandsAndResultShape : FoldryTypeCheck<"same_operands_and_result_shape">;
def SameOperandsElementType : FoldryTypeCheck<"same_operands_element_type">;
def SameOperandsAndResultElementType : FoldryTypeCheck<"same_operands_and_result_element_type">;

def ResultsAreFloatLike : FoldryTypeCheck<"results_are_float_like">;
def ResultsBroadcastableShape : FoldryTypeCheck<"results_broadcastable_shape">;

// Promises that no verifier can check, for your passes to ask for. The last three need `Elementwise`.
def MemRefsNormalizable : NativeOpTrait<"MemRefsNormalizable">;
def Scalarizable : NativeOpTrait<"Scalarizable">;
def Vectorizable : NativeOpTrait<"Vectorizable">;
def Tensorizable : NativeOpTrait<"Tensorizable">;

def Elementwise : FoldryCheckedFlag<"ELEMENTWISE", "elementwise">;
def ElementwiseMappable {
  list<Trait> traits = [Elementwise, Scalarizable, Vectorizable, Tensorizable];
}

// These name ops by their Rust types, or by their full names. One string may list several, between commas.
class ParentOneOf<list<string> ops> : Trait {
  list<string> parentOps = ops;
}
class HasParent<string op> : ParentOneOf<[op]>;
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock]> {
  string terminatorOp = op;
}
class SingleBlockImplicitTerminatorImpl<string op> : SingleBlockImplicitTerminator<op>;

def SameVariadicOperandSize : Trait;
def SameVariadicResultSize : Trait;
def AttrSizedOperandSegments : Trait;
def AttrSizedResultSegments : Trait;

// The type of `rhsArg` is `transform` of that of `lhsArg`, which is `$_self`. A `comparator` is a function of the
// two types that stands in for `==`.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform, string comparator = "">
    : FoldryDescribedTrait<summary> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
  string rustComparator = comparator;
  let rustSeesOnlySignature = 1;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform, string comparator = "">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, comparator>;

// Here `transform` gives all the types of `rhsArg`, as anything to iterate over.
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform> : TypesMatchWith<summary, lhsArg, rhsArg, transform>;

// Each result has the type of the first attribute, or the type that it holds.
def FirstAttrDerivedResultType : Trait;

#endif
