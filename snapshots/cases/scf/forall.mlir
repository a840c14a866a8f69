// passes: canonicalize
func.func @dimensions(%n: index) {
  %three = arith.constant 3 : index
  scf.forall (%i, %j) in (%n, 0) { "x.lost"() : () -> () }
  scf.forall (%i, %j) = (2, 0) to (%three, %n) step (1, 1) { "x.use"(%i, %j) : (index, index) -> () }
  scf.forall (%i) in (1) { "x.use"(%i) : (index) -> () } {mapping = [#x.thread]}
  return
}

// -----

func.func @one_point(%t: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %out[3] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// -----

// The second output is never written, and the third result is unused.
func.func @outputs(%t: tensor<4xf32>, %u: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:3 = scf.forall (%i) in (4) shared_outs(%a = %vague, %b = %u, %c = %u)
      -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
    %part = "x.work"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %part into %c[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// -----

func.func @size(%t: tensor<?xf32>, %part: tensor<1xf32>, %axis: index) -> (tensor<?xf32>, index) {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r, %axis : tensor<?xf32>
  return %r, %size : tensor<?xf32>, index
}
