#include "passes/Rows.h"

namespace phifuzz {

std::vector<PassRow> passesOfRocdl() {
  const PassOption chipset = {"chipset", {"gfx942", "gfx1100"}};
  return {
      {.name = "convert-gpu-to-rocdl",
       .options = {chipset,
                   {"index-bitwidth", {"32"}},
                   {"use-bare-ptr-memref-call-conv"},
                   {"runtime", {"HIP", "OpenCL"}, true}},
       .anchor = "gpu.module"},
      {.name = "convert-amdgpu-to-rocdl", .options = {chipset}},
      {.name = "convert-math-to-rocdl", .options = {chipset}},
      {.name = "rocdl-attach-target",
       .options = {{"chip", {"gfx942", "gfx1100"}, true},
                   {"wave64", {"false"}},
                   {"O", {"0", "3"}}}},
      {.name = "transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu",
       .options = {{"chipset", {"chipset = \"gfx950\""}}},
       .since = 22,
       .script = {.target = "gpu.module"}},
  };
}

} // namespace phifuzz
