#include "passes/Passes.h"

namespace phifuzz {

std::vector<PassRow> tosaPasses() {
  std::vector<PassRow> rows = {
      {.name = "tosa-infer-shapes",
       .phases = OnTosa,
       .weight = 6,
       .actsOn = "?"},
      {.name = "tosa-layerwise-constant-fold",
       .phases = OnTosa,
       .options = {{"aggressive-reduce-constant"}},
       .weight = 10,
       .actsOn = "tosa.const"},
      {.name = "tosa-optional-decompositions",
       .phases = OnTosa,
       .weight = 15,
       .actsOn = "depthwise_conv2d transpose_conv2d"},
      {.name = "tosa-reduce-transposes",
       .phases = OnTosa,
       .weight = 10,
       .actsOn = "tosa.transpose"},

      // The routes down.
      {.name = "tosa-to-linalg-named",
       .options = {{"prefer-conv2d-kernel-layout-hwcf"}},
       .makes = "linalg. linalg.generic linalg.matmul tensor.pad tensor.empty"},
      {.name = "tosa-to-linalg",
       .makes =
           "linalg. linalg.generic math. tensor.empty tensor.collapse_shape"},
      {.name = "tosa-to-arith",
       .options = {{"include-apply-rescale", {"true"}, true}, {"use-32-bit"}}},
      {.name = "tosa-to-tensor",
       .makes = "tensor.extract_slice tensor.pad tensor.expand_shape"},
      {.name = "tosa-to-scf", .makes = "scf.while"},
  };
  for (PassRow &row : rows) {
    row.anchor = "func.func";
    row.since = 22;
  }
  return rows;
}

} // namespace phifuzz
