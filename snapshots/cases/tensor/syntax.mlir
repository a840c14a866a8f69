func.func @all(%n: index, %x: f32) -> index {
  %empty = tensor.empty(%n) : tensor<?x8xf32>
  %one = tensor.insert %x into %empty[%n, %n] : tensor<?x8xf32>
  %y = tensor.extract %one[%n, %n] : tensor<?x8xf32>
  %pair = tensor.from_elements %x, %y : tensor<2xf32>
  %more = tensor.insert_slice %pair into %one[%n, 1] [1, 2] [1, 3] : tensor<2xf32> into tensor<?x8xf32>
  %column = tensor.extract_slice %more[0, 4] [%n, 1] [%n, 1] {note} : tensor<?x8xf32> to tensor<?xf32>
  %any = tensor.cast %column : tensor<?xf32> to tensor<*xf32>
  %size = tensor.dim %any, %n : tensor<*xf32>
  return %size : index
}
