#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace phifuzz::lit {

struct Command {
  /// Without quotes and redirections. There is at least one.
  std::vector<std::string> words;
  /// The files of `<`, and of `>`.
  std::optional<std::string> input;
  std::optional<std::string> output;
  /// Files that get something else than just the output, as by `>>` or `2>`.
  std::vector<std::string> otherwiseWritten;
};

using Pipe = std::vector<Command>;

/// The pipes of a line in the syntax of lit's shell, which has quotes,
/// redirections, `|`, `&&`, `||`, `;` and `&`, and no other special character.
/// Any of the pipes may run, so what joins them is not kept.
llvm::Expected<std::vector<Pipe>> parseShellLine(llvm::StringRef line);

} // namespace phifuzz::lit
