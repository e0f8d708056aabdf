#pragma once

#include "harness/compile/Activity.h"
#include "harness/coverage/MatchFlag.h"
#include "harness/coverage/Reach.h"

#include "llvm/ADT/DenseMap.h"

namespace phifuzz {

/// Records which patterns fire in this process, on which ops and types.
class FiringRecorder : public ActionObserver {
public:
  /// Without the flag, every attempt counts as a firing.
  explicit FiringRecorder(std::optional<MatchFlag> matched)
      : matched(matched) {}

  void run(llvm::function_ref<void()> transform,
           const mlir::tracing::Action &action, llvm::StringRef pass) override;

  bool tellsMatches() const { return matched.has_value(); }

  /// What has fired since the last call.
  Reach take();

private:
  struct Known {
    uint64_t key = 0;
    /// The number of the last `take` that holds it.
    uint64_t lastReach = 0;
  };

  std::optional<MatchFlag> matched;
  /// By a hash of the names and of the uniqued types, which is quick to make.
  llvm::DenseMap<uint64_t, Known> known;
  uint64_t reachNumber = 1;
  Reach reach;
};

/// A pattern's debug name as reports spell it.
std::string nameOfPattern(llvm::StringRef debugName);

} // namespace phifuzz
