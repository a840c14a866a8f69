// passes: canonicalize
func.func private @scale(i32, i8) -> (i32, i1)

func.func @known_callee(%x: i32, %y: i8) -> i1 {
  %f = func.constant @scale : (i32, i8) -> (i32, i1)
  %r:2 = func.call_indirect %f(%x, %y) : (i32, i8) -> (i32, i1)
  return %r#1 : i1
}

// -----

func.func private @scale(i32) -> i32

func.func @wrong_argument(%x: i8) {
  %r = call @scale(%x) : (i8) -> i32
  return
}
