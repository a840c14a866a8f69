// passes: canonicalize

func.func @bf(%a: vector<2xi32>, %b: vector<2xi32>, %o: i8, %c: i16) -> (vector<2xi32>,vector<2xi32>,vector<2xi32>, i32) {
  %0 = spirv.BitFieldInsert %a, %b, %o, %c : vector<2xi32>, i8, i16
  %1 = spirv.BitFieldSExtract %a, %o, %c : vector<2xi32>, i8, i16
  %2 = spirv.BitFieldUExtract %a, %o, %c {x} : vector<2xi32>, i8, i16
  %k = spirv.Constant 3 : i32
  %3 = spirv.BitFieldUExtract %k, %k, %k : i32, i32, i32
  return %0, %1, %2, %3 : vector<2xi32>,vector<2xi32>,vector<2xi32>, i32
}
// -----
func.func @poison(%a: i32) -> i32 {
  %p = ub.poison : i8
  %0 = spirv.BitFieldSExtract %a, %p, %a : i32, i8, i32
  return %0 : i32
}
// -----
func.func @vector_offset(%a: vector<2xi32>, %n: i8) {
  %0 = spirv.BitFieldUExtract %a, %a, %n : vector<2xi32>, vector<2xi32>, i8
  return
}
