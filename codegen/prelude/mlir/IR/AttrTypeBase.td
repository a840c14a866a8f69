// The types and attributes of dialects.

#ifndef FOLDRY_MLIR_IR_ATTRTYPEBASE_TD
#define FOLDRY_MLIR_IR_ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

// Traits.

class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = ""> : NativeTrait<name, "Attribute">;
class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = ""> : NativeTrait<name, "Type">;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;

// It only marks a type: none changes once it is made.
def MutableType : NativeTypeTrait<"IsMutable">;

// The predicate names the parameters with a `$`.
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;

// Builders: functions `build`, `build_2` and so on. In a body, `$_get` is `new`.

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  code body = bodyCode;
  string rustName = "";

  // These only steer C++.
  string returnType = returnTypeStr;
  bit hasInferredContextParam = 0;
}
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = ""> : AttrOrTypeBuilder<parameters, bodyCode>;
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = ""> : AttrOrTypeBuilder<parameters, bodyCode>;
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = ""> : AttrOrTypeBuilder<parameters, bodyCode>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = ""> : AttrBuilder<parameters, bodyCode>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = ""> : TypeBuilder<parameters, bodyCode>;

// Parameters. Besides these, a parameter can be the name of a type, an enum, or a type or attribute constraint.

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  // With this value, the text leaves the parameter out.
  string defaultValue = ?;
  // A `ParseResult` of the value from `$_parser`, and a statement that writes `$_self` to `$_printer`.
  code parser = ?;
  code printer = ?;

  // These only steer C++.
  string cppAccessorType = accessorType;
  string cppStorageType = type;
  string convertFromStorage = "";
  string syntax = ?;
  code allocator = ?;
  code comparator = ?;
}
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;

// A number, a `bool` or a list is left out when it is zero, false or empty. Anything else becomes an `Option`.
class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc>;
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class StringRefParameter<string desc = "", string value = ""> : DefaultValuedParameter<"StringRef", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"APFloat", desc>;
class ArrayRefParameter<string arrayOf, string desc = ""> : AttrOrTypeParameter<"ArrayRef<" # arrayOf # ">", desc>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc> : ArrayRefParameter<arrayOf, desc>;
class OptionalArrayRefParameter<string arrayOf, string desc = ""> : OptionalParameter<"ArrayRef<" # arrayOf # ">", desc>;

// The type of the attribute, which follows it after a colon.
class AttributeSelfTypeParameter<string desc, string derivedType = "Type", string typeBuilder = ""> : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !if(!empty(typeBuilder), "ir::Type::none()", typeBuilder);
}

// Definitions.

class AttrOrTypeDef<Dialect owner, string className, list<Trait> defTraits> {
  Dialect dialect = owner;
  // The name of the Rust type.
  string cppClassName = className;
  string mnemonic = ?;
  dag parameters = (ins);
  string assemblyFormat = ?;
  list<Trait> traits = defTraits;
  list<AttrOrTypeBuilder> builders = ?;
  // Rust methods of the type.
  code extraClassDeclaration = "";

  // Each of these asks for functions of the Rust type.
  bit hasCustomAssemblyFormat = 0;  // parse, print
  bit genVerifyDecl = 0;            // verify

  // These only steer C++.
  string cppBaseClassName = "";
  string storageClass = "";
  string storageNamespace = "";
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  bit genAccessors = 1;
  bit genMnemonicAlias = 0;
  bit skipDefaultBuilders = 0;
  code extraClassDefinition = "";
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : Type<TruePred, name>, AttrOrTypeDef<dialect, name # "Type", traits> {
  string typeName = "";
  string cppNamespace = "";
  let cppType = cppClassName;
  let predicate = CPred<cppClassName # "::cast($_self).is_some()">;
  let builderCall = !if(!empty(parameters), "::foldry::cached!(ir::Type, " # cppClassName # "::new().ty())", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : Attr<TruePred, name>, AttrOrTypeDef<dialect, name # "Attr", traits> {
  string attrName = "";
  string cppType = cppClassName;
  let predicate = CPred<cppClassName # "::cast($_self).is_some()">;
  let returnType = cppClassName;
  let convertFromStorage = cppClassName # "::cast($_self)";
  let constBuilderCall = "$0.attribute()";
  let rustSyntax = "text::AttributeSyntax::Stripped(" # cppClassName # "::DEFINITION)";
}

class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []> : AttrDef<dialect, name, traits # [NativeAttrTrait<"IsLocation">]>;

// An attribute that is a list in square brackets.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` $value `]`";
}

#endif
