#pragma once

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <optional>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// Something that a host function does, and that its tokens put in order: work
/// on the device, a side effect on the host, or returning. Waits are no events,
/// since passes add and move them.
struct Event {
  /// What the event is called in every form of the program.
  llvm::StringRef name;
  mlir::Operation *op;
  /// The earlier events that are sure to have finished when it starts.
  llvm::BitVector after;

  bool follows(unsigned index) const {
    return index < after.size() && after[index];
  }
};

/// One way through a function's branches and loops. No data is computed: each
/// condition is a question, known by the expression that asks it, so that two
/// forms of a function can be sent the same way.
class Path {
public:
  explicit Path(unsigned number) : number(number) {}

  /// In [0, options). The same question always gets the same answer.
  unsigned answer(size_t question, unsigned options);

  bool hasQuestions() const { return !answers.empty(); }
  bool operator==(const Path &) const = default;

private:
  unsigned number;
  std::map<size_t, unsigned> answers;
};

/// The events of `function` along `path`, in the order of issue. Nothing if the
/// path is too long, or if an op without a known meaning handles a token.
std::optional<std::vector<Event>> traceEvents(mlir::Operation *function,
                                              Path &path);

} // namespace phifuzz
