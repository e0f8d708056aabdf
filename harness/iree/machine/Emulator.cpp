#include "harness/iree/machine/Emulator.h"

#include "harness/compile/ForeignText.h"
#include "harness/iree/machine/Semantics.h"
#include "oracles/machine/Lack.h"
#include "oracles/refinement/SpirvKernel.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

using machine::Ending;
using refinement::Array;
using refinement::Port;

/// Most invocations of a small dispatch have nothing to do but start.
constexpr uint64_t spareFuel = 60'000'000;
constexpr uint64_t slowestLowering = 40;

class StageEmulator : public Emulator {
public:
  StageEmulator(const refinement::Signature &signature, const Reading &reading)
      : signature(signature), shaders(reading.binaries, reading.bindsExactly),
        changesInPlace(reading.changesInPlace) {}

  llvm::Error decode(Operation *stage, Operation *source);
  refinement::Run run(const whole::Call &call, machine::Order order) override;

private:
  void callAsSource(Decoder &d, FunctionOpInterface source, Operation *entry);
  Array takeResult(const Port &port, ArrayRef<machine::Value> &registers);

  const refinement::Signature &signature;
  Shaders shaders;
  bool changesInPlace;
  machine::Program program;
  machine::FunctionId wrapper = 0;
  unsigned subgroupSize = 0;
  std::optional<machine::Machine> machine;
};

/// Takes and gives each tensor as a buffer view, whatever `entry` does.
void StageEmulator::callAsSource(Decoder &d, FunctionOpInterface source,
                                 Operation *entry) {
  reference::Builder &b = d.builder();
  auto own = entry->getAttrOfType<TypeAttr>("function_type");
  auto type = cast<FunctionType>(own.getValue());
  auto agrees = [](Type original, Type now) {
    return original == now ||
           (isa<TensorType>(original) && isa<OpaqueType>(now));
  };
  if (!llvm::equal(source.getArgumentTypes(), type.getInputs(), agrees) ||
      !llvm::equal(source.getResultTypes(), type.getResults(), agrees))
    return d.unsupported("a function whose signature has changed");
  Regs arguments;
  for (Type now : type.getInputs()) {
    if (now.isIntOrIndexOrFloat()) {
      arguments.push_back(b.parameter(d.scalarType(now)));
      continue;
    }
    Regs view = {b.parameter(machine::Type::pointer())};
    while (view.size() <= maxViewRank)
      view.push_back(b.parameter(d.indexType()));
    if (auto tensor = dyn_cast<RankedTensorType>(now))
      view = d.contiguous(view[0], tensor.getElementType(),
                          ArrayRef(view).slice(1, tensor.getRank()))
                 .flatten();
    arguments.append(view);
  }
  Regs returned =
      b.call(d.functionFor(entry), arguments, d.typesOf(type.getResults()));
  ArrayRef<Reg> rest = returned;
  Regs results;
  for (Type now : type.getResults()) {
    ArrayRef<Reg> regs = rest.take_front(d.typesOf(now).size());
    rest = rest.drop_front(regs.size());
    auto tensor = dyn_cast<RankedTensorType>(now);
    if (!tensor || d.failed()) {
      llvm::append_range(results, regs);
      continue;
    }
    size_t rank = tensor.getRank();
    results.append(viewOf(
        d, d.clone({regs[0], regs[1], Regs(regs.slice(2, rank)),
                    Regs(regs.take_back(rank)), tensor.getElementType()})));
  }
  b.ret(results);
}

llvm::Error StageEmulator::decode(Operation *stage, Operation *source) {
  Operation *entry = childCalled(stage, SymbolTable::getSymbolName(source));
  if (!entry || !entry->hasAttr("function_type"))
    return llvm::createStringError("the compiled program has no such function");
  auto isTooDeep = [](const Port &port) {
    return port.shape.size() > maxViewRank;
  };
  if (llvm::any_of(signature.arguments, isTooDeep))
    return llvm::make_error<machine::Lack>("arguments of so many dimensions");
  FirstError silence(*stage->getContext());
  Semantics semantics(stage, shaders);
  semantics.changesInPlace = changesInPlace;
  reference::DecodeOptions options = {.source = source,
                                      .ownRules = &semantics.rules};
  std::vector<Operation *> origins;
  Decoder d(program, origins, options);
  wrapper = d.synthesize([&] {
    initialize(d, semantics);
    callAsSource(d, cast<FunctionOpInterface>(source), entry);
  });
  if (llvm::Error error = d.finish())
    return error;
  for (const machine::Function &function : program.functions)
    for (const machine::Instruction &instruction : function.code)
      if (instruction.op == Op::CallExternal)
        return llvm::make_error<machine::Lack>("the function " +
                                               program.strings[instruction.d]);
  subgroupSize = semantics.subgroupSize;
  machine.emplace(program);
  return llvm::Error::success();
}

Array StageEmulator::takeResult(const Port &port,
                                ArrayRef<machine::Value> &registers) {
  Array array = {port.scalar};
  machine::Value first = registers.consume_front();
  if (!port.inMemory())
    return {port.scalar, {}, {first}};
  uint64_t count = 1;
  for (machine::Value extent : registers.take_front(port.shape.size())) {
    array.shape.push_back(extent.bits);
    count = llvm::SaturatingMultiply(count, extent.bits);
  }
  registers = registers.drop_front(maxViewRank);
  machine::Memory &memory = machine->memory();
  array.values.assign(std::min(count, machine::Memory::usualCapacity),
                      machine::Value::poison(machine::Cause::OutOfBounds));
  if (first.isKnown() &&
      memory.contains(first.bits, array.values.size() * port.scalar.bytes()))
    refinement::loadArray(memory, first.bits, array, port.scalar);
  return array;
}

refinement::Run StageEmulator::run(const whole::Call &call,
                                   machine::Order order) {
  machine->reset({.fuel = spareFuel + slowestLowering * call.expected.fuelUsed,
                  .subgroupSize = std::max(subgroupSize, 1U),
                  .benignRaces = true,
                  .dispatcher = &shaders,
                  .memoryBytes = 8 * machine::Memory::usualCapacity,
                  .choice = order == machine::Order::Open
                                ? machine::Choice::Open
                                : machine::Choice::First,
                  .order = order});
  machine::Memory &memory = machine->memory();
  SmallVector<machine::Value> registers;
  for (auto [port, array] :
       llvm::zip(signature.arguments, call.inputs.arguments)) {
    if (!port.inMemory()) {
      registers.push_back(array.values.front());
      continue;
    }
    uint64_t pointer = memory.allocate(
        llvm::alignTo(array.values.size() * port.scalar.bytes(), 4));
    if (pointer == 0)
      return {{Ending::OutOfFuel, machine::outOfMemory}};
    refinement::storeArray(memory, pointer, array, port.scalar);
    registers.push_back(machine::Value::of(pointer));
    for (size_t i = 0; i < maxViewRank; ++i)
      registers.push_back(
          machine::Value::of(i < array.shape.size() ? array.shape[i] : 0));
  }
  refinement::Run run = {machine->call(wrapper, registers)};
  ArrayRef<machine::Value> results = machine->results();
  if (run.ending.finished())
    for (const Port &port : signature.results)
      run.results.push_back(takeResult(port, results));
  return run;
}

} // namespace

llvm::Expected<Ir> readStage(StringRef text, MLIRContext &context) {
  static constexpr std::pair<StringRef, StringRef> edits[] = {
      // A memref takes no attribute of an unknown dialect as its space.
      {", #hal.descriptor_type<storage_buffer>", ""},
      {"#gpu.address_space<constant>", "#gpu.address_space<global>"},
      // Only a race that some order shows counts, whatever a barrier fences.
      {"address_spaces = [#gpu.address_space<workgroup>], ", ""},
      {"blgp = #rocdl.mfma_perm_b<none>, ", ""}};
  std::string plain = text.str();
  for (auto [theirs, ours] : edits)
    plain = llvm::join(llvm::split(plain, theirs), ours);
  FirstError complaint(context);
  Ir stage = parseForeign(plain, context);
  if (!stage)
    return llvm::createStringError("the machine cannot read it: " +
                                   complaint.message);
  return stage;
}

llvm::Expected<std::unique_ptr<Emulator>>
Emulator::load(Operation *stage, const refinement::Subject &source,
               const Reading &reading) {
  auto emulator = std::make_unique<StageEmulator>(source.signature(), reading);
  if (llvm::Error error = emulator->decode(stage, source.entry.op))
    return error;
  return emulator;
}

} // namespace phifuzz::iree
