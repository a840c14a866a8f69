// passes: canonicalize{region-simplify=disabled}
// The unused argument stays, and the unreachable block still goes.
func.func @f(%c: i1, %x: i32) {
  cf.br ^loop(%x : i32)
^loop(%unused: i32):
  "demo.step"() : () -> ()
  cf.cond_br %c, ^loop(%x : i32), ^exit
^lost:
  "demo.step"() : () -> ()
  return
^exit:
  return
}
