#pragma once

#include "generators/Generator.h"

namespace phifuzz::fuzzers {

/// Reads and changes the inputs of one generator's target.
///
/// An input is an encoded tape, which `\nsize N` may follow. A generator fills
/// up whatever a mutation takes out, so without a size of its own no input
/// could be minimized.
class TapeInputs {
public:
  TapeInputs(Generator generator, unsigned defaultSize)
      : generator(std::move(generator)), defaultSize(defaultSize) {}

  Case caseOf(llvm::StringRef input) const;

  /// These two give an input of at most `limit` bytes whose case is not that of
  /// `input`, or nothing if they do not soon find one.
  std::string mutate(llvm::StringRef input, size_t limit, uint64_t seed) const;
  std::string crossOver(llvm::StringRef input, llvm::StringRef donor,
                        size_t limit, uint64_t seed) const;

private:
  struct Input {
    Tape tape;
    unsigned size;
  };
  struct Recording {
    Input input;
    Case testCase;
  };

  Input read(llvm::StringRef bytes) const;
  Recording record(Choices choices, unsigned size) const;
  std::string
  search(llvm::StringRef input, size_t limit,
         llvm::function_ref<Recording(const Input &parent)> vary) const;

  Generator generator;
  unsigned defaultSize;
};

} // namespace phifuzz::fuzzers
