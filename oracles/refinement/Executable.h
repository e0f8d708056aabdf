#pragma once

#include "core/Trace.h"
#include "oracles/refinement/Entries.h"
#include "oracles/refinement/LoweredSignature.h"
#include "oracles/refinement/SpirvKernel.h"

namespace phifuzz::refinement {

/// A program at some point of its compilation, and how to decode it.
struct Stage {
  /// May be null if there are binaries.
  mlir::Operation *ir = nullptr;
  /// If not empty, these stand for the `spirv.module`s of `ir`.
  llvm::ArrayRef<Binary> binaries;
  machine::Specializations specializations;
  /// Whether lowering may have begun to give index 32 bits.
  bool narrowIndex = false;
  bool observe = false;
  /// Whether `OpSRem` and `OpSMod` take negative operands, as the dialect says.
  bool negativeRemainders = false;
  /// Of `ir`, from whoever loads many entries of it.
  Catalogue *catalogue = nullptr;
  /// As in `reference::DecodeOptions`.
  mlir::Operation *source = nullptr;
};

struct DriverRuns {
  job::Result::Status status = job::Result::Ok;
  std::string message;
  /// If `Ok`, one for each of the first few input sets, or for all.
  std::vector<Run> runs;
};

/// One entry of one stage, decoded and ready to run many times.
class Executable {
public:
  /// Errors say, in words that many cases share, why it cannot be run. For
  /// both of these, the stage has its catalogue.
  static llvm::Expected<std::unique_ptr<Executable>> load(const Stage &stage,
                                                          const Entry &entry);
  /// What `entry` of the source has become, taking the inputs of `source`.
  static llvm::Expected<std::unique_ptr<Executable>>
  loadCounterpart(const Stage &stage, const Entry &entry,
                  const Signature &source);
  virtual ~Executable() = default;

  virtual Run run(const InputSet &inputs, machine::RunOptions options) = 0;
  /// Runs its SPIR-V kernels on a driver, and any host code on the machine.
  virtual DriverRuns run(llvm::ArrayRef<const InputSet *> inputs,
                         const machine::RunOptions &options,
                         Driver &driver) = 0;

  Signature signature;
  bool usesSpirv = false;
  /// Set for a function that has been lowered to the llvm dialect.
  std::optional<LoweredSignature> lowered;
  /// The external functions that it may call.
  std::vector<llvm::StringRef> externals;
  /// The op behind each origin. Empty for a binary.
  std::vector<mlir::Operation *> origins;
};

/// The kernel of `entry`, which is in SPIR-V, from the binaries if there are
/// any.
llvm::Expected<std::unique_ptr<SpirvKernel>>
loadSpirvKernel(const Stage &stage, const Entry &entry,
                std::vector<mlir::Operation *> &origins);

/// A function or `gpu.func`, which may launch kernels. One that has been
/// lowered to the llvm dialect has the signature of its `source`.
llvm::Expected<std::unique_ptr<Executable>>
loadFunction(const Stage &stage, const Entry &entry,
             const Signature *source = nullptr);

} // namespace phifuzz::refinement
