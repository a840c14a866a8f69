// Dialects.

#ifndef FOLDRY_MLIR_IR_DIALECTBASE_TD
#define FOLDRY_MLIR_IR_DIALECTBASE_TD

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
}

#endif
