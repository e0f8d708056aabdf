#pragma once

#include "core/Finding.h"
#include "core/Trace.h"
#include "oracles/refinement/Obstacle.h"

#include <functional>

namespace phifuzz {

class Driver;

/// How a compiled program's behaviour relates to its source's.
struct Comparison {
  enum Status {
    /// It refines the source on every input that counts, and there is one.
    Agrees,
    Differs,
    /// It cannot be run, or no run of it decides anything.
    Unknown,
    /// Only from a driver: its process died, or ran out of time.
    Crashed,
    Hung,
  };
  using enum Symptom;
  Status status = Unknown;
  /// Unless it agrees: what happened. For `Unknown`, in words that many cases
  /// share, such as "the reference lacks tosa.add".
  std::string summary;
  /// For `Differs`: the input, and the expected and actual values.
  std::vector<Evidence> evidence;
  /// For `Differs`: one whole input set that shows it.
  Inputs inputs;
  /// Whether the compiled program has a SPIR-V kernel, or launches one.
  bool usesSpirv = false;
  /// On how many distinct inputs both sides ran and agreed.
  unsigned agreements = 0;
  /// For `Differs`.
  Symptom symptom = None;
  /// For `Unknown`. Its text is `summary`.
  Obstacle obstacle;
  /// As in `Finding`.
  std::vector<uint64_t> wrongOutputs;
  /// Whether the compiled program takes plain pointers, whose elements were
  /// taken to be the source's.
  bool takesPointers = false;
};

struct BaselineOptions {
  /// How many distinct input sets should count, where the case leaves arguments
  /// open. Up to three times as many are tried.
  unsigned inputSets = 32;
  /// The pipeline lowers `index` to 32 bits, so an input counts only if both
  /// widths give the same run.
  bool narrowIndex = false;
  /// Gives up early on a program that runs long.
  bool isImpatient = false;
  /// Searches far more inputs, steers them, and has higher limits.
  bool isThorough = false;
  /// The steps that a run of the source may take, and the bytes that it may
  /// allocate. Their defaults depend on `isImpatient` and `isThorough`.
  std::optional<uint64_t> fuel, memoryBytes;
  /// Gives what is run in place of a program that has ops of the user's. Null
  /// for a program that is run as it is.
  std::function<Ir(mlir::Operation *)> elaborate = nullptr;
};

/// What a source program does on a case's inputs, to hold later forms of it to.
/// Chosen inputs depend on nothing but the programs and the options, so a saved
/// case replays by itself.
class Baseline {
public:
  /// Runs `source`, which must outlive the result. Fails with `badInput` when
  /// the directives do not fit the program, and with `broken` when the
  /// reference contradicts an `expect` line.
  static llvm::Expected<std::unique_ptr<Baseline>>
  create(const Case &testCase, mlir::Operation *source,
         const BaselineOptions &options);
  virtual ~Baseline() = default;

  virtual mlir::Operation *program() const = 0;

  /// Whether the program has anything to run: a function or a kernel with a
  /// body.
  virtual bool hasEntry() const = 0;

  /// Why no input counts: "the source is undefined", "out of fuel", "the
  /// reference lacks tosa.add". Empty when one does.
  llvm::StringRef inconclusive() const { return obstacle().text; }
  /// The same with its kind, which is `None` when an input counts.
  virtual const Obstacle &obstacle() const = 0;

  /// Runs a later stage on the machine. A kernel that has a counterpart in a
  /// `spirv.module` is run from there.
  virtual Comparison compare(mlir::Operation *ir) = 0;

  /// The same, with the kernels taken from the serialized `binaries`.
  virtual Comparison compare(mlir::Operation *ir,
                             llvm::ArrayRef<Binary> binaries) = 0;

  /// The same on a driver, allowing it what Vulkan allows, and only on inputs
  /// where the machine finds the binaries defined and right. So `Differs` is
  /// the driver's fault.
  virtual Comparison compare(mlir::Operation *ir,
                             llvm::ArrayRef<Binary> binaries,
                             Driver &driver) = 0;

  /// What a driver gives where `difference`, a result of `compare`, was seen:
  /// "arg1[0] = 0". Empty if the driver cannot run the binaries.
  virtual std::string observe(const Comparison &difference, mlir::Operation *ir,
                              llvm::ArrayRef<Binary> binaries,
                              Driver &driver) = 0;
};

/// The first op of `before`, in the order of execution on `inputs`, that
/// `after` gets wrong although it has that op's operands right. Ops are matched
/// by location, so each op of `before` must have its own. Null if none stands
/// out. If `before` takes plain pointers, its `original` says what they are.
mlir::Operation *findDivergence(mlir::Operation *before, mlir::Operation *after,
                                const Inputs &inputs,
                                const BaselineOptions &options,
                                mlir::Operation *original = nullptr);

/// The outcome of one run, for `phifuzz run`.
struct RunListing {
  /// `arg1 = [77, 78]` for each buffer, then `result0 = 3` for each result.
  std::vector<std::string> lines;
  /// The undefined behaviour or failed assertion that ended the run, if any.
  std::string undefined;
};

/// Runs the case's first input set: on `source` if `binaries` is empty, or else
/// on `compiled` with those binaries, through `driver` unless it is null. Of
/// the options, only the limits matter.
llvm::Expected<RunListing> listRun(const Case &testCase,
                                   mlir::Operation *source,
                                   mlir::Operation *compiled,
                                   llvm::ArrayRef<Binary> binaries,
                                   Driver *driver, BaselineOptions asked = {});

} // namespace phifuzz
