#include "oracles/reference/structured/Structured.h"

#include "oracles/reference/Shared.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

#include <limits>

using namespace mlir;
using namespace mlir::affine;

namespace phifuzz::reference {
namespace {

constexpr machine::Type boolean = machine::Type::boolean();

/// Leaves the run undecided unless `condition` holds. The ops on indices are
/// pure, so a pass may move one to where its promises are broken: undefined
/// behaviour would blame that pass.
void assume(Builder &b, Reg condition) {
  Reg undecided = b.constant(boolean, machine::Value::undecided(boolean));
  b.require(b.select(condition, b.constant(boolean, 1), undecided),
            "an affine op outside its domain");
}

void assumePositive(Decoder &d, Reg value) {
  Builder &b = d.builder();
  if (b.constantOf(value).value_or(0) <= 0)
    assume(b, b.emit(Op::GtS, {value, d.index(0)}));
}

/// The same for a `value` that is poison if its computation overflowed.
Reg assumeExact(Builder &b, Reg value) {
  Reg frozen = b.emit(Op::Freeze, {value});
  b.require(b.emit(Op::Eq, {frozen, frozen}), "an affine op that overflows");
  return value;
}

Reg evaluateExpr(Decoder &d, AffineExpr expr, ArrayRef<Reg> dims,
                 ArrayRef<Reg> symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return d.index(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Reg lhs = evaluateExpr(d, binary.getLHS(), dims, symbols);
  Reg rhs = evaluateExpr(d, binary.getRHS(), dims, symbols);
  auto divide = [&](Op op) {
    assumePositive(d, rhs);
    return d.builder().emit(op, {lhs, rhs});
  };
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return d.builder().emit(Op::Add, {lhs, rhs}, machine::NoSignedWrap);
  case AffineExprKind::Mul:
    return d.builder().emit(Op::Mul, {lhs, rhs}, machine::NoSignedWrap);
  case AffineExprKind::FloorDiv:
    return divide(Op::FloorDivS);
  case AffineExprKind::CeilDiv:
    return divide(Op::CeilDivS);
  default:
    return divide(Op::ModS);
  }
}

Regs applyMap(Decoder &d, AffineMap map, ValueRange operands) {
  return evaluate(d, map, d.regs(operands));
}

/// `op` is `MinS` or `MaxS`.
Reg extremum(Decoder &d, Op op, ArrayRef<Reg> values) {
  if (values.empty()) {
    d.unsupported("a bound without a value");
    return d.index(0);
  }
  Reg result = values.front();
  for (Reg value : values.drop_front())
    result = d.builder().emit(op, {result, value});
  return result;
}

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

void decodeApply(Decoder &d, AffineApplyOp op) {
  d.define(op, applyMap(d, op.getMap(), op.getMapOperands()));
}

void decodeMin(Decoder &d, AffineMinOp op) {
  d.define(op,
           extremum(d, Op::MinS, applyMap(d, op.getMap(), op.getOperands())));
}

void decodeMax(Decoder &d, AffineMaxOp op) {
  d.define(op,
           extremum(d, Op::MaxS, applyMap(d, op.getMap(), op.getOperands())));
}

void decodeDelinearize(Decoder &d, AffineDelinearizeIndexOp op) {
  Builder &b = d.builder();
  Regs basis = d.mixed(op.getStaticBasis(), op.getDynamicBasis());
  Reg volume = d.index(1);
  for (Reg size : basis) {
    assumePositive(d, size);
    volume = b.emit(Op::Mul, {volume, size}, machine::NoSignedWrap);
  }
  assumeExact(b, volume);
  Reg rest = d.reg(op.getLinearIndex());
  if (op.hasOuterBound())
    assume(b, b.emit(Op::LtU, {rest, volume}));

  Regs digits(op.getNumResults());
  for (Reg &digit : llvm::reverse(llvm::drop_begin(digits))) {
    Reg size = basis.pop_back_val();
    digit = b.emit(Op::ModS, {rest, size});
    rest = b.emit(Op::FloorDivS, {rest, size});
  }
  digits.front() = rest;
  d.define(op, digits);
}

void decodeLinearize(Decoder &d, AffineLinearizeIndexOp op) {
  Builder &b = d.builder();
  Regs digits = d.regs(op.getMultiIndex());
  Regs basis = d.mixed(op.getStaticBasis(), op.getDynamicBasis());
  if (digits.empty())
    return d.define(op, d.index(0));
  Reg sum = digits.front();
  if (op.hasOuterBound())
    assume(b, b.emit(Op::LtS, {sum, basis.front()}));
  for (auto [digit, size] :
       llvm::zip(llvm::drop_begin(digits),
                 ArrayRef(basis).take_back(digits.size() - 1))) {
    assumePositive(d, size);
    if (op.getDisjoint())
      assume(b, b.emit(Op::LtU, {digit, size}));
    sum = b.emit(Op::Mul, {sum, size}, machine::NoSignedWrap);
    sum = b.emit(Op::Add, {sum, digit}, machine::NoSignedWrap);
  }
  d.define(op, assumeExact(b, sum));
}

//===----------------------------------------------------------------------===//
// Control
//===----------------------------------------------------------------------===//

void decodeFor(Decoder &d, AffineForOp op) {
  Reg lower =
      extremum(d, Op::MaxS,
               applyMap(d, op.getLowerBoundMap(), op.getLowerBoundOperands()));
  Reg upper =
      extremum(d, Op::MinS,
               applyMap(d, op.getUpperBoundMap(), op.getUpperBoundOperands()));
  auto body = [&](Reg variable, ArrayRef<Reg> carried) {
    Regs arguments = {variable};
    llvm::append_range(arguments, carried);
    return d.inlineRegion(op.getRegion(), arguments);
  };
  d.define(op, d.builder().loop(lower, upper, d.index(op.getStepAsInt()),
                                d.regs(op.getInits()), body));
}

void decodeIf(Decoder &d, AffineIfOp op) {
  Builder &b = d.builder();
  IntegerSet set = op.getIntegerSet();
  Regs sides = applyMap(d,
                        AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                       set.getConstraints(), op.getContext()),
                        op.getOperands());
  Reg holds = b.constant(boolean, 1);
  for (auto [side, isEquality] : llvm::zip(sides, set.getEqFlags()))
    holds = b.emit(Op::And, {holds, b.emit(isEquality ? Op::Eq : Op::GeS,
                                           {side, d.index(0)})});
  d.define(op, b.ifElse(
                   holds, [&] { return d.inlineRegion(op.getThenRegion()); },
                   [&] {
                     return op.hasElse() ? d.inlineRegion(op.getElseRegion())
                                         : Regs();
                   }));
}

/// How one lane of an `affine.parallel`'s results is reduced.
struct Reduction {
  Op op;
  Reg identity;
};

std::optional<Reduction> reductionOf(Builder &b, arith::AtomicRMWKind kind,
                                     machine::Type type) {
  using Kind = arith::AtomicRMWKind;
  using Limits = std::numeric_limits<double>;
  auto integer = [&](Op op, uint64_t identity) {
    return Reduction{op, b.constant(type, identity)};
  };
  auto floating = [&](Op op, double identity) {
    return Reduction{op, b.floatConstant(type, identity)};
  };
  switch (kind) {
  case Kind::addi:
    return integer(Op::Add, 0);
  case Kind::muli:
    return integer(Op::Mul, 1);
  case Kind::andi:
    return integer(Op::And, type.mask());
  case Kind::ori:
    return integer(Op::Or, 0);
  case Kind::xori:
    return integer(Op::Xor, 0);
  case Kind::maxs:
    return integer(Op::MaxS, type.signBit());
  case Kind::maxu:
    return integer(Op::MaxU, 0);
  case Kind::mins:
    return integer(Op::MinS, type.signBit() - 1);
  case Kind::minu:
    return integer(Op::MinU, type.mask());
  case Kind::addf:
    return floating(Op::FAdd, 0);
  case Kind::mulf:
    return floating(Op::FMul, 1);
  case Kind::maximumf:
    return floating(Op::Maximum, -Limits::infinity());
  case Kind::minimumf:
    return floating(Op::Minimum, Limits::infinity());
  case Kind::maxnumf:
    return floating(Op::MaxNum, Limits::quiet_NaN());
  case Kind::minnumf:
    return floating(Op::MinNum, Limits::quiet_NaN());
  case Kind::assign:
    break;
  }
  return std::nullopt;
}

/// Runs the loops from `variables.size()` inwards.
Regs runParallel(Decoder &d, AffineParallelOp op,
                 ArrayRef<Reduction> reductions, Regs &variables,
                 ArrayRef<Reg> sums) {
  Builder &b = d.builder();
  unsigned dim = variables.size();
  if (dim == op.getNumDims()) {
    Regs terms = d.inlineRegion(op.getRegion(), variables);
    Regs next(sums);
    for (auto [sum, term, reduction] : llvm::zip(next, terms, reductions))
      sum = b.emit(reduction.op, {sum, term},
                   sum.type.isFloat() ? machine::Reassociate : 0);
    return next;
  }
  Reg lower = extremum(
      d, Op::MaxS,
      applyMap(d, op.getLowerBoundMap(dim), op.getLowerBoundsOperands()));
  Reg upper = extremum(
      d, Op::MinS,
      applyMap(d, op.getUpperBoundMap(dim), op.getUpperBoundsOperands()));
  return b.parallelLoop(lower, upper, d.index(op.getSteps()[dim]), sums,
                        [&](Reg variable, ArrayRef<Reg> carried) {
                          variables.push_back(variable);
                          return runParallel(d, op, reductions, variables,
                                             carried);
                        });
}

void decodeParallel(Decoder &d, AffineParallelOp op) {
  SmallVector<Reduction> reductions;
  Regs identities;
  for (auto [type, kind] : llvm::zip(op.getResultTypes(), op.getReductions()))
    for (machine::Type lane : d.typesOf(type)) {
      std::optional<Reduction> reduction = reductionOf(
          d.builder(), cast<arith::AtomicRMWKindAttr>(kind).getValue(), lane);
      if (!reduction)
        return d.unsupported(op);
      reductions.push_back(*reduction);
      identities.push_back(reduction->identity);
    }
  Regs variables;
  d.define(op, runParallel(d, op, reductions, variables, identities));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

template <typename AccessOp>
Regs subscriptsOf(Decoder &d, AccessOp op) {
  return applyMap(d, op.getAffineMap(), op.getMapOperands());
}

void decodeLoad(Decoder &d, AffineLoadOp op) {
  d.define(op, d.load(d.memref(op.getMemRef()), subscriptsOf(d, op)));
}

void decodeStore(Decoder &d, AffineStoreOp op) {
  Regs subscripts = subscriptsOf(d, op);
  d.store(d.regs(op.getValueToStore()), d.memref(op.getMemRef()), subscripts);
}

/// The subscripts of each lane of a vector access, which spans the innermost
/// dimensions.
template <typename AccessOp>
SmallVector<Regs> laneSubscriptsOf(Decoder &d, AccessOp op) {
  VectorType vector = op.getVectorType();
  Regs start = subscriptsOf(d, op);
  if (vector.isScalable() || vector.getRank() > op.getMemRefType().getRank() ||
      d.typesOf(vector).empty()) {
    d.unsupported(op);
    return {};
  }
  SmallVector<Regs> lanes;
  forEachLane(vector.getShape(), [&](ArrayRef<int64_t> position) {
    for (auto [subscript, offset] : llvm::zip(
             llvm::reverse(lanes.emplace_back(start)), llvm::reverse(position)))
      subscript = d.builder().add(subscript, d.index(offset));
  });
  return lanes;
}

void decodeVectorLoad(Decoder &d, AffineVectorLoadOp op) {
  Regs lanes;
  for (const Regs &subscripts : laneSubscriptsOf(d, op))
    llvm::append_range(lanes, d.load(d.memref(op.getMemRef()), subscripts));
  if (!d.failed())
    d.define(op, lanes);
}

void decodeVectorStore(Decoder &d, AffineVectorStoreOp op) {
  Regs lanes(d.regs(op.getValueToStore()));
  for (auto [lane, subscripts] : llvm::zip(lanes, laneSubscriptsOf(d, op)))
    d.store(lane, d.memref(op.getMemRef()), subscripts);
}

/// Finishes the transfer at once, which a program that waits cannot tell.
void decodeDmaStart(Decoder &d, AffineDmaStartOp op) {
  if (op.isStrided() || !op.getSrcMemRefType().getLayout().isIdentity() ||
      !op.getDstMemRefType().getLayout().isIdentity())
    return d.unsupported(op);
  MemRef source = d.memref(op.getSrcMemRef());
  Reg from = d.address(source, applyMap(d, op.getSrcMap(), op.getSrcIndices()));
  Reg to = d.address(d.memref(op.getDstMemRef()),
                     applyMap(d, op.getDstMap(), op.getDstIndices()));
  Builder &b = d.builder();
  b.copy(to, from,
         b.mul(d.reg(op.getNumElements()), d.index(d.bytesOf(source.element))));
}

template <typename OpType>
void add(Rules &rules, void (*rule)(Decoder &, OpType)) {
  rules.add(OpType::getOperationName(),
            [rule](Decoder &d, Operation *op) { rule(d, cast<OpType>(op)); });
}

} // namespace

Regs evaluate(Decoder &d, AffineMap map, ArrayRef<Reg> operands) {
  // Not every verifier counts them.
  if (operands.size() != map.getNumInputs()) {
    d.unsupported("a meaning for an affine map without its operands");
    return Regs(map.getNumResults(), d.index(0));
  }
  Regs results;
  for (AffineExpr expr : map.getResults()) {
    Reg result = evaluateExpr(d, expr, operands.take_front(map.getNumDims()),
                              operands.drop_front(map.getNumDims()));
    results.push_back(isa<AffineBinaryOpExpr>(expr)
                          ? assumeExact(d.builder(), result)
                          : result);
  }
  return results;
}

void addAffineRules(Rules &rules) {
  add(rules, decodeApply);
  add(rules, decodeMin);
  add(rules, decodeMax);
  add(rules, decodeDelinearize);
  add(rules, decodeLinearize);
  add(rules, decodeFor);
  add(rules, decodeIf);
  add(rules, decodeParallel);
  rules.yield("affine.yield");
  add(rules, decodeLoad);
  add(rules, decodeStore);
  add(rules, decodeVectorLoad);
  add(rules, decodeVectorStore);
  add(rules, decodeDmaStart);
  rules.ignore("affine.dma_wait");
  rules.ignore("affine.prefetch");
}

} // namespace phifuzz::reference
