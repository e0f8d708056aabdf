#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace phifuzz {

/// One of the linked MLIR's conversion patterns to SPIR-V.
struct SpirvPattern {
  /// As in a `Firing`.
  std::string name;
  /// The op that it converts.
  std::string op;
  /// Whether it is for OpenCL kernels only, and so not for Vulkan.
  bool isOpenCl = false;
};

/// Asks the library itself, so the list is as complete as its conversions.
std::vector<SpirvPattern> listSpirvPatterns();

} // namespace phifuzz
