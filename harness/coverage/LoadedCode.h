#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

/// The parts of a loaded library that coverage needs, where they are in memory.
struct LoadedCode {
  /// The library that holds MLIR.
  static llvm::Expected<LoadedCode> ofMlir();
  static llvm::Expected<LoadedCode> ofPlugin(const std::string &path);

  /// The offsets in `text` of its basic blocks, in order. Disassembling MLIR
  /// takes seconds, so they are cached under the code's hash.
  llvm::Expected<std::vector<uint32_t>> listBlocks() const;

  std::string path;
  llvm::MutableArrayRef<uint8_t> text;
  /// Of `text` as it was loaded.
  uint64_t hash = 0;
  /// One for each block, if the library was built with sanitizer coverage.
  llvm::MutableArrayRef<uint8_t> counters;
  /// As for `findBlocks`.
  std::vector<std::pair<uint64_t, uint64_t>> functions;
};

} // namespace phifuzz
