// passes: benefit

x.body {
^entry(%a: i32, %b: i32):
  %r = x.sub %a, %b : i32
  x.log %r : i32
}

// -----

// Of two rules with one benefit, the first wins.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %a : i32
  %1 = x.neg %b : i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %b : i32
  %r = x.sub %a, %0 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %a : i32
  %r = x.sub %0, %0 : i32
  x.log %r : i32
}
