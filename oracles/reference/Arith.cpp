// The arith, index and ub dialects, and unrealized casts.

#include "oracles/reference/Shared.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexAttrs.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

/// In the order of the predicates of both arith and index.
constexpr Op integerPredicates[] = {Op::Eq,  Op::Ne,  Op::LtS, Op::LeS,
                                    Op::GtS, Op::GeS, Op::LtU, Op::LeU,
                                    Op::GtU, Op::GeU};

unsigned relationsOf(arith::CmpFPredicate predicate) {
  using namespace machine;
  // From `false`, `oeq`, `ogt` to `ord`; the rest repeat these with
  // `Unordered`.
  constexpr unsigned ordered[] = {
      0,    Equal,        Greater,        Greater | Equal,
      Less, Less | Equal, Less | Greater, Less | Equal | Greater};
  auto number = static_cast<unsigned>(predicate);
  if (predicate <= arith::CmpFPredicate::ORD)
    return ordered[number];
  if (predicate == arith::CmpFPredicate::UNO)
    return Unordered;
  return Unordered | ordered[std::min(number - 7, 7U)];
}

void compareIntegers(Decoder &d, Operation *op, unsigned predicate) {
  d.mapLanes(op, [&](ArrayRef<Reg> operands) {
    return d.builder().emit(integerPredicates[predicate], operands);
  });
}

void compareFloats(Decoder &d, Operation *op) {
  unsigned relations = relationsOf(cast<arith::CmpFOp>(op).getPredicate());
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    return d.builder().compareFloats(relations, x[0], x[1], d.flagsOf(op));
  });
}

void constant(Decoder &d, Operation *op) {
  d.define(op, d.constant(op->getAttr("value"), op->getResult(0).getType()));
}

void select(Decoder &d, Operation *op) {
  auto lane = [&](ArrayRef<Reg> x) { return d.builder().emit(Op::Select, x); };
  if (isa<ShapedType>(op->getOperand(0).getType()))
    return d.mapLanes(op, lane);
  Regs chosen;
  for (auto [a, b] :
       llvm::zip(d.regs(op->getOperand(1)), d.regs(op->getOperand(2))))
    chosen.push_back(lane({d.reg(op->getOperand(0)), a, b}));
  d.define(op, chosen);
}

/// An op whose first result is `low` of its operands. `high` makes the second
/// from the operands and the first.
Rules::Rule extended(Op low, Reg (*high)(Builder &, Reg a, Reg b, Reg first)) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    d.mapLanes(op, [&](ArrayRef<Reg> x) { return b.emit(low, x); });
    d.mapLanes(
        op,
        [&](ArrayRef<Reg> x) { return high(b, x[0], x[1], b.emit(low, x)); },
        1);
  };
}

template <Op Half>
Reg highHalf(Builder &builder, Reg a, Reg b, Reg /*first*/) {
  return builder.emit(Half, {a, b});
}

Reg carry(Builder &builder, Reg a, Reg /*b*/, Reg sum) {
  return builder.emit(Op::LtU, {sum, a});
}

void truncateFloat(Decoder &d, Operation *op) {
  auto rounding = static_cast<machine::Rounding>(
      cast<arith::TruncFOp>(op).getRoundingmode().value_or(
          arith::RoundingMode::to_nearest_even));
  machine::Type to = d.scalarType(op->getResult(0).getType());
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    return d.builder().convert(Op::FResize, x[0], to, d.flagsOf(op), rounding);
  });
}

/// The scale counts only with its exponent. The work is done in the wider type.
template <bool Extends>
void scale(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  machine::Type to = d.scalarType(op->getResult(0).getType());
  auto rounding = machine::Rounding::NearestEven;
  if (auto truncation = dyn_cast<arith::ScalingTruncFOp>(op);
      truncation && truncation.getRoundingmode())
    rounding = static_cast<machine::Rounding>(*truncation.getRoundingmode());
  machine::Flags flags = d.flagsOf(op);
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    Reg exponent = b.convert(Op::FResize, x[1], {machine::Type::F8E8M0FNU, 8});
    Reg factor =
        b.convert(Op::FResize, exponent, Extends ? to : x[0].type, flags);
    if (Extends)
      return b.emit(Op::FMul, {b.convert(Op::FResize, x[0], to, flags), factor},
                    flags);
    return b.convert(Op::FResize, b.emit(Op::FDiv, {x[0], factor}, flags), to,
                     flags, rounding);
  });
}

void bitcast(Decoder &d, Operation *op) {
  machine::Type to = d.scalarType(op->getResult(0).getType());
  d.mapLanes(
      op, [&](ArrayRef<Reg> x) { return d.builder().bitcast(x, to).front(); });
}

/// The casts of arith also take memrefs, with no meaning given.
Rules::Rule unlessMemRef(Rules::Rule rule) {
  return [rule = std::move(rule)](Decoder &d, Operation *op) {
    if (isa<BaseMemRefType>(op->getResult(0).getType()))
      return d.unsupported(op);
    rule(d, op);
  };
}

/// Counted with an op, so that it follows the width that a run gives index.
void sizeOfIndex(Decoder &d, Operation *op) {
  d.define(op, d.builder().emit(Op::LeadingZeros, d.index(0)));
}

void poison(Decoder &d, Operation *op) {
  Regs lanes;
  for (machine::Type type : d.typesOf(op->getResultTypes()))
    lanes.push_back(d.builder().constant(type, machine::Value::poison()));
  d.define(op, lanes);
}

/// The scalar that a partial conversion will put in place of `from`.
Reg converted(Builder &b, Reg from, machine::Type to) {
  if (from.type.isFloat() && to.isFloat() && from.type != to)
    return b.convert(Op::FResize, from, to);
  if (from.type.width == to.width)
    return from.as(to);
  if (from.type.width > to.width || to.kind == to.Index ||
      from.type.kind == to.Index)
    return b.convert(Op::ResizeS, from, to);
  // What an emulated integer has in its upper bits is up to later patterns.
  machine::Value upper = machine::Value::undecided(to);
  upper.detail &= ~from.type.mask();
  return b.emit(Op::Or,
                {b.convert(Op::ResizeU, from, to), b.constant(to, upper)});
}

void unrealizedCast(Decoder &d, Operation *op) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1)
    return d.unsupported(op);
  Value source = op->getOperand(0), result = op->getResult(0);
  ArrayRef<Reg> from = d.regs(source);
  Types to = d.typesOf(result.getType());
  machine::Type pointer = machine::Type::pointer();
  auto memref = dyn_cast<MemRefType>(result.getType());

  if (isa<MemRefType>(source.getType()) && to == Types{pointer})
    return d.define(op, from.front());
  if (memref && memref.hasStaticShape() && memref.getLayout().isIdentity() &&
      from.size() == 1 && from.front().type == pointer)
    return d.define(result, d.contiguous(from.front(), memref.getElementType(),
                                         d.mixed(memref.getShape(), {})));
  // The registers of a tensor or memref describe it, and are not its elements.
  auto isDescribed = llvm::IsaPred<TensorType, BaseMemRefType>;
  if (from.size() != to.size() ||
      isDescribed(source.getType()) != isDescribed(result.getType()))
    return d.unsupported(op);
  Regs lanes;
  for (auto [lane, type] : llvm::zip(from, to))
    lanes.push_back(converted(d.builder(), lane, type));
  d.define(op, lanes);
}

struct IntegerRow {
  StringLiteral inArith, inIndex;
  Op op;
};

constexpr IntegerRow integerOps[] = {
    {"addi", "add", Op::Add},
    {"subi", "sub", Op::Sub},
    {"muli", "mul", Op::Mul},
    {"divsi", "divs", Op::DivS},
    {"divui", "divu", Op::DivU},
    {"ceildivsi", "ceildivs", Op::CeilDivS},
    {"ceildivui", "ceildivu", Op::CeilDivU},
    {"floordivsi", "floordivs", Op::FloorDivS},
    {"remsi", "rems", Op::RemS},
    {"remui", "remu", Op::RemU},
    {"andi", "and", Op::And},
    {"ori", "or", Op::Or},
    {"xori", "xor", Op::Xor},
    {"shli", "shl", Op::Shl},
    {"shrsi", "shrs", Op::ShrS},
    {"shrui", "shru", Op::ShrU},
    {"minsi", "mins", Op::MinS},
    {"minui", "minu", Op::MinU},
    {"maxsi", "maxs", Op::MaxS},
    {"maxui", "maxu", Op::MaxU},
};

} // namespace

void addArithRules(Rules &rules) {
  for (const IntegerRow &row : integerOps) {
    rules.elementwise(("arith." + row.inArith).str(), row.op);
    rules.elementwise(("index." + row.inIndex).str(), row.op);
  }
  rules.add("arith.constant", constant);
  rules.add("arith.select", select);
  rules.add("arith.addui_extended", extended(Op::Add, carry));
  rules.add("arith.mulsi_extended", extended(Op::Mul, highHalf<Op::MulHighS>));
  rules.add("arith.mului_extended", extended(Op::Mul, highHalf<Op::MulHighU>));
  rules.add("arith.cmpi", [](Decoder &d, Operation *op) {
    compareIntegers(
        d, op, static_cast<unsigned>(cast<arith::CmpIOp>(op).getPredicate()));
  });
  rules.conversion("arith.extsi", Op::ResizeS);
  rules.conversion("arith.extui", Op::ResizeU);
  rules.conversion("arith.trunci", Op::ResizeU);
  rules.conversion("index.casts", Op::ResizeS);
  rules.conversion("index.castu", Op::ResizeU);
  rules.add("arith.index_cast", unlessMemRef(rules.ops["index.casts"]));
  rules.add("arith.index_castui", unlessMemRef(rules.ops["index.castu"]));
  rules.add("arith.bitcast", unlessMemRef(bitcast));

  rules.elementwise("arith.addf", Op::FAdd);
  rules.elementwise("arith.subf", Op::FSub);
  rules.elementwise("arith.mulf", Op::FMul);
  rules.elementwise("arith.divf", Op::FDiv);
  rules.elementwise("arith.remf", Op::FRem);
  rules.elementwise("arith.negf", Op::FNeg);
  rules.elementwise("arith.minimumf", Op::Minimum);
  rules.elementwise("arith.maximumf", Op::Maximum);
  rules.elementwise("arith.minnumf", Op::MinNum);
  rules.elementwise("arith.maxnumf", Op::MaxNum);
  rules.add("arith.cmpf", compareFloats);
  rules.add("arith.truncf", truncateFloat);
  rules.add("arith.scaling_extf", scale<true>);
  rules.add("arith.scaling_truncf", scale<false>);
  rules.conversion("arith.extf", Op::FResize);
  rules.conversion("arith.fptosi", Op::FToS);
  rules.conversion("arith.fptoui", Op::FToU);
  rules.conversion("arith.sitofp", Op::SToF);
  rules.conversion("arith.uitofp", Op::UToF);

  rules.add("index.constant", constant);
  rules.add("index.bool.constant", constant);
  rules.add("index.sizeof", sizeOfIndex);
  rules.add("index.cmp", [](Decoder &d, Operation *op) {
    auto predicate = op->getAttrOfType<index::IndexCmpPredicateAttr>("pred");
    compareIntegers(d, op, static_cast<unsigned>(predicate.getValue()));
  });

  rules.add("ub.poison", poison);
  rules.add("ub.unreachable", [](Decoder &d, Operation *) {
    d.builder().unreachable("reaching ub.unreachable");
  });
  rules.add("builtin.unrealized_conversion_cast", unrealizedCast);
}

} // namespace phifuzz::reference
