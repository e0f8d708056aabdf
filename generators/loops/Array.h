#pragma once

#include "generators/common/Type.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <vector>

namespace phifuzz::gen::loops {

using Extents = std::vector<int64_t>;

int64_t product(llvm::ArrayRef<int64_t> numbers);

/// `[1, 2, 3]`.
std::string bracketed(llvm::ArrayRef<int64_t> numbers);

/// A memref or a tensor. The generator knows every extent, also those that the
/// type hides from the compiler.
struct Array {
  std::string name;
  Type element;
  Extents shape;
  bool isTensor = false;
  /// A bit for each dimension that the type spells `?`.
  unsigned hiddenDims = 0;

  /// A strided layout; empty for the identity.
  Extents strides;
  /// Absent if dynamic.
  std::optional<int64_t> offset = 0;

  /// The name of the argument or allocation whose memory this is.
  std::string root;
  /// How many regions deep in the function it was defined.
  unsigned depth = 0;
  /// It holds results that nothing has read, and no caller can see.
  bool isUnread = false;

  size_t rank() const { return shape.size(); }
  bool hides(size_t dim) const { return (hiddenDims >> dim) & 1; }
  /// The strides of either layout.
  Extents actualStrides() const;
  std::string type() const;
};

/// `%a, %b : memref<4xi32>, memref<i32>`.
std::string typedList(llvm::ArrayRef<Array> arrays);

} // namespace phifuzz::gen::loops
