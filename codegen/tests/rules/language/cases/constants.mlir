// passes: constants

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const 3 : i32 -> i32
  %1 = x.const 4 : i32 -> i32
  %2 = x.sub %a, %0 : i32
  %r = x.sub %2, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const 3 : i32 -> i32
  %1 = x.sub %a, %0 : i32
  %r = x.add %1, %0 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.sub %a, %a : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const -1 : i32 -> i32
  %r = x.median %a, %0, %0 : i32
  x.log %r : i32
}

// -----

// The first operand has two uses.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.const -1 : i32 -> i32
  x.log %a : i32
  %r = x.median %a, %0, %0 : i32
  x.log %r : i32
}

// -----

// The new constant does not replace itself.
x.body {
  %r = x.const 2 : i64 -> i64
  x.log %r : i64
}
