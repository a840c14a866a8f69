// passes: cse

// A load is reused up to the next store, and what nothing needs goes.
func.func @f(%data: memref<4xf32>) -> (f32, f32, f32) {
  %a = affine.load %data[0] : memref<4xf32>
  %b = affine.load %data[0] : memref<4xf32>
  affine.for %i = 0 to 4 { %unused = affine.load %data[%i] : memref<4xf32> }
  affine.for %i = 0 to 4 { affine.store %a, %data[%i] : memref<4xf32> }
  %c = affine.load %data[0] : memref<4xf32>
  return %a, %b, %c : f32, f32, f32
}
