// passes: cse
func.func @operands_and_flags(%a: i32, %b: i32) {
  %sum = arith.addi %a, %b : i32
  %swapped = arith.addi %b, %a : i32
  %flagged = arith.addi %a, %b overflow<nsw> : i32
  %difference = arith.subi %a, %b : i32
  %negated = arith.subi %b, %a : i32
  %unused = arith.muli %a, %b : i32
  "demo.use"(%sum, %swapped, %flagged, %difference, %negated) : (i32, i32, i32, i32, i32) -> ()
  return
}

// -----
// The entry's square serves everywhere. Neither arm dominates the other, or the join.
func.func @dominance(%c: i1, %a: i32) -> i32 {
  %square = arith.muli %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %again = arith.muli %a, %a : i32
  %l = arith.addi %again, %a : i32
  cf.br ^join(%l : i32)
^right:
  %r = arith.addi %square, %a : i32
  cf.br ^join(%r : i32)
^join(%x: i32):
  %j = arith.addi %square, %a : i32
  %result = arith.xori %x, %j : i32
  return %result : i32
}

// -----
// Only the second load goes: loads are shared within one block, and a store inside a region counts.
func.func @loads(%c: i1, %m: memref<i32>) -> (i32, i32, i32) {
  %first = memref.load %m[] : memref<i32>
  %second = memref.load %m[] : memref<i32>
  scf.if %c {
    %inner = memref.load %m[] : memref<i32>
    %double = arith.addi %inner, %inner : i32
    memref.store %double, %m[] : memref<i32>
  }
  %third = memref.load %m[] : memref<i32>
  return %first, %second, %third : i32, i32, i32
}

// -----
// Ops with equivalent regions are one. An unknown op may be isolated, so nothing from outside enters it.
func.func @regions(%c: i1, %a: i32) -> (i32, i32, i32) {
  %x = scf.if %c -> i32 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  } else {
    scf.yield %a : i32
  }
  %y = scf.if %c -> i32 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  } else {
    scf.yield %a : i32
  }
  %seven = arith.constant 7 : i32
  "demo.kernel"() ({
    %own = arith.constant 7 : i32
    "demo.use"(%own) : (i32) -> ()
  }) : () -> ()
  return %x, %y, %seven : i32, i32, i32
}
