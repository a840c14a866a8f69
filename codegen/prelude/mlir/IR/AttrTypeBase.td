// The types and attributes of dialects.

#ifndef FOLDRY_MLIR_IR_ATTRTYPEBASE_TD
#define FOLDRY_MLIR_IR_ATTRTYPEBASE_TD

include "mlir/IR/OpBase.td"

class AttrOrTypeDef<Dialect owner, string className, list<Trait> defTraits> {
  Dialect dialect = owner;
  // The name of the Rust type.
  string cppClassName = className;
  string mnemonic = ?;
  dag parameters = (ins);
  string assemblyFormat = ?;
  list<Trait> traits = defTraits;
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : Type<TruePred, name>, AttrOrTypeDef<dialect, name # "Type", traits> {
  let predicate = CPred<cppClassName # "::cast($_self).is_some()">;
  let builderCall = !if(!empty(parameters), cppClassName # "::new().ty()", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : Attr<TruePred, name>, AttrOrTypeDef<dialect, name # "Attr", traits> {
  let predicate = CPred<cppClassName # "::cast($_self).is_some()">;
  let returnType = cppClassName;
  let convertFromStorage = cppClassName # "::cast($_self)";
  let constBuilderCall = "$0.attribute()";
  let rustSyntax = "text::AttributeSyntax::Stripped(" # cppClassName # "::DEFINITION)";
}

#endif
