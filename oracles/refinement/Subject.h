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

  const Signature &signature() const { return source->signature; }
  /// What it has become in `stage`.
  llvm::Expected<std::unique_ptr<Executable>> loadFrom(Stage stage) const;
};

/// The entries of `stage` that the case runs. Those that its directives do not
/// fit are left out, and it is a `badInput` if they fit none.
llvm::Expected<std::vector<Subject>> findSubjects(const Case &testCase,
                                                  const Stage &stage);

/// For the first input set of a source.
constexpr uint64_t sourceFuel = 5'000'000;

} // namespace phifuzz::refinement
