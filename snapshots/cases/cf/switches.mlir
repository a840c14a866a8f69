// passes: canonicalize
func.func @constant(%a: i32, %b: i32) -> i32 {
  %k = arith.constant -7 : i128
  cf.switch %k : i128, [default: ^end(%a : i32), 18446744073709551609: ^end(%a : i32), -7: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

// -----

func.func @all_alike(%k: i8) {
  cf.switch %k : i8, [default: ^end, 1: ^pass, 2: ^end]
^pass:
  cf.br ^end
^end:
  return
}

// -----

// The first case of 1 goes where the default does, so the second must not come to light.
func.func @repeated_value(%k: i8) {
  cf.switch %k : i8, [default: ^end, 1: ^end, 1: ^work, 2: ^work]
^work:
  "x.work"() : () -> ()
  cf.br ^end
^end:
  return
}

// -----

func.func @second_switch(%k: i8) {
  cf.switch %k : i8, [default: ^rest, 1: ^one]
^one:
  "x.one"() : () -> ()
  cf.switch %k : i8, [default: ^end, 1: ^work]
^rest:
  "x.rest"() : () -> ()
  cf.switch %k : i8, [default: ^end, 1: ^work, 2: ^work]
^work:
  "x.work"() : () -> ()
  cf.br ^end
^end:
  return
}

// -----

func.func @dead_argument(%k: i8, %a: i32, %b: i32) -> i32 {
  cf.switch %k : i8, [default: ^end(%a, %a : i32, i32), 1: ^work(%b : i32), 2: ^end(%a, %b : i32, i32)]
^work(%w: i32):
  %v = "x.work"(%w) : (i32) -> i32
  cf.br ^end(%v, %v : i32, i32)
^end(%dead: i32, %r: i32):
  return %r : i32
}
