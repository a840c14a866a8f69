// passes: results

x.body {
^entry(%a: i32, %b: i32):
  %0, %1 = x.split %a : i32
  %r = x.add %1, %0 : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0, %1 = x.split %a : i32
  %r = x.sub %0, %1 : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

// The halves are in the wrong order.
x.body {
^entry(%a: i32, %b: i32):
  %0, %1 = x.split %a : i32
  %r = x.sub %1, %0 : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

// The halves come from two ops.
x.body {
^entry(%a: i32, %b: i32):
  %0, %1 = x.split %a : i32
  %2, %3 = x.split %a : i32
  %r = x.sub %0, %3 : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %a : i32
  %r, %s = x.split %0 : i32
  x.log %s : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.median %a, %b, %b : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

x.body {
^entry(%a: i32, %b: i32, %c: i8):
  %r = x.cast %c : i8 to i32
  x.log %r : i32
  "any.use"(%r) : (i32) -> ()
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.sum %a : i32
  "any.use"(%r) : (i32) -> ()
}
