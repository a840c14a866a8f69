// passes: one-shot-bufferize{bufferize-function-boundaries}
func.func @unknown(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.negf %t : tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @new_buffer_from_loop(%t: tensor<4xf32>, %i: index) {
  %r = scf.for %j = %i to %i step %i iter_args(%a = %t) -> tensor<4xf32> {
    %new = tensor.empty() : tensor<4xf32>
    scf.yield %new : tensor<4xf32>
  }
  return
}
// -----
func.func @not_restricted(%m: memref<f32>) -> f32 {
  %t = bufferization.to_tensor %m : memref<f32> to tensor<f32>
  %x = tensor.extract %t[] : tensor<f32>
  return %x : f32
}
// -----
func.func private @touch(tensor<*xf32>)
func.func @no_rank(%t: tensor<*xf32>) -> tensor<*xf32> {
  call @touch(%t) : (tensor<*xf32>) -> ()
  return %t : tensor<*xf32>
}
// -----
func.func private @layout(tensor<4xf32> {bufferization.buffer_layout = 1})
// -----
%x = tensor.extract %t[] : tensor<f32>
%t = tensor.empty() : tensor<f32>
