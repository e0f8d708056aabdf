#include "passes/Passes.h"

namespace phifuzz {

/// The passes that the `async` and `mapping` generators are built around.
std::vector<PassRow> hostPasses() {
  return {
      {.name = "gpu-async-region", .anchor = "func.func"},
      {.name = "transform-interpreter", .since = 19},
  };
}

} // namespace phifuzz
