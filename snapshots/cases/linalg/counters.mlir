// passes: cse, control-flow-sink

// Each `linalg.index` belongs to the loop nest right around it.
#m = affine_map<(i) -> (i)>
func.func @nested(%a: memref<4xindex>, %b: memref<4xindex>) {
  linalg.generic {indexing_maps=[#m], iterator_types=["parallel"]} outs(%a : memref<4xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    linalg.generic {indexing_maps=[#m], iterator_types=["parallel"]} outs(%b : memref<4xindex>) {
    ^bb0(%p: index):
      %j = linalg.index 0 : index
      linalg.yield %j : index
    }
    %k = linalg.index 0 : index
    %sum = arith.addi %i, %k : index
    linalg.yield %sum : index
  }
  return
}
// -----
#m = affine_map<(i) -> (i)>
func.func @sink(%a: memref<4xindex>, %c: i1) {
  linalg.generic {indexing_maps=[#m], iterator_types=["parallel"]} outs(%a : memref<4xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    %r = scf.if %c -> index { scf.yield %i : index } else { scf.yield %o : index }
    linalg.yield %r : index
  }
  return
}
// -----
#m = affine_map<(i) -> (i)>
func.func @affine_index(%a: memref<4xindex>) {
  linalg.generic {indexing_maps=[#m], iterator_types=["parallel"]} outs(%a : memref<4xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    %r = affine.load %a[%i] : memref<4xindex>
    linalg.yield %r : index
  }
  return
}
