#pragma once

#include "passes/Passes.h"

// Short ways to write the rows that have much in common.
namespace phifuzz {

/// A pass on the functions of a shaped program.
inline PassRow onShaped(llvm::StringRef name, llvm::StringRef actsOn,
                        std::vector<PassOption> options = {},
                        llvm::StringRef makes = {}) {
  return {.name = name,
          .phases = OnShaped,
          .options = std::move(options),
          .anchor = "func.func",
          .since = 22,
          .weight = 6,
          .actsOn = actsOn,
          .makes = makes};
}

/// The same for a set of patterns. The value of an option is all of its text.
inline PassRow patternSet(llvm::StringRef name, llvm::StringRef actsOn,
                          std::vector<PassOption> options = {},
                          llvm::StringRef makes = {}) {
  PassRow row = onShaped(name, actsOn, std::move(options), makes);
  row.anchor = {};
  return row;
}

} // namespace phifuzz
