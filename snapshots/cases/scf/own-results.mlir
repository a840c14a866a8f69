// passes: canonicalize
// A module is a graph region, where an op may use its own results. It cannot be replaced with them.
%true = arith.constant true
%r = scf.if %true -> i32 {
  scf.yield %r : i32
} else {
  scf.yield %r : i32
}
"x.use"(%r) : (i32) -> ()

// -----

%zero = arith.constant 0 : index
%one = arith.constant 1 : index
%never = scf.for %i = %one to %zero step %one iter_args(%x = %never) -> i32 { scf.yield %x : i32 }
%once = scf.for %i = %zero to %one step %one iter_args(%x = %once) -> i32 { scf.yield %x : i32 }
%reduced = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%reduced) -> index {
  scf.reduce(%i : index) {
  ^pair(%left: index, %right: index):
    scf.reduce.return %left : index
  }
}
%shared = scf.forall () in () shared_outs(%out = %shared) -> tensor<4xf32> {}
"x.use"(%never, %once, %reduced, %shared) : (i32, i32, index, tensor<4xf32>) -> ()
