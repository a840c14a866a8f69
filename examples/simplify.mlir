func.func @simplify(%x: i32, %y: i32) -> i32 {
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %0 = arith.addi %x, %three : i32
  %1 = arith.addi %0, %four : i32
  %2 = arith.xori %1, %y : i32
  %3 = arith.xori %y, %2 : i32
  return %3 : i32
}
