// passes: loop-invariant-code-motion

// Pure ops leave both kinds of loop, and accesses stay.
func.func @f(%n: index, %x: f32, %data: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    affine.parallel (%j) = (0) to (8) {
      %fixed = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%n]
      %row = affine.apply affine_map<(d0) -> (d0 * 8)>(%i)
      %first = affine.load %data[0] : memref<?xf32>
      affine.store %first, %data[%row + %j + symbol(%fixed)] : memref<?xf32>
    }
  }
  return
}
