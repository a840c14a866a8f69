// passes: cse
// Equal ops on tensors are one, and an unused one goes. Ops on buffers stay.
func.func @row_sums(%t: tensor<4x?xindex>, %out: tensor<4xindex>, %m: memref<4xindex>, %zero: index) -> tensor<4xindex> {
  %unused = linalg.fill ins(%zero : index) outs(%t : tensor<4x?xindex>) -> tensor<4x?xindex>
  %first = linalg.fill ins(%zero : index) outs(%out : tensor<4xindex>) -> tensor<4xindex>
  %second = linalg.fill ins(%zero : index) outs(%out : tensor<4xindex>) -> tensor<4xindex>
  linalg.fill ins(%zero : index) outs(%m : memref<4xindex>)
  linalg.fill {again} ins(%zero : index) outs(%m : memref<4xindex>)
  %sums = linalg.generic {doc = "sums", iterator_types = ["parallel", "reduction"], note,
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]}
      ins(%t, %first : tensor<4x?xindex>, tensor<4xindex>) outs(%second : tensor<4xindex>) {
  ^bb0(%element: index, %other: index, %sum: index):
    %j = linalg.index 1 : index
    %next = arith.addi %sum, %j : index
    linalg.yield %next : index
  } -> tensor<4xindex>
  return %sums : tensor<4xindex>
}
