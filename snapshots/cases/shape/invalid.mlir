// Its custom form would not end.
%0 = "shape.const_shape"() <{shape = dense<4> : tensor<4000000000000xindex>}> : () -> !shape.shape
