// An optional attribute that has its default value is left out, as one that is absent is.
func.func @load(%buffer: memref<f32>) -> (f32, f32) {
  %plain = memref.load %buffer[] {nontemporal = false} : memref<f32>
  %once = memref.load %buffer[] {nontemporal = true} : memref<f32>
  return %plain, %once : f32, f32
}
