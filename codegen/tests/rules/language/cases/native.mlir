// passes: native

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %a : i32
  %r = x.sub %0, %b : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.mix %a, %b {weight = 8, mode = "m"} : i32
  x.log %r : i32
}

// -----

// An odd weight has no half, and the half of 4 is too small.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.mix %a, %b {weight = 9, mode = "m"} : i32
  %r = x.mix %0, %b {weight = 4, mode = "m"} : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.add %a, %b : i32
  %r, %s = x.split %0 : i32
  x.log %s : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.median %a, %b, %b : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.sum %a, %a, %b : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.cast %a : i32 to i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32, %c: i8):
  %0 = x.neg %c : i8
  %r = x.cast %0 : i8 to i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.round %a {way = 1 : i32} : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sub %a, %b : i32
  %r = x.add %0, %b : i32
  x.log %r : i32
}

// -----

// The second has fewer inputs than results.
x.body {
^entry(%a: i32, %b: i32):
  %0, %1 = x.forward %a, %b : (i32, i32) -> (i32, i32)
  %2, %3 = x.forward %0 : (i32) -> (i32, i32)
}
