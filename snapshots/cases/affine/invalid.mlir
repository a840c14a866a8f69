func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to 9 { affine.for %j = 0 to %i {} }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to 9 { %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i] }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to 9 {
    %a = arith.addi %i, %n : index
    %0 = affine.load %m[%a] : memref<?xindex>
  }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to 9 {
    %a = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %0 = affine.load %m[%a] : memref<?xindex>
    %b = affine.apply affine_map<(d0) -> (d0 + 1)>(%a)
    affine.store %0, %m[symbol(%b)] : memref<?xindex>
  }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to 9 {
    %a = affine.load %m[%i] : memref<?xindex>
    affine.if affine_set<(d0) : (d0 >= 0)>(%a) {}
  }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %0 = affine.load %m[%n, %n] : memref<?xindex>
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %0 = affine.min affine_map<(d0) -> (d0)>(%n, %n)
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.for %i = 0 to 9 step -1 {}
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %r = affine.for %i = 0 to 9 iter_args(%x = %n) -> index { affine.yield %k : i32 }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %r = affine.if affine_set<() : (0 == 0)>() -> i32 { affine.yield %k : i32 }
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.parallel (%i, %j) = (0) to (4, 4) {}
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f(%n: index, %k: i32, %m: memref<?xindex>) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("addf") -> i32 { affine.yield %k : i32 }
  return
}

// -----

// The definition of the index comes later in the text, and is itself invalid.
func.func @f(%m: memref<?xindex>) {
  scf.execute_region {
    cf.br ^b
  ^a:
    affine.load %m[%x] : memref<?xindex>
    scf.yield
  ^b:
    %x = "scf.for"() ({}) : () -> index
    cf.br ^a
  }
  return
}

// -----

"affine.parallel"() <{reductions = [], steps = [1],
    lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,
    upperBoundsMap = affine_map<() -> (3)>, upperBoundsGroups = dense<1> : tensor<1xi32>}> ({
^body(%i: f32):
  affine.yield
}) : () -> ()

// -----

"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (3)>, step = -1 : index,
                 operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^body(%i: index):
  affine.yield
}) : () -> ()
