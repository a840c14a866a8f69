// passes: lower-fixed, canonicalize

func.func @square_minus_self(%bits: i64) -> i64 {
  %x = fixed.from_bits %bits
  %square = fixed.mul %x, %x
  %minus_x = fixed.neg %x
  %sum = fixed.add %square, %minus_x
  %result = fixed.to_bits %sum
  return %result : i64
}
