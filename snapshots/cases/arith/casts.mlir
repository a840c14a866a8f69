// passes: canonicalize

func.func @zero_extended(%x: i16) -> (i64, i16, i32, i8) {
  %0 = arith.extui %x : i16 to i32
  %1 = arith.extui %0 : i32 to i64
  %2 = arith.extui %x : i16 to i64
  %3 = arith.trunci %2 : i64 to i16
  %4 = arith.trunci %2 : i64 to i32
  %5 = arith.trunci %2 : i64 to i8
  return %1, %3, %4, %5 : i64, i16, i32, i8
}

func.func @sign_extended(%x: i16) -> (i64, i16, i32, i8) {
  %0 = arith.extsi %x : i16 to i32
  %1 = arith.extsi %0 : i32 to i64
  %2 = arith.extsi %x : i16 to i64
  %3 = arith.trunci %2 : i64 to i16
  %4 = arith.trunci %2 : i64 to i32
  %5 = arith.trunci %2 : i64 to i8
  return %1, %3, %4, %5 : i64, i16, i32, i8
}

func.func @sign_of_zeros(%x: i16) -> i64 {
  %0 = arith.extui %x : i16 to i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}

func.func @truncate_twice(%x: i64) -> i8 {
  %0 = arith.trunci %x : i64 to i32
  %1 = arith.trunci %0 overflow<nuw> : i32 to i8
  return %1 : i8
}

func.func @high_bits(%x: i32) -> (i8, i8) {
  %0 = arith.constant 24 : i32
  %1 = arith.shrsi %x, %0 : i32
  %2 = arith.trunci %1 : i32 to i8
  %3 = arith.constant 25 : i32
  %4 = arith.shrsi %x, %3 : i32
  %5 = arith.trunci %4 : i32 to i8
  return %2, %5 : i8, i8
}

func.func @to_index(%x: i8) -> (index, index) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.index_cast %0 : i32 to index
  %2 = arith.extui %x : i8 to i32
  %3 = arith.index_castui %2 : i32 to index
  return %1, %3 : index, index
}

func.func @index_and_back(%x: i32) -> (i32, i32) {
  %0 = arith.index_cast %x : i32 to index
  %1 = arith.index_cast %0 : index to i32
  %2 = arith.index_castui %x : i32 to index
  %3 = arith.index_castui %2 : index to i32
  return %1, %3 : i32, i32
}

// The way through i8 drops bits.
func.func @index_through_narrower(%x: index) -> (index, index) {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_castui %x : index to i8
  %3 = arith.index_castui %2 : i8 to index
  return %1, %3 : index, index
}

func.func @bitcasts(%x: i16) -> (i16, bf16, f16) {
  %0 = arith.bitcast %x : i16 to i16
  %1 = arith.bitcast %x : i16 to f16
  %2 = arith.bitcast %1 : f16 to bf16
  %3 = arith.constant 15360 : i16
  %4 = arith.bitcast %3 : i16 to f16
  return %0, %2, %4 : i16, bf16, f16
}

func.func @float_and_back(%x: f32) -> (f32, f16) {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.truncf %0 upward : f64 to f16
  return %1, %2 : f32, f16
}

// tf32 has the range of bf16, but f16 has not that of f8E8M0FNU.
func.func @float_through_less_range(%x: bf16, %y: f8E8M0FNU) -> (bf16, f8E8M0FNU) {
  %0 = arith.extf %x : bf16 to tf32
  %1 = arith.truncf %0 : tf32 to bf16
  %2 = arith.extf %y : f8E8M0FNU to f16
  %3 = arith.truncf %2 : f16 to f8E8M0FNU
  return %1, %3 : bf16, f8E8M0FNU
}

func.func @exact_conversion(%x: i54, %y: i53) -> (f32, f32) {
  %0 = arith.sitofp %x : i54 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.uitofp %y : i53 to f64
  %3 = arith.truncf %2 : f64 to f32
  return %1, %3 : f32, f32
}

func.func @two_roundings(%x: i54) -> (f32, f32) {
  %0 = arith.uitofp %x : i54 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.sitofp %x : i54 to f64
  %3 = arith.truncf %2 upward : f64 to f32
  return %1, %3 : f32, f32
}

func.func @contracted(%x: f32) -> (f32, f32) {
  %0 = arith.truncf %x fastmath<contract> : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  %2 = arith.truncf %x : f32 to f16
  %3 = arith.extf %2 : f16 to f32
  return %1, %3 : f32, f32
}

func.func @float_constants() -> (f8E4M3FN, f16, f32) {
  %0 = arith.constant 448.0 : f32
  %1 = arith.truncf %0 : f32 to f8E4M3FN
  %2 = arith.constant 0.1 : f32
  %3 = arith.truncf %2 : f32 to f16
  %4 = arith.constant -1.5 : f4E2M1FN
  %5 = arith.extf %4 : f4E2M1FN to f32
  return %1, %3, %5 : f8E4M3FN, f16, f32
}

func.func @no_infinity() -> f4E2M1FN {
  %0 = arith.constant 0x7F800000 : f32
  %1 = arith.truncf %0 : f32 to f4E2M1FN
  return %1 : f4E2M1FN
}

func.func @integer_constants() -> (f32, f32, i8, i8) {
  %0 = arith.constant 16777217 : i32
  %1 = arith.sitofp %0 : i32 to f32
  %2 = arith.constant -1 : i8
  %3 = arith.uitofp %2 : i8 to f32
  %4 = arith.constant -128.9 : f32
  %5 = arith.fptosi %4 : f32 to i8
  %6 = arith.constant 256.0 : f32
  %7 = arith.fptoui %6 : f32 to i8
  return %1, %3, %5, %7 : f32, f32, i8, i8
}
