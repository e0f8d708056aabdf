#include "passes/Passes.h"

namespace phifuzz {

std::vector<PassRow> passesOfLlvm() {
  const PassOption narrowIndex = {"index-bitwidth", {"32"}};
  const PassOption complexRange = {"complex-range", {"improved", "none"}};
  return {
      {.name = "convert-arith-to-llvm", .options = {narrowIndex}},
      {.name = "convert-cf-to-llvm", .options = {narrowIndex}},
      {.name = "convert-complex-to-llvm", .options = {complexRange}},
      {.name = "convert-func-to-llvm",
       .options = {narrowIndex, {"use-bare-ptr-memref-call-conv"}}},
      {.name = "convert-index-to-llvm", .options = {narrowIndex}},
      {.name = "convert-math-to-libm"},
      {.name = "convert-math-to-llvm",
       .options = {{"approximate-log1p", {"false"}}}},
      {.name = "convert-spirv-to-llvm",
       .options = {{"client-api", {"OpenCL"}}}},
      {.name = "convert-ub-to-llvm", .options = {narrowIndex}},
      {.name = "convert-vector-to-llvm",
       .options = {{.name = "force-32bit-vector-indices",
                    .values = {"false"},
                    .withdraws = NarrowsIndex},
                   {.name = "reassociate-fp-reductions",
                    .grants = ReordersFloats},
                   {"vector-contract-lowering",
                    {"llvmintr", "outerproduct", "parallelarith"}},
                   {"vector-transpose-lowering",
                    {"llvmintr", "shuffle1d", "shuffle16x16"}}},
       .liberties = NarrowsIndex},
      {.name = "finalize-memref-to-llvm",
       .options = {narrowIndex,
                   {"use-aligned-alloc"},
                   {"use-generic-functions"}}},
      {.name = "convert-to-llvm", .options = {{"dynamic"}}},

      {.name = "async-to-async-runtime"},
      {.name = "async-runtime-ref-counting"},
      {.name = "async-runtime-ref-counting-opt"},
      {.name = "async-runtime-policy-based-ref-counting"},
      {.name = "convert-async-to-llvm"},

      {.name = "llvm-request-c-wrappers", .anchor = "func.func"},
      {.name = "llvm-legalize-for-export"},
      {.name = "llvm-use-default-visibility",
       .options = {{"visibility", {"hidden", "protected"}, true}}},

      {.name = "gpu-to-llvm", .options = {{"use-bare-pointers-for-kernels"}}},
      {.name = "gpu-module-to-binary", .options = {{"format", {"isa"}, true}}},
  };
}

} // namespace phifuzz
