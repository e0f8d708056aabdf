#pragma once

#include "core/Finding.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <atomic>
#include <functional>

namespace mlir {
class MLIRContext;
class Operation;
namespace tracing {
class Action;
} // namespace tracing
} // namespace mlir

namespace phifuzz {

/// What the linked compiler is doing, kept where it outlives a crash.
struct Activity {
  /// A pass's name, or parse, verify and so on. Empty outside the compiler.
  char pass[96];
  /// Whether the pass has returned, and its output is being verified.
  bool verifying;
  /// Where in the pipeline the compiler is, or last was.
  PassRange passes;
  /// The pattern that was being applied, and to what. Written by a crash.
  char pattern[256];
  char op[96];
  /// The stack at a crash.
  void *frames[256];
  unsigned depth;
  /// Whether it died on a pointer that a guarded heap's filling had made.
  bool followedFilling;
  /// Changes with each call into the compiler, so a watcher sees progress.
  std::atomic<uint64_t> serial;
};

/// Fills a field of shared memory with as much of `text` as fits.
template <size_t Size>
void copyText(llvm::StringRef text, char (&field)[Size]) {
  *std::ranges::copy(text.take_front(Size - 1), field).out = '\0';
}

/// Sends this process's activity to `record`, in memory shared with a watcher.
void recordActivityIn(Activity *record);

void notePosition(PassRange passes);
/// Has that count so many passes more, which another toolchain has run.
void shiftPositions(unsigned passes);

/// Follows the patterns that are applied in `context`, for a crash to name.
void trackPatterns(mlir::MLIRContext &context);

/// Whether a pattern, by its short name, must not be tried on an op.
using VetoTest = std::function<bool(llvm::StringRef, mlir::Operation *)>;
/// Holds in each context whose patterns are tracked. Null lifts it.
void vetoPatterns(VetoTest isVetoed);
bool isVetoed(const mlir::tracing::Action &action);

/// Sees the actions of a context whose patterns are tracked.
class ActionObserver {
public:
  virtual ~ActionObserver() = default;
  /// Calls `transform` once. The action belongs to `pass`.
  virtual void run(llvm::function_ref<void()> transform,
                   const mlir::tracing::Action &action,
                   llvm::StringRef pass) = 0;
};

/// In a process whose activity is recorded. Null ends the observation.
void observeActions(ActionObserver *observer);

/// Marks a call into the compiler under test, for as long as it lives.
class InCompiler {
public:
  explicit InCompiler(llvm::StringRef pass, bool verifying = false) {
    enter(pass, verifying);
  }
  ~InCompiler() { enter(""); }
  InCompiler(const InCompiler &) = delete;
  InCompiler &operator=(const InCompiler &) = delete;

  void enter(llvm::StringRef pass, bool verifying = false);
};

} // namespace phifuzz
