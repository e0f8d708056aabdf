#pragma once

#include "oracles/refinement/Native.h"

namespace phifuzz {

/// What stands in a finding's `pass` for the step from MLIR to LLVM IR.
constexpr llvm::StringLiteral translation = "translate";

/// A target's way to run its programs on this processor. Unlike a Vulkan driver
/// it has no process of its own, and a crash of it is the sandbox's.
struct NativeDriver {
  llvm::StringLiteral name;
  /// Null if `ir` is not lowered for it. An error is what the `translation`
  /// says of IR that it should take.
  llvm::Expected<std::unique_ptr<NativeCode>> (*compile)(mlir::Operation *ir);
};

#define NATIVE_DRIVER(Name) NativeDriver describe##Name();
#include "targets/Targets.def"

inline std::vector<NativeDriver> allNativeDrivers() {
  return {
#define NATIVE_DRIVER(Name) describe##Name(),
#include "targets/Targets.def"
  };
}

} // namespace phifuzz
