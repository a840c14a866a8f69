func.func @f() {
  %0 = memref.alloc() : memref<?xf32>
  return
}
// -----
func.func @f() {
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}
// -----
func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}
// -----
%0 = memref.alloca() : memref<4xf32>
// -----
func.func @f(%m: memref<4x4xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<4x4xf32>
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %0 = memref.subview %m[2] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 2>>
  return
}
// -----
memref.global @g : memref<2xi32>
func.func @f() {
  %0 = memref.get_global @g : memref<3xi32>
  return
}
// -----
func.func @f() {
  %0 = memref.get_global @f : memref<3xi32>
  return
}
