#pragma once

#include "oracles/drivers/Driver.h"
#include "oracles/refinement/Signature.h"

namespace phifuzz::refinement {

/// What a dispatch passes for each argument, and finds there afterwards.
struct KernelCall {
  std::vector<Array> arguments;
  /// Arguments that are the same memory as an earlier one, and that one.
  std::map<unsigned, unsigned> aliases;
};

/// A kernel in SPIR-V, which takes its arguments as a lowering laid them out.
class SpirvKernel {
public:
  /// `words` is empty for a kernel decoded from the dialect.
  SpirvKernel(machine::Kernel kernel, llvm::ArrayRef<uint32_t> words,
              machine::Specializations specializations);

  /// Its own, in which argument N is binding N.
  Signature signature() const;
  /// Why arguments of these types cannot be passed. Empty when they can.
  std::string whyIncompatible(llvm::ArrayRef<Port> ports) const;
  Dim3 workgroupSize() const { return kernel.workgroupSize; }

  /// Takes the fuel that it uses from `options`.
  machine::Ending run(llvm::ArrayRef<Port> ports, KernelCall &call, Dim3 grid,
                      machine::RunOptions &options);
  /// Does all calls in one job. The result holds no outputs.
  job::Result run(llvm::ArrayRef<Port> ports,
                  llvm::MutableArrayRef<KernelCall> calls, Dim3 grid,
                  Driver &driver);

private:
  /// Puts the call's arguments in memory, and gives each binding's pointer.
  /// None when there is no room.
  std::vector<uint64_t> upload(llvm::ArrayRef<Port> ports,
                               const KernelCall &call);
  void download(llvm::ArrayRef<Port> ports, llvm::ArrayRef<uint64_t> pointers,
                KernelCall &call);

  machine::Kernel kernel;
  machine::Machine machine;
  llvm::ArrayRef<uint32_t> words;
  machine::Specializations specializations;
};

/// Writes `array` from `pointer` on as scalars of type `stored`.
void storeArray(machine::Memory &memory, uint64_t pointer, const Array &array,
                machine::Type stored);
/// Fills `array`, which has its size already, the other way.
void loadArray(machine::Memory &memory, uint64_t pointer, Array &array,
               machine::Type stored);

} // namespace phifuzz::refinement
