// RUN: mlir-opt %s --run-reproducer
module {
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(gpu.module(test-spirv-entry-point-abi{workgroup-size={2,3}}),inline{default-pipeline=\22cse\22})",
      verify_each: true
    }
  }
#-}
