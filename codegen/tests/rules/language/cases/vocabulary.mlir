// passes: vocabulary

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const 13 : i32 -> i32
  %1 = x.const 8 : i32 -> i32
  %r = x.add %0, %1 : i32
  x.log %r : i32
}

// -----

// Six is no power of two.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const 13 : i32 -> i32
  %1 = x.const 6 : i32 -> i32
  %r = x.add %0, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const -3 : i32 -> i32
  %1 = x.const 4 : i32 -> i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const -5 : i32 -> i32
  %r = x.neg %0 : i32
  x.log %r : i32
}
