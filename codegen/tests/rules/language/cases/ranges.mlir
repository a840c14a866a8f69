// passes: ranges

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sum %a, %a, %a, %a, %a : i32
  %r = x.sum %0, %b : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sum %a, %b : i32
  %1 = x.sum %a, %b : i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

// One range only starts like the other.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.sum %a, %b : i32
  %1 = x.sum %a, %b, %b : i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32, %c: i8):
  %0 = x.pick [%c, %c] else %a : (i8, i8, i32) -> i32
  %r = x.neg %0 : i32
  x.log %r : i32
}

// -----

// One choice is not i8.
x.body {
^entry(%a: i32, %b: i32, %c: i8):
  %0 = x.pick [%c, %b] : (i8, i32) -> i32
  %r = x.neg %0 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.neg %a : i32
  %1 = x.pick [] else %0 : (i32) -> i32
  %r = x.cast %1 : i32 to i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.pick [%a] else %b : (i32, i32) -> i32
  %r = x.tag %0 : i32
  x.log %r : i32
}

// -----

// The fallback is absent.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.pick [%a] : (i32) -> i32
  %r = x.tag %0 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.pick [%a] : (i32) -> i32
  %r, %s = x.split %0 : i32
  x.log %r : i32
}

// -----

// An empty range has no type to give to the new sum.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.pick [] : () -> i32
  %r, %s = x.split %0 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %q, %r = x.forward %a, %b : (i32, i32) -> (i32, i32)
  x.log %r : i32
}

// -----

// Too few values to replace the results.
x.body {
^entry(%a: i32, %b: i32):
  %q, %r = x.forward %a : (i32) -> (i8, i32)
  x.log %r : i32
}

// -----

// Only the call without results goes.
x.body {
^entry(%a: i32, %b: i32):
  x.call : () -> ()
  %r = x.call : () -> i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %r = x.add %a, %b : i32
  x.log %r : i32
}

// -----

// Only the first has as many results as the rule states.
x.body {
^entry(%a: i1):
  %r = x.call %a : (i1) -> i32
  %s, %t = x.call %a : (i1) -> (i32, i32)
}
