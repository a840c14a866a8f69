// passes: locations

x.body {
^entry(%a: i32, %b: i32):
  %0 = x.cast %a : i32 to i32
  %r = x.neg %0 : i32
  x.log %r : i32
}
