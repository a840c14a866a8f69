// passes: attributes

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a {note = "n"} : i32
  %1 = x.tag %b {note = "n"} : i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

// Absent equals absent, and a default equals itself written out.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a : i32
  %1 = x.tag %b {level = 7} : i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

// The notes differ.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a {note = "n"} : i32
  %1 = x.tag %b : i32
  %r = x.sub %0, %1 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a {level = 7} : i32
  %r = x.neg %0 : i32
  x.log %r : i32
}

// -----

// The level is not the default.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a {level = 8} : i32
  %r = x.neg %0 : i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a {note = "n"} : i32
  %r = x.cast %0 : i32 to i32
  x.log %r : i32
}

// -----

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a {level = 10} : i32
  %r = x.cast %0 : i32 to i32
  x.log %r : i32
}

// -----

// There is no note, and the level is too low.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.tag %a : i32
  %r = x.cast %0 : i32 to i32
  x.log %r : i32
}

// -----

// Only the first rounds up.
x.body {
^entry(%a: i32, %b: i32):
  %0 = x.round %a {way = 0 : i32} : i32
  %1 = x.neg %0 : i32
  %r = x.neg %1 : i32
  x.log %r : i32
}
