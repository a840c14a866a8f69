// passes: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops}
// A tile is computed where it will lie, so nothing is allocated or copied.
func.func @tiles(%t: tensor<16xf32>, %x: f32, %zero: index, %four: index, %end: index) -> tensor<16xf32> {
  %r = scf.for %i = %zero to %end step %four iter_args(%all = %t) -> tensor<16xf32> {
    %tile = tensor.extract_slice %all[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %full = linalg.fill ins(%x : f32) outs(%tile : tensor<4xf32>) -> tensor<4xf32>
    %next = tensor.insert_slice %full into %all[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}
// -----
// The runs share %scratch, so each gets its own.
func.func @parallel(%t: tensor<4xf32>, %scratch: tensor<1xf32>, %x: f32) -> tensor<4xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%all = %t) -> tensor<4xf32> {
    %own = linalg.fill ins(%x : f32) outs(%scratch : tensor<1xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %own into %all[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// -----
// Only one case runs, so each writes in place.
func.func @cases(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %r = scf.index_switch %i -> tensor<4xf32>
  case 1 {
    %a = tensor.insert %x into %t[%i] : tensor<4xf32>
    scf.yield %a : tensor<4xf32>
  }
  default {
    scf.yield %t : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// -----
func.func @diamond(%t: tensor<4xf32>, %x: f32, %i: index, %c: i1) -> tensor<4xf32> {
  cf.cond_br %c, ^left, ^right
^left:
  %a = tensor.insert %x into %t[%i] : tensor<4xf32>
  cf.br ^join(%a : tensor<4xf32>)
^right:
  %b = tensor.insert %x into %t[%i] : tensor<4xf32>
  cf.br ^join(%b : tensor<4xf32>)
^never:
  cf.br ^join(%t : tensor<4xf32>)
^join(%r: tensor<4xf32>):
  return %r : tensor<4xf32>
}
// -----
// The next run reads %t again.
func.func @repeated(%t: tensor<4xf32>, %i: index) {
  scf.for %j = %i to %i step %i {
    %x = tensor.extract %t[%j] : tensor<4xf32>
    %a = tensor.insert %x into %t[%i] : tensor<4xf32>
  }
  return
}
// -----
// Buffers that change places are copied, and a new one is passed on as it is.
func.func @carried(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: i1, %x: f32) -> tensor<4xf32> {
  %r:2 = scf.while (%p = %a, %q = %b) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.condition(%c) %p, %q : tensor<4xf32>, tensor<4xf32>
  } do {
  ^bb0(%p: tensor<4xf32>, %q: tensor<4xf32>):
    %new = tensor.from_elements %x, %x, %x, %x : tensor<4xf32>
    scf.yield %q, %new : tensor<4xf32>, tensor<4xf32>
  }
  return %r#0 : tensor<4xf32>
}
