// passes: canonicalize

func.func @decided(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %0 = arith.select %c, %x, %x : i32
  %1 = arith.constant true
  %2 = arith.select %1, %x, %y : i32
  %3 = arith.constant false
  %4 = arith.select %3, %x, %y : i32
  return %0, %2, %4 : i32, i32, i32
}

func.func @poison_value(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %0 = ub.poison : i32
  %1 = arith.select %c, %0, %x : i32
  %2 = arith.select %c, %y, %0 : i32
  return %1, %2 : i32, i32
}

func.func @by_equality(%y: i32, %x: i32) -> (i32, i32) {
  %0 = arith.cmpi eq, %y, %x : i32
  %1 = arith.select %0, %x, %y : i32
  %2 = arith.cmpi ne, %x, %y : i32
  %3 = arith.select %2, %x, %y : i32
  return %1, %3 : i32, i32
}

func.func @again(%c: i1, %x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %0 = arith.select %c, %x, %y : i32
  %1 = arith.select %c, %0, %z : i32
  %2 = arith.select %c, %y, %z : i32
  %3 = arith.select %c, %x, %2 : i32
  return %1, %3 : i32, i32
}

func.func @by_negation(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = arith.constant true
  %1 = arith.xori %c, %0 : i1
  %2 = arith.select %1, %x, %y : i32
  return %2 : i32
}

func.func @bools(%c: i1) -> (i1, i1) {
  %0 = arith.constant true
  %1 = arith.constant false
  %2 = arith.select %c, %0, %1 : i1
  %3 = arith.select %c, %1, %0 : i1
  return %2, %3 : i1, i1
}

func.func @one_or_zero(%c: i1) -> (i32, i32) {
  %0 = arith.constant 1 : i32
  %1 = arith.constant 0 : i32
  %2 = arith.select %c, %0, %1 : i32
  %3 = arith.select %c, %1, %0 : i32
  return %2, %3 : i32, i32
}

func.func @dense() -> vector<2xi8> {
  %0 = arith.constant dense<[true, false]> : vector<2xi1>
  %1 = arith.constant dense<[1, 2]> : vector<2xi8>
  %2 = arith.constant dense<7> : vector<2xi8>
  %3 = arith.select %0, %1, %2 : vector<2xi1>, vector<2xi8>
  return %3 : vector<2xi8>
}
