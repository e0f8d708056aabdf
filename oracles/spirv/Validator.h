#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <string>

namespace phifuzz::spirv {

struct Validation {
  enum Status {
    Valid,
    Invalid,
    /// It declares something that this build of SPIRV-Tools does not know.
    Unknown,
  };
  Status status = Valid;
  /// The validator's words.
  std::string message;
  /// The same without ids, names and numbers, so equal for equal faults.
  std::string rule;
};

/// Validates a binary for the environment that it asks for.
Validation validate(llvm::ArrayRef<uint32_t> words);

/// The version of SPIRV-Tools.
std::string toolsVersion();

} // namespace phifuzz::spirv
