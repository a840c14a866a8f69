// passes: canonicalize

func.func @constants() -> (!shape.shape, !shape.shape, tensor<3xindex>, !shape.witness) {
  %0 = shape.const_shape [2, 5] : !shape.shape
  %1 = shape.const_shape [] : !shape.shape
  %2 = shape.const_shape [4, 4, 4] : tensor<3xindex>
  %3 = shape.const_witness false
  return %0, %1, %2, %3 : !shape.shape, !shape.shape, tensor<3xindex>, !shape.witness
}

// -----

%0 = shape.const_shape [2, 5] : tensor<3xindex>

// -----

func.func @error_is_lost(%x: !shape.size) {
  %0 = shape.add %x, %x : !shape.size, !shape.size -> index
  return
}
