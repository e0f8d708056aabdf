// MLIR's SPIR-V deserializer, on any bytes.

#include "fuzzers/support/BinaryJudge.h"

using namespace phifuzz::fuzzers;

static std::optional<Warden> warden;

extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  Arguments arguments = valueOrExit(Arguments::parse({*argv, *argv + *argc}));
  BinaryJudge judge;
  warden = valueOrExit(Warden::start(arguments, judge));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return warden->run(
      {.file = "input.spv", .program = asText(data, size).str()});
}
