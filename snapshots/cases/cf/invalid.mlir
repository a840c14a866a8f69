func.func @f(%x: i32) {
  cf.br ^end(%x : i32)
^end:
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c, ^other, ^end(%c : i1)
^other:
  return
^end(%y: i32):
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%x: f32) {
  cf.switch %x : f32, [default: ^end]
^end:
  return
}

// -----

func.func @f(%x: i32) {
  cf.switch %x : i32, [default: ^end, 1: ^end(%x : i32)]
^end:
  return
}

// -----

func.func @f(%x: i32) {
  "cf.switch"(%x)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 0, 0>, case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%x: i32) {
  "cf.switch"(%x)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 0, 0>, case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%x: i32) {
  "cf.switch"(%x)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 0, 0>, case_operand_segments = array<i32: 0>}> : (i32) -> ()
^end:
  return
}
