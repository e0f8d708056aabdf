#include "generators/common/Guards.h"
#include "generators/common/ScalarOps.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

struct CastRow {
  StringRef name;
  bool (*accepts)(Type from, Type to);
  /// An operand on which the cast is defined; nothing if steering denies what
  /// that takes.
  std::optional<Value> (*guard)(Builder &, const Value &source,
                                Type to) = nullptr;
};

bool widensInteger(Type from, Type to) {
  return from.isInteger() && to.isInteger() && from.width < to.width;
}
bool narrowsInteger(Type from, Type to) { return widensInteger(to, from); }
bool widensFloat(Type from, Type to) {
  return from.isFloat() && to.isFloat() && from.width < to.width;
}
bool narrowsFloat(Type from, Type to) { return widensFloat(to, from); }
bool makesFloat(Type from, Type to) { return from.isInteger() && to.isFloat(); }
bool makesInteger(Type from, Type to) { return makesFloat(to, from); }
bool keepsBits(Type from, Type to) {
  return from.width == to.width &&
         (makesFloat(from, to) || makesInteger(from, to));
}
bool castsIndex(Type from, Type to) {
  return (from.isIndex() && to.isInteger()) ||
         (from.isInteger() && to.isIndex());
}
bool castsScalarIndex(Type from, Type to) {
  return castsIndex(from, to) && !from.isVector();
}

bool takeFloatSelects(Builder &builder, Type type) {
  return builder.takeHelpers({"arith.cmpf", "arith.select"}, type);
}

template <bool Signed>
std::optional<Value> guardRange(Builder &builder, const Value &source,
                                Type to) {
  if (!takeFloatSelects(builder, source.type))
    return std::nullopt;
  double limit = std::ldexp(1.0, static_cast<int>(to.width) - Signed);
  // The lower bound rounds towards zero, so it lets nothing too small through.
  return keepBetween(builder, source, Signed ? -limit - 1 : -1, limit, 0);
}

/// The bits of a NaN are not defined.
std::optional<Value> guardNan(Builder &builder, const Value &source, Type) {
  if (!source.type.isFloat())
    return source;
  if (!takeFloatSelects(builder, source.type))
    return std::nullopt;
  return replaceNan(builder, source);
}

/// Where 32 and 64 bits of `index` would differ, makes the number fit both.
template <bool Signed>
std::optional<Value> guardIndex(Builder &builder, const Value &source,
                                Type to) {
  unsigned width = source.type.width;
  bool differs =
      to.isIndex() ? width > (Signed ? 32 : 31) : !Signed && to.width > 32;
  if (!differs)
    return source;
  StringRef op = Signed ? "arith.shrsi" : "arith.andi";
  if (!builder.takeHelpers(op, source.type))
    return std::nullopt;
  return applyConstant(builder, op, source,
                       Signed ? width - 32 : indexType.maxSigned());
}

const CastRow castRows[] = {
    {"arith.extsi", widensInteger},
    {"arith.extui", widensInteger},
    {"arith.trunci", narrowsInteger},
    {"arith.index_cast", castsIndex, guardIndex<true>},
    {"arith.index_castui", castsIndex, guardIndex<false>},
    {"index.casts", castsScalarIndex, guardIndex<true>},
    {"index.castu", castsScalarIndex, guardIndex<false>},
    {"arith.extf", widensFloat},
    {"arith.truncf", narrowsFloat},
    {"arith.sitofp", makesFloat},
    {"arith.uitofp", makesFloat},
    {"arith.fptosi", makesInteger, guardRange<true>},
    {"arith.fptoui", makesInteger, guardRange<false>},
    {"arith.bitcast", keepsBits, guardNan},
};

bool isAvailable(const CastRow &row, const Palette &palette) {
  return palette.indexOps || !row.name.starts_with("index.");
}

/// Whether the passes that follow can take the cast.
bool isLowerable(const CastRow &row, Type from, Type to,
                 const Palette &palette) {
  // There the index dialect's casts stand only around its own ops.
  if (palette.forSpirv && row.name.starts_with("index."))
    return false;
  // It has no signed cast from i1 to a float, and none back.
  if (palette.forSpirv &&
      (makesInteger(from, to) ? to.isBool()
                              : from.isBool() && row.name == "arith.sitofp"))
    return false;
  bool splits = from.width == 64 && palette.emulates(i64);
  return !(row.accepts == keepsBits && splits) &&
         !(row.accepts == castsScalarIndex &&
           (palette.emulates(from) || palette.emulates(to)));
}

std::string featureOf(const Builder &builder, const CastRow &row, Type from,
                      Type to) {
  return builder.feature(cat(row.name, '/', builder.detail(from), "-to-",
                             builder.detail(to.element())));
}

std::optional<Value> emitCast(Builder &builder, const CastRow &row,
                              const Value &source, Type to) {
  std::optional<Value> operand =
      row.guard ? row.guard(builder, source, to) : source;
  if (!operand)
    return std::nullopt;
  return builder.cast(row.name, *operand, to);
}

/// `arith.trunci` of a number that fits, with the flag that says so.
std::optional<Value> emitExactTruncation(Builder &builder, const Value &source,
                                         Type to) {
  bool isSigned = builder.choices.percent(50);
  StringRef shift = isSigned ? "arith.shrsi" : "arith.shrui";
  if (!builder.takeHelpers(shift, source.type))
    return std::nullopt;
  Value fitting =
      applyConstant(builder, shift, source, source.type.width - to.width);
  fitting.name += isSigned ? " overflow<nsw>" : " overflow<nuw>";
  return builder.cast("arith.trunci", fitting, to);
}

/// The element types that a cast may lead to.
std::vector<Type> castTargets(const Palette &palette) {
  std::vector<Type> targets = palette.types;
  llvm::append_values(targets, i1, i32, indexType);
  return targets;
}

} // namespace

bool emitRandomCast(Builder &builder, Type from) {
  Choices &choices = builder.choices;
  std::vector<Type> targets = castTargets(builder.palette);
  for (unsigned attempt = 0; attempt < 24; ++attempt) {
    const CastRow &row = choices.pick(castRows);
    Type to = from.withElement(choices.pick(targets));
    if (!row.accepts(from, to) || !isAvailable(row, builder.palette) ||
        !isLowerable(row, from, to, builder.palette) ||
        !choices.take(featureOf(builder, row, from, to)))
      continue;
    Value source = builder.pick(from);
    bool flagged = row.accepts == narrowsInteger &&
                   builder.palette.release >= 21 && choices.percent(25) &&
                   choices.take("arith.trunci/flags");
    std::optional<Value> result = flagged
                                      ? emitExactTruncation(builder, source, to)
                                      : emitCast(builder, row, source, to);
    if (result)
      builder.add(*result);
    return true;
  }
  return false;
}

std::optional<Value> Builder::convert(const Value &source, Type type) {
  Type from = source.type;
  if (from == type)
    return source;
  Type word = type.withElement(i32);
  if (from.isIndex() || type.isIndex()) {
    if (from == word || type == word)
      return cast("arith.index_cast", source, type);
    std::optional<Value> halfway = convert(source, word);
    return halfway ? convert(*halfway, type) : halfway;
  }
  std::vector<const CastRow *> rows;
  for (const CastRow &row : castRows)
    if (row.accepts(from, type) && isLowerable(row, from, type, palette))
      rows.push_back(&row);
  choices.shuffle(rows);
  for (const CastRow *row : rows)
    if (choices.takeCommon(featureOf(*this, *row, from, type)))
      return emitCast(*this, *row, source, type);
  return std::nullopt;
}

std::vector<std::string> castOpNames(const Palette &palette) {
  std::vector<Type> targets = castTargets(palette);
  std::vector<std::string> names;
  for (const CastRow &row : castRows) {
    bool occurs = llvm::any_of(palette.types, [&](Type from) {
      return llvm::any_of(targets,
                          [&](Type to) { return row.accepts(from, to); });
    });
    if (occurs && isAvailable(row, palette))
      names.push_back(row.name.str());
  }
  return names;
}

} // namespace phifuzz::gen
