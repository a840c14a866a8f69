// passes: canonicalize

func.func @cancel(%x: !fixed.q16, %y: !fixed.q16) -> !fixed.q16 {
  %minus_x = fixed.neg %x
  %zero = fixed.add %minus_x, %x
  %result = fixed.mul %zero, %y
  return %result : !fixed.q16
}

// -----

func.func @half_and_half() -> !fixed.q16 {
  %bits = arith.constant 0x8000 : i64
  %half = fixed.from_bits %bits
  %minus_half = fixed.neg %half
  %again = fixed.neg %minus_half
  %one = fixed.add %half, %again
  return %one : !fixed.q16
}
