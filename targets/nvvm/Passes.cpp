#include "passes/Passes.h"

namespace phifuzz {

std::vector<PassRow> passesOfNvvm() {
  return {
      {.name = "convert-gpu-to-nvvm",
       .options = {{"index-bitwidth", {"32"}},
                   {"use-bare-ptr-memref-call-conv"},
                   {"has-redux"}},
       .anchor = "gpu.module"},
      {.name = "nvvm-attach-target",
       .options = {{"chip", {"sm_80", "sm_90"}, true},
                   {"features", {"+ptx80"}, true},
                   {"O", {"0", "3"}}}},
      {.name = "convert-nvgpu-to-nvvm"},
      {.name = "llvm-optimize-for-nvvm-target"},
  };
}

} // namespace phifuzz
