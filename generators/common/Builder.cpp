#include "generators/common/Builder.h"

#include "generators/common/Literals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen {

/// How far back a value still counts as recent.
static constexpr size_t recentValues = 6;

Builder::Scope::Scope(Builder &builder)
    : builder(builder), outerStart(builder.scopeStart),
      constantCount(builder.constantOrder.size()) {
  builder.scopeStart = builder.entries.size();
}

Builder::Scope::~Scope() {
  for (auto &[type, positions] : builder.usable)
    while (!positions.empty() && positions.back() >= builder.scopeStart)
      positions.pop_back();
  builder.entries.resize(builder.scopeStart);
  builder.scopeStart = outerStart;
  for (const std::string &attribute :
       llvm::drop_begin(builder.constantOrder, constantCount))
    builder.constants.erase(attribute);
  builder.constantOrder.resize(constantCount);
}

Value Builder::add(Value value) {
  usable[value.type].push_back(entries.size());
  entries.push_back({value});
  return value;
}

void Builder::addTerminal(Value value) {
  entries.push_back({std::move(value)});
}

std::vector<Value> Builder::takeUnused() {
  std::vector<Value> unused;
  for (Entry &entry : llvm::drop_begin(entries, scopeStart))
    if (!std::exchange(entry.used, true))
      unused.push_back(entry.value);
  return unused;
}

Type Builder::pickType() { return choices.pick(palette.types); }

std::optional<Value> Builder::pickInScope(Type type) {
  ArrayRef<size_t> positions = usable[type];
  if (positions.empty())
    return std::nullopt;
  ArrayRef<size_t> recent = positions.take_back(recentValues);
  const size_t *unused =
      llvm::find_if(recent, [&](size_t at) { return !entries[at].used; });
  size_t position =
      unused != recent.end() && choices.percent(70)
          ? *unused
          : choices.pick(choices.percent(50) ? recent : positions);
  entries[position].used = true;
  return entries[position].value;
}

std::optional<Value> Builder::pickConverted(Type type) {
  Type from = choices.percent(60) ? i32 : pickType();
  from = type.withElement(from);
  std::optional<Value> source = from == type ? std::nullopt : pickInScope(from);
  if (!source)
    source = pickInScope(type.withElement(i32));
  std::optional<Value> converted = source ? convert(*source, type) : source;
  if (converted) {
    add(*converted);
    entries.back().used = true;
  }
  return converted;
}

Value Builder::pick(Type type) {
  std::optional<Value> value;
  if (choices.percent(8))
    return randomConstant(type);
  // With one value of a type, every op would get equal operands.
  if (type != i32 && choices.below(usable[type].size() + 1) == 0)
    value = pickConverted(type);
  if (!value)
    value = pickInScope(type);
  return value ? *value : randomConstant(type);
}

Value Builder::pickBelow(Type type, int64_t bound) {
  if (bound == 1 || choices.percent(25))
    return constant(type, static_cast<int64_t>(choices.below(bound)));
  // Computed in i32, whose ops are the ones that a lowering gets right.
  Value number = pick(i32);
  number = llvm::isPowerOf2_64(bound)
               ? apply("arith.andi", {number, constant(i32, bound - 1)})
               : apply("arith.remui", {number, constant(i32, bound)});
  std::optional<Value> converted = convert(number, type);
  return converted ? *converted : constant(type, 0);
}

Value Builder::pickCondition() {
  if (choices.percent(35))
    return pick(i1);
  Value lhs = pick(i32);
  if (choices.percent(30)) {
    // True for half of all inputs, where most comparisons are lopsided.
    Value bit =
        apply("arith.andi", {lhs, constant(i32, 1 << choices.below(3))});
    return compare("eq", bit, constant(i32, 0));
  }
  Value rhs = choices.percent(40) ? randomConstant(i32) : pick(i32);
  return compare(choices.pick({"ne", "slt", "sle", "sgt", "ult", "uge"}), lhs,
                 rhs);
}

Value Builder::writeConstant(Type type, std::string attribute) {
  auto [entry, isNew] = constants.try_emplace(attribute);
  if (isNew) {
    entry->second = out.define("arith.constant ", attribute);
    constantOrder.push_back(std::move(attribute));
  }
  return {entry->second, type};
}

Value Builder::constant(Type type, int64_t number) {
  return constant(type, type.isFloat()
                            ? floatLiteral(type, static_cast<double>(number))
                            : integerLiteral(type, number));
}

Value Builder::constant(Type type, StringRef literal) {
  if (type.isVector())
    return writeConstant(type, cat("dense<", literal, "> : ", type.str()));
  return writeConstant(type, type.isBool() ? literal.str()
                                           : cat(literal, " : ", type.str()));
}

Value Builder::randomConstant(Type type) {
  std::string literal = randomLiteral(choices, type);
  if (!type.isVector() || choices.percent(40))
    return constant(type, literal);
  for (unsigned lane = 1; lane < type.lanes; ++lane)
    literal += ", " + randomLiteral(choices, type);
  return constant(type, cat('[', literal, ']'));
}

Value Builder::apply(StringRef op, ArrayRef<Value> operands, StringRef suffix) {
  Type type = operands.front().type;
  std::string annotation = op.starts_with("index.") ? "" : " : " + type.str();
  return {out.define(op, ' ', joinNames(operands), suffix, annotation), type};
}

Value Builder::cast(StringRef op, const Value &source, Type type) {
  return {out.define(op, ' ', source.name, " : ", source.type.str(), " to ",
                     type.str()),
          type};
}

Value Builder::compare(StringRef predicate, const Value &lhs,
                       const Value &rhs) {
  return {out.define(lhs.type.isFloat() ? "arith.cmpf " : "arith.cmpi ",
                     predicate, ", ", joinNames({lhs, rhs}), " : ",
                     lhs.type.str()),
          lhs.type.withElement(i1)};
}

Value Builder::select(const Value &condition, const Value &lhs,
                      const Value &rhs) {
  std::string mask =
      condition.type.isVector() ? condition.type.str() + ", " : "";
  return {out.define("arith.select ", joinNames({condition, lhs, rhs}), " : ",
                     mask, lhs.type.str()),
          lhs.type};
}

std::string Builder::detail(Type type) const {
  if (type.isVector())
    return "vector-" + detail(type.element());
  if (palette.emulates(type))
    return type == i64 ? "split" : "emulated";
  if (type == i8 || type == i16)
    return "narrow";
  if (type.isInteger() && !llvm::is_contained({i1, i32, i64}, type))
    return "odd";
  return type.str();
}

std::string Builder::feature(StringRef name) const {
  return cat(name, palette.forSpirv ? "" : "/unlowered");
}

bool Builder::take(StringRef op, Type type) {
  // What is wrong for a scalar is most likely wrong for its vectors.
  if (type.isVector() &&
      !choices.takeCommon(feature(cat(op, '/', detail(type.element())))))
    return false;
  return choices.take(feature(cat(op, '/', detail(type))));
}

bool Builder::takeHelpers(ArrayRef<StringRef> ops, Type type) {
  return type == i32 || llvm::all_of(ops, [&](StringRef op) {
           return choices.takeCommon(feature(cat(op, '/', detail(type))));
         });
}

bool Builder::takePredicate(StringRef predicate, Type type) {
  if (type.isFloat())
    return choices.takeCommon(feature(cat("arith.cmpf/", predicate)));
  if (type == i32 || predicate == "eq" || predicate == "ne")
    return true;
  bool isSigned = predicate.starts_with("s");
  // The lowering refuses these, and each refusal counts against the others too.
  bool refused =
      isSigned ? type.isBool() : type.width < 32 && palette.emulates(type);
  if (refused && palette.forSpirv && choices.percent(90))
    return false;
  return choices.takeCommon(feature(
      cat("arith.cmpi/", isSigned ? "signed-" : "unsigned-", detail(type))));
}

std::string joinNames(ArrayRef<Value> values) {
  return llvm::join(
      llvm::map_to_vector(values, [](const Value &v) { return v.name; }), ", ");
}

std::string joinTypes(ArrayRef<Value> values) {
  return llvm::join(
      llvm::map_to_vector(values, [](const Value &v) { return v.type.str(); }),
      ", ");
}

} // namespace phifuzz::gen
