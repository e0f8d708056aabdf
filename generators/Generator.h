#pragma once

#include "core/Case.h"
#include "generators/Choices.h"

#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace phifuzz {

struct GeneratorOptions {
  /// About how many ops the program has.
  unsigned size = 40;
  /// The major version of the MLIR under test. Programs are always spelled as
  /// the linked MLIR reads them; this only keeps out what a release lacks.
  unsigned release = 22;
};

/// One family of programs.
struct Generator {
  llvm::StringRef name;
  llvm::StringRef description;
  /// Its share of a campaign that runs every generator.
  unsigned weight;
  /// The first release that reads its programs.
  unsigned oldestRelease;
  std::function<Case(Choices &, const GeneratorOptions &)> generate;
  /// The names of the ops that it can emit. Null where only a sample tells.
  std::vector<std::string> (*ops)() = nullptr;
};

llvm::ArrayRef<Generator> allGenerators();

/// The row of `mutate`, which is not among those: it has no `generate` until
/// `mutate::createGenerator` gives it seeds.
const Generator &mutateRow();

/// Null if there is none of that name.
const Generator *findGenerator(llvm::StringRef name);

} // namespace phifuzz
