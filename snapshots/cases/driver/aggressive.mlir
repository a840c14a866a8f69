// passes: canonicalize{region-simplify=aggressive}
// The operands that differ become one argument.
func.func @alike(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  "demo.use"(%x) : (i32) -> ()
  return %x : i32
^right:
  "demo.use"(%y) : (i32) -> ()
  return %y : i32
}

// -----
func.func @other_attribute(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  "demo.say"() {word = "left"} : () -> ()
  return
^right:
  "demo.say"() {word = "right"} : () -> ()
  return
}
