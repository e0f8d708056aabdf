#include "harness/compile/Toolchain.h"

#include "core/Errors.h"
#include "harness/compile/LinkedToolchain.h"
#include "harness/compile/external/ExternalToolchain.h"

namespace phifuzz {

llvm::Expected<std::unique_ptr<Toolchain>>
createToolchain(const ToolchainOptions &options) {
  if (options.mlirOpt.empty() && !options.mlirTranslate.empty())
    return badInput("--mlir-translate needs --mlir-opt");
  if (options.mlirOpt.empty())
    return createLinkedToolchain(options);
  if (!options.plant.empty())
    return badInput(
        "--plant works on the linked MLIR only, not with --mlir-opt");
  return createExternalToolchain(options);
}

} // namespace phifuzz
