// passes: canonicalize

func.func @constants() -> (!shape.size, !shape.size, index) {
  %0 = shape.const_size 2
  %1 = shape.const_size 3
  %2 = shape.add %0, %1 : !shape.size, !shape.size -> !shape.size
  %3 = arith.constant 3 : index
  %4 = shape.mul %0, %3 : !shape.size, index -> !shape.size
  %5 = shape.add %3, %3 : index, index -> index
  return %2, %4, %5 : !shape.size, !shape.size, index
}

func.func @rounds_down() -> (!shape.size, !shape.size) {
  %0 = shape.const_size 7
  %1 = shape.const_size 2
  %2 = shape.div %0, %1 : !shape.size, !shape.size -> !shape.size
  %3 = shape.const_size -1
  %4 = shape.div %3, %1 : !shape.size, !shape.size -> !shape.size
  return %2, %4 : !shape.size, !shape.size
}

func.func @by_zero_stays() -> !shape.size {
  %0 = shape.const_size 7
  %1 = shape.const_size 0
  %2 = shape.div %0, %1 : !shape.size, !shape.size -> !shape.size
  return %2 : !shape.size
}

func.func @add_zero(%x: !shape.size, %i: index) -> (!shape.size, !shape.size) {
  %0 = shape.const_size 0
  %1 = shape.add %x, %0 : !shape.size, !shape.size -> !shape.size
  %2 = shape.add %i, %0 : index, !shape.size -> !shape.size
  return %1, %2 : !shape.size, !shape.size
}

func.func @conversions(%i: index) -> (index, !shape.size, index) {
  %0 = shape.const_size 4
  %1 = shape.size_to_index %0 : !shape.size
  %2 = arith.constant 5 : index
  %3 = shape.index_to_size %2
  %4 = shape.size_to_index %i : index
  return %1, %3, %4 : index, !shape.size, index
}

func.func @and_back(%i: index, %x: !shape.size) -> (index, !shape.size) {
  %0 = shape.index_to_size %i
  %1 = shape.size_to_index %0 : !shape.size
  %2 = shape.size_to_index %x : !shape.size
  %3 = shape.index_to_size %2
  return %1, %3 : index, !shape.size
}

func.func @poison(%x: !shape.size) -> (!shape.size, index) {
  %0 = ub.poison : !shape.size
  %1 = shape.mul %x, %0 : !shape.size, !shape.size -> !shape.size
  %2 = shape.size_to_index %0 : !shape.size
  return %1, %2 : !shape.size, index
}
