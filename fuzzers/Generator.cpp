// The target of each generator.

#include "fuzzers/support/CaseJudge.h"
#include "fuzzers/support/Generators.h"
#include "fuzzers/support/TapeInputs.h"

using namespace phifuzz;
using namespace phifuzz::fuzzers;

/// CMake writes one for each target.
const char *generatorName();

static std::optional<Warden> warden;
static std::optional<TapeInputs> inputs;

/// libFuzzer takes a size of 0 for a mutation that has failed.
static size_t deliver(const std::string &input, uint8_t *out) {
  return std::ranges::copy(input, out).out - out;
}

extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  Arguments arguments = valueOrExit(Arguments::parse({*argv, *argv + *argc}));
  CaseJudge judge;
  warden = valueOrExit(Warden::start(arguments, judge));
  inputs.emplace(valueOrExit(loadGenerator(generatorName(), arguments)),
                 arguments.size);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // libFuzzer starts with the empty input and forgets what that reaches, and a
  // block is reported only once.
  if (size == 0)
    return StaysOutOfCorpus;
  exitOnError(checkTapeVersion(asText(data, size)));
  return warden->run(inputs->caseOf(asText(data, size)));
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t limit, unsigned seed) {
  return deliver(inputs->mutate(asText(data, size), limit, seed), data);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *donor,
                                            size_t donorSize, uint8_t *out,
                                            size_t limit, unsigned seed) {
  return deliver(inputs->crossOver(asText(data, size), asText(donor, donorSize),
                                   limit, seed),
                 out);
}
