#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace phifuzz::lit {

/// A `RUN:`, `DEFINE:` or `REDEFINE:` line, with those that continue it.
struct Directive {
  unsigned line;
  bool isDefinition;
  std::string text;
  /// Whether it ends in a `\` that no line of its kind follows.
  bool isUnfinished = false;
};

/// The directives in the comments of a test, up to `END.`.
llvm::Expected<std::vector<Directive>> findDirectives(llvm::StringRef text,
                                                      llvm::StringRef path);

/// Stands for the `%` that `%%` gives, until all is substituted.
constexpr char literalPercent = '\x01';

/// Goes through the directives of a test for one set of lit's features.
class Expander {
public:
  /// Bit N of `present` says whether lit has `features[N]`. A feature that an
  /// `%if` is the first to name is appended.
  Expander(std::vector<std::string> &features, uint64_t present)
      : features(features), present(present) {}

  /// The command of a `RUN:` line, with `%if` and definitions expanded, and
  /// paths left as they are. Empty for a definition.
  llvm::Expected<std::string> expand(const Directive &directive);

private:
  llvm::Expected<std::string> takeBranches(llvm::StringRef &text,
                                           unsigned depth);

  std::vector<std::string> &features;
  uint64_t present;
  /// Names and values, the oldest first.
  std::vector<std::pair<std::string, std::string>> definitions;
};

/// Spells out `%s`, `%S`, `%p` and their kin for the test at `path`, which is
/// absolute. Fails at any other substitution. `%t` is one, since no file is
/// made.
llvm::Expected<std::string> substitutePaths(llvm::StringRef word,
                                            llvm::StringRef path);

} // namespace phifuzz::lit
