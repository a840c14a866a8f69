// passes: canonicalize{sink=true}
// The product can sink only once its other user has folded to poison. Constants stay at the start.
func.func @f(%c: i1, %x: i32) -> i32 {
  %poison = ub.poison : i32
  %three = arith.constant 3 : i32
  %product = arith.muli %x, %three : i32
  %lost = arith.addi %product, %poison : i32
  scf.if %c {
    "demo.use"(%product) : (i32) -> ()
  }
  return %lost : i32
}
