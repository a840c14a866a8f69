// passes: loop-invariant-code-motion
// Each op leaves as many loops as its operands allow, and an op with regions goes as a whole.
func.func @nest(%c: i1, %n: i32, %a: i32) {
  scf.for %i = %a to %n step %a : i32 {
    scf.for %j = %a to %n step %a : i32 {
      %square = arith.muli %a, %a : i32
      %chosen = scf.if %c -> i32 {
        %double = arith.addi %square, %square : i32
        scf.yield %double : i32
      } else {
        scf.yield %a : i32
      }
      %row = arith.addi %chosen, %i : i32
      %cell = scf.if %c -> i32 {
        scf.yield %j : i32
      } else {
        scf.yield %row : i32
      }
      "demo.use"(%cell) : (i32) -> ()
    }
  }
  return
}

// -----
// The loop may not run at all, so only the division that cannot trap leaves it.
func.func @traps(%n: i32, %a: i32, %m: memref<i32>) {
  %three = arith.constant 3 : i32
  scf.for %i = %a to %n step %three : i32 {
    %safe = arith.divsi %a, %three : i32
    %quotient = arith.divsi %a, %n : i32
    %remainder = arith.remui %a, %n : i32
    %loaded = memref.load %m[] : memref<i32>
    "demo.use"(%safe, %quotient, %remainder, %loaded) : (i32, i32, i32, i32) -> ()
  }
  return
}
