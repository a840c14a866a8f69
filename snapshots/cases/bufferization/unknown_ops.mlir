// passes: one-shot-bufferize{allow-unknown-ops}
// Without boundaries the argument is not ours to write, and what an unknown op has seen may be its result.
func.func @partial(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = tensor.insert %x into %t[%i] : tensor<4xf32>
  %b = "other.view"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  "other.print"(%a) : (tensor<4xf32>) -> ()
  %c = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %b, %c : tensor<4xf32>, tensor<4xf32>
}
