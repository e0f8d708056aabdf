// The llvm dialect's ops and intrinsics on integers.

#include "targets/llvm/semantics/Llvm.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

using Row = std::pair<StringLiteral, Op>;

constexpr Row integerOps[] = {{"llvm.add", Op::Add},
                              {"llvm.sub", Op::Sub},
                              {"llvm.mul", Op::Mul},
                              {"llvm.sdiv", Op::DivS},
                              {"llvm.udiv", Op::DivU},
                              {"llvm.srem", Op::RemS},
                              {"llvm.urem", Op::RemU},
                              {"llvm.and", Op::And},
                              {"llvm.or", Op::Or},
                              {"llvm.xor", Op::Xor},
                              {"llvm.shl", Op::Shl},
                              {"llvm.ashr", Op::ShrS},
                              {"llvm.lshr", Op::ShrU},
                              {"llvm.intr.smin", Op::MinS},
                              {"llvm.intr.smax", Op::MaxS},
                              {"llvm.intr.umin", Op::MinU},
                              {"llvm.intr.umax", Op::MaxU},
                              {"llvm.intr.abs", Op::Abs},
                              {"llvm.intr.ctpop", Op::PopCount},
                              {"llvm.intr.ctlz", Op::LeadingZeros},
                              {"llvm.intr.cttz", Op::TrailingZeros},
                              {"llvm.intr.bitreverse", Op::BitReverse}};

constexpr Row conversions[] = {
    {"llvm.sext", Op::ResizeS},   {"llvm.zext", Op::ResizeU},
    {"llvm.trunc", Op::ResizeU},  {"llvm.sitofp", Op::SToF},
    {"llvm.uitofp", Op::UToF},    {"llvm.fptosi", Op::FToS},
    {"llvm.fptoui", Op::FToU},    {"llvm.fpext", Op::FResize},
    {"llvm.fptrunc", Op::FResize}};

void integer(Decoder &d, Operation *op, Op meaning) {
  Builder &b = d.builder();
  machine::Flags flags = promisesOf(op);
  if (numberAt(op, "is_int_min_poison"))
    flags |= machine::NoSignedWrap;
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    Reg result = b.emit(meaning, x, flags), zero = b.constant(x[0].type, 0);
    if (op->hasAttr("isDisjoint"))
      return poisonUnless(b, b.emit(Op::Eq, {b.emit(Op::And, x), zero}),
                          result);
    if (numberAt(op, "is_zero_poison"))
      return poisonUnless(b, b.emit(Op::Ne, {x[0], zero}), result);
    return result;
  });
}

void convert(Decoder &d, Operation *op, Op meaning) {
  Builder &b = d.builder();
  machine::Type to = d.scalarType(op->getResult(0).getType());
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    Reg result = b.convert(meaning, x[0], to, promisesOf(op));
    if (!op->hasAttr("nonNeg"))
      return result;
    return poisonUnless(b, b.emit(Op::GeS, {x[0], b.constant(x[0].type, 0)}),
                        result);
  });
}

void compare(Decoder &d, Operation *op) {
  // In the order of `LLVM::ICmpPredicate`.
  static constexpr Op predicates[] = {Op::Eq,  Op::Ne,  Op::LtS, Op::LeS,
                                      Op::GtS, Op::GeS, Op::LtU, Op::LeU,
                                      Op::GtU, Op::GeU};
  Op predicate = predicates[numberAt(op, "predicate")];
  // Where an allocation lies is the machine's own affair.
  if (d.reg(op->getOperand(0)).type == machine::Type::pointer() &&
      predicate > Op::Ne)
    return d.unsupported(op);
  integer(d, op, predicate);
}

Reg isNegative(Builder &b, Reg x) {
  return b.emit(Op::LtS, {x, b.constant(x.type, 0)});
}

Reg overflows(Builder &b, Op op, bool isSigned, Reg x, Reg y, Reg result) {
  auto differ = [&](Reg p, Reg q) { return b.emit(Op::Xor, {p, q}); };
  if (op == Op::Mul) {
    Reg sign = b.emit(Op::ShrS, {result, b.constant(int32, x.type.width - 1)});
    return b.emit(Op::Ne,
                  {b.emit(isSigned ? Op::MulHighS : Op::MulHighU, {x, y}),
                   isSigned ? sign : b.constant(x.type, 0)});
  }
  if (!isSigned)
    return op == Op::Add ? b.emit(Op::LtU, {result, x})
                         : b.emit(Op::LtU, {x, y});
  return isNegative(
      b, b.emit(Op::And,
                {differ(x, result), differ(op == Op::Add ? result : x, y)}));
}

Rules::Rule withOverflow(Op meaning, bool isSigned) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Regs results, flags;
    for (auto [x, y] :
         llvm::zip(d.regs(op->getOperand(0)), d.regs(op->getOperand(1)))) {
      results.push_back(b.emit(meaning, {x, y}));
      flags.push_back(overflows(b, meaning, isSigned, x, y, results.back()));
    }
    results.append(flags);
    d.define(op, results);
  };
}

Rules::Rule saturating(Op meaning, bool isSigned) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    d.mapLanes(op, [&](ArrayRef<Reg> x) {
      machine::Type type = x[0].type;
      Reg result = b.emit(meaning, x);
      Reg limit = b.constant(type, meaning == Op::Add ? type.mask() : 0);
      if (isSigned)
        limit = b.select(isNegative(b, x[0]), b.constant(type, type.signBit()),
                         b.constant(type, type.signBit() - 1));
      return b.select(overflows(b, meaning, isSigned, x[0], x[1], result),
                      limit, result);
    });
  };
}

} // namespace

void addLlvmIntegerRules(Rules &rules) {
  for (auto [name, meaning] : integerOps)
    rules.add(name, [meaning](Decoder &d, Operation *op) {
      integer(d, op, meaning);
    });
  for (auto [name, meaning] : conversions)
    rules.add(name, [meaning](Decoder &d, Operation *op) {
      convert(d, op, meaning);
    });
  rules.add("llvm.icmp", compare);
  for (auto [name, meaning] :
       {Row("add", Op::Add), Row("sub", Op::Sub), Row("mul", Op::Mul)})
    for (bool isSigned : {false, true}) {
      std::string stem =
          ("llvm.intr." + Twine(isSigned ? 's' : 'u') + name).str();
      rules.add(stem + ".with.overflow", withOverflow(meaning, isSigned));
      if (meaning != Op::Mul)
        rules.add(stem + ".sat", saturating(meaning, isSigned));
    }
}

} // namespace phifuzz::reference
