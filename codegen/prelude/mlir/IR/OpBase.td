// Ops.

#ifndef FOLDRY_MLIR_IR_OPBASE_TD
#define FOLDRY_MLIR_IR_OPBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/DialectBase.td"
include "mlir/IR/Interfaces.td"

def ins;
def outs;
def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<TruePred, "any region">;
class SizedRegion<int numBlocks> : Region<CPred<"$_ir.blocks($_self).count() == " # numBlocks>, "region with " # numBlocks # " blocks">;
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
}

class Arguments<dag args> {
  dag arguments = args;
}

class Results<dag rets> {
  dag results = rets;
}

#endif
