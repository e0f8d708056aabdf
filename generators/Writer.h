#pragma once

#include "llvm/ADT/StringRef.h"

#include <charconv>
#include <string>
#include <type_traits>

namespace phifuzz {

/// Appends strings, characters and integers. It makes room once, since most of
/// a generator's time is spent here.
template <typename... Parts>
void appendAll(std::string &text, const Parts &...parts) {
  constexpr size_t longestInteger = 20;
  char digits[longestInteger * sizeof...(parts)];
  char *unused = digits;
  auto spell = [&]<typename Part>(const Part &part) -> llvm::StringRef {
    if constexpr (std::is_same_v<Part, char>) {
      return {&part, 1};
    } else if constexpr (std::is_integral_v<Part>) {
      char *start = unused;
      unused = std::to_chars(start, start + longestInteger, +part).ptr;
      return {start, static_cast<size_t>(unused - start)};
    } else {
      return part;
    }
  };
  const llvm::StringRef pieces[] = {spell(parts)...};
  size_t start = text.size(), length = 0;
  for (llvm::StringRef piece : pieces)
    length += piece.size();
  text.resize(start + length);
  char *end = &text[start];
  for (llvm::StringRef piece : pieces)
    end = std::copy(piece.begin(), piece.end(), end);
}

/// Joins strings, characters and integers.
template <typename... Parts>
std::string cat(const Parts &...parts) {
  std::string text;
  appendAll(text, parts...);
  return text;
}

/// Writes indented MLIR text, and hands out names that are unique in it. Each
/// function joins its arguments as `cat` does.
class Writer {
public:
  /// A fresh value name, `%v7`.
  std::string value() { return cat("%v", names++); }
  /// A fresh block name, `^b8`.
  std::string block() { return cat("^b", names++); }

  template <typename... Parts>
  void line(const Parts &...parts) {
    text.append(2 * depth, ' ');
    appendAll(text, parts..., '\n');
    ++lines;
  }
  /// Writes an op with one result, and returns that result's name.
  template <typename... Parts>
  std::string define(const Parts &...parts) {
    std::string name = value();
    line(name, " = ", parts...);
    return name;
  }
  /// Writes a line, and indents the following ones.
  template <typename... Parts>
  void open(const Parts &...parts) {
    line(parts...);
    ++depth;
  }
  /// Ends the indentation, with a line such as `}`.
  template <typename... Parts>
  void close(const Parts &...parts) {
    --depth;
    line(parts...);
  }
  /// Writes a line one level out, such as `} else {` or a block's label.
  template <typename... Parts>
  void label(const Parts &...parts) {
    close(parts...);
    ++depth;
  }

  /// The lines so far: about as many as ops.
  unsigned size() const { return lines; }
  std::string finish() { return std::move(text); }

private:
  std::string text;
  unsigned depth = 0;
  unsigned names = 0;
  unsigned lines = 0;
};

} // namespace phifuzz
