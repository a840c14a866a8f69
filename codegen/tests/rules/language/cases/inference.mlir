// passes: inference

// The rule declines where its nested op infers no type.
x.body {
^entry(%a: i32, %b: f32):
  %0 = x.neg %a : i32
  %1 = x.neg %b : f32
  x.log %0 : i32
  x.log %1 : f32
}
