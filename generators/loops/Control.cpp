#include "generators/loops/Control.h"

#include "generators/loops/Subscripts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

struct Reduction {
  StringRef op;
  /// As `affine.parallel` names it.
  StringRef kind;
};

/// `affine.parallel` takes no minimum or maximum of signless integers.
const Reduction &randomReduction(Function &f, bool allowsExtrema) {
  static constexpr Reduction reductions[] = {
      {"arith.addi", "addi"},  {"arith.muli", "muli"},  {"arith.andi", "andi"},
      {"arith.ori", "ori"},    {"arith.maxsi", "maxs"}, {"arith.minsi", "mins"},
      {"arith.maxui", "maxu"}, {"arith.minui", "minu"}};
  const Reduction &drawn = reductions[f.choices.below(allowsExtrema ? 8 : 4)];
  return f.choices.percent(50) && f.builder.take(drawn.op, f.plan.element)
             ? drawn
             : reductions[0];
}

bool isAffine(const Function &f) { return f.plan.style == LoopPlan::Affine; }

/// Tightens one bound by an expression. Drops the old bound where the
/// expression never passes it.
void addBound(Function &f, Range &range, const RangeRules &rules) {
  std::vector<Index> allowed = f.variables;
  if (!rules.mayDepend)
    std::erase_if(allowed, [](const Index &v) { return !v.isSymbol(); });
  if (allowed.empty())
    return;
  std::swap(allowed, f.variables);
  Index bound = randomIndex(f);
  std::swap(allowed, f.variables);

  bool isLower = f.choices.percent(40);
  // Slides the expression so that some of its values fall inside the range.
  int64_t pivot = f.choices.between(range.low, range.high) + !isLower;
  bound = bound + (pivot - f.choices.between(bound.low, bound.high));
  bool mayEmpty = isLower ? bound.high > range.high : bound.low <= range.low;
  if (mayEmpty &&
      !(rules.mayBeEmpty && f.choices.take(cat(rules.op, "/zero-trips"))))
    bound =
        bound + (isLower ? range.high - bound.high : range.low + 1 - bound.low);

  std::vector<Index> &bounds = isLower ? range.lower : range.upper;
  if (isLower ? bound.low >= range.low : bound.high <= range.high + 1)
    bounds.clear();
  bounds.push_back(bound);
  if (isLower)
    range.low = std::max(range.low, bound.low);
  else
    range.high = std::min(range.high, bound.high - 1);
}

/// A bound of an `affine.for`; `extremum` is min or max.
std::string affineBound(ArrayRef<Index> bounds, StringRef extremum) {
  if (bounds.size() > 1)
    return cat(extremum, ' ', appliedMap(bounds));
  if (bounds[0].isConstant())
    return bounds[0].text;
  return bounds[0].isSymbol() ? bounds[0].value().str() : appliedMap(bounds);
}

/// A bound of an `affine.parallel`.
std::string inlineBound(ArrayRef<Index> bounds, StringRef extremum) {
  return bounds.size() == 1 ? bounds[0].text
                            : cat(extremum, '(', joinTexts(bounds), ')');
}

/// A bound of an scf loop.
std::string writeBound(Function &f, ArrayRef<Index> bounds,
                       StringRef extremum) {
  if (bounds.size() == 1)
    return f.materialize(bounds[0]);
  return f.out.define("affine.", extremum, ' ', appliedMap(bounds));
}

/// Writes what the bounds need, and returns `%i = 0 to 4 step 1`.
std::string writeForHeader(Function &f, const Index &variable,
                           const Range &range) {
  if (isAffine(f))
    return cat(variable.text, " = ", affineBound(range.lower, "max"), " to ",
               affineBound(range.upper, "min"), " step ", range.step);
  std::string lower = writeBound(f, range.lower, "max");
  std::string upper = writeBound(f, range.upper, "min");
  return cat(variable.text, " = ", lower, " to ", upper, " step ",
             f.builder.constant(indexType, range.step).name);
}

/// The same for a parallel loop: `(%i, %j) = (0, 0) to (4, 2) step (1, 1)`.
std::string writeParallelHeader(Function &f, bool takesLiterals,
                                ArrayRef<Index> variables,
                                ArrayRef<Range> ranges) {
  auto write = [&](ArrayRef<Index> bounds, StringRef extremum) {
    bool isLiteral = bounds.size() == 1 && bounds[0].isConstant();
    return isAffine(f) || (takesLiterals && isLiteral)
               ? inlineBound(bounds, extremum)
               : writeBound(f, bounds, extremum);
  };
  std::vector<std::string> lowers, uppers, steps;
  for (const Range &range : ranges) {
    lowers.push_back(write(range.lower, "max"));
    uppers.push_back(write(range.upper, "min"));
    steps.push_back(write(Index::constant(range.step), ""));
  }
  return cat('(', joinTexts(variables), ") = (", llvm::join(lowers, ", "),
             ") to (", llvm::join(uppers, ", "), ") step (",
             llvm::join(steps, ", "), ')');
}

/// What a loop passes on in place of `previous`.
Value nextCarried(Function &f, const Value &previous, ArrayRef<Value> all) {
  if (f.choices.percent(8))
    return f.choices.pick(all);
  // A subtraction is no reduction, so no option may reassociate floats.
  if (f.plan.element.isFloat())
    return f.builder.apply("arith.subf", {previous, f.collect()});
  if (f.choices.percent(20))
    return f.collect();
  StringRef combiner = randomCombiner(f);
  return f.builder.apply(combiner, {previous, f.collect()});
}

void writeYield(Function &f, ArrayRef<Value> values) {
  if (!values.empty())
    f.out.line(isAffine(f) ? "affine" : "scf", ".yield ", joinNames(values),
               " : ", joinTypes(values));
}

void writeScfReduce(Function &f, const Value &term, StringRef combiner) {
  std::string type = term.type.str();
  Value lhs{f.out.value(), term.type};
  Value rhs{f.out.value(), term.type};
  f.out.open("scf.reduce(", term.name, " : ", type, ") {");
  f.out.label("^bb0(", lhs.name, ": ", type, ", ", rhs.name, ": ", type, "):");
  Value sum = f.builder.apply(combiner, {lhs, rhs});
  f.out.line("scf.reduce.return ", sum.name, " : ", type);
  f.out.close("}");
}

std::string writeCondition(Function &f) {
  if (isAffine(f))
    return randomCondition(f);
  if (f.choices.percent(40))
    return f.builder.pickCondition().name;
  Index index = randomIndex(f);
  Value lhs{f.materialize(index), indexType};
  Value rhs =
      f.builder.constant(indexType, f.choices.between(index.low, index.high));
  return f.builder.compare(f.choices.pick({"eq", "ne", "slt", "sge"}), lhs, rhs)
      .name;
}

} // namespace

bool Range::isConstant() const {
  return lower.size() == 1 && upper.size() == 1 && lower[0].isConstant() &&
         upper[0].isConstant();
}

Range randomRange(Function &f, const Index &size, const RangeRules &rules) {
  Choices &choices = f.choices;
  auto wants = [&](unsigned chance, StringRef detail) {
    return choices.percent(chance) && choices.take(cat(rules.op, '/', detail));
  };
  int64_t extent = size.high;
  Range range;
  if (wants(12, "shifted"))
    range.shift = choices.between(-3, 3);
  int64_t first = 0;
  int64_t last = extent - 1;
  if (!rules.isFull && choices.percent(35)) {
    first = choices.between(0, extent / 2);
    last = choices.between(std::max(first, extent - 2), extent - 1);
  }
  range.low = first - range.shift;
  range.high = last - range.shift;
  range.lower = {Index::constant(range.low)};
  range.upper = {size + (range.high + 1 - extent)};
  if (rules.isFull)
    return range;

  if (wants(20, "step"))
    range.step = choices.between(2, 3);
  if (rules.mayBeEmpty && wants(12, "zero-trips")) {
    int64_t overshoot = wants(40, "reversed") ? choices.between(1, 4) : 0;
    range.upper = {Index::constant(range.low - overshoot)};
  } else if (wants(25, "varying-bound")) {
    addBound(f, range, rules);
  }
  return range;
}

StringRef sequentialLoopName(const Function &f) {
  return isAffine(f) ? "affine.for" : "scf.for";
}

void emitFor(Function &f, const Range &range, unsigned carried, LoopBody body) {
  Index variable{f.out.value(), range.low, range.high};
  std::string header =
      cat(sequentialLoopName(f), ' ', writeForHeader(f, variable, range));
  std::vector<Value> arguments, results;
  std::vector<std::string> bindings;
  for (unsigned i = 0; i < carried; ++i) {
    Value initial = f.builder.pick(f.plan.element);
    arguments.push_back({f.out.value(), initial.type});
    results.push_back({f.out.value(), initial.type});
    bindings.push_back(cat(arguments.back().name, " = ", initial.name));
  }
  if (carried)
    header = cat(joinNames(results), " = ", header, " iter_args(",
                 llvm::join(bindings, ", "), ") -> (", joinTypes(results), ')');

  f.out.open(header, " {");
  {
    Function::Scope scope(f, range.maxTrips());
    f.variables.push_back(variable);
    // Passes take a carried value for a reduction only if it has one use.
    for (const Value &argument : arguments)
      if (f.choices.percent(35))
        f.builder.add(argument);
    body(variable);
    std::vector<Value> next;
    next.reserve(carried);
    for (const Value &argument : arguments)
      next.push_back(nextCarried(f, argument, arguments));
    writeYield(f, next);
  }
  f.out.close("}");
  for (const Value &result : results)
    f.builder.add(result);
}

void emitParallel(Function &f, StringRef op, ArrayRef<Range> ranges,
                  bool reduces, LoopBody body) {
  std::vector<Index> variables;
  int64_t trips = 1;
  for (const Range &range : ranges) {
    variables.push_back({f.out.value(), range.low, range.high});
    trips *= range.maxTrips();
  }
  bool isForall = op == "scf.forall";
  f.traits.hasForall |= isForall;
  std::string header =
      cat(op, ' ', writeParallelHeader(f, isForall, variables, ranges));
  const Reduction *reduction =
      reduces ? &randomReduction(f, /*allowsExtrema=*/!isAffine(f)) : nullptr;
  Value result{f.out.value(), f.plan.element};
  if (reduction) {
    std::string clause =
        isAffine(f) ? cat("reduce (\"", reduction->kind, "\")")
                    : cat("init (", f.builder.pick(result.type).name, ')');
    header =
        cat(result.name, " = ", header, ' ', clause, " -> ", result.type.str());
  }

  f.out.open(header, " {");
  {
    Function::Scope scope(f, trips);
    llvm::append_range(f.variables, variables);
    body(variables);
    if (reduction && isAffine(f))
      writeYield(f, f.collect());
    else if (reduction)
      writeScfReduce(f, f.collect(), reduction->op);
  }
  f.out.close("}");
  if (reduction)
    f.builder.add(result);
}

void emitIf(Function &f, llvm::function_ref<void()> branch) {
  std::string header =
      cat(isAffine(f) ? "affine.if " : "scf.if ", writeCondition(f));
  std::optional<Value> result;
  if (f.choices.percent(40)) {
    result = {f.out.value(), f.plan.element};
    header = cat(result->name, " = ", header, " -> ", result->type.str());
  }
  auto emitBranch = [&] {
    Function::Scope scope(f);
    branch();
    if (result)
      writeYield(f, f.collect());
  };
  f.out.open(header, " {");
  emitBranch();
  if (result || f.choices.percent(35)) {
    f.out.label("} else {");
    emitBranch();
  }
  f.out.close("}");
  if (result)
    f.builder.add(*result);
}

StringRef randomCombiner(Function &f) {
  return f.plan.element.isFloat()
             ? "arith.addf"
             : randomReduction(f, /*allowsExtrema=*/true).op;
}

} // namespace phifuzz::gen::loops
