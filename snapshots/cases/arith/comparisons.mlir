// passes: canonicalize

func.func @negated(%x: i32, %y: i32) -> (i1, i1) {
  %0 = arith.cmpi slt, %x, %y : i32
  %1 = arith.constant true
  %2 = arith.xori %0, %1 : i1
  %3 = arith.constant 5 : i32
  %4 = arith.cmpi ult, %3, %x : i32
  return %2, %4 : i1, i1
}

func.func @itself(%x: vector<2xi32>) -> (vector<2xi1>, vector<2xi1>) {
  %0 = arith.cmpi sle, %x, %x : vector<2xi32>
  %1 = arith.cmpi ne, %x, %x : vector<2xi32>
  return %0, %1 : vector<2xi1>, vector<2xi1>
}

func.func @bools(%x: i1) -> (i1, i1) {
  %0 = arith.constant true
  %1 = arith.cmpi eq, %x, %0 : i1
  %2 = arith.constant false
  %3 = arith.cmpi ne, %x, %2 : i1
  return %1, %3 : i1, i1
}

func.func @zero_extended(%c: i1, %x: i8, %y: i8) -> (i1, i1, i1) {
  %0 = arith.extui %c : i1 to i32
  %1 = arith.constant 0 : i32
  %2 = arith.cmpi ne, %0, %1 : i32
  %3 = arith.extui %x : i8 to i32
  %4 = arith.extui %y : i8 to i32
  %5 = arith.cmpi eq, %3, %4 : i32
  %6 = arith.cmpi ne, %3, %4 : i32
  return %2, %5, %6 : i1, i1, i1
}

func.func @sign_extended(%c: i1, %x: i8, %y: i8) -> (i1, i1, i1) {
  %0 = arith.extsi %c : i1 to i32
  %1 = arith.constant 0 : i32
  %2 = arith.cmpi ne, %0, %1 : i32
  %3 = arith.extsi %x : i8 to i32
  %4 = arith.extsi %y : i8 to i32
  %5 = arith.cmpi eq, %3, %4 : i32
  %6 = arith.cmpi ne, %3, %4 : i32
  return %2, %5, %6 : i1, i1, i1
}

func.func @nan(%x: f32) -> (i1, i1) {
  %0 = arith.constant 0x7FC00000 : f32
  %1 = arith.cmpf oeq, %x, %0 : f32
  %2 = arith.cmpf ult, %0, %x : f32
  return %1, %2 : i1, i1
}

func.func @dense() -> vector<3xi1> {
  %0 = arith.constant dense<[0.0, 1.0, 0x7FC00000]> : vector<3xf32>
  %1 = arith.constant dense<[-0.0, 2.0, 0.0]> : vector<3xf32>
  %2 = arith.cmpf oge, %0, %1 : vector<3xf32>
  return %2 : vector<3xi1>
}

func.func @signed_integer(%x: i8) -> (i1, i1, i1) {
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.constant -2.5 : f32
  %2 = arith.cmpf olt, %0, %1 : f32
  %3 = arith.constant 2.5 : f32
  %4 = arith.cmpf oeq, %0, %3 : f32
  %5 = arith.constant 128.0 : f32
  %6 = arith.cmpf olt, %0, %5 : f32
  return %2, %4, %6 : i1, i1, i1
}

func.func @unsigned_integer(%x: i8) -> (i1, i1) {
  %0 = arith.uitofp %x : i8 to f32
  %1 = arith.constant 200.0 : f32
  %2 = arith.cmpf uge, %0, %1 : f32
  %3 = arith.constant -0.5 : f32
  %4 = arith.cmpf ogt, %0, %3 : f32
  return %2, %4 : i1, i1
}

// Two integers round to this float.
func.func @rounded_integer(%x: i32) -> i1 {
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.constant 16777216.0 : f32
  %2 = arith.cmpf oeq, %0, %1 : f32
  return %2 : i1
}
