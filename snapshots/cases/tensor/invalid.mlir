func.func @f() {
  %0 = tensor.empty() : tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract %t[] : tensor<4xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}
// -----
func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4x4xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%s: tensor<2xf32>, %t: tensor<4xf32>) {
  %0 = tensor.insert_slice %s into %t[4] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<2xf32>, %t: tensor<4xf32>) {
  tensor.parallel_insert_slice %s into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}
