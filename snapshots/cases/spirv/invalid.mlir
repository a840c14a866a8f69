// passes: canonicalize

%0 = spirv.Constant 1 : i7

// -----

%0 = spirv.Constant dense<1> : vector<5xi32>

// -----

func.func @conditions(%c: vector<2xi1>, %x: vector<3xi32>) {
  %0 = spirv.Select %c, %x, %x : vector<2xi1>, vector<3xi32>
  return
}

// -----

%0 = spirv.Constant "a" : i32
