// passes: canonicalize

func.func @signs() -> (f16, f16) {
  %0 = arith.constant -0.0 : f16
  %1 = math.absf %0 : f16
  %2 = arith.constant 2.0 : f16
  %3 = math.copysign %2, %0 : f16
  return %1, %3 : f16, f16
}

func.func @rounding() -> (f32, f32, f32, f32, f32) {
  %0 = arith.constant -0.5 : f32
  %1 = math.ceil %0 : f32
  %2 = math.floor %0 : f32
  %3 = arith.constant 2.5 : f32
  %4 = math.round %3 : f32
  %5 = math.roundeven %3 : f32
  %6 = arith.constant -3.7 : f32
  %7 = math.trunc %6 : f32
  return %1, %2, %4, %5, %7 : f32, f32, f32, f32, f32
}

func.func @classes() -> (i1, i1, i1, i1) {
  %0 = arith.constant 0x7C01 : f16
  %1 = math.isnan %0 : f16
  %2 = math.isinf %0 : f16
  %3 = arith.constant 0x0001 : f16
  %4 = math.isfinite %3 : f16
  %5 = math.isnormal %3 : f16
  return %1, %2, %4, %5 : i1, i1, i1, i1
}

func.func @circle() -> (f32, f32, f32, f32, f32, f32) {
  %0 = arith.constant 1.0 : f32
  %1 = math.sin %0 : f32
  %2 = math.cos %0 : f32
  %3 = math.tan %0 : f32
  %4 = arith.constant 0.5 : f32
  %5 = math.asin %4 : f32
  %6 = math.acos %4 : f32
  %7 = math.atan %0 : f32
  return %1, %2, %3, %5, %6, %7 : f32, f32, f32, f32, f32, f32
}

func.func @angle_of_zeros() -> (f32, f32) {
  %0 = arith.constant 0.0 : f32
  %1 = math.atan2 %0, %0 : f32
  %2 = arith.constant -0.0 : f32
  %3 = math.atan2 %2, %2 : f32
  return %1, %3 : f32, f32
}

func.func @hyperbola() -> (f32, f32, f32, f32, f32, f32) {
  %0 = arith.constant 1.0 : f32
  %1 = math.sinh %0 : f32
  %2 = math.cosh %0 : f32
  %3 = math.tanh %0 : f32
  %4 = math.asinh %0 : f32
  %5 = arith.constant 2.0 : f32
  %6 = math.acosh %5 : f32
  %7 = arith.constant 0.5 : f32
  %8 = math.atanh %7 : f32
  return %1, %2, %3, %4, %6, %8 : f32, f32, f32, f32, f32, f32
}

func.func @powers() -> (f64, f64, f64, f64, f64) {
  %0 = arith.constant 1.0 : f64
  %1 = math.exp %0 : f64
  %2 = arith.constant 10.0 : f64
  %3 = math.exp2 %2 : f64
  %4 = math.expm1 %0 : f64
  %5 = arith.constant -2.0 : f64
  %6 = arith.constant 3.0 : f64
  %7 = math.powf %5, %6 : f64
  %8 = arith.constant 2.0 : f64
  %9 = math.sqrt %8 : f64
  return %1, %3, %4, %7, %9 : f64, f64, f64, f64, f64
}

func.func @logarithms() -> (f64, f64, f64, f64) {
  %0 = arith.constant 2.0 : f64
  %1 = math.log %0 : f64
  %2 = arith.constant 8.0 : f64
  %3 = math.log2 %2 : f64
  %4 = arith.constant 100.0 : f64
  %5 = math.log10 %4 : f64
  %6 = arith.constant -1.0 : f64
  %7 = math.log1p %6 : f64
  return %1, %3, %5, %7 : f64, f64, f64, f64
}

func.func @error_function() -> (vector<2xf32>, vector<2xf32>) {
  %0 = arith.constant dense<[0.0, 1.0]> : vector<2xf32>
  %1 = math.erf %0 : vector<2xf32>
  %2 = arith.constant dense<1.0> : vector<2xf32>
  %3 = math.erfc %2 : vector<2xf32>
  return %1, %3 : vector<2xf32>, vector<2xf32>
}

func.func @left_to_the_target() -> (f32, f16, f32, f32) {
  %0 = arith.constant -1.0 : f32
  %1 = math.sqrt %0 : f32
  %2 = arith.constant 1.0 : f16
  %3 = math.sin %2 : f16
  %4 = arith.constant 4.0 : f32
  %5 = math.rsqrt %4 : f32
  %6 = math.fma %4, %4, %4 : f32
  return %1, %3, %5, %6 : f32, f16, f32, f32
}
