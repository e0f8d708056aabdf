#pragma once

#include "oracles/machine/Builder.h"
#include "oracles/spirv/TypeLayout.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

/// What SPIR-V's instructions compute, for the decoder of binaries and that of
/// the dialect alike. Declarations and control flow differ too much between the
/// two to be here.
namespace phifuzz::spirv {

using machine::Op;
using machine::Reg;
using machine::Regs;

/// A value and its type.
struct Object {
  const TypeLayout *shape;
  Regs regs;
};

/// Registers that hold a constant, given one value for each lane.
Regs constantLanes(machine::Builder &builder, const TypeLayout &shape,
                   llvm::ArrayRef<machine::Value> values);

/// Whether a decoration of a struct's member leaves that member laid out as its
/// shape says. A shape knows only matrices of packed columns.
bool keepsLayout(const TypeLayout *member, spv::Decoration decoration,
                 uint32_t operand);

/// What decorates an instruction's result.
struct Decorations {
  machine::Flags flags = 0;
  machine::Rounding rounding = machine::Rounding::NearestEven;

  /// Takes note of a decoration if it changes what is computed.
  void add(spv::Decoration decoration, uint32_t operand = 0);
};

/// One use of an instruction. The operands are as many as its grammar says and
/// each is a value, but their types need not fit: binaries may be corrupt.
struct Site {
  machine::Builder &builder;
  const TypeLayout &result;
  llvm::ArrayRef<Object> operands;
  /// Literal operands, scopes and memory semantics, in the binary's order.
  llvm::ArrayRef<uint32_t> literals;
  Decorations decorations;

  /// A lane of an operand. A scalar stands for all lanes.
  Reg lane(size_t operand, size_t index = 0) const {
    const Regs &regs = operands[operand].regs;
    return regs[std::min(index, regs.size() - 1)];
  }
  /// Computes each lane of the result from that lane of each operand.
  Regs mapLanes(llvm::function_ref<Reg(llvm::ArrayRef<Reg>)> compute) const;

  /// These two emit the op as SPIR-V defines it.
  Reg emit(Op op, llvm::ArrayRef<Reg> regs, machine::Flags flags = 0) const {
    return builder.emit(op, regs, flags | machine::Spirv);
  }
  Reg convert(Op op, Reg reg, machine::Type to) const {
    return builder.convert(op, reg, to, machine::Spirv, decorations.rounding);
  }

  /// Constants of the type of `like`.
  Reg integer(Reg like, uint64_t bits) const {
    return builder.constant(like.type, bits);
  }
  Reg number(Reg like, double value) const {
    return builder.floatConstant(like.type, value);
  }

  /// `value` where `condition` holds, and else no particular value.
  Reg undefinedUnless(Reg condition, Reg value) const;
  /// The same where the specification allows several values, not just any.
  Reg undecidedUnless(Reg condition, Reg value) const;
};

/// The lanes of the result, or nothing for a use that cannot be run.
using Lanes = std::optional<Regs>;

struct Semantics {
  /// The op of the dialect: "spirv.IAdd". Empty if only binaries have it.
  llvm::StringRef name;
  /// The opcode, or a number of an extended set plus that set's base.
  uint32_t code;
  Lanes (*emit)(const Site &);

  static constexpr uint32_t glslBase = 1 << 16, openClBase = 2 << 16;

  /// Emits it. Fails unless the lanes are those of `site.result`.
  Lanes apply(const Site &site) const;
};

const std::vector<Semantics> &allSemantics();
/// Null for an instruction that has no row.
const Semantics *findSemantics(uint32_t code);

} // namespace phifuzz::spirv
