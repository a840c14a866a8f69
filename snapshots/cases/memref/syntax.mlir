memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]> {alignment = 16}
memref.global @scratch : memref<4x4xf32> = uninitialized
memref.global @elsewhere : memref<f32>
func.func @all(%n: index, %x: f32) -> index {
  %table = memref.get_global @table : memref<2xi32>
  %heap = memref.alloc(%n) {alignment = 8} : memref<?x8xf32>
  %stack = memref.alloca()[%n] : memref<8xf32, strided<[1], offset: ?>>
  %row = memref.subview %heap[%n, 0] [1, 8] [1, 1] : memref<?x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %row, %stack : memref<8xf32, strided<[1], offset: ?>> to memref<8xf32, strided<[1], offset: ?>>
  memref.store %x, %heap[%n, %n] {nontemporal = true} : memref<?x8xf32>
  %y = memref.load %heap[%n, %n] : memref<?x8xf32>
  %any = memref.cast %heap : memref<?x8xf32> to memref<*xf32>
  %size = memref.dim %any, %n : memref<*xf32>
  memref.dealloc %heap : memref<?x8xf32>
  return %size : index
}
