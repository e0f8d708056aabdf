#include "harness/compile/DeadCode.h"

#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/Utils.h"
#include "llvm/Support/CrashRecoveryContext.h"

#include <csignal>

using namespace mlir;

namespace phifuzz {

static bool analyze(Operation *root) {
  DataFlowSolver solver;
  dataflow::loadBaselineAnalyses(solver);
  if (failed(solver.initializeAndRun(root)))
    return false;
  auto isLive = [&](auto anchor) {
    const auto *state = solver.lookupState<dataflow::Executable>(anchor);
    return state && state->isLive();
  };
  bool found = false;
  root->walk([&](Block *block) {
    found |= !isLive(solver.getProgramPointBefore(block));
    for (Block *next : block->getSuccessors())
      found |= !isLive(solver.getLatticeAnchor<dataflow::CFGEdge>(block, next));
  });
  return found;
}

bool holdsDeadCode(Operation *root) {
  // The analysis runs folders, and this need not be the sandbox.
  bool found = false;
  // A trap is a breakpoint of coverage, and no crash.
  struct sigaction onTrap{};
  sigaction(SIGTRAP, nullptr, &onTrap);
  llvm::CrashRecoveryContext::Enable();
  sigaction(SIGTRAP, &onTrap, nullptr);
  llvm::CrashRecoveryContext().RunSafely([&] { found = analyze(root); });
  llvm::CrashRecoveryContext::Disable();
  return found;
}

} // namespace phifuzz
