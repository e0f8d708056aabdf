#include "generators/loops/Subscripts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// Far from overflow even when multiplied a few times.
constexpr int64_t maxMagnitude = 1000;

Index randomVariable(Function &f) {
  if (f.variables.empty())
    return Index::constant(f.choices.between(-2, 5));
  return f.choices.pick(f.variables);
}

/// A positive constant, or now and then a positive symbol.
Index randomFactor(Function &f) {
  Index variable = randomVariable(f);
  if (variable.isSymbol() && variable.low > 0 &&
      f.choices.take("affine.apply/semi-affine"))
    return variable;
  return Index::constant(f.choices.pick({1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8}));
}

Index randomDivision(Function &f, const Index &dividend) {
  struct Division {
    StringRef feature;
    Index (*apply)(const Index &, const Index &);
  };
  static constexpr Division divisions[] = {{"affine.apply/floordiv", floorDiv},
                                           {"affine.apply/ceildiv", ceilDiv},
                                           {"affine.apply/mod", mod}};
  const Division &division = f.choices.pick(divisions);
  if (!f.choices.take(dividend.low < 0 ? cat(division.feature, "-negative")
                                       : division.feature.str()))
    return dividend;
  return division.apply(dividend, randomFactor(f));
}

Index randomExpression(Function &f, unsigned depth) {
  if (depth == 0)
    return randomVariable(f);
  Index operand = randomExpression(f, depth - 1);
  switch (f.choices.below(7)) {
  case 0:
  case 1:
    return operand + f.choices.between(-5, 5);
  case 2:
    return operand + randomExpression(f, f.choices.below(depth));
  case 3:
    return operand * randomFactor(f);
  case 4:
    return operand * -f.choices.between(1, 3);
  default:
    return randomDivision(f, operand);
  }
}

/// Bends an expression into [0, extent).
Index fit(Function &f, Index index, int64_t extent) {
  if (index.within(extent))
    return index;
  if (index.high - index.low >= extent) {
    if (f.choices.percent(60) &&
        f.choices.take(index.low < 0 ? "affine.apply/mod-negative"
                                     : "affine.apply/mod"))
      return mod(index, Index::constant(extent));
    if (!f.choices.take("affine.apply/floordiv"))
      return Index::constant(f.choices.between(0, extent - 1));
    index = index + -index.low;
    index = floorDiv(index, Index::constant(index.high / extent + 1));
  }
  return index + f.choices.between(-index.low, extent - 1 - index.high);
}

/// Lets later code use a value that an op has computed. `isApply` says that the
/// op is an `affine.apply`, the one whose result affine ops take anywhere.
void addResult(Function &f, const std::string &name, int64_t low, int64_t high,
               bool isApply = false) {
  f.addIndexValue(name);
  if (low < -maxMagnitude || high > maxMagnitude)
    return;
  if (f.depth == 0)
    f.variables.push_back(Index::symbol(name, low, high));
  else if (isApply || f.plan.style != LoopPlan::Affine)
    f.variables.push_back({name, low, high});
}

void emitApply(Function &f) {
  Index index = randomExpression(f, f.choices.between(1, 4));
  addResult(f, f.out.define("affine.apply ", appliedMap(index)), index.low,
            index.high, /*isApply=*/true);
}

void emitExtremum(Function &f, bool isMin) {
  std::vector<Index> results = {randomIndex(f)};
  int64_t low = results[0].low;
  int64_t high = results[0].high;
  for (int64_t count = f.choices.between(1, 2); count > 0; --count) {
    const Index &result = results.emplace_back(
        f.choices.percent(40) ? Index::constant(f.choices.between(low, high))
                              : randomIndex(f));
    low = isMin ? std::min(low, result.low) : std::max(low, result.low);
    high = isMin ? std::min(high, result.high) : std::max(high, result.high);
  }
  addResult(
      f,
      f.out.define(isMin ? "affine.min " : "affine.max ", appliedMap(results)),
      low, high);
}

Extents randomBasis(Function &f) {
  Extents basis(f.choices.between(2, 3));
  for (int64_t &size : basis)
    size = f.choices.between(1, 4);
  return basis;
}

/// `(2, %n)`, with or without the outermost size.
std::string writeBasis(Function &f, const Extents &basis, bool hasOuterBound) {
  std::vector<std::string> sizes;
  for (int64_t size : llvm::drop_begin(basis, hasOuterBound ? 0 : 1))
    sizes.push_back(f.choices.percent(20) ? f.writeOpaque(size) : cat(size));
  return cat('(', llvm::join(sizes, ", "), ')');
}

void emitDelinearize(Function &f) {
  Extents basis = randomBasis(f);
  Index linear = randomIndex(f);
  // An outer bound is a promise about the operand.
  bool hasOuterBound = f.choices.percent(50);
  if (hasOuterBound ||
      (linear.low < 0 && !f.choices.take("affine.delinearize_index/negative")))
    linear = fit(f, linear, product(basis));
  std::string operand = f.materialize(linear);
  std::string sizes = writeBasis(f, basis, hasOuterBound);
  std::vector<std::string> names(basis.size());
  for (std::string &name : names)
    name = f.out.value();
  f.out.line(llvm::join(names, ", "), " = affine.delinearize_index ", operand,
             " into ", sizes, " : ",
             llvm::join(std::vector<StringRef>(names.size(), "index"), ", "));
  Index outer = floorDiv(linear, Index::constant(product(basis) / basis[0]));
  addResult(f, names[0], outer.low, outer.high);
  for (size_t i = 1; i < names.size(); ++i)
    addResult(f, names[i], 0, basis[i] - 1);
}

void emitLinearize(Function &f) {
  Extents basis = randomBasis(f);
  bool isDisjoint = f.choices.percent(50);
  bool hasOuterBound = f.choices.percent(50);
  Index sum = Index::constant(0);
  std::vector<std::string> operands;
  for (int64_t size : basis) {
    bool isBounded = isDisjoint || (operands.empty() && hasOuterBound);
    Index digit = isBounded ? randomSubscript(f, size) : randomIndex(f);
    operands.push_back(f.materialize(digit));
    sum = sum * size + digit;
  }
  std::string sizes = writeBasis(f, basis, hasOuterBound);
  addResult(
      f,
      f.out.define("affine.linearize_index ", isDisjoint ? "disjoint [" : "[",
                   llvm::join(operands, ", "), "] by ", sizes, " : index"),
      sum.low, sum.high);
}

bool hasStaticBases(const Function &f) { return f.plan.release >= 21; }

} // namespace

Index randomIndex(Function &f) {
  return randomExpression(f, f.choices.pick({0, 0, 1, 1, 1, 2, 2, 3}));
}

Index randomSubscript(Function &f, int64_t extent) {
  if (f.choices.percent(12))
    return Index::constant(f.choices.between(0, extent - 1));
  return fit(f, randomIndex(f), extent);
}

Cell randomCell(Function &f, const Array &array) {
  // Fusion and forwarding look for accesses that follow the loops.
  std::vector<Index> followed;
  if (f.choices.percent(60))
    llvm::copy_if(f.variables, std::back_inserter(followed),
                  [](const Index &variable) { return !variable.isSymbol(); });
  if (f.choices.percent(20))
    f.choices.shuffle(followed);

  Cell cell{array};
  for (int64_t extent : array.shape) {
    auto variable = llvm::find_if(followed, [extent](const Index &candidate) {
      return candidate.high - candidate.low < extent;
    });
    if (variable == followed.end()) {
      cell.subscripts.push_back(randomSubscript(f, extent));
      continue;
    }
    // A neighbour makes a dependence between iterations.
    int64_t distance = f.choices.pick({0, 0, 0, -1, 1});
    Index neighbour = *variable + distance;
    cell.subscripts.push_back(
        fit(f, neighbour.within(extent) ? neighbour : *variable, extent));
    followed.erase(variable);
  }
  return cell;
}

std::string randomCondition(Function &f) {
  std::vector<std::string> constraints(f.choices.pick({1, 1, 2}));
  for (std::string &constraint : constraints) {
    Index index = randomIndex(f);
    index = index + -f.choices.between(index.low, index.high);
    constraint = cat(index.text, f.choices.percent(25) ? " == 0" : " >= 0");
  }
  return appliedSet(llvm::join(constraints, ", "));
}

void emitSymbol(Function &f) {
  Builder &builder = f.builder;
  int64_t span = f.choices.pick({1, 3, 3, 7});
  int64_t low = f.choices.pick({-3, -1, 0, 0, 0, 1, 1, 2});
  // Each symbol takes other bits of the seed.
  Value value = f.seed;
  if (auto shift = static_cast<int64_t>(f.variables.size() % 8))
    value = builder.apply("arith.shrui", {value, builder.constant(i32, shift)});
  value = builder.apply("arith.andi", {value, builder.constant(i32, span)});
  if (low != 0)
    value = builder.apply("arith.addi", {value, builder.constant(i32, low)});
  value = builder.cast("arith.index_cast", value, indexType);
  f.variables.push_back(Index::symbol(value.name, low, low + span));
}

void emitIndexOp(Function &f) {
  static constexpr Statement ops[] = {
      {"", 4, emitApply},
      {"affine.min", 2, [](Function &f) { emitExtremum(f, /*isMin=*/true); }},
      {"affine.max", 2, [](Function &f) { emitExtremum(f, /*isMin=*/false); }},
      {"affine.delinearize_index", 2, emitDelinearize, hasStaticBases},
      {"affine.linearize_index", 2, emitLinearize, hasStaticBases},
  };
  emitOneOf(f, ops);
}

} // namespace phifuzz::gen::loops
