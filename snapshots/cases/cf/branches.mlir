// passes: canonicalize
func.func @straight(%x: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^kept(%x : i32), ^lost
^lost:
  "x.lost"() : () -> ()
  cf.br ^kept(%x : i32)
^kept(%y: i32):
  return %y : i32
}

// -----

// Both kinds of branch skip ^swap and ^pass, and the weights stay.
func.func @forward(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c weights([9, 1]), ^swap(%a, %b : i32, i32), ^work
^work:
  %w = "x.work"() : () -> i32
  cf.br ^swap(%w, %a : i32, i32)
^swap(%p: i32, %q: i32):
  cf.br ^pass(%q, %p : i32, i32)
^pass(%r: i32, %s: i32):
  cf.br ^end(%r, %s : i32, i32)
^end(%t: i32, %u: i32):
  %again = "x.again"() : () -> i1
  cf.cond_br %again, ^pass(%t, %t : i32, i32), ^out
^out:
  return %t, %u : i32, i32
}

// -----

func.func @forward_plain(%a: i32, %b: i32) -> i32 {
  "x.choose"()[^work, ^other, ^last] : () -> ()
^work:
  "x.work"() : () -> ()
  cf.br ^pass(%a : i32)
^other:
  "x.other"() : () -> ()
  cf.br ^pass(%b : i32)
^last:
  %l = "x.last"() : () -> i32
  cf.br ^end(%l : i32)
^pass(%p: i32):
  cf.br ^end(%p : i32)
^end(%r: i32):
  return %r : i32
}

// -----

func.func @one_block(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%a, %a : i32, i32), ^end(%b, %a : i32, i32)
^end(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

// -----

// ^join has two edges, so nothing is known there.
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^yes, ^join
^yes:
  "x.use"(%c) : (i1) -> ()
  cf.br ^join
^join:
  "x.use"(%c) : (i1) -> ()
  return
}

// -----

func.func @unreachable(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// -----

func.func @endless(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left(%a, %b : i32, i32), ^right(%a, %b : i32, i32)
^left(%p: i32, %q: i32):
  cf.br ^right(%q, %p : i32, i32)
^right(%r: i32, %s: i32):
  cf.br ^left(%r, %s : i32, i32)
}
