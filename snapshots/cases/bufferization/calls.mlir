// passes: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops}
// One buffer cannot stand for two arguments that are written.
func.func private @fill_both(%a: tensor<4xi8>, %b: tensor<4xi8>, %x: i8, %y: i8) -> tensor<4xi8> {
  %p = linalg.fill ins(%x : i8) outs(%a : tensor<4xi8>) -> tensor<4xi8>
  %q = linalg.fill ins(%y : i8) outs(%b : tensor<4xi8>) -> tensor<4xi8>
  return %p : tensor<4xi8>
}
func.func @twice(%t: tensor<4xi8>, %x: i8, %y: i8) -> tensor<4xi8> {
  %r = call @fill_both(%t, %t, %x, %y) : (tensor<4xi8>, tensor<4xi8>, i8, i8) -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// -----
// A constant is not written, though it comes through a call.
func.func @caller(%x: i8, %i: index) -> tensor<2xi8> {
  %t = call @table() : () -> tensor<2xi8>
  %r = tensor.insert %x into %t[%i] : tensor<2xi8>
  return %r : tensor<2xi8>
}
func.func @table() -> tensor<2xi8> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %same = arith.constant dense<[1, 2]> : tensor<2xi8>
  %other = arith.constant dense<3> : tensor<2xi8>
  return %a : tensor<2xi8>
}
// -----
// A declaration does what its attribute says, or else everything.
func.func private @look(tensor<2xi8> {bufferization.access = "read"})
func.func private @touch(tensor<2xi8>)
func.func @declared(%t: tensor<2xi8>) -> tensor<2xi8> {
  call @look(%t) : (tensor<2xi8>) -> ()
  call @touch(%t) : (tensor<2xi8>) -> ()
  return %t : tensor<2xi8>
}
// -----
func.func @recursive(%t: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %r:2 = call @recursive(%t) : (tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>)
  return %r#0, %t : tensor<2xi8>, tensor<2xi8>
}
