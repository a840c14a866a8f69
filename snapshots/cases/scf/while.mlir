// passes: canonicalize
// Only the comparison with its operands in the same order is decided.
func.func @known(%limit: i32) {
  %r:2 = scf.while : () -> (i32, i1) {
    %v = "x.next"() : () -> i32
    %go = arith.cmpi slt, %v, %limit : i32
    scf.condition(%go) %v, %go : i32, i1
  } do {
  ^body(%w: i32, %went: i1):
    %opposite = arith.cmpi sge, %w, %limit : i32
    %swapped = arith.cmpi slt, %limit, %w : i32
    "x.use"(%went, %opposite, %swapped) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// -----

func.func @order(%a: i8, %b: i16, %c: i32) -> (i16, i32, i8) {
  %r:3 = scf.while (%x = %a, %y = %b, %z = %c) : (i8, i16, i32) -> (i16, i32, i8) {
    %go = "x.more"() : () -> i1
    scf.condition(%go) %y, %z, %x : i16, i32, i8
  } do {
  ^body(%p: i16, %q: i32, %s: i8):
    %n:3 = "x.work"(%p, %q, %s) : (i16, i32, i8) -> (i8, i16, i32)
    scf.yield %n#0, %n#1, %n#2 : i8, i16, i32
  }
  return %r#0, %r#1, %r#2 : i16, i32, i8
}

// -----

// Both arguments of the body get the value of the first side.
func.func @last_if(%last: i32) -> i32 {
  %r:2 = scf.while : () -> (i32, i32) {
    %n:2 = "x.next"() : () -> (i1, i32)
    %v = scf.if %n#0 -> i32 {
      %w = "x.work"(%n#1) : (i32) -> i32
      scf.yield %w : i32
    } else {
      scf.yield %last : i32
    }
    scf.condition(%n#0) %v, %v : i32, i32
  } do {
  ^body(%p: i32, %q: i32):
    "x.use"(%p, %q) : (i32, i32) -> ()
    scf.yield
  }
  return %r#1 : i32
}
