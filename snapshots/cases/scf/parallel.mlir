// passes: canonicalize
func.func @dimensions(%n: index) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.parallel (%i, %j) = (%one, %two) to (%n, %one) step (%one, %one) { "x.lost"() : () -> () }
  scf.parallel (%i, %j) = (%one, %one) to (%two, %n) step (%one, %two) { "x.use"(%i, %j) : (index, index) -> () }
  return
}

// -----

func.func @one_point(%start: index) -> index {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %r = scf.parallel (%i) = (%one) to (%two) step (%one) init (%start) -> index {
    %v = "x.work"(%i) : (index) -> index
    scf.reduce(%v : index) {
    ^pair(%left: index, %right: index):
      %sum = arith.addi %left, %right : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}

// -----

// The innermost bound depends on a counter, so that loop stays apart.
func.func @nest(%low: index, %n: index, %m: index) {
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%low) to (%n) step (%one) {
    scf.parallel (%j) = (%low) to (%m) step (%one) {
      scf.parallel (%k) = (%low) to (%j) step (%one) { "x.use"(%i, %j, %k) : (index, index, index) -> () }
    }
  }
  return
}
