#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>
#include <vector>

namespace mlir {
class Type;
} // namespace mlir

/// What the `.td` files of the linked MLIR define. They are read at build time.
namespace phifuzz::definitions {

/// An operand or a result.
struct Value {
  std::string name;
  bool isResult, isOptional, isVariadic;
  /// Its constraint, which a verifier may narrow further.
  bool (*admits)(mlir::Type);
};

struct EnumCase {
  std::string name;
  /// One of these is the attribute in MLIR's syntax.
  std::vector<std::string> texts;
};

struct Attribute {
  std::string name;
  /// Its class in C++, such as `IntegerAttr`.
  std::string storage;
  bool isOptional, hasDefault;
  std::vector<EnumCase> cases;
};

struct Op {
  std::string name;
  /// The operands, then the results.
  std::vector<Value> values;
  std::vector<Attribute> attributes;
  /// Or successors.
  bool hasRegions;
};

struct All {
  /// Of the dialects in which programs are written.
  std::vector<Op> ops;
  /// Each transform op, with its class in C++.
  std::map<std::string, std::string> transforms;
  /// Each pass, with its options.
  std::map<std::string, std::vector<std::string>> passes;
};

const All &all();

} // namespace phifuzz::definitions
