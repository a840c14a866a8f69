//! The analysis knows `array.sorted` from its interface alone.

use foldry::prelude::*;

#[test]
fn only_the_sort_whose_input_is_still_needed_gets_a_copy() -> Result<(), Diagnostic> {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    bufferizable::register(&mut context);
    let text = "func.func @f(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
      %first = array.sorted %t : tensor<4xi32>
      %second = array.sorted %t : tensor<4xi32>
      return %first, %second : tensor<4xi32>, tensor<4xi32>
    }";
    let mut ir = foldry::parse(&context, "sorted.mlir", text)?;
    let options = "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map";
    Pipeline::parse(&context, &format!("builtin.module(one-shot-bufferize{{{options}}})"))?.run(&mut ir)?;
    let expected = "module {
  func.func @f(%arg0: memref<4xi32>) -> (memref<4xi32>, memref<4xi32>) {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xi32>
    memref.copy %arg0, %alloc : memref<4xi32> to memref<4xi32>
    array.sort %alloc : memref<4xi32>
    array.sort %arg0 : memref<4xi32>
    return %alloc, %arg0 : memref<4xi32>, memref<4xi32>
  }
}
";
    assert_eq!(ir.to_string(), expected);
    Ok(())
}
