// passes: absence

x.body {
^entry(%a: i32):
  %0 = x.tag %a : i32
  %1 = x.tag %a {note = "a"} : i32
  %2 = x.tag %a {note = "long"} : i32
  x.call %0, %1, %2 : (i32, i32, i32) -> ()
}
