#include "fuzzers/support/TapeInputs.h"

#include "generators/Mutation.h"
#include "harness/input/PipelineChoice.h"

using llvm::StringRef;

namespace phifuzz::fuzzers {

static constexpr llvm::StringLiteral sizeMark = "\nsize ";
/// How many times the default an input's size may be. Larger programs take
/// longer, and a corpus would drift to them, since each reaches more.
static constexpr unsigned growthLimit = 3;

TapeInputs::Input TapeInputs::read(StringRef bytes) const {
  auto [tape, digits] = bytes.rsplit(sizeMark);
  unsigned size = 0;
  if (!llvm::to_integer(digits, size, 10))
    return {decode(bytes), defaultSize};
  return {decode(tape), std::clamp(size, 1U, growthLimit * defaultSize)};
}

TapeInputs::Recording TapeInputs::record(Choices choices, unsigned size) const {
  choices.record();
  Case testCase = generator.generate(choices, {.size = size});
  testCase.file = (generator.name + ".mlir").str();
  return {{choices.tape(), size}, std::move(testCase)};
}

Case TapeInputs::caseOf(StringRef input) const {
  auto [tape, size] = read(input);
  Case testCase = record(Choices(tape), size).testCase;
  // A user's program may name no pipeline.
  llvm::cantFail(PipelineChoice().applyTo(testCase));
  return testCase;
}

std::string
TapeInputs::search(StringRef input, size_t limit,
                   llvm::function_ref<Recording(const Input &)> vary) const {
  constexpr unsigned attempts = 8;
  auto [tape, size] = read(input);
  Recording parent = record(Choices(tape), size);
  for (unsigned attempt = 0; attempt < attempts; ++attempt) {
    Recording child = vary(parent.input);
    if (child.testCase.program == parent.testCase.program &&
        child.testCase.pipeline == parent.testCase.pipeline)
      continue;
    std::string bytes = encode(child.input.tape) + sizeMark.str() +
                        std::to_string(child.input.size);
    if (bytes.size() <= limit)
      return bytes;
  }
  return "";
}

std::string TapeInputs::mutate(StringRef input, size_t limit,
                               uint64_t seed) const {
  Choices random(seed);
  // This is how `-minimize_crash` asks.
  bool mustShrink = input.size() > limit;
  return search(input, limit, [&](const Input &parent) {
    // Mutants keep most of their parent's features, so new ones must come in.
    if (!mustShrink && random.percent(10))
      return record(Choices(random.bits()), defaultSize);
    unsigned size = parent.size;
    if (random.percent(mustShrink ? 70 : 15))
      size = random.between((size + 1) / 2,
                            mustShrink ? size
                                       : std::min(size + size / 2 + 1,
                                                  growthLimit * defaultSize));
    Tape tape = mustShrink && random.percent(30)
                    ? parent.tape
                    : phifuzz::mutate(parent.tape, random.bits());
    return record(Choices(tape), size);
  });
}

std::string TapeInputs::crossOver(StringRef input, StringRef donor,
                                  size_t limit, uint64_t seed) const {
  Choices random(seed);
  Tape parts = read(donor).tape;
  return search(input, limit, [&](const Input &parent) {
    Tape tape = phifuzz::crossOver(parent.tape, parts, random.bits());
    return record(Choices(tape), parent.size);
  });
}

} // namespace phifuzz::fuzzers
