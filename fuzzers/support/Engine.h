#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

/// What a target tells libFuzzer, and how it reads an input.
namespace phifuzz::fuzzers {

/// What `LLVMFuzzerTestOneInput` returns.
enum Admission { MayJoinCorpus = 0, StaysOutOfCorpus = -1 };

/// Counts as coverage of the current input. Numbers below 2^21 stay apart.
void noteFeature(uint64_t number);

/// Ends the process as a crash does, so that libFuzzer saves the input. Equal
/// tokens stand for one bug.
[[noreturn]] void fail(llvm::StringRef token, llvm::StringRef report);

/// For a target whose feedback comes from phifuzz's own code.
void warnUnlessInstrumented();

inline llvm::StringRef asText(const uint8_t *data, size_t size) {
  return {reinterpret_cast<const char *>(data), size};
}

/// Without the bytes that fill no word.
std::vector<uint32_t> asWords(llvm::StringRef bytes);

} // namespace phifuzz::fuzzers
