// passes: control-flow-sink
// A chain goes to the innermost region. What both arms use, and what reads memory, stays.
func.func @chain(%c: i1, %d: i1, %a: i32, %m: memref<i32>) {
  %shared = arith.subi %a, %a : i32
  %loaded = memref.load %m[] : memref<i32>
  %square = arith.muli %a, %a : i32
  %sum = arith.addi %square, %loaded : i32
  scf.if %c {
    scf.if %d {
      "demo.use"(%sum, %shared) : (i32, i32) -> ()
    }
  } else {
    "demo.use"(%shared) : (i32) -> ()
  }
  return
}

// -----
// Only what the loop computes anyway may sink inside it.
func.func @region_loop(%c: i1, %n: i32, %a: i32) {
  %outside = arith.muli %a, %a : i32
  scf.for %i = %a to %n step %a : i32 {
    %inside = arith.addi %i, %a : i32
    scf.if %c {
      "demo.use"(%outside, %inside) : (i32, i32) -> ()
    }
  }
  return
}

// -----
// The same holds for a loop of blocks, but not for the block after it.
func.func @block_loop(%c: i1, %a: i32) {
  %outside = arith.muli %a, %a : i32
  %for_exit = arith.subi %a, %a : i32
  cf.br ^loop
^loop:
  %inside = arith.addi %a, %a : i32
  scf.if %c {
    "demo.use"(%outside, %inside) : (i32, i32) -> ()
  }
  cf.cond_br %c, ^loop, ^exit
^exit:
  scf.if %c {
    "demo.use"(%for_exit) : (i32) -> ()
  }
  return
}

// -----
// Only an unreachable block may use a value before its definition, and a region inside it may not.
func.func @use_before_definition(%c: i1, %a: i32) {
  return
^dead:
  %early = arith.addi %late, %a : i32
  scf.if %c {
    "demo.use"(%early) : (i32) -> ()
  }
  %late = arith.muli %a, %a : i32
  return
}
