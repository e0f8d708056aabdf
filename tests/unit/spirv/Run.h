#pragma once

#include "oracles/machine/Machine.h"

#include <random>

namespace phifuzz::test {

struct Run {
  /// Why the binary was not decoded, if it was not.
  std::string error;
  machine::Ending::Status status = machine::Ending::Finished;
  std::string why;
  /// Binding 0 afterwards.
  std::vector<machine::Value> buffer;

  /// The buffer as integers, "1 undefined 3", or why there is none.
  std::string show() const;
};

/// Runs one workgroup of "main" on the machine, in subgroups of four, with
/// `buffer` at every binding.
Run runOnMachine(llvm::ArrayRef<uint32_t> words,
                 llvm::ArrayRef<uint32_t> buffer,
                 const machine::Specializations &specializations = {});

/// Changes one word, mostly in ways that still parse.
void damage(llvm::MutableArrayRef<uint32_t> words, std::mt19937 &random);

} // namespace phifuzz::test
