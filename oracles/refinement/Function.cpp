// Runs a function of any dialect, with the SPIR-V kernels that it launches.

#include "oracles/machine/Scalar.h"
#include "oracles/reference/Convention.h"
#include "oracles/refinement/Executable.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"

using namespace mlir;

namespace phifuzz::refinement {
namespace {

using machine::Ending;
using machine::Memory;

/// Each launch is a job of its own, and a job is slow.
constexpr size_t hostRunsOnDriver = 2;
constexpr Ending tooLarge = {Ending::OutOfFuel, machine::outOfMemory};

std::optional<Dim3> asDim3(DenseI32ArrayAttr sizes) {
  if (!sizes || sizes.size() != 3)
    return std::nullopt;
  return Dim3{static_cast<uint32_t>(sizes[0]), static_cast<uint32_t>(sizes[1]),
              static_cast<uint32_t>(sizes[2])};
}

bool isOnlyWritten(Value argument) {
  return !argument.use_empty() &&
         llvm::all_of(argument.getUsers(), [&](Operation *user) {
           return hasEffect<MemoryEffects::Write>(user, argument) &&
                  !hasEffect<MemoryEffects::Read>(user, argument);
         });
}

Signature signatureOf(FunctionOpInterface function,
                      reference::Decoder &decoder) {
  Signature signature;
  for (auto [type, argument] :
       llvm::zip(function.getArgumentTypes(), function.getArguments())) {
    Port &port = signature.arguments.emplace_back(portFor(type, decoder));
    port.isOutput = port.isBuffer() && isOnlyWritten(argument);
  }
  for (Type type : function.getResultTypes())
    signature.results.push_back(portFor(type, decoder));

  auto kernel = dyn_cast<gpu::GPUFuncOp>(function.getOperation());
  if (!kernel || !kernel.isKernel())
    return signature;
  signature.isKernel = true;
  signature.grid = asDim3(kernel.getKnownGridSizeAttr());
  signature.block = asDim3(kernel.getKnownBlockSizeAttr());
  if (auto abi = kernel->getAttrOfType<mlir::spirv::EntryPointABIAttr>(
          "spirv.entry_point_abi"))
    signature.block = asDim3(abi.getWorkgroupSize());
  return signature;
}

class FunctionExecutable : public Executable, machine::Dispatcher {
public:
  llvm::Error decode(const Stage &stage, const Entry &entry,
                     const Signature *source);
  Run run(const InputSet &inputs, machine::RunOptions options) override;
  DriverRuns run(ArrayRef<const InputSet *> inputs,
                 const machine::RunOptions &options, Driver &driver) override;

private:
  /// A `gpu.launch_func` of a kernel in SPIR-V.
  struct Site {
    std::unique_ptr<SpirvKernel> kernel;
    std::vector<Port> ports;
  };

  Ending dispatch(machine::Machine &host, uint32_t site, Dim3 grid, Dim3 block,
                  ArrayRef<machine::TypedValue> arguments) override;
  /// Appends the registers of an argument, and gives its memory, if any.
  uint64_t pass(const Port &port, const Array &array,
                SmallVectorImpl<machine::Value> &registers);
  Array readResult(const Port &port, ArrayRef<machine::Value> registers);

  machine::Program program;
  machine::FunctionId function = 0;
  machine::Type index;
  std::optional<machine::Machine> machine;
  std::vector<Site> sites;
  bool negativeRemainders = false;
  /// While running on a driver.
  Driver *activeDriver = nullptr;
  job::Result lastJob;
};

llvm::Error FunctionExecutable::decode(const Stage &stage, const Entry &entry,
                                       const Signature *source) {
  Catalogue &catalogue = *stage.catalogue;
  negativeRemainders = stage.negativeRemainders;
  reference::DecodeOptions options = {
      .indexWidth =
          stage.narrowIndex && catalogue.hasLoweredIndices() ? 32U : 64U,
      .observe = stage.observe,
      .symbols = &catalogue.symbols(),
      .source = stage.source};
  reference::Decoder decoder(program, origins, options);
  if (source && reference::isLoweredFunction(entry.op)) {
    if (llvm::Error error = LoweredSignature::match(*source, entry.op, decoder,
                                                    stage.narrowIndex)
                                .moveInto(lowered))
      return error;
    if (lowered->indexWidth != 0)
      options.indexWidth = lowered->indexWidth;
  }
  index = decoder.indexType();
  llvm::Error problem = llvm::Error::success();
  options.findKernel = [&](Operation *op) -> std::optional<uint32_t> {
    auto launch = cast<gpu::LaunchFuncOp>(op);
    const Entry *kernel = catalogue.counterpartOf(
        {nullptr, launch.getKernelModuleName(), launch.getKernelName().str()});
    if (!kernel || !kernel->isSpirv())
      return std::nullopt;
    Site &site = sites.emplace_back();
    for (Type type : launch.getKernelOperands().getTypes())
      site.ports.push_back(portFor(type, decoder));
    if (problem)
      return sites.size() - 1;
    problem = loadSpirvKernel(stage, *kernel, origins).moveInto(site.kernel);
    if (!problem)
      if (std::string why = site.kernel->whyIncompatible(site.ports);
          !why.empty())
        problem = llvm::createStringError(why);
    return sites.size() - 1;
  };

  signature = lowered
                  ? lowered->whole
                  : signatureOf(cast<FunctionOpInterface>(entry.op), decoder);
  function = decoder.functionFor(entry.op);
  // A public global is an output even of a program that has lost all use of it.
  if (!signature.isKernel)
    for (Operation *global : catalogue.publicGlobalsBeside(entry.op))
      decoder.synthesize([&] { decoder.decode(global); });
  if (llvm::Error error = decoder.finish()) {
    consumeError(std::move(problem));
    return error;
  }
  if (problem)
    return problem;

  usesSpirv = !sites.empty();
  for (const machine::Function &decoded : program.functions)
    for (const machine::Instruction &instruction : decoded.code)
      if (instruction.op == machine::Op::CallExternal)
        externals.emplace_back(program.strings[instruction.d]);
  machine.emplace(program);
  return llvm::Error::success();
}

uint64_t FunctionExecutable::pass(const Port &port, const Array &array,
                                  SmallVectorImpl<machine::Value> &registers) {
  if (!port.inMemory()) {
    for (const machine::Value &value : array.values)
      registers.push_back(convert(value, array.type, port.scalar));
    return 0;
  }
  Memory &memory = machine->memory();
  // Emulated narrow integers are read a word at a time.
  uint64_t pointer = memory.allocate(
      llvm::alignTo(array.values.size() * port.scalar.bytes(), 4));
  if (pointer == 0)
    return 0;
  // The function may take over its arguments.
  memory.allocationOf(pointer).onHeap = true;
  storeArray(memory, pointer, array, port.scalar);
  Port::Layout layout = port.layoutFor(array.shape);
  registers.push_back(machine::Value::of(pointer));
  registers.push_back(machine::Value::of(layout.offset));
  for (int64_t number :
       llvm::concat<const int64_t>(array.shape, layout.strides))
    registers.push_back(machine::Value::of(number & index.mask()));
  return pointer;
}

/// What cannot be read, such as memory that was freed, is poison.
Array FunctionExecutable::readResult(const Port &port,
                                     ArrayRef<machine::Value> registers) {
  if (!port.inMemory())
    return {port.scalar, {}, registers.vec()};
  Array array = {port.scalar};
  auto number = [&](size_t i) { return index.signExtend(registers[i].bits); };
  size_t rank = port.shape.size();
  uint64_t count = port.lanes;
  for (size_t i = 0; i < rank; ++i) {
    array.shape.push_back(number(2 + i));
    count = llvm::SaturatingMultiply<uint64_t>(count, array.shape.back());
  }
  for (const machine::Value &part : registers)
    if (!part.isKnown() || count > machine->options().memoryBytes / 8)
      return {port.scalar,
              {},
              {tainted(0, port.scalar.mask(),
                       lessKnown(machine::Value::undecided(index), part))}};

  Memory &memory = machine->memory();
  for (uint64_t i = 0; i < count; ++i) {
    uint64_t element = number(1), rest = i / port.lanes;
    for (size_t axis = rank; axis-- > 0; rest /= array.shape[axis])
      element += rest % array.shape[axis] * number(2 + rank + axis);
    uint64_t pointer =
        registers[0].bits +
        (element * port.lanes + i % port.lanes) * port.scalar.bytes();
    array.values.push_back(
        memory.contains(pointer, port.scalar.bytes())
            ? memory.load(pointer, port.scalar)
            : machine::Value::poison(machine::Cause::OutOfBounds));
  }
  return array;
}

Run FunctionExecutable::run(const InputSet &inputs,
                            machine::RunOptions options) {
  options.seed = inputs.seed;
  options.dispatcher = this;
  options.negativeRemainders = negativeRemainders;
  machine->reset(options);
  Memory &memory = machine->memory();
  SmallVector<machine::Value, 16> registers;
  SmallVector<uint64_t> pointers;
  for (auto [port, array] : llvm::zip(signature.arguments, inputs.arguments)) {
    pointers.push_back(pass(port, array, registers));
    if (port.inMemory() && pointers.back() == 0)
      return {tooLarge};
  }

  if (lowered)
    registers = lowered->argumentsFrom(registers);

  Run run;
  run.ending =
      signature.isKernel
          ? machine->launch(function, inputs.grid,
                            signature.block.value_or(inputs.block), registers)
          : machine->call(function, registers);
  run.fuelUsed = options.fuel - machine->options().fuel;
  if (run.ending.finished() || run.ending.status == Ending::Aborted)
    run.events = machine->events();
  if (!run.ending.finished())
    return run;

  run.buffers.reserve(pointers.size());
  for (auto [port, given, pointer] :
       llvm::zip(signature.arguments, inputs.arguments, pointers)) {
    Array &buffer = run.buffers.emplace_back(Array{port.scalar, given.shape});
    if (!port.isBuffer())
      continue;
    buffer.values.resize(given.values.size(), machine::Value::poison());
    if (memory.allocationOf(pointer).live)
      loadArray(memory, pointer, buffer, port.scalar);
  }
  ArrayRef<machine::Value> results = machine->results();
  if (lowered) {
    registers = lowered->resultsFrom(results);
    results = registers;
  }
  for (const Port &port : signature.results) {
    run.results.push_back(
        readResult(port, results.take_front(port.registers())));
    results = results.drop_front(port.registers());
  }
  for (auto [id, global] : llvm::enumerate(program.globals)) {
    uint64_t pointer = global.publicName.empty() ? 0 : machine->addressOf(id);
    if (pointer == 0)
      continue;
    Array &array = run.globals[global.publicName] = {global.element};
    array.values.resize(global.bytes / global.element.bytes());
    loadArray(memory, pointer, array, global.element);
  }
  return run;
}

DriverRuns FunctionExecutable::run(ArrayRef<const InputSet *> inputs,
                                   const machine::RunOptions &options,
                                   Driver &driver) {
  activeDriver = &driver;
  lastJob = {};
  std::vector<Run> runs;
  for (const InputSet *set : inputs.take_front(hostRunsOnDriver))
    if (lastJob.status == job::Result::Ok)
      runs.push_back(run(*set, options));
  activeDriver = nullptr;
  return {lastJob.status, lastJob.message, std::move(runs)};
}

/// A lowered kernel applies a memref's static offset and strides itself, so it
/// gets all the memory from the base on.
Ending FunctionExecutable::dispatch(machine::Machine &host, uint32_t site,
                                    Dim3 grid, Dim3 block,
                                    ArrayRef<machine::TypedValue> arguments) {
  auto &[kernel, ports] = sites[site];
  if (llvm::is_contained(grid, 0) || llvm::is_contained(block, 0))
    return {};
  if (block != kernel->workgroupSize())
    return {Ending::Undecided,
            "a workgroup size that is not the one it is launched with"};
  Memory &memory = host.memory();
  KernelCall call;
  SmallVector<uint64_t> pointers(ports.size());
  for (auto [i, port] : llvm::enumerate(ports)) {
    ArrayRef<machine::TypedValue> own = arguments.take_front(port.registers());
    arguments = arguments.drop_front(own.size());
    Array &array = call.arguments.emplace_back(Array{port.scalar});
    if (!port.inMemory()) {
      for (const machine::TypedValue &lane : own)
        array.values.push_back(lane.value);
      continue;
    }
    uint64_t pointer = own.front().value.bits;
    if (!own.front().value.isKnown() || !memory.contains(pointer, 0))
      return {Ending::Undecided, "whether a kernel uses a dangling memref"};
    const uint64_t *same = llvm::find_if(pointers, [&](uint64_t other) {
      return &memory.allocationOf(other) == &memory.allocationOf(pointer);
    });
    if (same != pointers.end()) {
      size_t first = same - pointers.begin();
      if (*same != pointer || ports[first].scalar != port.scalar)
        return {Ending::Undecided, "how overlapping buffers are bound"};
      call.aliases[i] = first;
      continue;
    }
    pointers[i] = pointer;
    array.values.resize(
        (memory.allocationOf(pointer).size - Memory::offsetOf(pointer)) /
        port.scalar.bytes());
    loadArray(memory, pointer, array, port.scalar);
  }

  Ending ending;
  if (!activeDriver) {
    ending = kernel->run(ports, call, grid, host.options());
  } else {
    lastJob = kernel->run(ports, call, grid, *activeDriver);
    if (lastJob.status != job::Result::Ok)
      ending = {Ending::Undecided, "a driver that failed"};
  }
  for (auto [pointer, array] : llvm::zip(pointers, call.arguments))
    if (pointer != 0)
      storeArray(memory, pointer, array, array.type);
  return ending;
}

} // namespace

llvm::Expected<std::unique_ptr<Executable>>
loadFunction(const Stage &stage, const Entry &entry, const Signature *source) {
  auto executable = std::make_unique<FunctionExecutable>();
  if (llvm::Error error = executable->decode(stage, entry, source))
    return error;
  return executable;
}

} // namespace phifuzz::refinement
