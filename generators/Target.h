#pragma once

#include "generators/Generator.h"

namespace phifuzz {

/// Where a pipeline may end. Each is a folder in `targets/`.
struct Target {
  llvm::StringRef name;
  llvm::StringRef description;
  /// The generators that it brings along.
  std::vector<Generator> generators;
  /// The names of the others whose programs reach it.
  std::vector<llvm::StringRef> sharedGenerators = {};
};

llvm::ArrayRef<Target> allTargets();

#define TARGET(Name) Target describe##Name();
#include "targets/Targets.def"

} // namespace phifuzz
