#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Regex.h"

#include <functional>
#include <memory>

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// Names separated by `|`, in which `*` stands for any text.
class Wildcards {
public:
  explicit Wildcards(llvm::StringRef text = "*") : text(text) {}
  bool match(llvm::StringRef name) const;

private:
  std::string text;
};

/// Reads a line of words, `/expressions/` and punctuation from the left.
class Scanner {
public:
  explicit Scanner(llvm::StringRef text) : rest(text) {}

  bool isAtEnd() const { return rest.ltrim().empty(); }
  /// The next word, which is empty before punctuation.
  llvm::StringRef peek() const;
  llvm::StringRef word();
  /// Each moves on only if that comes next.
  bool takeWord(llvm::StringRef expected);
  bool takeMark(char expected);
  bool isAtSlash() const { return rest.ltrim().starts_with('/'); }
  /// What stands between two slashes. `\/` is a slash.
  llvm::Expected<std::string> slashed();
  llvm::Expected<std::shared_ptr<llvm::Regex>> expression();
  /// The error for anything else than `what` at this place.
  llvm::Error expected(const llvm::Twine &what) const;

  llvm::StringRef rest;
};

/// A condition on an op and its surroundings: `scf.for results in(gpu.func)`.
/// docs/antidotes.md has the language. It calls no op's verifier or printer.
class Selector {
public:
  /// Stops before the first word that is no part of a selector.
  static llvm::Expected<Selector> read(Scanner &scanner);
  static llvm::Expected<Selector> parse(llvm::StringRef text);

  bool matches(mlir::Operation *op) const;
  /// Among `root` and the ops within it, inner ones first.
  std::vector<mlir::Operation *> findIn(mlir::Operation *root) const;

  /// As it was written.
  std::string text;

private:
  using Test = std::function<bool(mlir::Operation *)>;
  /// Null if no test comes next.
  static llvm::Expected<Test> readTest(Scanner &scanner);

  Wildcards names;
  std::vector<Test> tests;
};

} // namespace phifuzz
