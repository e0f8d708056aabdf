// SPV_KHR_cooperative_matrix. Its arithmetic is that of any composite.

#include "oracles/reference/Matrices.h"
#include "targets/vulkan/semantics/Declarations.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"

namespace dialect = mlir::spirv;
using mlir::Operation;

namespace phifuzz::reference {
namespace {

dialect::CooperativeMatrixType matrixOf(mlir::Value value) {
  return llvm::dyn_cast<dialect::CooperativeMatrixType>(value.getType());
}

/// The pointer comes first, and the stride last.
MatrixInMemory placeOf(Decoder &d, Operation *op, mlir::Value value) {
  dialect::CooperativeMatrixType matrix = matrixOf(value);
  mlir::Value pointer = op->getOperand(0);
  mlir::Type pointee =
      llvm::cast<dialect::PointerType>(pointer.getType()).getPointeeType();
  if (!pointee.isIntOrFloat() ||
      d.scalarType(pointee) != d.scalarType(matrix.getElementType()))
    d.unsupported(op);
  auto layout = op->getAttrOfType<dialect::CooperativeMatrixLayoutKHRAttr>(
      "matrix_layout");
  return {d.reg(pointer), d.reg(op->getOperands().back()),
          layout.getValue() == dialect::CooperativeMatrixLayoutKHR::ColumnMajor,
          matrix.getRows(), matrix.getColumns()};
}

void load(Decoder &d, Operation *op) {
  d.define(op, loadMatrix(d, placeOf(d, op, op->getResult(0)),
                          d.typesOf(op->getResultTypes()).front()));
}

void store(Decoder &d, Operation *op) {
  mlir::Value matrix = op->getOperand(1);
  storeMatrix(d, op, placeOf(d, op, matrix), d.regs(matrix));
}

/// Integers are unsigned unless an operand of the instruction says otherwise,
/// whatever their types are.
void multiplyAdd(Decoder &d, Operation *op) {
  using Operands = dialect::CooperativeMatrixOperandsKHR;
  auto given = op->getAttrOfType<dialect::CooperativeMatrixOperandsKHRAttr>(
      "matrix_operands");
  auto has = [&](Operands bit) {
    return given && bitEnumContainsAll(given.getValue(), bit);
  };
  if (has(Operands::AccSat))
    return d.unsupported(op);
  multiplyMatrices(d, op, matrixOf(op->getOperand(0)).getColumns(),
                   has(Operands::ASigned), has(Operands::BSigned));
}

} // namespace

void addCooperativeMatrixRules(Rules &rules) {
  rules.add("spirv.KHR.CooperativeMatrixLoad", load);
  rules.add("spirv.KHR.CooperativeMatrixStore", store);
  rules.add("spirv.KHR.CooperativeMatrixMulAdd", multiplyAdd);
  auto forMatrices = [&](llvm::StringRef name, llvm::StringRef counterpart) {
    Rules::Rule &rule = rules.ops[name];
    rule = [plain = rule, own = rules.ops.at(counterpart)](Decoder &d,
                                                           Operation *op) {
      bool hasMatrix = matrixOf(op->getResult(0)) ||
                       llvm::any_of(op->getOperands(), matrixOf);
      (hasMatrix ? own : plain)(d, op);
    };
  };
  forMatrices("spirv.CompositeConstruct", "gpu.subgroup_mma_constant_matrix");
  forMatrices("spirv.CompositeExtract",
              "gpu.subgroup_mma_extract_thread_local");
  forMatrices("spirv.CompositeInsert", "gpu.subgroup_mma_insert_thread_local");
}

} // namespace phifuzz::reference
