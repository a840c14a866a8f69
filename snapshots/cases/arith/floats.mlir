// passes: canonicalize

func.func @neutral(%x: f32) -> (f32, f32, f32, f32) {
  %0 = arith.constant -0.0 : f32
  %1 = arith.addf %x, %0 : f32
  %2 = arith.constant 0.0 : f32
  %3 = arith.subf %x, %2 : f32
  %4 = arith.constant 1.0 : f32
  %5 = arith.mulf %4, %x : f32
  %6 = arith.divf %x, %4 : f32
  return %1, %3, %5, %6 : f32, f32, f32, f32
}

func.func @other_zero_stays(%x: f32) -> (f32, f32, f32) {
  %0 = arith.constant 0.0 : f32
  %1 = arith.addf %x, %0 : f32
  %2 = arith.constant -0.0 : f32
  %3 = arith.subf %x, %2 : f32
  %4 = arith.mulf %x, %0 fastmath<nnan> : f32
  return %1, %3, %4 : f32, f32, f32
}

func.func @by_zero(%x: f32) -> f32 {
  %0 = arith.constant 0.0 : f32
  %1 = arith.mulf %x, %0 fastmath<nnan,nsz> : f32
  return %1 : f32
}

func.func @extremes(%x: f16) -> (f16, f16, f16, f16, f16) {
  %0 = arith.constant 0xFC00 : f16
  %1 = arith.maximumf %x, %0 : f16
  %2 = arith.constant 0x7C00 : f16
  %3 = arith.minimumf %x, %2 : f16
  %4 = arith.constant 0x7E00 : f16
  %5 = arith.maxnumf %x, %4 : f16
  %6 = arith.minnumf %4, %x : f16
  %7 = arith.maxnumf %x, %x : f16
  return %1, %3, %5, %6, %7 : f16, f16, f16, f16, f16
}

// For a NaN the result is the infinity.
func.func @infinity_stays(%x: f16) -> (f16, f16) {
  %0 = arith.constant 0xFC00 : f16
  %1 = arith.maxnumf %x, %0 : f16
  %2 = arith.constant 0x7C00 : f16
  %3 = arith.minnumf %x, %2 : f16
  return %1, %3 : f16, f16
}

func.func @signs(%x: f64, %y: f64) -> (f64, f64, f64) {
  %0 = arith.negf %x : f64
  %1 = arith.negf %0 : f64
  %2 = arith.negf %y : f64
  %3 = arith.mulf %0, %2 fastmath<ninf> : f64
  %4 = arith.divf %0, %2 : f64
  return %1, %3, %4 : f64, f64, f64
}

func.func @signed_zeros() -> (f32, f32, f32) {
  %0 = arith.constant -0.0 : f32
  %1 = arith.constant 0.0 : f32
  %2 = arith.maximumf %0, %1 : f32
  %3 = arith.minnumf %1, %0 : f32
  %4 = arith.constant -6.0 : f32
  %5 = arith.constant 3.0 : f32
  %6 = arith.remf %4, %5 : f32
  return %2, %3, %6 : f32, f32, f32
}

func.func @nan_and_infinity() -> (f64, f64) {
  %0 = arith.constant 0.0 : f64
  %1 = arith.divf %0, %0 : f64
  %2 = arith.constant -1.0 : f64
  %3 = arith.divf %2, %0 : f64
  return %1, %3 : f64, f64
}

func.func @subnormal() -> f16 {
  %0 = arith.constant 0x0003 : f16
  %1 = arith.constant 0.5 : f16
  %2 = arith.mulf %0, %1 : f16
  return %2 : f16
}

// A decimal would be read back as the nearest f64.
func.func @wide() -> (f80, f128) {
  %0 = arith.constant 1.0 : f80
  %1 = arith.constant 3.0 : f80
  %2 = arith.divf %0, %1 : f80
  %3 = arith.constant 1.0 : f128
  %4 = arith.constant 3.0 : f128
  %5 = arith.divf %3, %4 : f128
  return %2, %5 : f80, f128
}

// These formats have no infinity: one overflows to NaN, and the other to its greatest value.
func.func @overflow() -> (f8E4M3FN, f4E2M1FN) {
  %0 = arith.constant 448.0 : f8E4M3FN
  %1 = arith.constant 2.0 : f8E4M3FN
  %2 = arith.mulf %0, %1 : f8E4M3FN
  %3 = arith.constant 6.0 : f4E2M1FN
  %4 = arith.constant 2.0 : f4E2M1FN
  %5 = arith.mulf %3, %4 : f4E2M1FN
  return %2, %5 : f8E4M3FN, f4E2M1FN
}

func.func @no_nan() -> f4E2M1FN {
  %0 = arith.constant 0.0 : f4E2M1FN
  %1 = arith.divf %0, %0 : f4E2M1FN
  return %1 : f4E2M1FN
}

func.func @no_negative_zero() -> (f8E5M2FNUZ, f8E5M2FNUZ) {
  %0 = arith.constant 0.0 : f8E5M2FNUZ
  %1 = arith.negf %0 : f8E5M2FNUZ
  %2 = arith.constant -1.0 : f8E5M2FNUZ
  %3 = arith.mulf %0, %2 : f8E5M2FNUZ
  return %1, %3 : f8E5M2FNUZ, f8E5M2FNUZ
}

func.func @splats_and_dense() -> (tensor<3xbf16>, tensor<3xbf16>) {
  %0 = arith.constant dense<1.5> : tensor<3xbf16>
  %1 = arith.constant dense<2.0> : tensor<3xbf16>
  %2 = arith.addf %0, %1 : tensor<3xbf16>
  %3 = arith.constant dense<[1.0, 256.0, -2.0]> : tensor<3xbf16>
  %4 = arith.addf %3, %0 : tensor<3xbf16>
  return %2, %4 : tensor<3xbf16>, tensor<3xbf16>
}
