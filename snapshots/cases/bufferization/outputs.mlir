// passes: one-shot-bufferize{bufferize-function-boundaries always-aliasing-with-dest=0 buffer-alignment=0}
#same = affine_map<(i) -> (i)>
// The result takes the input's buffer.
func.func @negate(%t: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%t : tensor<?xf32>) outs(%out : tensor<?xf32>) {
  ^bb0(%x: f32, %unread: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// Every second element survives.
func.func @spread(%t: tensor<2xf32>, %out: tensor<4xf32> {bufferization.writable = false}) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %unread: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// The loop may run zero times, and then the output survives.
func.func @last(%t: tensor<?xf32>, %out: tensor<f32> {bufferization.writable = false}) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%t : tensor<?xf32>) outs(%out : tensor<f32>) {
  ^bb0(%x: f32, %unread: f32):
    linalg.yield %x : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// -----
func.func @border(%m: memref<4xf32, 1>, %x: f32, %n: index,
                  %t: tensor<2x2xf32> {bufferization.buffer_layout = affine_map<(i, j) -> (j, i)>}) -> (memref<4xf32, 1>, tensor<?xf32>) {
  %a = bufferization.to_tensor %m restrict writable : memref<4xf32, 1> to tensor<4xf32>
  %b = tensor.insert %x into %a[%n] : tensor<4xf32>
  %c = bufferization.alloc_tensor() copy(%b) : tensor<4xf32>
  %d = bufferization.to_buffer %c : tensor<4xf32> to memref<4xf32, 1>
  %e = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 2} : tensor<?xf32>
  return %d, %e : memref<4xf32, 1>, tensor<?xf32>
}
