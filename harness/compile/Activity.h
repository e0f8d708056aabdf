#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <atomic>
#include <optional>

namespace mlir {
class MLIRContext;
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
  /// The pattern that was being applied, and to what. Written by a crash.
  char pattern[256];
  char op[96];
  /// The stack at a crash.
  void *frames[256];
  unsigned depth;
  /// The address that a segmentation fault was about.
  std::optional<uintptr_t> faultAddress;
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

/// From now on glibc marks freed memory with `filling` and fresh memory with
/// its complement, and `checkHeap` works.
void distrustHeap(uint8_t filling);

/// Makes glibc go through its free lists, so that it dies now of any damage to
/// them, and not in some later allocation.
void checkHeap();

/// Follows the patterns that are applied in `context`, for a crash to name.
void trackPatterns(mlir::MLIRContext &context);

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
