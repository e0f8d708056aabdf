#include "passes/Passes.h"

namespace phifuzz {

/// The passes that order and spread the work of host code.
std::vector<PassRow> hostPasses() {
  return {
      {.name = "gpu-async-region", .anchor = "func.func"},
      {.name = "async-parallel-for",
       .phases = OnLoops,
       .options = {{"async-dispatch", {"false"}},
                   {"min-task-size", {"1", "3"}, true},
                   {"num-workers", {"2", "4"}}},
       .assumes = HasParallelLoops | NotLowered,
       .since = 22,
       .weight = 1},
      {.name = "transform-interpreter", .since = 19},
  };
}

} // namespace phifuzz
