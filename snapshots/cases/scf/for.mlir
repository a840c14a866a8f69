// passes: canonicalize
func.func @idle(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %r = scf.for %i = %zero to %nine step %one iter_args(%x = %a) -> i32 { scf.yield %b : i32 }
  return %r : i32
}

// -----

// %p and %q only swap one value, %t repeats %s, and %u feeds only %v, which is unused.
func.func @carried(%n: index, %step: index, %a: i32, %b: i32) -> (i32, i32) {
  %r:6 = scf.for %i = %step to %n step %step iter_args(%p = %a, %q = %a, %s = %b, %t = %b, %u = %a, %v = %b)
      -> (i32, i32, i32, i32, i32, i32) {
    %next:2 = "x.work"(%p, %s, %t) : (i32, i32, i32) -> (i32, i32)
    %square = arith.muli %u, %u : i32
    scf.yield %q, %p, %next#0, %next#0, %next#1, %square : i32, i32, i32, i32, i32, i32
  }
  return %r#1, %r#3 : i32, i32
}

// -----

// The second tensor may change its size, so it keeps its type.
func.func @casts(%n: index, %step: index, %t: tensor<4xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.for %i = %step to %n step %step iter_args(%x = %vague, %y = %vague) -> (tensor<?xf32>, tensor<?xf32>) {
    %same = "x.same"(%x) : (tensor<?xf32>) -> tensor<4xf32>
    %next = tensor.cast %same : tensor<4xf32> to tensor<?xf32>
    %grown = "x.grow"(%y) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next, %grown : tensor<?xf32>, tensor<?xf32>
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}
