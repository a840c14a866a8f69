// passes: canonicalize

func.func @unknown_operand(%x: i32) -> (i32, i32, i32, i1) {
  %0 = ub.poison : i32
  %1 = arith.addi %x, %0 : i32
  %2 = arith.shli %0, %x : i32
  %3 = arith.divsi %0, %x : i32
  %4 = arith.cmpi eq, %x, %0 : i32
  return %1, %2, %3, %4 : i32, i32, i32, i1
}

func.func @casts() -> (vector<2xi64>, vector<2xf16>) {
  %0 = ub.poison : vector<2xi32>
  %1 = arith.extsi %0 : vector<2xi32> to vector<2xi64>
  %2 = arith.sitofp %0 : vector<2xi32> to vector<2xf16>
  return %1, %2 : vector<2xi64>, vector<2xf16>
}

func.func @two_results(%x: i8) -> (i8, i1) {
  %0 = ub.poison : i8
  %1:2 = arith.addui_extended %0, %x : i8, i1
  return %1#0, %1#1 : i8, i1
}

func.func @floats(%x: f32) -> (f32, f32, i1, f32, f32) {
  %0 = ub.poison : f32
  %1 = arith.negf %0 : f32
  %2 = arith.mulf %x, %0 : f32
  %3 = arith.cmpf olt, %0, %x : f32
  %4 = math.sqrt %0 : f32
  %5 = math.fma %x, %x, %0 : f32
  return %1, %2, %3, %4, %5 : f32, f32, i1, f32, f32
}

func.func @not_chosen(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.constant true
  %1 = ub.poison : i32
  %2 = arith.select %0, %x, %1 : i32
  %3 = ub.poison : i1
  %4 = arith.select %3, %x, %y : i32
  return %2, %4 : i32, i32
}
