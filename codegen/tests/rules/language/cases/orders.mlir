// passes: orders

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sub %a, %b : i32
  %r = x.sub %0, %a : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sub %a, %b : i32
  %r = x.sub %0, %b : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %b : i32
  %r = x.mix %a, %0 {weight = 1, mode = "m"} : i32
  x.log %r : i32
}

// -----

// Another weight.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %b : i32
  %r = x.mix %a, %0 {weight = 2, mode = "m"} : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %b : i32
  %r = x.pick [%a, %0] : (i32, i32) -> i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %b : i32
  %1 = x.add %0, %a : i32
  %r = x.add %b, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sub %a, %b : i32
  %r = x.add %b, %0 : i32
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
  %0 = x.neg %b : i32
  %r = x.sum %0, %a : i32
  x.log %r : i32
}
