// phifuzz's SPIR-V decoder on any bytes, and the machine on what that accepts.
// A compiler under test may write any binary, so neither may rely on the
// validator.

#include "fuzzers/support/Engine.h"
#include "oracles/machine/Machine.h"
#include "oracles/spirv/Decoder.h"
#include "runner/job/Words.h"

#include "llvm/Support/xxhash.h"

using namespace phifuzz;
using namespace phifuzz::fuzzers;
using machine::Ending;

static std::string firstEntry(llvm::ArrayRef<uint32_t> words) {
  for (job::RawInstruction instruction : job::splitInstructions(words))
    if (instruction.opcode() == spv::Op::OpEntryPoint)
      return instruction.stringAt(3);
  return "main";
}

/// The bits of `setting` choose the options and the contents of the buffers.
static Ending run(machine::Machine &machine, const machine::Kernel &kernel,
                  uint32_t setting) {
  constexpr machine::Type word = machine::Type::integer(32);
  constexpr uint64_t bufferBytes = 1024;
  machine.reset({.fuel = 10'000,
                 .subgroupSize = 4,
                 .driverFloats = (setting & 1) != 0,
                 .benignRaces = (setting & 2) != 0});
  machine::Memory &memory = machine.memory();
  uint32_t number = 0;
  for (const machine::Binding &binding : kernel.bindings) {
    uint64_t buffer = memory.allocate(bufferBytes);
    if (buffer == 0)
      return {Ending::Undecided, machine::outOfMemory};
    for (uint64_t at = 0; at < bufferBytes; at += word.bytes())
      memory.store(buffer + at, word,
                   machine::Value::of(number += (setting >> 3) + 1));
    machine.bind(binding.global, buffer);
  }
  return machine.launch(kernel.entry, {setting & 4 ? 2U : 1U, 1, 1},
                        kernel.workgroupSize);
}

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  warnUnlessInstrumented();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::vector<uint32_t> words = asWords(asText(data, size));
  std::optional<machine::Kernel> kernel = llvm::expectedToOptional(
      spirv::decodeKernel(words, firstEntry(words), {}));
  if (!kernel)
    return MayJoinCorpus;

  // The header's word for the tool that wrote the binary has no other effect.
  uint32_t setting = words[2];
  machine::Machine machine(kernel->program);
  Ending first = run(machine, *kernel, setting);
  noteFeature(llvm::xxh3_64bits(first.why));
  Ending second = run(machine, *kernel, setting);
  if (first.status != second.status || first.origin != second.origin)
    fail("machine-keeps-state", "a second run of a kernel ends otherwise");
  return MayJoinCorpus;
}
