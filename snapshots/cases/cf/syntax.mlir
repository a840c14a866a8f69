func.func @all(%c: i1, %narrow: i8, %wide: i128, %x: f32) {
  cf.assert %c, "no \"luck\"" {x.note}
  cf.cond_br %c weights([3, 1]), ^narrow(%x : f32), ^wide {x.note}
^narrow(%y: f32):
  cf.switch %narrow : i8, [default: ^wide, -1: ^narrow(%y : f32), 7: ^narrow(%x : f32)] {x.note}
^wide:
  cf.switch %wide : i128, [default: ^none, -7: ^wide, 18446744073709551616: ^none]
^none:
  cf.switch %c : i1, [default: ^end]
^end:
  cf.br ^narrow(%x : f32)
}
