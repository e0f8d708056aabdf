// The llvm dialect's ops and intrinsics on the lanes of vectors.

#include "targets/llvm/semantics/Llvm.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr std::pair<StringLiteral, Op> reductions[] = {
    {"add", Op::Add},     {"mul", Op::Mul},          {"and", Op::And},
    {"or", Op::Or},       {"xor", Op::Xor},          {"smin", Op::MinS},
    {"smax", Op::MaxS},   {"umin", Op::MinU},        {"umax", Op::MaxU},
    {"fadd", Op::FAdd},   {"fmul", Op::FMul},        {"fmin", Op::MinNum},
    {"fmax", Op::MaxNum}, {"fminimum", Op::Minimum}, {"fmaximum", Op::Maximum}};

void extractElement(Decoder &d, Operation *op) {
  d.define(
      op, d.builder().pick(d.regs(op->getOperand(0)), d.reg(op->getOperand(1)),
                           machine::Value::poison(machine::Cause::OutOfRange)));
}

void insertElement(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Regs lanes(d.regs(op->getOperand(0)));
  Reg value = d.reg(op->getOperand(1)), position = d.reg(op->getOperand(2));
  if (uint64_t known = b.constantOf(position).value_or(-1);
      known < lanes.size()) {
    lanes[known] = value;
    return d.define(op, lanes);
  }
  position = b.convert(Op::ResizeU, position, int64);
  Reg fits = b.emit(Op::LtU, {position, b.constant(int64, lanes.size())});
  for (auto [i, lane] : llvm::enumerate(lanes))
    lane =
        poisonUnless(b, fits,
                     b.select(b.emit(Op::Eq, {position, b.constant(int64, i)}),
                              value, lane));
  d.define(op, lanes);
}

void shuffle(Decoder &d, Operation *op) {
  Regs both = d.regs(op->getOperands()), lanes;
  Reg poison = d.builder().constant(both[0].type, machine::Value::poison());
  for (uint32_t lane :
       op->getAttrOfType<DenseI32ArrayAttr>("mask").asArrayRef())
    lanes.push_back(lane < both.size() ? both[lane] : poison);
  d.define(op, lanes);
}

void interleave(Decoder &d, Operation *op) {
  Regs lanes;
  for (auto [even, odd] :
       llvm::zip(d.regs(op->getOperand(0)), d.regs(op->getOperand(1))))
    lanes.append({even, odd});
  d.define(op, lanes);
}

void deinterleave(Decoder &d, Operation *op) {
  ArrayRef<Reg> all = d.regs(op->getOperand(0));
  Regs lanes;
  for (size_t first : {0, 1})
    for (size_t i = first; i < all.size(); i += 2)
      lanes.push_back(all[i]);
  d.define(op, lanes);
}

void step(Decoder &d, Operation *op) {
  Regs lanes;
  for (machine::Type type : d.typesOf(op->getResultTypes()))
    lanes.push_back(d.builder().constant(type, lanes.size()));
  d.define(op, lanes);
}

/// The operands are any start, and then the vector.
Rules::Rule reduce(Op combiner) {
  return [=](Decoder &d, Operation *op) {
    Regs lanes = d.regs(op->getOperands());
    Reg result = lanes.front();
    for (Reg lane : llvm::drop_begin(lanes))
      result = d.builder().emit(combiner, {result, lane}, promisesOf(op));
    d.define(op, result);
  };
}

/// The operands are a start, the vector, a mask, and the lanes to look at.
Rules::Rule reduceActive(Op combiner) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Reg result = d.reg(op->getOperand(0)), length = d.reg(op->getOperand(3));
    for (auto [i, lane, isOn] : llvm::enumerate(d.regs(op->getOperand(1)),
                                                d.regs(op->getOperand(2)))) {
      Reg next = b.select(isOn, b.emit(combiner, {result, lane}), result);
      result = b.select(b.emit(Op::LtU, {b.constant(length.type, i), length}),
                        next, result);
    }
    d.define(op, result);
  };
}

// Matrices are vectors of their columns.

void transposeMatrix(Decoder &d, Operation *op) {
  ArrayRef<Reg> matrix = d.regs(op->getOperand(0));
  size_t rows = numberAt(op, "rows"), columns = numberAt(op, "columns");
  if (rows * columns != matrix.size())
    return d.unsupported(op);
  Regs lanes;
  for (size_t row = 0; row < rows; ++row)
    for (size_t column = 0; column < columns; ++column)
      lanes.push_back(matrix[column * rows + row]);
  d.define(op, lanes);
}

void multiplyMatrix(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  ArrayRef<Reg> x = d.regs(op->getOperand(0)), y = d.regs(op->getOperand(1));
  size_t rows = numberAt(op, "lhs_rows"), depth = numberAt(op, "lhs_columns"),
         columns = numberAt(op, "rhs_columns");
  if (rows * depth != x.size() || depth * columns != y.size())
    return d.unsupported(op);
  bool isFloat = x[0].type.isFloat();
  machine::Flags flags = isFloat ? machine::Reassociate | machine::Contract : 0;
  Regs lanes;
  for (size_t column = 0; column < columns; ++column)
    for (size_t row = 0; row < rows; ++row)
      for (size_t k = 0; k < depth; ++k) {
        Reg term = b.emit(isFloat ? Op::FMul : Op::Mul,
                          {x[k * rows + row], y[column * depth + k]}, flags);
        lanes.push_back(k == 0 ? term
                               : b.emit(isFloat ? Op::FAdd : Op::Add,
                                        {lanes.pop_back_val(), term}, flags));
      }
  d.define(op, lanes);
}

// Masked accesses. A lane that is off touches no memory.

enum class Lanes {
  /// Each has its place after one pointer.
  InPlace,
  /// Those that are on follow each other.
  Packed,
  /// Each has a pointer.
  Scattered,
};

/// Gives the address of each lane of `vector`.
Regs addressesOf(Decoder &d, Lanes lanes, Value vector, Value pointers,
                 Value mask) {
  Builder &b = d.builder();
  machine::Type type = d.typesOf(vector.getType()).front();
  if (type.width != 8 * type.bytes() && lanes != Lanes::Scattered)
    d.unsupported("masked accesses to lanes that are not whole bytes");
  if (lanes == Lanes::Scattered)
    return Regs(d.regs(pointers));
  Regs addresses;
  Reg next = d.reg(pointers);
  for (Reg isOn : d.regs(mask)) {
    addresses.push_back(next);
    Reg after = b.offset(next, type.bytes());
    next = lanes == Lanes::Packed ? b.select(isOn, after, next) : after;
  }
  return addresses;
}

/// The operands are the pointers, the mask, and perhaps the other lanes.
Rules::Rule maskedLoad(Lanes lanes) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Value mask = op->getOperand(1), result = op->getResult(0);
    machine::Type type = d.typesOf(result.getType()).front();
    Regs loaded;
    for (auto [i, address, isOn] :
         llvm::enumerate(addressesOf(d, lanes, result, op->getOperand(0), mask),
                         d.regs(mask))) {
      Reg other = op->getNumOperands() > 2
                      ? d.regs(op->getOperand(2))[i]
                      : b.constant(type, machine::Value::poison());
      loaded.append(b.ifElse(
          isOn, [&] { return Regs{b.load(type, address)}; },
          [&] { return Regs{other}; }));
    }
    d.define(op, loaded);
  };
}

/// The operands are the value, the pointers and the mask.
Rules::Rule maskedStore(Lanes lanes) {
  return [=](Decoder &d, Operation *op) {
    Value vector = op->getOperand(0), mask = op->getOperand(2);
    for (auto [address, lane, isOn] :
         llvm::zip(addressesOf(d, lanes, vector, op->getOperand(1), mask),
                   d.regs(vector), d.regs(mask)))
      d.builder().ifThen(isOn, [&] { d.builder().store(lane, address); });
  };
}

} // namespace

void addLlvmVectorRules(Rules &rules) {
  rules.add("llvm.extractelement", extractElement);
  rules.add("llvm.insertelement", insertElement);
  rules.add("llvm.shufflevector", shuffle);
  rules.add("llvm.intr.vector.interleave2", interleave);
  rules.add("llvm.intr.vector.deinterleave2", deinterleave);
  rules.add("llvm.intr.stepvector", step);
  for (auto [name, combiner] : reductions) {
    rules.add(("llvm.intr.vector.reduce." + name).str(), reduce(combiner));
    if (combiner != Op::Minimum && combiner != Op::Maximum)
      rules.add(("llvm.intr.vp.reduce." + name).str(), reduceActive(combiner));
  }
  rules.add("llvm.intr.matrix.transpose", transposeMatrix);
  rules.add("llvm.intr.matrix.multiply", multiplyMatrix);
  rules.add("llvm.intr.masked.load", maskedLoad(Lanes::InPlace));
  rules.add("llvm.intr.masked.expandload", maskedLoad(Lanes::Packed));
  rules.add("llvm.intr.masked.gather", maskedLoad(Lanes::Scattered));
  rules.add("llvm.intr.masked.store", maskedStore(Lanes::InPlace));
  rules.add("llvm.intr.masked.compressstore", maskedStore(Lanes::Packed));
  rules.add("llvm.intr.masked.scatter", maskedStore(Lanes::Scattered));
}

} // namespace phifuzz::reference
