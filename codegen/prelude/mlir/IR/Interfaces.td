// Interfaces of ops, types and attributes.

#ifndef FOLDRY_MLIR_IR_INTERFACES_TD
#define FOLDRY_MLIR_IR_INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"

// A method of the interface's Rust trait. It takes `self`, then for an op `ir: &Ir` unless one of `args` is an `Ir` or
// a `Rewriter`, then `args`. In the two bodies, `$_op`, `$_type` and `$_attr` are `self`.
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> {
  string description = desc;
  string name = methodName;
  string returnType = retTy;
  dag arguments = args;
  // Is compiled for each definition that lists the interface, so it can call its accessors.
  code body = methodBody;
  // Is the default of the trait.
  code defaultBody = defaultImplementation;
}

// A method that does not take `ir`.
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

// It becomes a Rust trait `name` and the type `Any` # `name`, through which anything is asked for it.
class Interface<string name, list<Trait> baseInterfacesArg = []> : Trait {
  string cppInterfaceName = name;
  string cppNamespace = "";
  code description = "";
  list<InterfaceMethod> methods = [];
  // Rust methods of the `Any…` type.
  code extraClassDeclaration = "";
  list<Trait> baseInterfaces = baseInterfacesArg;
  let dependentTraits = baseInterfaces;
  // If the trait is written in Rust, with `foldry::op_interface!` or its like, its `Any…` type.
  string rustHandle = "";

  // These only steer C++.
  code extraSharedClassDeclaration = "";
  code extraTraitClassDeclaration = "";
  code extraConcreteClassDeclaration = "";
  code extraConcreteClassDefinition = "";
  code extraClassOf = "";
}

class InterfaceTrait<string name> : NativeTrait<name, "">;

class FoldryVerifiedTrait<code verifyBody = ""> {
  // A `Result<(), Diagnostic>` about `$_op`.
  code verify = verifyBody;
  bit verifyWithRegions = 0;
}
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []> : NativeOpTrait<name, traits>, FoldryVerifiedTrait<verifyBody>;
class OpInterface<string name, list<Trait> baseInterfaces = []> : Interface<name, baseInterfaces>, FoldryVerifiedTrait;

// Nothing is generated for it.
class DialectInterface<string name, list<Trait> baseInterfaces = []> : Interface<name, baseInterfaces>;

// An interface of the runtime whose methods all have defaults, so an op need only list it.
class FoldryInterface<string name, string trait> : OpInterface<name> {
  string rustTrait = trait;
  let rustHandle = !subst("::", "::Any", trait);
}

// The definition implements the trait in Rust.
class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class FoldryDeclaration<Interface interface, list<string> methods> : TraitList<[interface]>, DeclareInterfaceMethods<methods> {
  Interface baseInterface = interface;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []> : FoldryDeclaration<interface, overridenMethods>;

// A constraint that holds of each `TypeDef` or `AttrDef` that lists it.
class FoldryHasMarker<string name> : CPred<"$_self.as_parametric().is_some_and(|it| it.definition.has_marker(" # FoldryQuoted<name>.result # "))">;
class TypeInterface<string name, list<Trait> baseInterfaces = []>
    : Interface<name, baseInterfaces>, Type<FoldryHasMarker<name>, name # " instance">;
class AttrInterface<string name, list<Trait> baseInterfaces = []>
    : Interface<name, baseInterfaces>, Attr<FoldryHasMarker<name>, name # " instance">;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : And<[interface.predicate]>;
class PromisedTypeInterface<TypeInterface interface> : TypeConstraint<interface.predicate, interface.summary>;
class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<interface.predicate, interface.summary>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []> : FoldryDeclaration<interface, overridenMethods>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []> : FoldryDeclaration<interface, overridenMethods>;

#endif
