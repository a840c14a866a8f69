// passes: canonicalize

func.func @zeros(%x: i32) -> (i32, i32, i32) {
  %0 = arith.constant 0 : i32
  %1 = arith.addi %x, %0 : i32
  %2 = arith.subi %x, %0 : i32
  %3 = arith.subi %x, %x : i32
  return %1, %2, %3 : i32, i32, i32
}

func.func @cancelling(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %0 = arith.subi %x, %y : i32
  %1 = arith.addi %0, %y : i32
  %2 = arith.addi %y, %0 : i32
  %3 = arith.addi %x, %y : i32
  %4 = arith.subi %3, %y : i32
  %5 = arith.subi %3, %x : i32
  return %1, %2, %4, %5 : i32, i32, i32, i32
}

func.func @negated(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.constant -1 : i32
  %1 = arith.muli %y, %0 : i32
  %2 = arith.addi %x, %1 : i32
  %3 = arith.subi %x, %y : i32
  %4 = arith.subi %3, %x : i32
  return %2, %4 : i32, i32
}

func.func @add_two_constants(%x: i32) -> (i32, i32, i32) {
  %0 = arith.constant 3 : i32
  %1 = arith.addi %x, %0 : i32
  %2 = arith.constant 40 : i32
  %3 = arith.addi %1, %2 : i32
  %4 = arith.subi %x, %0 : i32
  %5 = arith.addi %4, %2 : i32
  %6 = arith.subi %0, %x : i32
  %7 = arith.addi %6, %2 : i32
  return %3, %5, %7 : i32, i32, i32
}

func.func @subtract_constant(%x: i32) -> (i32, i32, i32) {
  %0 = arith.constant 3 : i32
  %1 = arith.addi %x, %0 : i32
  %2 = arith.constant 40 : i32
  %3 = arith.subi %1, %2 : i32
  %4 = arith.subi %x, %0 : i32
  %5 = arith.subi %4, %2 : i32
  %6 = arith.subi %0, %x : i32
  %7 = arith.subi %6, %2 : i32
  return %3, %5, %7 : i32, i32, i32
}

func.func @subtract_from_constant(%x: i32) -> (i32, i32, i32) {
  %0 = arith.constant 40 : i32
  %1 = arith.constant 3 : i32
  %2 = arith.addi %x, %1 : i32
  %3 = arith.subi %0, %2 : i32
  %4 = arith.subi %x, %1 : i32
  %5 = arith.subi %0, %4 : i32
  %6 = arith.subi %1, %x : i32
  %7 = arith.subi %0, %6 : i32
  return %3, %5, %7 : i32, i32, i32
}

func.func @dense_constants(%x: vector<2xi8>) -> vector<2xi8> {
  %0 = arith.constant dense<[1, 100]> : vector<2xi8>
  %1 = arith.addi %x, %0 : vector<2xi8>
  %2 = arith.constant dense<100> : vector<2xi8>
  %3 = arith.addi %1, %2 : vector<2xi8>
  return %3 : vector<2xi8>
}

// For x = -120 neither step overflows, but adding the wrapped sum does.
func.func @flags_are_dropped(%x: i8) -> i8 {
  %0 = arith.constant 100 : i8
  %1 = arith.addi %x, %0 overflow<nsw> : i8
  %2 = arith.addi %1, %0 overflow<nsw> : i8
  return %2 : i8
}

// A constant needs a static shape.
func.func @dynamic_shape(%x: tensor<?xi8>, %y: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = arith.subi %x, %x : tensor<?xi8>
  %1 = arith.subi %x, %y : tensor<?xi8>
  %2 = arith.subi %1, %x : tensor<?xi8>
  return %0, %2 : tensor<?xi8>, tensor<?xi8>
}

func.func @carry(%x: i8, %y: i8) -> (i8, i1, i8, i8, i1) {
  %0 = arith.constant 0 : i8
  %1:2 = arith.addui_extended %x, %0 : i8, i1
  %2:2 = arith.addui_extended %x, %y : i8, i1
  %3 = arith.constant 200 : i8
  %4 = arith.constant 100 : i8
  %5:2 = arith.addui_extended %3, %4 : i8, i1
  return %1#0, %1#1, %2#0, %5#0, %5#1 : i8, i1, i8, i8, i1
}
