func.func @loops(%n: index, %x: f32) -> f32 {
  affine.for %i = -1 to %n {} {tag}
  %r:2 = affine.for %i = max affine_map<(d0)[s0] -> (d0, s0)>(%n)[%n] to affine_map<()[s0] -> (s0 + 1)>()[%n] step 2
      iter_args(%a = %x, %b = %x) -> (f32, f32) {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 4, 64)>(%i) {}
    affine.yield %b, %a : f32, f32
  }
  return %r#1 : f32
}

// -----

func.func @accesses(%n: index, %grid: memref<?x8xf32>, %cell: memref<f32>) {
  affine.for %i = 0 to 8 {
    %next = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n] {tag}
    %least = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%i)[%n]
    %most = affine.max affine_map<() -> (1, 2)>()
    %x = affine.load %grid[%next * 2 + symbol(%n), %i floordiv 2] {tag} : memref<?x8xf32>
    affine.store %x, %cell[] : memref<f32>
  }
  return
}

// -----

#above = affine_set<(d0)[s0] : (d0 - s0 >= 0)>
func.func @conditions(%n: index, %x: f32, %y: f32) -> f32 {
  affine.if affine_set<() : (0 == 0)>() {}
  affine.if #above(%n)[%n] {} else {} {tag}
  %r = affine.if #above(%n)[%n] -> f32 { affine.yield %x : f32 } else { affine.yield %y : f32 }
  return %r : f32
}

// -----

func.func @parallel(%n: index, %m: index, %x: f32, %k: i32) {
  affine.parallel () = () to () {}
  affine.parallel (%i, %j) = (0, 0) to (%n, %n) {}
  %r:2 = affine.parallel (%i, %j) = (max(%n, 0), symbol(%m)) to (min(symbol(%n), %m + 2), 10) step (1, 2)
      reduce ("addf", "ori") -> (f32, i32) {
    affine.yield %x, %k : f32, i32
  }
  return
}

// -----

// What is computed in a loop is a symbol if it cannot vary.
func.func @symbols(%n: index, %data: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %zero = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %length = memref.dim %data, %zero : memref<?xf32>
    %scratch = memref.alloc(%twice) : memref<?xf32>
    %size = memref.dim %scratch, %zero : memref<?xf32>
    affine.for %j = %twice to %size {
      %x = affine.load %data[symbol(%length) - %j] : memref<?xf32>
    }
  }
  return
}
