#include "oracles/refinement/SpirvKernel.h"

#include "oracles/drivers/Prediction.h"
#include "runner/job/Needs.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using llvm::ArrayRef;

namespace phifuzz::refinement {

using machine::Binding;
using machine::Ending;
using machine::Type;
using machine::Value;

constexpr Type byte = Type::integer(8);

void storeArray(machine::Memory &memory, uint64_t pointer, const Array &array,
                Type stored) {
  if (stored.width == array.type.width)
    return memory.storeAll(pointer, stored, array.values);
  for (auto [i, value] : llvm::enumerate(array.values))
    memory.store(pointer + i * stored.bytes(), stored,
                 convert(value, array.type, stored));
}

void loadArray(machine::Memory &memory, uint64_t pointer, Array &array,
               Type stored) {
  memory.loadAll(pointer, stored, array.values);
  if (stored.width != array.type.width)
    for (Value &value : array.values)
      value = convert(value, stored, array.type);
}

SpirvKernel::SpirvKernel(machine::Kernel decoded, ArrayRef<uint32_t> words,
                         machine::Specializations specializations)
    : kernel(std::move(decoded)), machine(kernel.program), words(words),
      specializations(std::move(specializations)) {}

/// What a buffer must hold at least, for every variable that is bound to it.
static uint64_t leastBytes(const machine::Kernel &kernel, unsigned number) {
  uint64_t bytes = 0;
  for (const Binding &binding : kernel.bindings)
    if (binding.binding == number)
      bytes = std::max<uint64_t>(bytes, binding.bytes);
  return bytes;
}

Signature SpirvKernel::signature() const {
  constexpr uint32_t maxBinding = 255;
  Signature signature = {.isKernel = true,
                         .block = kernel.workgroupSize,
                         .specConstants = kernel.specConstants};
  for (const Binding &binding : kernel.bindings) {
    if (binding.binding > maxBinding)
      continue;
    signature.arguments.resize(
        std::max<size_t>(signature.arguments.size(), binding.binding + 1));
    unsigned size = binding.element.bytes();
    auto fixed = static_cast<int64_t>(
        llvm::divideCeil(leastBytes(kernel, binding.binding), size));
    signature.arguments[binding.binding] = {
        .kind = Port::Binding,
        .scalar = binding.element,
        .shape = {binding.runtimeStride ? -1 : fixed},
        .header = fixed,
        .step = static_cast<int64_t>(
            llvm::divideCeil(binding.runtimeStride, size))};
  }
  return signature;
}

/// An emulated narrow integer keeps its size in a buffer, packed into words.
/// An index, and any argument passed by value, has the binding's type.
static Type storedType(const Port &port, const Binding &binding) {
  return port.kind == Port::Register || port.scalar.kind == Type::Index
             ? binding.element
             : port.scalar;
}

std::string SpirvKernel::whyIncompatible(ArrayRef<Port> ports) const {
  for (const Binding &binding : kernel.bindings) {
    for (const Binding &other : kernel.bindings)
      if (other.binding == binding.binding && other.set != binding.set)
        return "two descriptor sets use one binding number";
    if (binding.binding >= ports.size())
      continue;
    const Port &port = ports[binding.binding];
    Type from = port.scalar, to = binding.element;
    if (port.kind == Port::Absent || port.kind == Port::Binding ||
        from.kind == Type::Index || from == to)
      continue;
    bool isWidened = from.isFloat() == to.isFloat() && from.width <= to.width;
    bool isPacked = !from.isFloat() && port.lanes == 1 &&
                    (from.width == 1 || from.width % 8 == 0);
    if (!isWidened || (port.kind != Port::Register && !isPacked))
      return "the layout of a lowered buffer is not known";
  }
  return "";
}

std::vector<uint64_t> SpirvKernel::upload(ArrayRef<Port> ports,
                                          const KernelCall &call) {
  machine::Memory &memory = machine.memory();
  llvm::SmallDenseMap<unsigned, uint64_t> placed;
  std::vector<uint64_t> pointers;
  for (const Binding &binding : kernel.bindings) {
    auto alias = call.aliases.find(binding.binding);
    unsigned number =
        alias == call.aliases.end() ? binding.binding : alias->second;
    uint64_t &pointer = placed[number];
    if (pointer == 0) {
      bool isGiven = number < ports.size();
      Type stored = isGiven ? storedType(ports[number], binding) : byte;
      uint64_t given =
          isGiven ? call.arguments[number].values.size() * stored.bytes() : 0;
      uint64_t size = llvm::alignTo(
          std::max({given, leastBytes(kernel, binding.binding), 1UL}), 4);
      pointer = memory.allocate(size);
      if (pointer == 0)
        return {};
      if (isGiven)
        storeArray(memory, pointer, call.arguments[number], stored);
      for (uint64_t i = given; i < size; ++i)
        memory.store(pointer + i, byte, Value::of(0));
    }
    machine.bind(binding.global, pointer);
    pointers.push_back(pointer);
  }
  return pointers;
}

void SpirvKernel::download(ArrayRef<Port> ports, ArrayRef<uint64_t> pointers,
                           KernelCall &call) {
  for (auto [binding, pointer] : llvm::zip(kernel.bindings, pointers)) {
    auto alias = call.aliases.find(binding.binding);
    unsigned number =
        alias == call.aliases.end() ? binding.binding : alias->second;
    if (number < ports.size() && ports[number].isBuffer())
      loadArray(machine.memory(), pointer, call.arguments[number],
                storedType(ports[number], binding));
  }
}

static bool usesSubgroups(const machine::Program &program) {
  using machine::Op;
  auto uses = [](const machine::Instruction &instruction) {
    return instruction.op == Op::Shuffle || instruction.op == Op::Reduce ||
           (instruction.op == Op::Builtin &&
            static_cast<machine::Builtin>(instruction.mode) >=
                machine::Builtin::SubgroupId);
  };
  return llvm::any_of(program.functions, [&](const machine::Function &f) {
    return llvm::any_of(f.code, uses);
  });
}

Ending SpirvKernel::run(ArrayRef<Port> ports, KernelCall &call, Dim3 grid,
                        machine::RunOptions &options) {
  Dim3 block = kernel.workgroupSize;
  // Drivers agree on which invocations form a subgroup only within one row, and
  // only where subgroups can be required to be full.
  bool hasKnownSubgroups = block[1] * block[2] == 1 &&
                           job::fillsSubgroups(block, options.subgroupSize);
  if (options.driverFloats && !hasKnownSubgroups &&
      usesSubgroups(kernel.program))
    return {Ending::Undecided, "how a driver forms subgroups"};
  machine.reset(options);
  std::vector<uint64_t> pointers = upload(ports, call);
  if (pointers.size() != kernel.bindings.size())
    return {Ending::Undecided, "the size of the machine's memory"};
  Ending ending = machine.launch(kernel.entry, grid, block);
  options.fuel = machine.options().fuel;
  download(ports, pointers, call);
  if (options.driverFloats)
    for (Array &array : call.arguments)
      openSpecialFloats(array.values, array.type);
  return ending;
}

job::Result SpirvKernel::run(ArrayRef<Port> ports,
                             llvm::MutableArrayRef<KernelCall> calls, Dim3 grid,
                             Driver &driver) {
  if (std::string why = driver.whyUnsupported(words); !why.empty())
    return {job::Result::Unsupported, why};
  job::Job job = {words.vec(), kernel.name, grid, specializations};
  // Several variables may share a binding; the first stands for all.
  llvm::SmallVector<size_t> firsts;
  for (auto [i, binding] : llvm::enumerate(kernel.bindings)) {
    job::Binding place = {binding.set, binding.binding};
    if (!llvm::is_contained(job.bindings, place)) {
      job.bindings.push_back(place);
      firsts.push_back(i);
    }
  }

  // The machine's memory does the packing, both ways.
  machine::Memory &memory = machine.memory();
  for (const KernelCall &call : calls) {
    machine.reset();
    std::vector<uint64_t> pointers = upload(ports, call);
    if (!call.aliases.empty() || pointers.size() != kernel.bindings.size())
      return {job::Result::Unsupported, "its buffers overlap or are too large"};
    job::BufferSet &buffers = job.inputs.emplace_back();
    for (size_t i : firsts) {
      job::Bytes &bytes =
          buffers.emplace_back(memory.allocationOf(pointers[i]).size);
      for (auto [offset, value] : llvm::enumerate(bytes))
        value = memory.load(pointers[i] + offset, byte).bits;
    }
  }
  job::Result result = driver.run(std::move(job));
  for (auto [call, buffers] : llvm::zip(calls, result.outputs)) {
    machine.reset();
    std::vector<uint64_t> pointers = upload(ports, call);
    for (auto [i, bytes] : llvm::zip(firsts, buffers))
      for (auto [offset, value] : llvm::enumerate(bytes))
        if (memory.contains(pointers[i] + offset, 1))
          memory.store(pointers[i] + offset, byte, Value::of(value));
    download(ports, pointers, call);
  }
  result.outputs.clear();
  return result;
}

} // namespace phifuzz::refinement
