// passes: canonicalize

func.func @f(%x: i32) {
  %0 = arith.extsi %x : i32 to i32
  return
}

// -----

func.func @f(%x: f16) {
  %0 = arith.truncf %x : f16 to bf16
  return
}

// -----

func.func @f(%x: i32) {
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  %0 = arith.extui %x : tensor<?xi8> to tensor<4xi16>
  return
}

// -----

func.func @f(%x: i32) {
  %0 = arith.addf %x, %x : i32
  return
}

// -----

func.func @f() {
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: vector<3xi8>) {
  %0 = arith.select %c, %x, %x : vector<2xi1>, vector<3xi8>
  return
}
