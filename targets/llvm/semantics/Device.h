#pragma once

// What the rules of the GPU dialects on top of the llvm dialect share.

#include "targets/llvm/semantics/Llvm.h"

namespace phifuzz::reference {

/// Adds an op that gives an id or a size, which is poison outside the op's
/// `range`.
void addQuery(Rules &rules, llvm::StringRef name, machine::Builtin which,
              unsigned dimension = 0);
/// Adds one for each of `stem.x`, `stem.y` and `stem.z`.
void addQueries(Rules &rules, llvm::StringRef stem, machine::Builtin which);

/// The case of a dialect's enum attribute, as it is written.
std::string keywordAt(mlir::Operation *op, llvm::StringRef attribute);

/// Arithmetic on 32 bits, whose operators emit code.
struct Word {
  Builder &builder;
  Reg reg;

  static Word laneOf(Builder &builder) {
    return {builder, builder.builtin(machine::Builtin::LaneId, 0, int32)};
  }
  Word with(Op op, Reg other) const {
    return {builder, builder.emit(op, {reg, other})};
  }
  Word with(Op op, int64_t other) const {
    return with(op, builder.constant(reg.type, other));
  }
  operator Reg() const { return reg; }

  Word operator+(auto other) const { return with(Op::Add, other); }
  Word operator-(auto other) const { return with(Op::Sub, other); }
  Word operator*(auto other) const { return with(Op::Mul, other); }
  Word operator&(auto other) const { return with(Op::And, other); }
  Word operator|(auto other) const { return with(Op::Or, other); }
  Word operator^(auto other) const { return with(Op::Xor, other); }
  Word operator<<(auto other) const { return with(Op::Shl, other); }
  Word operator>>(auto other) const { return with(Op::ShrU, other); }
  Word operator<(auto other) const { return with(Op::LtS, other); }
  Word operator>=(auto other) const { return with(Op::GeS, other); }
  /// Whether bit `position` of it is set.
  Reg bit(Reg position) const {
    return builder.convert(Op::ResizeU, *this >> position, int1);
  }
};

/// A bit for each lane of the subgroup in which `predicate` holds.
Reg ballot(Builder &builder, Reg predicate, machine::Type type);

} // namespace phifuzz::reference
