// Dialects.

#ifndef FOLDRY_MLIR_IR_DIALECTBASE_TD
#define FOLDRY_MLIR_IR_DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  string name = ?;
  string summary = ?;
  code description = ?;

  // These only steer C++.
  string cppNamespace = name;
  list<string> dependentDialects = [];
  code extraClassDeclaration = "";
  bit hasConstantMaterializer = 0;
  bit hasCanonicalizer = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit usePropertiesForAttributes = 1;
  bit hasNonDefaultDestructor = 0;
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit hasOperationInterfaceFallback = 0;
  bit isExtensible = 0;
  dag discardableAttrs = (ins);
}

#endif
