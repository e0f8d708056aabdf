#include "harness/input/Nesting.h"

#include "core/Errors.h"
#include "core/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

bool isInWord(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
}

/// Takes one token from the front of a line. A comment, a string and a name
/// with its sigil are one token each.
StringRef takeToken(StringRef &line) {
  size_t size = 1;
  if (line.starts_with("//")) {
    size = line.size();
  } else if (line.starts_with("->") || line.starts_with("<=")) {
    size = 2;
  } else if (line.front() == '"') {
    while (size < line.size() && line[size] != '"')
      size += line[size] == '\\' ? 2 : 1;
    ++size;
  } else if (isInWord(line.front()) || StringRef("#!%@^").contains(line[0])) {
    size = line.find_if_not(isInWord, 1);
  }
  StringRef token = line.take_front(size);
  line = line.substr(token.size()).ltrim();
  return token;
}

bool isAffineOperator(StringRef token) {
  return llvm::is_contained({"+", "-", "*", "floordiv", "ceildiv", "mod"},
                            token);
}

/// Follows how deep the tokens of a text stand.
class Gauge {
public:
  /// Returns the depth of the deepest token.
  unsigned readLine(StringRef line);

private:
  struct Level {
    char bracket;
    /// Just inside the bracket.
    unsigned depth;
    /// Since the last comma. Each makes an affine expression one level deeper.
    unsigned operators = 0;
  };

  unsigned depth() const {
    return levels.back().depth + levels.back().operators;
  }
  void follow(StringRef token);

  std::vector<Level> levels = {{0, 0}};
  /// How deep the definition of each alias is.
  llvm::StringMap<unsigned> aliases;
  unsigned *beingDefined = nullptr;
};

void Gauge::follow(StringRef token) {
  Level &top = levels.back();
  if (token == "(" || token == "[" || token == "{" || token == "<") {
    levels.push_back({token.front(), depth() + 1});
  } else if (token == ">" && top.bracket == '<') {
    levels.pop_back();
  } else if (token == ")" || token == "]" || token == "}") {
    // A `<` that was never closed was no bracket.
    while (levels.back().bracket == '<')
      levels.pop_back();
    if (levels.size() > 1)
      levels.pop_back();
  } else if (token == ",") {
    top.operators = 0;
  } else if (top.bracket == '(' || top.bracket == '[') {
    top.operators += isAffineOperator(token);
  }
}

unsigned Gauge::readLine(StringRef line) {
  if (levels.size() == 1)
    beingDefined = nullptr;
  unsigned deepest = 0;
  for (line = line.ltrim(); !line.empty() && deepest <= maxNesting;) {
    StringRef token = takeToken(line);
    bool mayBeAlias = token.front() == '#' || token.front() == '!';
    if (mayBeAlias && levels.size() == 1 && line.starts_with("=")) {
      beingDefined = &(aliases[token] = 0);
      continue;
    }
    follow(token);
    unsigned here = depth() + (mayBeAlias ? aliases.lookup(token) : 0);
    if (beingDefined)
      *beingDefined = std::max(*beingDefined, here);
    deepest = std::max(deepest, here);
  }
  return deepest;
}

} // namespace

llvm::Error checkNesting(StringRef text, StringRef path) {
  Gauge gauge;
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (gauge.readLine(line) > maxNesting)
      return badInput(path + ":" + llvm::Twine(number) +
                      ": regions, types, attributes or expressions nest deeper "
                      "than the limit of " +
                      llvm::Twine(maxNesting));
  }
  return llvm::Error::success();
}

} // namespace phifuzz
