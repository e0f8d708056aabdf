#pragma once

#include "generators/Choices.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

// Programs of tensors, memrefs and vectors of any rank. Their generator knows
// every extent, also those that the types leave dynamic.
namespace phifuzz::gen::shaped {

using llvm::ArrayRef;
using llvm::StringRef;
using Shape = llvm::SmallVector<int64_t, 4>;

/// The scalar type of that name in MLIR.
struct Element {
  StringRef name;

  bool operator==(const Element &) const = default;
  bool isIndex() const { return name == "index"; }
  bool isComplex() const { return name.starts_with("complex"); }
  bool isFloat() const { return name.starts_with("f") || name == "bf16"; }
  bool isInteger() const { return !isIndex() && !isComplex() && !isFloat(); }
  /// 64 for `index`.
  unsigned width() const;
};

constexpr Element boolean{"i1"}, byte{"i8"}, word{"i32"}, index{"index"},
    single{"f32"};

/// A size, a stride or an offset that a type leaves open.
constexpr int64_t open = -1;

struct Shaped {
  enum Kind { Scalar, Vector, Tensor, MemRef };
  Kind kind = Scalar;
  Element element = word;
  Shape shape = {};
  /// A bit for each dimension that the type leaves open.
  unsigned dynamic = 0;
  /// Of a memref that is not row-major: its offset, then its strides.
  Shape layout = {};

  bool operator==(const Shaped &) const = default;
  size_t rank() const { return shape.size(); }
  bool isDynamic(size_t dim) const { return dynamic >> dim & 1; }
  /// The offset and the strides, also where they are implied.
  Shape stated() const;

  Shaped of(Element other) const;
  /// The same kind and element, with static extents.
  Shaped with(Shape extents) const {
    return {kind, element, std::move(extents)};
  }
  /// Its dimensions `dims`, in that order.
  Shaped select(ArrayRef<int64_t> dims) const;
  Shaped scalar() const { return {Scalar, element}; }
  /// As MLIR spells it.
  std::string str() const;
};

inline Shaped vectorOf(Element element, Shape shape) {
  return {Shaped::Vector, element, std::move(shape)};
}

int64_t volumeOf(ArrayRef<int64_t> shape);
/// `1, 2, 3`.
std::string commas(ArrayRef<int64_t> numbers);
std::string commas(ArrayRef<std::string> texts);
/// 0 to `count - 1`, in order or not.
Shape iota(size_t count);
Shape permutation(Choices &choices, size_t count);
/// Some of those, in order.
Shape subset(Choices &choices, size_t count);
/// `affine_map<(d0, d1) -> (d1, 0)>`, where `open` stands for 0.
std::string mapOf(size_t dims, ArrayRef<int64_t> results);
std::string mapOf(size_t dims, ArrayRef<std::string> results);
/// Another shape of the same volume.
Shape refactor(Choices &choices, int64_t volume, size_t rank);

/// A number of that type, mostly small or at a boundary.
std::string literal(Choices &choices, Element element);
std::string literalOf(Element element, int64_t number);
/// `dense<...>`, a splat or not, of what `next` gives.
std::string denseOf(Choices &choices, ArrayRef<int64_t> shape,
                    llvm::function_ref<std::string()> next);

} // namespace phifuzz::gen::shaped
