// Aliases are named in the order of use, and each comes after those inside it.
#shift = affine_map<(i) -> (i + 1)>
!buffer = memref<4xf32, #shift>
#number = 42 : i8
func.func @f(%a: !buffer) attributes {bounds = affine_set<(i) : (i >= 0)>} {
  "far.op"() {b = distinct[9]<[#shift]>, a = affine_map<(i) -> (2 * i)>, c = #number, d = distinct[4]<>} : () -> ()
  return
}

// -----

// The regions and types of an op in generic form count before its attributes, and unknown properties not at all.
%0 = "far.op"() <{own = affine_map<() -> (0)>}> ({
  "far.op"() {first = affine_map<() -> (1)>} : () -> ()
}) {third = affine_map<() -> (3)>} : () -> memref<f32, affine_map<() -> (2)>>

// -----

// What the text of an unknown dialect refers to is kept.
#file = #far.file<"a.c">
#unit7 = #far.unit<id = distinct[3]<>, file = #file, order = #far.order>
#turn = affine_map<(i, j) -> (j, i)>
!word = i32
"far.op"() {scope = #far.scope<#unit7, #file>, id = distinct[3]<>} : () -> !far.tile<!word, #turn>

// -----

#twice = 1
#twice = 2

// -----

"far.op"() {a = distinct[0]<1>, b = distinct[0]<2>} : () -> ()
