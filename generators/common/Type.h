#pragma once

#include <compare>
#include <cstdint>
#include <string>

// The generators' own namespace keeps these short names apart from MLIR's and
// the machine's.
namespace phifuzz::gen {

/// A scalar type, or a one-dimensional vector of one.
struct Type {
  enum Kind : uint8_t { Integer, Index, Float };

  Kind kind = Integer;
  /// 32 for `index`: programs must run alike when it has no more bits.
  unsigned width = 32;
  /// 0 for a scalar.
  unsigned lanes = 0;

  auto operator<=>(const Type &) const = default;

  bool isInteger() const { return kind == Integer; }
  bool isIndex() const { return kind == Index; }
  bool isFloat() const { return kind == Float; }
  bool isBool() const { return isInteger() && width == 1; }
  bool isVector() const { return lanes != 0; }

  Type element() const { return {kind, width}; }
  Type withLanes(unsigned count) const { return {kind, width, count}; }
  /// This shape, with the elements of `other`.
  Type withElement(Type other) const { return other.withLanes(lanes); }

  int64_t minSigned() const {
    return static_cast<int64_t>(~uint64_t{0} << (width - 1));
  }
  int64_t maxSigned() const { return ~minSigned(); }
  /// The low `width` bits of `bits`, sign-extended.
  int64_t wrap(uint64_t bits) const {
    return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
  }

  /// As MLIR spells it.
  std::string str() const;
};

inline constexpr Type i1{Type::Integer, 1};
inline constexpr Type i8{Type::Integer, 8};
inline constexpr Type i16{Type::Integer, 16};
inline constexpr Type i32{Type::Integer, 32};
inline constexpr Type i64{Type::Integer, 64};
inline constexpr Type indexType{Type::Index, 32};
inline constexpr Type f16{Type::Float, 16};
inline constexpr Type f32{Type::Float, 32};
inline constexpr Type f64{Type::Float, 64};

/// An SSA value of the program being written.
struct Value {
  std::string name;
  Type type;
};

} // namespace phifuzz::gen
