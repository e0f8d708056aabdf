#pragma once

#include "harness/compile/Activity.h"
#include "harness/coverage/Reach.h"

#include "llvm/ADT/DenseMap.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// Records which patterns fire in this process, on which ops and types.
///
/// MLIR shows an action handler each attempt of a pattern, but not its result.
/// A pattern that fails must leave the IR as it was, so a change tells.
class FiringRecorder : public ActionObserver {
public:
  void run(llvm::function_ref<void()> transform,
           const mlir::tracing::Action &action, llvm::StringRef pass) override;

  /// What has fired since the last call.
  Reach take();

private:
  struct Known {
    uint64_t key = 0;
    /// The number of the last `take` that holds it.
    uint64_t lastReach = 0;
  };

  struct Attempt;
  struct Conversion;

  void runPattern(llvm::function_ref<void()> transform,
                  const mlir::tracing::Action &action, llvm::StringRef pass);
  void runConversion(llvm::function_ref<void()> transform,
                     llvm::StringRef pass);
  void record(const Attempt &attempt, llvm::StringRef pass);

  /// The op that the current pass runs on, which no pattern may erase.
  mlir::Operation *passRoot = nullptr;
  /// The dialect conversion that applies patterns now, if it is one.
  Conversion *conversion = nullptr;
  /// By a hash of the names and of the uniqued types, which is quick to make.
  llvm::DenseMap<uint64_t, Known> known;
  uint64_t reachNumber = 1;
  Reach reach;
};

/// A pattern's debug name as reports spell it.
std::string nameOfPattern(llvm::StringRef debugName);

} // namespace phifuzz
