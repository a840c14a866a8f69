// passes: canonicalize

func.func @shifts(%x: i8) -> (i8, i8, i8, i8) {
  %0 = arith.constant 0 : i8
  %1 = arith.shli %x, %0 : i8
  %2 = arith.shrui %x, %0 : i8
  %3 = arith.shrsi %x, %0 : i8
  %4 = arith.constant -128 : i8
  %5 = arith.constant 7 : i8
  %6 = arith.shrsi %4, %5 : i8
  return %1, %2, %3, %6 : i8, i8, i8, i8
}

func.func @shift_too_far_stays() -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.constant 8 : i8
  %2 = arith.shli %0, %1 : i8
  return %2 : i8
}

func.func @constants(%x: i8) -> (i8, i8, i8, i8, i8) {
  %0 = arith.constant -1 : i8
  %1 = arith.andi %x, %0 : i8
  %2 = arith.constant 0 : i8
  %3 = arith.andi %x, %2 : i8
  %4 = arith.ori %x, %2 : i8
  %5 = arith.ori %x, %0 : i8
  %6 = arith.xori %x, %2 : i8
  return %1, %3, %4, %5, %6 : i8, i8, i8, i8, i8
}

func.func @itself(%x: i8) -> (i8, i8, i8, i8) {
  %0 = arith.andi %x, %x : i8
  %1 = arith.ori %x, %x : i8
  %2 = arith.xori %x, %x : i8
  %3 = arith.maxsi %x, %x : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @complement(%x: i8) -> (i8, i8) {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.andi %1, %x : i8
  %3 = arith.ori %x, %1 : i8
  return %2, %3 : i8, i8
}

func.func @again(%y: i8, %x: i8) -> (i8, i8) {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %y, %0 : i8
  %2 = arith.xori %y, %x : i8
  %3 = arith.xori %2, %y : i8
  return %1, %3 : i8, i8
}

func.func @of_zero_extended(%x: i8, %y: i8) -> (i32, i32, i32) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.ori %0, %1 : i32
  %4 = arith.xori %0, %1 : i32
  return %2, %3, %4 : i32, i32, i32
}

func.func @of_sign_extended(%x: i8, %y: i8) -> (i32, i32, i32) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.ori %0, %1 : i32
  %4 = arith.xori %0, %1 : i32
  return %2, %3, %4 : i32, i32, i32
}

func.func @signed_extremes(%x: i8) -> (i8, i8, i8, i8) {
  %0 = arith.constant -128 : i8
  %1 = arith.maxsi %x, %0 : i8
  %2 = arith.constant 127 : i8
  %3 = arith.maxsi %x, %2 : i8
  %4 = arith.minsi %x, %2 : i8
  %5 = arith.minsi %x, %0 : i8
  return %1, %3, %4, %5 : i8, i8, i8, i8
}

func.func @unsigned_extremes(%x: i8) -> (i8, i8, i8, i8) {
  %0 = arith.constant 0 : i8
  %1 = arith.maxui %x, %0 : i8
  %2 = arith.constant -1 : i8
  %3 = arith.maxui %x, %2 : i8
  %4 = arith.minui %x, %2 : i8
  %5 = arith.minui %x, %0 : i8
  return %1, %3, %4, %5 : i8, i8, i8, i8
}

func.func @wide() -> i128 {
  %0 = arith.constant 18446744073709551617 : i128
  %1 = arith.constant 18446744073709551615 : i128
  %2 = arith.muli %0, %1 : i128
  return %2 : i128
}

// Integers this wide are past the limit of folding.
func.func @too_wide() -> i65537 {
  %0 = arith.constant 1 : i65537
  %1 = arith.constant 2 : i65537
  %2 = arith.addi %0, %1 : i65537
  return %2 : i65537
}
