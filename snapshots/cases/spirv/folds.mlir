// passes: canonicalize

func.func @arithmetic(%x: i32) -> (i32, i32, i32, i32) {
  %0 = spirv.Constant 0 : i32
  %1 = spirv.IAdd %x, %0 : i32
  %2 = spirv.ISub %x, %x : i32
  %3 = spirv.IMul %x, %0 : i32
  %4 = spirv.Constant 1 : i32
  %5 = spirv.IMul %4, %x : i32
  return %1, %2, %3, %5 : i32, i32, i32, i32
}

func.func @constants() -> (vector<2xui8>, si16, ui8) {
  %0 = spirv.Constant dense<[1, 255]> : vector<2xui8>
  %1 = spirv.Constant dense<2> : vector<2xui8>
  %2 = spirv.IAdd %0, %1 : vector<2xui8>
  %3 = spirv.Constant 3 : si16
  %4 = spirv.Constant 5 : si16
  %5 = spirv.ISub %3, %4 : si16
  %6 = spirv.Constant 1 : ui8
  %7 = spirv.Not %6 : ui8
  return %2, %5, %7 : vector<2xui8>, si16, ui8
}

func.func @and_or(%x: i8) -> (i8, i8, i8, i8) {
  %0 = spirv.Constant 0 : i8
  %1 = spirv.BitwiseAnd %x, %0 : i8
  %2 = spirv.Constant -1 : i8
  %3 = spirv.BitwiseAnd %x, %2 : i8
  %4 = spirv.BitwiseOr %x, %0 : i8
  %5 = spirv.BitwiseOr %x, %2 : i8
  return %1, %3, %4, %5 : i8, i8, i8, i8
}

func.func @xor_not(%x: i8) -> (i8, i8, i8) {
  %0 = spirv.Constant 0 : i8
  %1 = spirv.BitwiseXor %x, %0 : i8
  %2 = spirv.BitwiseXor %x, %x : i8
  %3 = spirv.Not %x : i8
  %4 = spirv.Not %3 : i8
  return %1, %2, %4 : i8, i8, i8
}

func.func @shifts(%x: i32) -> (i32, i32, i32) {
  %0 = spirv.Constant 0 : i32
  %1 = spirv.ShiftLeftLogical %x, %0 : i32, i32
  %2 = spirv.ShiftRightLogical %x, %0 : i32, i32
  %3 = spirv.Constant 0 : i8
  %4 = spirv.ShiftRightArithmetic %x, %3 : i32, i8
  return %1, %2, %4 : i32, i32, i32
}

func.func @shift_constants() -> (i32, i32) {
  %0 = spirv.Constant 1 : i32
  %1 = spirv.Constant 20 : i8
  %2 = spirv.ShiftLeftLogical %0, %1 : i32, i8
  %3 = spirv.Constant 32 : i32
  %4 = spirv.ShiftRightLogical %0, %3 : i32, i32
  return %2, %4 : i32, i32
}

func.func @logic(%x: i1) -> (i1, i1, i1, i1) {
  %0 = spirv.Constant true
  %1 = spirv.LogicalAnd %x, %0 : i1
  %2 = spirv.Constant false
  %3 = spirv.LogicalAnd %x, %2 : i1
  %4 = spirv.LogicalOr %x, %0 : i1
  %5 = spirv.LogicalOr %x, %2 : i1
  return %1, %3, %4, %5 : i1, i1, i1, i1
}

func.func @equal_bools(%x: i1) -> (i1, i1, i1) {
  %0 = spirv.Constant false
  %1 = spirv.LogicalNotEqual %x, %0 : i1
  %2 = spirv.LogicalEqual %x, %x : i1
  %3 = spirv.LogicalNotEqual %x, %x : i1
  return %1, %2, %3 : i1, i1, i1
}

func.func @equal_integers(%x: vector<2xi32>) -> (vector<2xi1>, vector<2xi1>) {
  %0 = spirv.IEqual %x, %x : vector<2xi32>
  %1 = spirv.INotEqual %x, %x : vector<2xi32>
  return %0, %1 : vector<2xi1>, vector<2xi1>
}

func.func @signed_order(%x: i32) -> (i1, i1, i1, i1) {
  %0 = spirv.SLessThan %x, %x : i32
  %1 = spirv.SLessThanEqual %x, %x : i32
  %2 = spirv.SGreaterThan %x, %x : i32
  %3 = spirv.SGreaterThanEqual %x, %x : i32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

func.func @unsigned_order(%x: i32) -> (i1, i1, i1, i1) {
  %0 = spirv.ULessThan %x, %x : i32
  %1 = spirv.ULessThanEqual %x, %x : i32
  %2 = spirv.UGreaterThan %x, %x : i32
  %3 = spirv.UGreaterThanEqual %x, %x : i32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

func.func @order_of_constants() -> (i1, i1) {
  %0 = spirv.Constant -1 : i32
  %1 = spirv.Constant 1 : i32
  %2 = spirv.SLessThan %0, %1 : i32
  %3 = spirv.ULessThan %0, %1 : i32
  return %2, %3 : i1, i1
}

func.func @negated_integers(%x: i32, %y: i32) -> (i1, i1) {
  %0 = spirv.IEqual %x, %y : i32
  %1 = spirv.LogicalNot %0 : i1
  %2 = spirv.INotEqual %x, %y : i32
  %3 = spirv.LogicalNot %2 : i1
  return %1, %3 : i1, i1
}

func.func @negated_bools(%x: i1, %y: i1) -> (i1, i1) {
  %0 = spirv.LogicalEqual %x, %y : i1
  %1 = spirv.LogicalNot %0 : i1
  %2 = spirv.LogicalNotEqual %x, %y : i1
  %3 = spirv.LogicalNot %2 : i1
  return %1, %3 : i1, i1
}

func.func @select(%c: i1, %x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = spirv.Select %c, %x, %x : i1, f32
  %1 = spirv.Constant true
  %2 = spirv.Select %1, %x, %y : i1, f32
  %3 = spirv.Constant false
  %4 = spirv.Select %3, %x, %y : i1, f32
  return %0, %2, %4 : f32, f32, f32
}

func.func @poison(%x: i32) -> (i32, i1) {
  %0 = ub.poison : i32
  %1 = spirv.ISub %0, %x : i32
  %2 = spirv.IEqual %x, %0 : i32
  return %1, %2 : i32, i1
}
