// passes: canonicalize

func.func @bits() -> (i8, i8, i8, i8) {
  %0 = arith.constant -128 : i8
  %1 = math.absi %0 : i8
  %2 = arith.constant 5 : i8
  %3 = math.ctlz %2 : i8
  %4 = arith.constant 0 : i8
  %5 = math.cttz %4 : i8
  %6 = arith.constant -1 : i8
  %7 = math.ctpop %6 : i8
  return %1, %3, %5, %7 : i8, i8, i8, i8
}

func.func @powers() -> (i8, i8, i8, i1) {
  %0 = arith.constant 3 : i8
  %1 = arith.constant 5 : i8
  %2 = math.ipowi %0, %1 : i8
  %3 = arith.constant -1 : i8
  %4 = arith.constant -3 : i8
  %5 = math.ipowi %3, %4 : i8
  %6 = arith.constant 2 : i8
  %7 = math.ipowi %6, %3 : i8
  %8 = arith.constant true
  %9 = arith.constant false
  %10 = math.ipowi %8, %9 : i1
  return %2, %5, %7, %10 : i8, i8, i8, i1
}

func.func @one_over_zero_stays() -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.constant -1 : i8
  %2 = math.ipowi %0, %1 : i8
  return %2 : i8
}

func.func @too_wide() -> i1025 {
  %0 = arith.constant 3 : i1025
  %1 = arith.constant 2 : i1025
  %2 = math.ipowi %0, %1 : i1025
  return %2 : i1025
}
