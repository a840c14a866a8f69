// passes: canonicalize
func.func @never() {
  %lower = arith.constant 3 : i8
  %upper = arith.constant -3 : i8
  %step = arith.constant 1 : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @several_as_unsigned() {
  %lower = arith.constant 3 : i8
  %upper = arith.constant -3 : i8
  %step = arith.constant 1 : i8
  scf.for unsigned %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @once() {
  %lower = arith.constant 3 : i8
  %upper = arith.constant 8 : i8
  %step = arith.constant 5 : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @twice() {
  %lower = arith.constant 3 : i8
  %upper = arith.constant 9 : i8
  %step = arith.constant 5 : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @whole_range() {
  %lower = arith.constant -128 : i8
  %upper = arith.constant 127 : i8
  %step = arith.constant 127 : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @once_with_a_large_unsigned_step() {
  %lower = arith.constant 0 : i8
  %upper = arith.constant 200 : i8
  %step = arith.constant 200 : i8
  scf.for unsigned %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @once_in_one_bit() {
  %lower = arith.constant 0 : i1
  %upper = arith.constant 1 : i1
  %step = arith.constant 1 : i1
  scf.for unsigned %i = %lower to %upper step %step : i1 { "x.use"(%i) : (i1) -> () }
  return
}

// -----

func.func @more_than_64_bits() {
  %lower = arith.constant 0 : i128
  %upper = arith.constant 36893488147419103233 : i128
  %step = arith.constant 1 : i128
  scf.for %i = %lower to %upper step %step : i128 { "x.use"(%i) : (i128) -> () }
  return
}

// -----

func.func @offset_once(%lower: i8) {
  %length = arith.constant 4 : i8
  %step = arith.constant 4 : i8
  %upper = arith.addi %lower, %length overflow<nsw> : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @offset_never(%lower: i8) {
  %length = arith.constant -4 : i8
  %step = arith.constant 4 : i8
  %upper = arith.addi %lower, %length overflow<nsw> : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @offset_several_as_unsigned(%lower: i8) {
  %length = arith.constant -4 : i8
  %step = arith.constant 4 : i8
  %upper = arith.addi %lower, %length overflow<nuw> : i8
  scf.for unsigned %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}

// -----

func.func @offset_may_wrap(%lower: i8) {
  %length = arith.constant 4 : i8
  %step = arith.constant 4 : i8
  %upper = arith.addi %lower, %length overflow<nuw> : i8
  scf.for %i = %lower to %upper step %step : i8 { "x.use"(%i) : (i8) -> () }
  return
}
