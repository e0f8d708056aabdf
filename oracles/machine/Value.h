#pragma once

#include "llvm/ADT/StringRef.h"

#include <bit>
#include <cstdint>
#include <string>

namespace phifuzz::machine {

/// The type of one register. Decoders take vectors and composites apart.
struct Type {
  enum Kind : uint8_t {
    Integer,
    /// An integer whose width a later lowering may change.
    Index,
    /// IEEE 754 with 16, 32 or 64 bits.
    Float,
    BFloat,
    Pointer,
    // The floats of 8 bits and fewer, by MLIR's names.
    F8E5M2,
    F8E4M3,
    F8E4M3FN,
    F8E5M2FNUZ,
    F8E4M3FNUZ,
    F8E4M3B11FNUZ,
    F8E3M4,
    F8E8M0FNU,
    F6E2M3FN,
    F6E3M2FN,
    F4E2M1FN,
  };
  Kind kind = Integer;
  /// From 1 to 64.
  uint8_t width = 64;

  static constexpr Type integer(unsigned width) {
    return {Integer, static_cast<uint8_t>(width)};
  }
  static constexpr Type floating(unsigned width) {
    return {Float, static_cast<uint8_t>(width)};
  }
  static constexpr Type bfloat() { return {BFloat, 16}; }
  static constexpr Type boolean() { return integer(1); }
  static constexpr Type pointer() { return {Pointer, 64}; }

  constexpr bool isSmallFloat() const { return kind > Pointer; }
  constexpr bool isFloat() const { return kind >= Float && kind != Pointer; }
  /// What a load or store touches: 1, 2, 4 or 8.
  constexpr unsigned bytes() const { return std::bit_ceil((width + 7U) / 8U); }
  constexpr uint64_t mask() const { return ~uint64_t(0) >> (64 - width); }
  constexpr uint64_t signBit() const { return uint64_t(1) << (width - 1); }
  constexpr int64_t signExtend(uint64_t bits) const {
    return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
  }

  bool operator==(const Type &) const = default;
};

/// How much is known about a value, from most to least.
enum class State : uint8_t {
  Known,
  /// A float within `error()` of `bits`. If `bits` is a NaN, any NaN.
  Inexact,
  /// The bits of `unknown()` hold no particular value, as in fresh memory.
  Undefined,
  /// The bits of `unknown()` are defined, but the machine cannot tell them.
  /// Nothing that depends on them is held against a compiler.
  Undecided,
  Poison,
};

/// Why a value is not known.
enum class Cause : uint8_t {
  None,
  Uninitialised,
  Declared,
  Overflow,
  WideShift,
  Remainder,
  OutOfRange,
  OutOfBounds,
  FastMath,
  FloatFreedom,
  Schedule,
  IndexWidth,
  Unspecified,
};

/// "a read of uninitialised memory".
llvm::StringRef describe(Cause cause);

/// The contents of one register.
struct Value {
  /// Zero beyond the type's width, and wherever a bit is unknown.
  uint64_t bits = 0;
  /// Backs `unknown()` or `error()`, as `state` says. Zero when `Known`.
  uint64_t detail = 0;
  State state = State::Known;
  Cause cause = Cause::None;

  static constexpr Value of(uint64_t bits) { return {bits}; }
  static constexpr Value poison(Cause cause = Cause::Declared) {
    return {0, ~uint64_t(0), State::Poison, cause};
  }
  static constexpr Value undefined(Type type, Cause cause = Cause::Declared) {
    return {0, type.mask(), State::Undefined, cause};
  }
  static constexpr Value undecided(Type type,
                                   Cause cause = Cause::Unspecified) {
    return {0, type.mask(), State::Undecided, cause};
  }
  static constexpr Value inexact(uint64_t bits, double error) {
    return {bits, std::bit_cast<uint64_t>(error), State::Inexact,
            Cause::FloatFreedom};
  }

  bool isKnown() const { return state == State::Known; }
  /// The bits that are not known. Of an inexact float, all.
  uint64_t unknown() const {
    return state == State::Inexact ? ~uint64_t(0) : detail;
  }
  double error() const {
    return state == State::Inexact ? std::bit_cast<double>(detail) : 0;
  }

  bool operator==(const Value &) const = default;
};

/// The number that a float's bits stand for.
double toDouble(uint64_t bits, Type type);
/// The bits of the nearest float of `type`, ties to even.
uint64_t fromDouble(double number, Type type);

/// `-3`, `1.5`, `nan`, `poison` or `undefined`. What is known reads back as the
/// same bits.
std::string format(Value value, Type type);

} // namespace phifuzz::machine
