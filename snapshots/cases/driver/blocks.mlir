// passes: canonicalize
// A loop that a constant cuts off goes, although its blocks keep each other's predecessors.
func.func @cut_off_loop(%x: i32, %again: i1) {
  %no = arith.constant false
  cf.cond_br %no, ^head, ^exit
^head:
  "demo.use"(%x) : (i32) -> ()
  cf.cond_br %again, ^latch, ^exit
^latch:
  "demo.use"(%x) : (i32) -> ()
  cf.cond_br %again, ^head, ^latch
^exit:
  return
}

// -----
// The sum only feeds itself, while the counter decides a branch.
func.func @dead_cycle(%start: i32, %end: i32) {
  cf.br ^loop(%start, %start : i32, i32)
^loop(%counter: i32, %sum: i32):
  %next = arith.addi %counter, %start : i32
  %more = arith.addi %sum, %counter : i32
  %again = arith.cmpi slt, %next, %end : i32
  cf.cond_br %again, ^loop(%next, %more : i32, i32), ^exit
^exit:
  return
}

// -----
// Nothing is known of how an unknown terminator passes values, so the argument stays.
func.func @unknown_branch(%x: i32) {
  "demo.jump"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

// -----
// Each condition is constant only once the block before it has lost its other predecessor.
func.func @ladder(%c: i1) {
  %yes = arith.constant true
  cf.br ^first(%yes : i1)
^first(%p: i1):
  cf.cond_br %p, ^second(%yes : i1), ^first_detour
^first_detour:
  "demo.detour"() : () -> ()
  cf.br ^second(%c : i1)
^second(%q: i1):
  cf.cond_br %q, ^end(%yes : i1), ^second_detour
^second_detour:
  "demo.detour"() : () -> ()
  cf.br ^end(%c : i1)
^end(%r: i1):
  "demo.use"(%r) : (i1) -> ()
  return
}
