// Result packs, forward references in a graph region, and suggested names that clash.
%early = "far.op"(%late#1) : (i8) -> i1
%late:2, %last = "far.op"() : () -> (i1, i8, i16)
func.func @f(%condition: i1) {
  %a = arith.constant -1 : i32
  %b = arith.constant -1 : i32
  %c = arith.constant 1.0 : f32
  %d = arith.constant 2.0 : f32
  "far.branch"(%condition)[^second, ^first] : (i1) -> ()
^first(%x: i32):
  "far.branch"()[^second] : () -> ()
^second:
  return
^unreached:
  return
}
func.func @g() {
  %a = arith.constant -1 : i32
  return
}

// -----

// A name outside a function is taken inside it too.
%outer = arith.constant 0 : index
func.func @f() {
  %inner = arith.constant 0 : index
  return
}

// -----

// An unknown op may be any parent, terminator or symbol that a known op needs.
"far.function"() <{sym_name = "elsewhere"}> ({
  func.return
}) : () -> ()
func.func @f() {
  call @elsewhere() : () -> ()
  "far.exit"() : () -> ()
}
