#pragma once

#include "harness/iree/Compiler.h"
#include "harness/iree/machine/Emulator.h"

namespace phifuzz::iree {

/// The last phase whose host code the machine runs. It has all kernels lowered.
constexpr llvm::StringLiteral lastRunPhase = "executable-targets";

/// Holds a stage, which IREE has printed, to the source on some of its calls.
/// `culprit` gets the call that shows a difference.
Comparison compareStage(llvm::StringRef stage, const Reading &reading,
                        const whole::Source &source,
                        llvm::ArrayRef<whole::Call> calls,
                        const whole::Call **culprit = nullptr);

/// Finds the guilty part of one compilation.
struct Blame {
  Compiler &compiler;
  const Order &order;
  const Build &build;
  std::chrono::milliseconds timeout;

  /// The finding for a build that has failed after it has read its program.
  /// Only a second one tells the pass of a crash or a hang, if `isWanted`.
  Finding describeFailure(bool isWanted) const;

  /// Narrows a wrong result down to a phase, and then to a pass and the
  /// dispatch that it ran on. False if no phase is seen to be wrong.
  bool findPass(const whole::Source &source, const whole::Call &call,
                bool isOnlyOnDevice, Finding &finding) const;
};

} // namespace phifuzz::iree
