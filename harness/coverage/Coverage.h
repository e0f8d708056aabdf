#pragma once

#include "harness/coverage/Blocks.h"
#include "harness/coverage/Firings.h"
#include "harness/coverage/ToolBreakpoints.h"

#include <unordered_set>

namespace phifuzz {

struct ToolchainOptions;

/// Feedback from the compiler and its plugins, which need no
/// instrumentation. A `Sandbox` that is given one reports each case's `Reach`.
class Coverage {
public:
  /// Of firings alone, which costs nothing to start.
  Coverage() : blocks({}, limitations) {}
  /// The plugins must be loaded.
  explicit Coverage(const ToolchainOptions &options);
  /// Of an external tool, which shows its blocks but not its patterns. `files`
  /// is as from `Toolchain::codeFiles`.
  explicit Coverage(llvm::ArrayRef<std::string> files);

  /// Counts the blocks that a tool has reported to this process.
  void collectFromTool();

  /// To be called around any fork that is to run MLIR, since it inherits the
  /// breakpoints that this process may have.
  static void beforeFork();
  static void inFork();

  /// What `compile` reaches.
  Reach measure(llvm::function_ref<void()> compile);

  /// What cannot be measured here, and why: one line each, for the user.
  std::vector<std::string> limitations;
  /// Null for the linked compiler.
  std::unique_ptr<ToolBreakpoints> inTool;
  Blocks blocks;

private:
  FiringRecorder firings;
  /// The new blocks of a tool that no case has been credited with.
  std::unordered_set<uint32_t> unclaimed;
};

} // namespace phifuzz
