#pragma once

#include "oracles/refinement/Baseline.h"
#include "oracles/refinement/Executable.h"
#include "oracles/refinement/InputChooser.h"

namespace phifuzz::refinement {

/// One entry of a source program, bound to a case's directives.
struct Subject {
  Entry entry;
  /// Null when the entry cannot be run, for the reason in `problem`.
  std::unique_ptr<Executable> source;
  Obstacle problem;
  Given given;
  machine::Specializations specializations;
  /// Whether the source has SPIR-V's signed remainders itself. Then a negative
  /// operand, which Vulkan does not allow, is no fault of the compiler's.
  bool hasSpirvRemainder = false;

  const Signature &signature() const { return source->signature; }
  /// What it has become in `stage`.
  llvm::Expected<std::unique_ptr<Executable>> loadFrom(Stage stage) const;
};

/// The entries of `stage` that the case runs. Those that its directives do not
/// fit are left out, and it is a `badInput` if they fit none.
llvm::Expected<std::vector<Subject>> findSubjects(const Case &testCase,
                                                  Stage stage);

/// The most that a run of a source may use.
struct RunLimits {
  explicit RunLimits(const BaselineOptions &options);

  /// What a run met that ended as `OutOfFuel`, and how to raise it.
  std::string explain(const machine::Ending &ending) const;

  uint64_t fuel, memoryBytes;
};

/// For a run whose end is all but certain, or that the user asked for.
constexpr uint64_t ampleFuel = 500'000'000;

} // namespace phifuzz::refinement
