// Op interfaces.

#ifndef FOLDRY_MLIR_IR_INTERFACES_TD
#define FOLDRY_MLIR_IR_INTERFACES_TD

include "mlir/IR/Traits.td"

class OpInterface<string name, list<Trait> baseInterfaces = []> : Trait {
  string cppInterfaceName = name;
  string cppNamespace = "";
  code description = "";
  // The `Any…` type that `foldry::op_interface!` has declared for it. An op that lists the interface implements
  // the trait in Rust.
  string rustHandle = "";
  let dependentTraits = baseInterfaces;
}

class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []> : TraitList<[interface]> {
  OpInterface baseInterface = interface;
  list<string> alwaysOverriddenMethods = overridenMethods;
}

#endif
