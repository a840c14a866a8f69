// passes: canonicalize

func.func @one_poison_for_each_type() -> (i8, i8, tensor<?xf32>) {
  %0 = ub.poison : i8
  %1 = ub.poison <#ub.poison> : i8
  %2 = ub.poison : tensor<?xf32>
  return %0, %1, %2 : i8, i8, tensor<?xf32>
}

func.func @never_returns() -> i8 {
  ub.unreachable
}
