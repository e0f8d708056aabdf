#pragma once

#include "runner/job/Words.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace phifuzz::spirv {

/// An instruction that has the operands that its grammar asks for.
struct Instruction : job::RawInstruction {
  struct Operand {
    enum Kind : uint8_t {
      Id,
      /// The id of a constant that stands for a scope or memory semantics.
      EnumId,
      Literal,
    };
    Kind kind;
    /// Of a literal, its first two words.
    uint64_t value;
  };

  /// 0 where it has none.
  uint32_t type = 0;
  uint32_t result = 0;
  /// What it computes, as `Semantics::code`: its opcode, the instruction that
  /// an `OpExtInst` calls, or the one that an `OpSpecConstantOp` applies.
  uint32_t code = 0;
  /// Without those above.
  llvm::SmallVector<Operand, 3> operands;

  /// "OpIAdd", or "GLSL.std.450 instruction 4".
  std::string name() const;
};

/// The instructions point into `words`.
llvm::Expected<std::vector<Instruction>>
parseBinary(llvm::ArrayRef<uint32_t> words);

llvm::Error malformed(const llvm::Twine &how);
llvm::Error lacks(const llvm::Twine &what);

} // namespace phifuzz::spirv
