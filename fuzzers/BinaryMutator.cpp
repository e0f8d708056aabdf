// The mutator of the targets that read SPIR-V. Most of libFuzzer's own changes
// shift the words, and such a binary gets no further than its first check, so
// half of the time this changes whole words and instructions instead.

#include "fuzzers/support/Engine.h"
#include "generators/Choices.h"
#include "runner/job/Words.h"

#include <cstring>

using namespace phifuzz;
using namespace phifuzz::fuzzers;

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);

/// The words that take the place of `old`.
static std::vector<uint32_t> vary(job::RawInstruction old,
                                  job::RawInstruction other, uint32_t idBound,
                                  Choices &random) {
  // The opcodes that a compute shader has lie below this.
  constexpr uint32_t commonOpcodes = 370;
  std::vector<uint32_t> words(old.words.begin(), old.words.end());
  uint32_t &word = words[random.below(words.size())];
  switch (random.below(9)) {
  case 0:
    return {};
  case 1:
    words.insert(words.begin(), other.words.begin(), other.words.end());
    return words;
  case 2:
  case 3:
    // Neighbouring opcodes tend to take the same operands.
    words[0] = random.percent(50) ? words[0] + random.between(-8, 8)
                                  : random.below(commonOpcodes);
    break;
  case 4:
    word = random.pick(other.words);
    break;
  case 5:
    word = random.percent(50) ? -random.below(3) : 1U << random.below(32);
    break;
  case 6:
    words.resize(random.between(1, words.size() + 2), random.pick(other.words));
    break;
  default:
    word = random.below(uint64_t{idBound} + 1);
  }
  words[0] = job::firstWord(job::RawInstruction{words}.opcode(), words.size());
  return words;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t limit, unsigned seed) {
  Choices random(seed);
  std::vector<uint32_t> words = asWords(asText(data, size));
  std::vector<job::RawInstruction> instructions = job::splitInstructions(words);
  if (instructions.empty() || random.percent(50))
    return LLVMFuzzerMutate(data, size, limit);

  job::RawInstruction old = random.pick(instructions);
  job::RawInstruction other = random.pick(instructions);
  std::vector<uint32_t> fresh = vary(old, other, words[3], random);
  auto start = words.begin() + (old.words.data() - words.data());
  words.insert(words.erase(start, start + old.words.size()), fresh.begin(),
               fresh.end());
  size = std::min(words.size() * sizeof(uint32_t), limit);
  std::memcpy(data, words.data(), size);
  return size;
}
