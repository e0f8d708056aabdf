#include "generators/common/ScalarOps.h"

#include "generators/common/Guards.h"
#include "generators/common/Literals.h"
#include "generators/own/Own.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen {

bool hasFloats(const Palette &palette) {
  return llvm::any_of(palette.types, [](Type type) { return type.isFloat(); });
}

bool isAvailable(const OpRow &row, const Palette &palette) {
  return row.since <= palette.release &&
         !(row.traits & NoSpirv && palette.forSpirv) &&
         (!(row.traits & Inexact) || palette.inexactOps) &&
         (palette.indexOps || !row.name.starts_with("index.")) &&
         (palette.mathOps || !row.name.starts_with("math."));
}

/// The rows for `type`, each as often as its weight says.
static llvm::ArrayRef<const OpRow *> rowsFor(Type type) {
  auto collect = [](TypeClass typeClass) {
    std::vector<const OpRow *> rows;
    for (const OpRow &row : allOpRows())
      if (row.types & typeClass)
        rows.insert(rows.end(), row.weight, &row);
    return rows;
  };
  static const std::vector<const OpRow *> byKind[] = {
      collect(Integers), collect(Indexes), collect(Floats)};
  return byKind[type.kind];
}

static bool isIndexOp(const OpRow &row) {
  return row.name.starts_with("index.");
}

static bool worksOn(const OpRow &row, Type type, const Palette &palette) {
  if (type.isVector() && isIndexOp(row))
    return false;
  if (palette.forSpirv && row.traits & SpirvOnWords && type.width != 32)
    return false;
  // The math dialect is lowered by a pass of its own, and nothing removes the
  // casts that this leaves around a type that it changes.
  if (row.name.starts_with("math.") &&
      (palette.emulates(type) || (palette.forSpirv && type.lanes == 1)))
    return false;
  return !(palette.emulates(type) && row.traits & Whole && type.width == 64);
}

const OpRow *drawRow(Builder &builder, Type type,
                     bool (*wanted)(const OpRow &)) {
  // The swarm leaves as few as a quarter of the rows.
  for (unsigned attempt = 0; attempt < 12; ++attempt) {
    const OpRow *row = builder.choices.pick(rowsFor(type));
    if (isAvailable(*row, builder.palette) && (!wanted || wanted(*row)) &&
        worksOn(*row, type, builder.palette) && builder.take(row->name, type))
      return row;
  }
  return nullptr;
}

/// Keeps only the bits of each `index` operand that `mask` has.
static bool maskOperands(Builder &builder, Draft &draft, int64_t mask) {
  if (!builder.takeHelpers({"arith.andi"}, draft.type()))
    return false;
  for (Value &operand : draft.operands) {
    bool isConstant = draft.lastConstant && &operand == &draft.operands.back();
    operand = isConstant
                  ? builder.constant(operand.type, *draft.lastConstant &= mask)
                  : applyConstant(builder, "arith.andi", operand, mask);
  }
  return true;
}

/// Whether the op must get its operands from i32, and give its result as one.
/// The index dialect is lowered to SPIR-V by a pass of its own, and an `index`
/// that passed between it and another dialect would leave a cast behind.
static bool isIsolated(const OpRow &row, const Palette &palette) {
  return palette.forSpirv && isIndexOp(row);
}

static std::optional<Value> emitIsolated(Builder &builder, Draft draft) {
  const OpRow &row = draft.row;
  for (Value &operand : draft.operands)
    operand = *builder.convert(operand, i32);
  if (row.guard && !row.guard(builder, draft))
    return std::nullopt;
  llvm::StringRef cast = row.traits & Unsigned ? "index.castu" : "index.casts";
  for (Value &operand : draft.operands)
    operand = builder.cast(cast, operand, indexType);
  Value result = row.form(builder, draft).front();
  return builder.add(result.type.isIndex() ? builder.cast(cast, result, i32)
                                           : result);
}

std::optional<Value> emitDraft(Builder &builder, Draft draft) {
  const OpRow &row = draft.row;
  if (isIsolated(row, builder.palette))
    return emitIsolated(builder, std::move(draft));
  Choices &choices = builder.choices;
  bool onIndex = row.arity && draft.type().isIndex();
  if (onIndex && row.traits & Unsigned &&
      !maskOperands(builder, draft, indexType.maxSigned()))
    return std::nullopt;

  // An `index` that grows past 32 bits is cut back, or else starts out small.
  bool wraps = onIndex && row.traits & Grows;
  if (wraps && !(choices.percent(50) && choices.take("index/wraps"))) {
    if (!maskOperands(builder, draft, row.guard ? 0xf : 0x3fff))
      return std::nullopt;
    wraps = false;
  }

  if (row.guard && !draft.isDefined && !row.guard(builder, draft))
    return std::nullopt;
  // Below four bits nothing is left of an operand that has made room.
  if (row.flags && !onIndex && draft.type().width >= 4 && choices.percent(25) &&
      choices.take(builder.feature(cat(row.name, "/flags"))) &&
      !row.flags(builder, draft))
    return std::nullopt;

  std::vector<Value> results = row.form(builder, draft);
  if (wraps)
    results[0] = builder.cast("arith.index_cast", results[0],
                              draft.type().withElement(i32));
  bool isTerminal = row.traits & (Inexact | Loose);
  for (const Value &result : results) {
    if (isTerminal)
      builder.addTerminal(result);
    else
      builder.add(result);
  }
  if (isTerminal || results.empty())
    return std::nullopt;
  return results[0];
}

/// Folders and rewrite patterns look for constant and repeated operands.
static Draft drawOperands(Builder &builder, const OpRow &row, Type type) {
  Choices &choices = builder.choices;
  Draft draft{row};
  bool allConstant = choices.percent(6);
  for (unsigned i = 0; i < row.arity; ++i) {
    bool isLastOfMany = i > 0 && i + 1 == row.arity;
    if (isLastOfMany && !type.isFloat() && choices.percent(30)) {
      draft.lastConstant = randomInteger(choices, type);
      draft.operands.push_back(builder.constant(type, *draft.lastConstant));
    } else if (allConstant) {
      draft.operands.push_back(builder.randomConstant(type));
    } else if (i > 0 && choices.percent(5)) {
      draft.operands.push_back(Value(draft.operands.front()));
    } else {
      draft.operands.push_back(builder.pick(type));
    }
  }
  return draft;
}

void emitRandomOp(Builder &builder, Type type) {
  if (emitOwnOp(builder))
    return;
  if (builder.choices.percent(15) && emitRandomCast(builder, type))
    return;
  if (const OpRow *row = drawRow(builder, type))
    emitDraft(builder,
              drawOperands(builder, *row,
                           isIsolated(*row, builder.palette) ? i32 : type));
}

void emitRandomOp(Builder &builder) {
  emitRandomOp(builder, builder.pickType());
}

std::vector<std::string> scalarOpNames(const Palette &palette) {
  unsigned types = 0;
  for (Type type : palette.types)
    types |= 1 << type.kind;
  std::vector<std::string> names = castOpNames(palette);
  names.emplace_back("arith.constant");

  for (const OpRow &row : allOpRows())
    if (row.types & types && isAvailable(row, palette))
      names.push_back(row.name.str());
  return names;
}

} // namespace phifuzz::gen
