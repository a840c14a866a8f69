// passes: one-shot-bufferize{bufferize-function-boundaries test-analysis-only print-conflicts}
func.func @marks(%t: tensor<4xf32>, %fixed: tensor<4xf32> {bufferization.writable = false}, %unused: tensor<4xf32>,
                 %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = tensor.insert %x into %t[%i] : tensor<4xf32>
  %b = linalg.fill ins(%x : f32) outs(%fixed : tensor<4xf32>) -> tensor<4xf32>
  return %a, %t : tensor<4xf32>, tensor<4xf32>
}
