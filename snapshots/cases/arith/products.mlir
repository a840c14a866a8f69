// passes: canonicalize

func.func @by_zero_and_one(%x: i32) -> (i32, i32, i32) {
  %0 = arith.constant 0 : i32
  %1 = arith.muli %x, %0 : i32
  %2 = arith.constant 1 : i32
  %3 = arith.muli %2, %x : i32
  %4 = arith.constant 6 : i32
  %5 = arith.muli %x, %4 : i32
  %6 = arith.constant 7 : i32
  %7 = arith.muli %5, %6 : i32
  return %1, %3, %7 : i32, i32, i32
}

func.func @signed_wide(%x: i16, %y: i16) -> (i16, i16, i16, i16, i16) {
  %0 = arith.constant 0 : i16
  %1:2 = arith.mulsi_extended %x, %0 : i16
  %2 = arith.constant 1 : i16
  %3:2 = arith.mulsi_extended %x, %2 : i16
  %4:2 = arith.mulsi_extended %x, %y : i16
  return %1#0, %1#1, %3#0, %3#1, %4#0 : i16, i16, i16, i16, i16
}

func.func @unsigned_wide(%x: i16, %y: i16) -> (i16, i16, i16, i16, i16) {
  %0 = arith.constant 0 : i16
  %1:2 = arith.mului_extended %x, %0 : i16
  %2 = arith.constant 1 : i16
  %3:2 = arith.mului_extended %x, %2 : i16
  %4:2 = arith.mului_extended %x, %y : i16
  return %1#0, %1#1, %3#0, %3#1, %4#0 : i16, i16, i16, i16, i16
}

// In i1 the constant is -1, and `extsi` cannot make an index.
func.func @signed_wide_stays(%x: index, %c: i1) -> (index, index, i1, i1) {
  %0 = arith.constant 1 : index
  %1:2 = arith.mulsi_extended %x, %0 : index
  %2 = arith.constant true
  %3:2 = arith.mulsi_extended %c, %2 : i1
  return %1#0, %1#1, %3#0, %3#1 : index, index, i1, i1
}

func.func @divide_by_one(%x: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.constant 1 : i32
  %1 = arith.divui %x, %0 : i32
  %2 = arith.divsi %x, %0 : i32
  %3 = arith.ceildivui %x, %0 : i32
  %4 = arith.ceildivsi %x, %0 : i32
  %5 = arith.floordivsi %x, %0 : i32
  return %1, %2, %3, %4, %5 : i32, i32, i32, i32, i32
}

func.func @remainders(%x: i8) -> (i8, i8, i8, i8) {
  %0 = arith.constant 1 : i8
  %1 = arith.remui %x, %0 : i8
  %2 = arith.remsi %x, %0 : i8
  %3 = arith.constant -128 : i8
  %4 = arith.constant -1 : i8
  %5 = arith.remsi %3, %4 : i8
  %6 = arith.constant -7 : i8
  %7 = arith.constant 2 : i8
  %8 = arith.remsi %6, %7 : i8
  return %1, %2, %5, %8 : i8, i8, i8, i8
}

func.func @divide_product(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.muli %x, %y overflow<nuw> : i32
  %1 = arith.divui %0, %y : i32
  %2 = arith.muli %x, %y overflow<nsw> : i32
  %3 = arith.divsi %2, %x : i32
  return %1, %3 : i32, i32
}

func.func @product_may_wrap(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y overflow<nsw> : i32
  %1 = arith.divui %0, %y : i32
  return %1 : i32
}

func.func @rounded_quotients() -> (i8, i8, i8) {
  %0 = arith.constant -128 : i8
  %1 = arith.constant 3 : i8
  %2 = arith.ceildivsi %0, %1 : i8
  %3 = arith.floordivsi %0, %1 : i8
  %4 = arith.ceildivui %0, %1 : i8
  return %2, %3, %4 : i8, i8, i8
}

func.func @undefined_stays() -> (i8, i8) {
  %0 = arith.constant -128 : i8
  %1 = arith.constant -1 : i8
  %2 = arith.divsi %0, %1 : i8
  %3 = arith.constant 1 : i8
  %4 = arith.constant 0 : i8
  %5 = arith.divui %3, %4 : i8
  return %2, %5 : i8, i8
}
