func.func @choices(%c: i1, %n: index) {
  scf.if %c {} {x.note}
  %a:2 = scf.if %c -> (i1, index) {
    scf.yield %c, %n : i1, index
  } else {
    scf.yield %c, %n : i1, index
  }
  scf.index_switch %n {x.note} case -4 { scf.yield } default {}
  %b = scf.index_switch %n -> i1 default { scf.yield %c : i1 }
  %d = scf.execute_region -> i1 no_inline {
    cf.br ^end
  ^end:
    scf.yield %c : i1
  } {x.note}
  return
}

// -----

func.func @sequential(%c: i1, %n: index, %k: i8) {
  scf.for %i = %n to %n step %n {}
  %a = scf.for unsigned %i = %k to %k step %k iter_args(%x = %c) -> i1 : i8 {
    scf.yield %x : i1
  } {x.note}
  %b = scf.while (%x = %k) : (i8) -> index {
    scf.condition(%c) %n : index
  } do {
  ^body(%y: index):
    scf.yield %k : i8
  } attributes {x.note}
  return
}

// -----

func.func @parallel(%n: index, %x: f32, %t: tensor<4xf32>, %part: tensor<1xf32>) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  %a = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^pair(%left: f32, %right: f32):
      scf.reduce.return %left : f32
    }
  }
  scf.forall (%i, %j) = (1, %n) to (%n, 8) step (1, 2) {} {mapping = [#x.row, #x.column]}
  %b = scf.forall (%i) = (0) to (4) step (1) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return
}
