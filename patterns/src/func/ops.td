#ifndef FOLDRY_FUNC_OPS
#define FOLDRY_FUNC_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "Functions and calls";
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

def FuncOp : Func_Op<"func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "a named function, or the declaration of one";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$no_inline);
  let regions = (region AnyRegion:$body);
  let defaultDialect = "func";
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    /// The types of the arguments and of the results.
    pub fn signature(self, ir: &Ir) -> (&'static [Type], &'static [Type]) {
        self.function_type(ir).signature().unwrap_or_default()
    }

    /// Gives a declaration a body, with an argument for each input.
    pub fn add_entry_block(self, ir: &mut Ir) -> Block {
        ir.append_block(self.body(ir), self.signature(ir).0)
    }
  }];
}

def ReturnOp : Func_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let summary = "leaves a function with its results";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def ConstantOp : Func_Op<"constant", [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "a function as a value";
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value `:` type(results)";
  let hasVerifier = 1;
}

def CallOp : Func_Op<"call"> {
  let summary = "calls a function by its name";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
  let hasVerifier = 1;
  let builders = [FoldryBuilder<"calling", (ins "FuncOp":$callee, "&[Value]":$operands), [{
    $_state = Self::state(callee.signature($_ir).1, callee.sym_name($_ir), operands);
  }]>];
  let extraClassDeclaration = [{
    /// The values that the callee gets.
    pub fn argument_operands(self, ir: &Ir) -> Operands<'_> {
        self.operands(ir)
    }

    /// The function that is called.
    pub fn function(self, ir: &Ir) -> Option<FuncOp> {
        ir.cast(ir.lookup_symbol(self.op(), self.callee_attr(ir)?)?)
    }
  }];
}

def CallIndirectOp : Func_Op<"call_indirect"> {
  let summary = "calls a function value";
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$callee_operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let builders = [FoldryBuilder<"calling", (ins "Value":$callee, "&[Value]":$operands), [{
    $_state = Self::state($_ir.type_of(callee).signature().unwrap_or_default().1, callee, operands);
  }]>];
  let extraClassDeclaration = [{
    /// The values that the callee gets.
    pub fn argument_operands(self, ir: &Ir) -> Operands<'_> {
        self.callee_operands(ir)
    }
  }];
}

#endif
