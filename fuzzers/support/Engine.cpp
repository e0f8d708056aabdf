#include "fuzzers/support/Engine.h"

#include "llvm/Support/raw_ostream.h"

#include <cstdlib>
#include <cstring>

namespace phifuzz::fuzzers {

// libFuzzer tells 2^21 features apart, and makes one of eight from each counter
// that is not zero, by the range that its value lies in. A feature here is
// there or not, so its upper bits choose the range.
static constexpr uint8_t ranges[] = {1, 2, 3, 4, 8, 16, 32, 128};
static constexpr size_t counterCount = (1 << 21) / std::size(ranges);

[[gnu::section("__libfuzzer_extra_counters"), gnu::used,
  gnu::aligned(8)]] static uint8_t counters[counterCount];

void noteFeature(uint64_t number) {
  counters[number % counterCount] =
      ranges[number / counterCount % std::size(ranges)];
}

void fail(llvm::StringRef token, llvm::StringRef report) {
  // Of a job's log, `-fork -ignore_crashes=1` shows only lines with `ERROR:`.
  llvm::errs() << "\nERROR: phifuzz: " << report.rtrim()
               << "\nDEDUP_TOKEN: " << token << "\n\n";
  std::abort();
}

void warnUnlessInstrumented() {
#ifndef PHIFUZZ_INSTRUMENTED
  llvm::errs() << "phifuzz: note: this build has no sanitizers and little "
                  "feedback; the CMake preset 'sanitized' has both\n";
#endif
}

std::vector<uint32_t> asWords(llvm::StringRef bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  if (!words.empty())
    std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

} // namespace phifuzz::fuzzers
