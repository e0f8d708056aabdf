#include "oracles/refinement/Executable.h"

#include "oracles/machine/Lack.h"
#include "oracles/reference/Reference.h"
#include "oracles/refinement/Halves.h"
#include "oracles/refinement/Obstacle.h"
#include "oracles/refinement/Packed.h"
#include "oracles/spirv/Decoder.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using llvm::createStringError;
using llvm::Expected;

namespace phifuzz::refinement {
namespace {

/// A SPIR-V kernel that no host code launches.
class KernelExecutable : public Executable {
public:
  Run run(const InputSet &inputs, machine::RunOptions options) override {
    if (!signature.block && inputs.block != kernel->workgroupSize())
      return {{machine::Ending::Undecided, "the size of a workgroup"}};
    KernelCall call = {inputs.arguments};
    options.negativeRemainders = negativeRemainders;
    uint64_t fuel = options.fuel;
    machine::Ending ending =
        kernel->run(signature.arguments, call, inputs.grid, options);
    return {ending, fuel - options.fuel, buffersOf(std::move(call))};
  }

  DriverRuns run(ArrayRef<const InputSet *> inputs, const machine::RunOptions &,
                 Driver &driver) override {
    std::vector<KernelCall> calls;
    for (const InputSet *set : inputs)
      calls.push_back({set->arguments});
    job::Result result =
        kernel->run(signature.arguments, calls, inputs.front()->grid, driver);
    DriverRuns done = {result.status, result.message};
    for (KernelCall &call : calls)
      done.runs.push_back({.buffers = buffersOf(std::move(call))});
    return done;
  }

  std::unique_ptr<SpirvKernel> kernel;
  bool negativeRemainders = false;

private:
  std::vector<Array> buffersOf(KernelCall call) const {
    for (auto [port, array] : llvm::zip(signature.arguments, call.arguments))
      if (!port.isBuffer())
        array.values.clear();
    return std::move(call.arguments);
  }
};

Expected<std::unique_ptr<Executable>>
loadKernel(const Stage &stage, const Entry &entry, const Signature *source) {
  auto executable = std::make_unique<KernelExecutable>();
  if (llvm::Error error = loadSpirvKernel(stage, entry, executable->origins)
                              .moveInto(executable->kernel))
    return error;
  executable->usesSpirv = true;
  executable->negativeRemainders = stage.negativeRemainders;
  executable->signature = source ? *source : executable->kernel->signature();
  std::string why =
      executable->kernel->whyIncompatible(executable->signature.arguments);
  if (!why.empty())
    return createStringError(why);
  return executable;
}

/// Whether a value for port `a` can go to port `b`, or come from it.
bool areCompatible(const Port &a, const Port &b) {
  if (a.inMemory() != b.inMemory() || (a.isBuffer() && !b.isBuffer()) ||
      a.registers() != b.registers() || a.lanes != b.lanes ||
      a.shape != b.shape)
    return false;
  Shape sizes(a.shape.size(), 2);
  for (auto [size, stated] : llvm::zip(sizes, a.shape))
    size = stated < 0 ? size : stated;
  if (a.layoutFor(sizes) != b.layoutFor(sizes) ||
      a.scalar.isFloat() != b.scalar.isFloat())
    return false;
  return a.scalar == b.scalar || a.scalar.kind == machine::Type::Index ||
         (!a.inMemory() && !a.scalar.isFloat() &&
          a.scalar.width <= b.scalar.width);
}

/// A result is read through its descriptor, so its layout may change.
bool areCompatibleResults(Port a, Port b) {
  for (Port *port : {&a, &b}) {
    port->strides.clear();
    port->offset = 0;
  }
  return areCompatible(a, b);
}

} // namespace

Expected<std::unique_ptr<SpirvKernel>>
loadSpirvKernel(const Stage &stage, const Entry &entry,
                std::vector<mlir::Operation *> &origins) {
  ArrayRef<uint32_t> words;
  if (static_cast<size_t>(entry.spirvModule) < stage.binaries.size())
    words = stage.binaries[entry.spirvModule].words;
  else if (!stage.binaries.empty())
    return createStringError("a spirv.module has no binary");
  Expected<machine::Kernel> kernel =
      stage.binaries.empty()
          ? reference::decodeSpirvKernel(
                entry.op, entry.name,
                {.observe = stage.observe,
                 .specializations = stage.specializations},
                origins)
          : spirv::decodeKernel(words, entry.name, stage.specializations);
  if (!kernel)
    return kernel.takeError();
  if (llvm::is_contained(
          llvm::map_range(kernel->bindings,
                          std::mem_fn(&machine::Binding::binding)),
          machine::pushConstants))
    return llvm::make_error<machine::Lack>("push constants");
  return std::make_unique<SpirvKernel>(std::move(*kernel), words,
                                       stage.specializations);
}

Expected<std::unique_ptr<Executable>> Executable::load(const Stage &stage,
                                                       const Entry &entry) {
  if (entry.isSpirv())
    return loadKernel(stage, entry, nullptr);
  return loadFunction(stage, entry);
}

Expected<std::unique_ptr<Executable>>
Executable::loadCounterpart(const Stage &stage, const Entry &entry,
                            const Signature &source) {
  Catalogue ofBinaries(nullptr);
  if (!stage.ir && source.isKernel)
    for (auto [i, binary] : llvm::enumerate(stage.binaries))
      ofBinaries.add({nullptr, scopeOfSpirvModule(binary.name), entry.name,
                      static_cast<int>(i)});

  const Entry *counterpart =
      (stage.ir ? *stage.catalogue : ofBinaries).counterpartOf(entry);
  if (!counterpart)
    return createStringError("the compiled program has no such function");
  if (entry.isPublic() && !counterpart->isPublic())
    return createStringError("a pass made the function private");
  if (counterpart->isSpirv() && source.results.empty())
    return loadKernel(stage, *counterpart, &source);

  if (counterpart->isSpirv())
    return createStringError(changedSignature);
  Expected<std::unique_ptr<Executable>> function =
      loadFunction(stage, *counterpart, &source);
  if (!function || (*function)->lowered)
    return function;
  *function = withWholeIntegers(std::move(*function), source);
  *function = withUnpackedBuffers(std::move(*function), source);
  const Signature &own = (*function)->signature;
  if (own.isKernel != source.isKernel ||
      !llvm::equal(source.arguments, own.arguments, areCompatible) ||
      !llvm::equal(source.results, own.results, areCompatibleResults))
    return createStringError(changedSignature);
  return function;
}

} // namespace phifuzz::refinement
