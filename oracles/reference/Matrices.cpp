// The matrix ops of the gpu dialect.

#include "oracles/reference/Matrices.h"

#include "oracles/reference/Real.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr machine::Type i1 = machine::Type::boolean();

/// A function outside any kernel stands for a whole subgroup.
Reg isFirstLane(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (isa<ModuleOp>(function->getParentOp()) &&
      !op->getParentOfType<gpu::LaunchOp>())
    return b.constant(i1, 1);
  Reg lane = b.builtin(machine::Builtin::LaneId, 0, d.indexType());
  return b.emit(Op::Eq, {lane, d.index(0)});
}

void forEachElement(Builder &b, const MatrixInMemory &matrix, unsigned bytes,
                    function_ref<void(Reg)> visit) {
  machine::Type i64 = machine::Type::integer(64);
  for (int64_t row = 0; row < matrix.rows; ++row)
    for (int64_t column = 0; column < matrix.columns; ++column) {
      int64_t line = matrix.byColumns ? column : row;
      Reg start =
          b.element(matrix.start, matrix.stride, b.constant(i64, line * bytes));
      visit(b.offset(start, (row + column - line) * bytes));
    }
}

gpu::MMAMatrixType matrixOf(Value value) {
  return cast<gpu::MMAMatrixType>(value.getType());
}

bool appendMatrixType(Decoder &d, Type type, Types &types) {
  auto matrix = dyn_cast<gpu::MMAMatrixType>(type);
  if (!matrix)
    return false;
  types =
      d.typesOf(VectorType::get(matrix.getShape(), matrix.getElementType()));
  return true;
}

template <typename Access>
MatrixInMemory placeOf(Decoder &d, Access access, Value memref, Value matrix) {
  MemRef view = d.memref(memref);
  if (isa<VectorType>(view.element))
    d.unsupported(access);
  ArrayRef<int64_t> shape = matrixOf(matrix).getShape();
  return {d.address(view, d.regs(access.getIndices())),
          d.index(access.getLeadDimension().getSExtValue()),
          access.getTranspose().value_or(false), shape[0], shape[1]};
}

void load(Decoder &d, Operation *op) {
  auto load = cast<gpu::SubgroupMmaLoadMatrixOp>(op);
  Value result = load.getRes();
  d.define(op, loadMatrix(d, placeOf(d, load, load.getSrcMemref(), result),
                          d.scalarType(matrixOf(result).getElementType())));
}

void store(Decoder &d, Operation *op) {
  auto store = cast<gpu::SubgroupMmaStoreMatrixOp>(op);
  storeMatrix(d, op, placeOf(d, store, store.getDstMemref(), store.getSrc()),
              d.regs(store.getSrc()));
}

void compute(Decoder &d, Operation *op) {
  auto isSigned = [&](unsigned operand) {
    return !matrixOf(op->getOperand(operand))
                .getElementType()
                .isUnsignedInteger();
  };
  multiplyMatrices(d, op, matrixOf(op->getOperand(0)).getShape()[1],
                   isSigned(0), isSigned(1));
}

/// The definition is silent on a minimum or maximum of a NaN.
void elementwise(Decoder &d, Operation *op) {
  // In the order of `gpu::MMAElementwiseOp`.
  static constexpr Op meanings[] = {
      Op::FAdd, Op::FMul, Op::FSub, Op::MaxNum, Op::MinNum,
      Op::FDiv, Op::Add,  Op::Mul,  Op::Sub,    Op::DivS,
      Op::DivU, Op::FNeg, Op::Sub,  Op::FResize};
  Builder &b = d.builder();
  gpu::MMAElementwiseOp kind =
      cast<gpu::SubgroupMmaElementwiseOp>(op).getOpType();
  Op meaning = meanings[static_cast<unsigned>(kind)];
  machine::Type to = d.typesOf(op->getResultTypes()).front();
  if (op->getNumOperands() == 0)
    return d.unsupported(op);
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    if (kind == gpu::MMAElementwiseOp::NEGATES)
      return b.emit(meaning, {b.constant(to, 0), x[0]});
    if (meaning == Op::FResize)
      return b.convert(meaning, x[0], to);
    Reg result = b.emit(meaning, x);
    if (meaning != Op::MaxNum && meaning != Op::MinNum)
      return result;
    constexpr unsigned ordered =
        machine::Less | machine::Equal | machine::Greater;
    return decidedIf(b, b.compareFloats(ordered, x[0], x.back()), result);
  });
}

/// Which element a lane has at an index is open, so these two are decided only
/// where it makes no difference.
Reg either(Builder &b, Reg first, Reg second) {
  return first == second
             ? first
             : b.select(b.constant(i1, machine::Value::undecided(i1)), first,
                        second);
}

void extract(Decoder &d, Operation *op) {
  Reg any = d.reg(op->getOperand(0));
  for (Reg element : d.regs(op->getOperand(0)))
    any = either(d.builder(), any, element);
  d.define(op, any);
}

void insert(Decoder &d, Operation *op) {
  d.mapLanes(op,
             [&](ArrayRef<Reg> x) { return either(d.builder(), x[0], x[1]); });
}

} // namespace

Regs loadMatrix(Decoder &d, const MatrixInMemory &from, machine::Type element) {
  Regs elements;
  forEachElement(d.builder(), from, element.bytes(), [&](Reg address) {
    elements.push_back(d.builder().load(element, address));
  });
  return elements;
}

void storeMatrix(Decoder &d, Operation *op, const MatrixInMemory &to,
                 ArrayRef<Reg> elements) {
  Builder &b = d.builder();
  b.ifThen(isFirstLane(d, op), [&] {
    forEachElement(b, to, elements.front().type.bytes(), [&](Reg address) {
      b.store(elements.consume_front(), address);
    });
  });
}

Reg accumulate(Builder &b, Reg sum, Reg x, Reg y) {
  if (!sum.type.isFloat())
    return b.emit(Op::Add, {sum, b.emit(Op::Mul, {x, y})});
  constexpr machine::Flags anyOrder = machine::Reassociate | machine::Contract;
  return b.emit(Op::FAdd, {sum, b.emit(Op::FMul, {x, y}, anyOrder)}, anyOrder);
}

Reg widen(Builder &b, Reg factor, machine::Type to, bool isSigned) {
  if (factor.type == to)
    return factor;
  Op resize = isSigned ? Op::ResizeS : Op::ResizeU;
  return b.convert(to.isFloat() ? Op::FResize : resize, factor, to);
}

void multiplyMatrices(Decoder &d, Operation *op, size_t depth,
                      bool isLeftSigned, bool isRightSigned) {
  Builder &b = d.builder();
  Regs sums(d.regs(op->getOperand(2)));
  machine::Type type = sums.front().type;
  auto factors = [&](unsigned operand, bool isSigned) {
    Regs all(d.regs(op->getOperand(operand)));
    for (Reg &factor : all)
      factor = widen(b, factor, type, isSigned);
    return all;
  };
  auto multiply = [&] {
    Regs left = factors(0, isLeftSigned), right = factors(1, isRightSigned);
    size_t columns = right.size() / depth;
    for (auto [i, sum] : llvm::enumerate(sums))
      for (size_t k = 0; k < depth; ++k)
        sum = accumulate(b, sum, left[i / columns * depth + k],
                         right[k * columns + i % columns]);
    return sums;
  };
  d.define(op, b.ifElse(isFirstLane(d, op), multiply, [&] {
    return Regs(sums.size(), b.constant(type, machine::Value::undecided(type)));
  }));
}

void addMatrixRules(Rules &rules) {
  rules.addTypes(appendMatrixType);
  rules.add("gpu.subgroup_mma_load_matrix", load);
  rules.add("gpu.subgroup_mma_store_matrix", store);
  rules.add("gpu.subgroup_mma_compute", compute);
  rules.add("gpu.subgroup_mma_elementwise", elementwise);
  rules.add("gpu.subgroup_mma_extract_thread_local", extract);
  rules.add("gpu.subgroup_mma_insert_thread_local", insert);
  rules.add("gpu.subgroup_mma_constant_matrix", [](Decoder &d, Operation *op) {
    d.mapLanes(op, [](ArrayRef<Reg> x) { return x[0]; });
  });
}

} // namespace phifuzz::reference
