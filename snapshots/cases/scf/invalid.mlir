func.func @f(%c: i1, %n: index) {
  %r = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.if %c -> i1 { scf.yield %c : i1 } else {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.execute_region -> i1 { scf.yield %n : index }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.execute_region {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.for %i = %n to %n step %n iter_args(%x = %c, %y = %c) -> i1 { scf.yield %x : i1 }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.while : () -> () { scf.condition(%c) %c : i1 } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.while : i1 { scf.condition(%c) } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {
    scf.reduce
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {
    scf.reduce(%c : i1)
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {
    scf.reduce(%c : i1) { ^pair(%a: i1): scf.reduce.return %a : i1 }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {
    scf.reduce(%c : i1) { ^pair(%a: i1, %b: i1): scf.reduce.return %n : index }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.forall (%i, %j) in (4) {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.forall (%i) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.forall (%i, %j) in (4, 4) {} {mapping = [#x.row]}
  return
}

// -----

func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0, 0>,
                   staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
^body(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
                   staticUpperBound = array<i64: -9223372036854775808>, staticStep = array<i64: 1>}> ({
^body(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
                   staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
^body(%i: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel { %k = arith.constant 1 : i8 }
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
