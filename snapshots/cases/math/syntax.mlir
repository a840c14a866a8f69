// passes: canonicalize

func.func @forms(%x: f32, %n: i8) -> (f32, f32, f32, f32, f32) {
  %0 = math.clampf %x to [%x, %x] fastmath<fast> : f32
  %1 = math.fpowi %x, %n fastmath<ninf, nnan> : f32, i8
  %2:2 = math.sincos %x : f32
  %3 = math.cbrt %x fastmath<none> : f32
  return %0, %1, %2#0, %2#1, %3 : f32, f32, f32, f32, f32
}

func.func @scaled(%x: vector<2xf32>, %scale: vector<2xf8E8M0FNU>) -> vector<2xf32> {
  %0 = arith.scaling_truncf %x, %scale toward_zero : vector<2xf32>, vector<2xf8E8M0FNU> to vector<2xf4E2M1FN>
  %1 = arith.scaling_extf %0, %scale : vector<2xf4E2M1FN>, vector<2xf8E8M0FNU> to vector<2xf32>
  return %1 : vector<2xf32>
}
