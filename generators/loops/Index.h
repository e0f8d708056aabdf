#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace phifuzz::gen::loops {

/// An affine expression over values in scope, and an interval that holds its
/// value on every run. The intervals are what keeps accesses in bounds.
struct Index {
  /// As the subscript of an `affine.load`: `%v1 * 2 + symbol(%v0)`.
  std::string text;
  int64_t low = 0;
  int64_t high = 0;

  static Index constant(int64_t number);
  static Index symbol(llvm::StringRef value, int64_t low, int64_t high);

  bool isConstant() const { return text.find('%') == std::string::npos; }
  bool isSymbol() const;
  /// The SSA value, if the expression is nothing but one; else empty.
  llvm::StringRef value() const;
  bool within(int64_t extent) const { return low >= 0 && high < extent; }
};

Index operator+(const Index &lhs, const Index &rhs);
Index operator+(const Index &lhs, int64_t rhs);
/// One factor is a constant or a symbol.
Index operator*(const Index &lhs, const Index &rhs);
Index operator*(const Index &lhs, int64_t rhs);

/// Each divisor is a positive constant or symbol.
Index floorDiv(const Index &dividend, const Index &divisor);
Index ceilDiv(const Index &dividend, const Index &divisor);
Index mod(const Index &dividend, const Index &divisor);

/// `%i + 1, %j`.
std::string joinTexts(llvm::ArrayRef<Index> indices);

/// `affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n]`.
std::string appliedMap(llvm::ArrayRef<Index> results);

/// `affine_set<(d0) : (d0 >= 0)>(%i)` for the constraints `%i >= 0`.
std::string appliedSet(llvm::StringRef constraints);

} // namespace phifuzz::gen::loops
