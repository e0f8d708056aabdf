#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <type_traits>

namespace phifuzz {

/// Joins strings, characters and integers.
template <typename... Parts>
std::string cat(const Parts &...parts) {
  std::string text;
  auto append = [&text]<typename Part>(const Part &part) {
    if constexpr (std::is_same_v<Part, char>)
      text += part;
    else if constexpr (std::is_integral_v<Part>)
      text += std::to_string(part);
    else
      text += llvm::StringRef(part);
  };
  (append(parts), ...);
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
    text += cat(parts..., '\n');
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
