// The llvm dialect's ops and intrinsics on floats, and math libraries.

#include "targets/llvm/semantics/Llvm.h"

#include "oracles/reference/Real.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

struct Function {
  /// The names of its intrinsic and of its function in C; either may be empty.
  StringLiteral intrinsic, inC;
  Op op;
  unsigned arity = 1;
};

constexpr Function functions[] = {
    {"fabs", "fabs", Op::FAbs},
    {"copysign", "copysign", Op::CopySign, 2},
    {"fma", "fma", Op::Fma, 3},
    {"fmuladd", "", Op::Fma, 3},
    {"", "fmod", Op::FRem, 2},
    {"minnum", "fmin", Op::MinNum, 2},
    {"maxnum", "fmax", Op::MaxNum, 2},
    {"minimum", "", Op::Minimum, 2},
    {"maximum", "", Op::Maximum, 2},
    {"floor", "floor", Op::Floor},
    {"ceil", "ceil", Op::Ceil},
    {"round", "round", Op::Round},
    {"roundeven", "roundeven", Op::RoundEven},
    {"rint", "rint", Op::RoundEven},
    {"nearbyint", "nearbyint", Op::RoundEven},
    {"trunc", "trunc", Op::RoundToZero},
    {"sqrt", "sqrt", Op::Sqrt},
    {"", "rsqrt", Op::Rsqrt},
    {"", "cbrt", Op::Cbrt},
    {"exp", "exp", Op::Exp},
    {"exp2", "exp2", Op::Exp2},
    {"", "expm1", Op::ExpM1},
    {"log", "log", Op::Log},
    {"log2", "log2", Op::Log2},
    {"log10", "log10", Op::Log10},
    {"", "log1p", Op::Log1p},
    {"pow", "pow", Op::Pow, 2},
    {"sin", "sin", Op::Sin},
    {"cos", "cos", Op::Cos},
    {"tan", "tan", Op::Tan},
    {"asin", "asin", Op::Asin},
    {"acos", "acos", Op::Acos},
    {"atan", "atan", Op::Atan},
    {"atan2", "atan2", Op::Atan2, 2},
    {"sinh", "sinh", Op::Sinh},
    {"cosh", "cosh", Op::Cosh},
    {"tanh", "tanh", Op::Tanh},
    {"", "asinh", Op::Asinh},
    {"", "acosh", Op::Acosh},
    {"", "atanh", Op::Atanh},
    {"", "erf", Op::Erf},
    {"", "erfc", Op::Erfc},
};

Rules::Rule onLanes(Op meaning, machine::Flags flags = 0) {
  return [=](Decoder &d, Operation *op) {
    d.mapLanes(op, [&](ArrayRef<Reg> x) {
      return d.builder().emit(meaning, x,
                              flags | promisesOf(op) | d.floatFreedom);
    });
  };
}

void compare(Decoder &d, Operation *op) {
  using enum machine::Relation;
  // In the order of `LLVM::FCmpPredicate`.
  static constexpr unsigned relations[] = {0,
                                           Equal,
                                           Greater,
                                           Greater | Equal,
                                           Less,
                                           Less | Equal,
                                           Less | Greater,
                                           Less | Equal | Greater,
                                           Unordered | Equal,
                                           Unordered | Greater,
                                           Unordered | Greater | Equal,
                                           Unordered | Less,
                                           Unordered | Less | Equal,
                                           Unordered | Less | Greater,
                                           Unordered,
                                           Unordered | Less | Equal | Greater};
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    return d.builder().compareFloats(relations[numberAt(op, "predicate")], x[0],
                                     x[1], promisesOf(op));
  });
}

/// The mask has two bits for NaNs, and then one for each class of numbers, from
/// the negative infinity up to the positive one.
void classify(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  int64_t mask = numberAt(op, "bit");
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    auto flag = [&](unsigned bit) { return b.constant(int1, mask >> bit & 1); };
    Reg zero = b.floatConstant(x[0].type, 0);
    Reg isNegative = b.compareFloats(
        machine::Less,
        b.emit(Op::CopySign, {b.floatConstant(x[0].type, 1), x[0]}), zero);
    auto bySign = [&](unsigned negative) {
      Reg low = flag(negative), high = flag(11 - negative);
      return low == high ? low : b.select(isNegative, low, high);
    };
    Reg result = b.select(b.compareFloats(machine::Equal, x[0], zero),
                          bySign(5), bySign(4));
    result = b.select(b.emit(Op::IsNormal, x[0]), bySign(3), result);
    result = b.select(b.emit(Op::IsInf, x[0]), bySign(2), result);
    // The machine does not follow whether a NaN signals.
    return b.select(b.emit(Op::IsNaN, x[0]),
                    decidedIf(b, b.emit(Op::Eq, {flag(0), flag(1)}), flag(1)),
                    result);
  });
}

void sineAndCosine(Decoder &d, Operation *op) {
  Regs results;
  for (Op function : {Op::Sin, Op::Cos})
    for (Reg x : d.regs(op->getOperand(0)))
      results.push_back(d.builder().emit(function, x, promisesOf(op)));
  d.define(op, results);
}

} // namespace

Reg integerPower(Builder &b, Reg x, Reg exponent, machine::Flags flags) {
  Reg y = b.convert(Op::SToF, exponent, x.type);
  return decidedIf(b,
                   b.compareFloats(machine::Less, b.emit(Op::FAbs, y),
                                   b.floatConstant(y.type, 256)),
                   b.emit(Op::Pow, {x, y}, flags));
}

void addMathLibrary(Rules &rules,
                    function_ref<std::string(StringRef, unsigned)> spell,
                    machine::Flags flags) {
  for (const Function &function : functions)
    for (unsigned width : {16, 32, 64}) {
      std::string name = spell(function.inC, width);
      if (function.inC.empty() || name.empty())
        continue;
      rules.library[name] = [=](Decoder &d, Operation *call) {
        auto fits = [&](Type type) {
          return isa<Float16Type, Float32Type, Float64Type>(type) &&
                 type.getIntOrFloatBitWidth() == width;
        };
        if (call->getNumOperands() != function.arity ||
            call->getNumResults() != 1 || !fits(call->getResultTypes()[0]) ||
            !llvm::all_of(call->getOperandTypes(), fits))
          return false;
        onLanes(function.op, flags)(d, call);
        return true;
      };
    }
}

void addLlvmFloatRules(Rules &rules) {
  rules.add("llvm.fadd", onLanes(Op::FAdd));
  rules.add("llvm.fsub", onLanes(Op::FSub));
  rules.add("llvm.fmul", onLanes(Op::FMul));
  rules.add("llvm.fdiv", onLanes(Op::FDiv));
  rules.add("llvm.frem", onLanes(Op::FRem));
  rules.add("llvm.fneg", onLanes(Op::FNeg));
  rules.add("llvm.fcmp", compare);
  for (const Function &function : functions)
    if (!function.intrinsic.empty())
      rules.add(("llvm.intr." + function.intrinsic).str(),
                onLanes(function.op));
  rules.add("llvm.intr.is.fpclass", classify);
  rules.add("llvm.intr.sincos", sineAndCosine);
  rules.add("llvm.intr.powi", [](Decoder &d, Operation *op) {
    d.mapLanes(op, [&](ArrayRef<Reg> x) {
      return integerPower(d.builder(), x[0], x[1], promisesOf(op));
    });
  });
  // Its rounding mode only tells LLVM what the processor is set to, and nothing
  // here sets that.
  rules.conversion("llvm.intr.experimental.constrained.fptrunc", Op::FResize);

  addMathLibrary(rules, [](StringRef name, unsigned width) {
    return width == 16 ? "" : (name + (width == 32 ? "f" : "")).str();
  });
}

} // namespace phifuzz::reference
