#include "tests/unit/spirv/Run.h"

#include "oracles/spirv/Decoder.h"
#include "runner/job/Words.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::test {

using machine::Value;

constexpr machine::Type i32 = machine::Type::integer(32);

std::string Run::show() const {
  if (!error.empty() || status != machine::Ending::Finished)
    return error + why;
  auto format = [](const Value &word) { return machine::format(word, i32); };
  return llvm::join(llvm::map_range(buffer, format), " ");
}

Run runOnMachine(llvm::ArrayRef<uint32_t> words,
                 llvm::ArrayRef<uint32_t> buffer,
                 const machine::Specializations &specializations) {
  llvm::Expected<machine::Kernel> kernel =
      spirv::decodeKernel(words, "main", specializations);
  if (!kernel)
    return {.error = llvm::toString(kernel.takeError())};

  machine::Machine machine(kernel->program);
  machine.reset({.fuel = 20'000, .subgroupSize = 4});
  machine::Memory &memory = machine.memory();
  uint64_t base = memory.allocate(buffer.size() * i32.bytes());
  for (auto [i, word] : llvm::enumerate(buffer))
    memory.store(base + i * i32.bytes(), i32, Value::of(word));
  for (const machine::Binding &binding : kernel->bindings)
    machine.bind(binding.global, base);

  machine::Ending ending =
      machine.launch(kernel->entry, {1, 1, 1}, kernel->workgroupSize);
  Run run{.status = ending.status, .why = ending.why.str()};
  for (size_t i = 0; i < buffer.size(); ++i)
    run.buffer.push_back(memory.load(base + i * i32.bytes(), i32));
  return run;
}

void damage(llvm::MutableArrayRef<uint32_t> words, std::mt19937 &random) {
  uint32_t &word = words[random() % words.size()];
  switch (random() % 5) {
  case 0:
    word ^= 1U << random() % 32;
    break;
  case 1:
    word = words[random() % words.size()];
    break;
  case 2:
    word = (word & ~spv::OpCodeMask) | random() % 370;
    break;
  case 3:
    word = -(random() % 3);
    break;
  default:
    word = random() % 48;
  }
}

} // namespace phifuzz::test
