#pragma once

#include "generators/common/Builder.h"

namespace phifuzz::gen {

/// The element types that an op works on.
enum TypeClass : unsigned {
  Integers = 1 << 0,
  Indexes = 1 << 1,
  Floats = 1 << 2,

  IntegerLike = Integers | Indexes,
  AnyType = IntegerLike | Floats,
};

enum OpTrait : unsigned {
  /// It has no lowering to SPIR-V.
  NoSpirv = 1 << 0,
  /// Its result is only close to one number, so no op may use it.
  Inexact = 1 << 1,
  /// Its definition allows more than one result, so no op may use that.
  Loose = 1 << 2,
  /// On `index` its result may need more than 32 bits.
  Grows = 1 << 3,
  /// It reads its operands as unsigned, so a negative `index` would give
  /// another result at another width.
  Unsigned = 1 << 4,
  /// No pass splits it into ops on halves of its operands.
  Whole = 1 << 5,
  /// It has a lowering to SPIR-V only on 32 bits.
  SpirvOnWords = 1 << 6,
};

struct OpRow;

/// An op about to be written.
struct Draft {
  const OpRow &row;
  std::vector<Value> operands = {};
  /// The flags, such as " exact".
  std::string suffix = {};
  /// The last operand, where it is a known constant.
  std::optional<int64_t> lastConstant = {};

  /// The op is defined on these operands as they are.
  bool isDefined = false;

  Type type() const { return operands.front().type; }
};

/// Replaces operands with ones on which the op is defined, or on which flags
/// that it adds hold. False if steering denies an op that it needs.
using Guard = bool (*)(Builder &, Draft &);

/// Writes the op and returns its results.
using Form = std::vector<Value> (*)(Builder &, const Draft &);

/// Writes `%r = op %a, %b : type`.
std::vector<Value> writePlain(Builder &builder, const Draft &draft);

/// One op of arith, index or math that is not a cast.
struct OpRow {
  llvm::StringRef name;
  /// A set of `TypeClass`es.
  unsigned types;
  unsigned arity = 0;
  Guard guard = nullptr;
  /// Now and then runs after `guard`, to put flags on the op.
  Guard flags = nullptr;
  /// A set of `OpTrait`s.
  unsigned traits = 0;
  Form form = writePlain;
  /// The first release that has it.
  unsigned since = 0;
  unsigned weight = 2;
};

llvm::ArrayRef<OpRow> allOpRows();

/// Whether programs of `palette` can hold the op at all.
bool isAvailable(const OpRow &row, const Palette &palette);

/// Guards `draft`, writes it, and adds its results to the scope. It returns the
/// first result if later ops may use it.
std::optional<Value> emitDraft(Builder &builder, Draft draft);

/// A row that works on `type` and that this case may use, or null.
const OpRow *drawRow(Builder &builder, Type type,
                     bool (*wanted)(const OpRow &) = nullptr);

std::vector<std::string> castOpNames(const Palette &palette);

bool hasFloats(const Palette &palette);

} // namespace phifuzz::gen
