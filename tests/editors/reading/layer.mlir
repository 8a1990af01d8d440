func.func @layer(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>, %bias: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x8xf32>
  %cleared = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %product = linalg.matmul ins(%x, %w : tensor<4x8xf32>, tensor<8x8xf32>) outs(%cleared : tensor<4x8xf32>) -> tensor<4x8xf32>
  %sum = arith.addf %product, %bias : tensor<4x8xf32>
  %squared = arith.mulf %sum, %sum : tensor<4x8xf32>
  return %squared : tensor<4x8xf32>
}
