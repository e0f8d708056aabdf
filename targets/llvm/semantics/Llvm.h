#pragma once

// What the rules of the llvm dialect share, among themselves and with those of
// the targets that build on it. An aggregate is the registers of its members.

#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

constexpr machine::Type int1 = machine::Type::boolean(),
                        int32 = machine::Type::integer(32),
                        int64 = machine::Type::integer(64);

void addLlvmIntegerRules(Rules &rules);
void addLlvmFloatRules(Rules &rules);
void addLlvmVectorRules(Rules &rules);
void addLlvmMemoryRules(Rules &rules);
void addLlvmCallRules(Rules &rules);
void addCoroutineRules(Rules &rules);
void addDescriptorRules(Rules &rules);
void addRuntimeLibrary(Rules &rules);

/// Adds the functions of C's math library. `spell` gives the name of one for
/// floats of some width, or nothing if there is none.
void addMathLibrary(
    Rules &rules,
    llvm::function_ref<std::string(llvm::StringRef, unsigned)> spell,
    machine::Flags flags = 0);

/// Adds a function whose calls have a letter of `signature` for each operand,
/// and after a `>` for each result: `p` for a pointer, `i` for an integer or
/// index, and `f` for a float.
void addRoutine(Rules &rules, llvm::StringRef name, llvm::StringRef signature,
                Rules::Rule rule);

/// The overflow, exact and fastmath flags of an op.
machine::Flags promisesOf(mlir::Operation *op);

/// The value of an integer, boolean or integer-backed enum attribute.
int64_t numberAt(mlir::Operation *op, llvm::StringRef attribute);

Reg poisonUnless(Builder &builder, Reg condition, Reg value);
/// The run is undecided unless `condition` holds.
void decideOnlyIf(Builder &builder, Reg condition);

/// `x` to an integer's power.
Reg integerPower(Builder &builder, Reg x, Reg exponent, machine::Flags flags);

/// The registers of `value`, or of what a bitcast from floats made it of.
Regs beforeBitcast(Decoder &decoder, mlir::Value value);

/// The text of the constant global that `pointer` is the start of.
std::optional<std::string> stringAt(Decoder &decoder, mlir::Value pointer);

/// Where the scalars of a type lie in memory. Every pointer has 64 bits, and
/// every scalar and vector its natural alignment.
struct Layout {
  Layout(Decoder &decoder, mlir::Type type);

  struct Piece {
    uint64_t offset;
    machine::Type type;
    /// If not 0, it stands for so many booleans.
    unsigned packed = 0;
  };
  llvm::SmallVector<Piece> pieces;
  /// With the padding up to the next element of an array.
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// Of each member of a struct.
  llvm::SmallVector<uint64_t> memberOffsets;
};

Regs loadValue(Decoder &decoder, mlir::Type type, Reg pointer);
void storeValue(Decoder &decoder, mlir::Value value, Reg pointer);

} // namespace phifuzz::reference
