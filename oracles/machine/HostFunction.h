#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace phifuzz::machine {

/// A function without effects that the machine's user computes.
class HostFunction {
public:
  virtual ~HostFunction() = default;
  /// Each number is the bits of a register. False leaves the run undecided.
  virtual bool call(llvm::ArrayRef<uint64_t> arguments,
                    llvm::MutableArrayRef<uint64_t> results) const = 0;
};

} // namespace phifuzz::machine
