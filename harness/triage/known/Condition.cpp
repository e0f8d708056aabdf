#include "harness/triage/known/Condition.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace phifuzz {
namespace {

using arith::CmpFPredicate;
using arith::CmpIPredicate;

struct Comparator {
  StringRef spelling;
  CmpIPredicate onIntegers;
  CmpFPredicate onFloats;
};

constexpr Comparator comparators[] = {
    {"==", CmpIPredicate::eq, CmpFPredicate::OEQ},
    {"!=", CmpIPredicate::ne, CmpFPredicate::UNE},
    {"<", CmpIPredicate::slt, CmpFPredicate::OLT},
    {"<=", CmpIPredicate::sle, CmpFPredicate::OLE},
    {">", CmpIPredicate::sgt, CmpFPredicate::OGT},
    {">=", CmpIPredicate::sge, CmpFPredicate::OGE},
    {"u<", CmpIPredicate::ult, CmpFPredicate::ULT},
    {"u>=", CmpIPredicate::uge, CmpFPredicate::UGE},
};

bool namesAValue(StringRef term) {
  unsigned position = 0;
  return term.consume_front("$")
             ? !term.getAsInteger(10, position)
             : llvm::is_contained({"lower", "upper", "step"}, term);
}

bool namesANumber(StringRef term) {
  double number = 0;
  return term == "min" || !term.getAsDouble(number);
}

/// Builds tests before one op, for one dimension of it if it is a loop.
class TestBuilder : public ImplicitLocOpBuilder {
public:
  TestBuilder(Operation *op, unsigned dimension)
      : ImplicitLocOpBuilder(op->getLoc(), op), op(op), dimension(dimension) {}

  /// Null if the op lacks such values.
  Value test(const Condition::Clause &clause) {
    Value left = valueOf(clause.left);
    if (!left ||
        !isa<IntegerType, IndexType, FloatType, VectorType>(left.getType()))
      return nullptr;
    Value right = namesAValue(clause.right)
                      ? valueOf(clause.right)
                      : numberLike(left.getType(), clause.right);
    if (!right || right.getType() != left.getType())
      return nullptr;
    const Comparator &how = comparators[clause.comparison];
    if (isa<FloatType>(getElementTypeOrSelf(left)))
      return arith::CmpFOp::create(*this, how.onFloats, left, right);
    return arith::CmpIOp::create(*this, how.onIntegers, left, right);
  }

  /// Divides by zero where `holds`.
  void forbid(Value holds) {
    Value yes = numberLike(holds.getType(), "-1");
    arith::DivUIOp::create(*this, yes,
                           arith::XOrIOp::create(*this, holds, yes));
  }

private:
  Value valueOf(StringRef term) {
    if (unsigned position = 0;
        term.consume_front("$") && !term.getAsInteger(10, position))
      return position < op->getNumOperands() ? op->getOperand(position)
                                             : nullptr;
    // The interface has an affine loop's bounds only if they are constant.
    if (auto loop = dyn_cast<affine::AffineForOp>(op); loop && term == "lower")
      return affine::AffineMaxOp::create(*this, loop.getLowerBoundMap(),
                                         loop.getLowerBoundOperands());
    if (auto loop = dyn_cast<affine::AffineForOp>(op); loop && term == "upper")
      return affine::AffineMinOp::create(*this, loop.getUpperBoundMap(),
                                         loop.getUpperBoundOperands());
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (!loop)
      return nullptr;
    auto all = term == "lower"   ? loop.getLoopLowerBounds()
               : term == "upper" ? loop.getLoopUpperBounds()
                                 : loop.getLoopSteps();
    if (!all || dimension >= all->size())
      return nullptr;
    if (auto fixed = dyn_cast<Attribute>((*all)[dimension]))
      return arith::ConstantIndexOp::create(*this,
                                            cast<IntegerAttr>(fixed).getInt());
    return cast<Value>((*all)[dimension]);
  }

  /// Null if the type cannot hold it.
  Value numberLike(Type type, StringRef text) {
    Type scalar = getElementTypeOrSelf(type);
    TypedAttr value;
    if (double real = 0; isa<FloatType>(scalar)) {
      if (text.getAsDouble(real))
        return nullptr;
      value = getFloatAttr(scalar, real);
    } else {
      // An index is narrowed to 32 bits on the way to a GPU.
      unsigned width = scalar.isIndex() ? 32 : scalar.getIntOrFloatBitWidth();
      int64_t whole = llvm::minIntN(std::min(width, 64U));
      if (text != "min" && (text.getAsInteger(10, whole) ||
                            !(scalar.isIndex() || llvm::isIntN(width, whole))))
        return nullptr;
      value = getIntegerAttr(scalar, whole);
    }
    if (auto vector = dyn_cast<VectorType>(type))
      value = DenseElementsAttr::get(vector, Attribute(value));
    return arith::ConstantOp::create(*this, value);
  }

  Operation *op;
  unsigned dimension;
};

} // namespace

llvm::Expected<Condition> Condition::read(Scanner &scanner) {
  Condition condition;
  do {
    std::vector<Clause> &clauses = condition.choices.emplace_back();
    do {
      Clause &clause = clauses.emplace_back();
      if (!namesAValue(scanner.peek()))
        return scanner.expected("$N, lower, upper or step");
      clause.left = scanner.word();
      const Comparator *how =
          std::ranges::find(comparators, scanner.peek(), &Comparator::spelling);
      if (how == std::end(comparators))
        return scanner.expected("a comparison");
      clause.comparison = how - comparators;
      scanner.word();
      if (!namesAValue(scanner.peek()) && !namesANumber(scanner.peek()))
        return scanner.expected("a value or a number");
      clause.right = scanner.word();
    } while (scanner.takeWord("and"));
  } while (scanner.takeWord("or"));
  return condition;
}

void Condition::forbidAt(Operation *op) const {
  op->getContext()->loadDialect<arith::ArithDialect>();
  size_t dimensions = 1;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    if (auto variables = loop.getLoopInductionVars())
      dimensions = variables->size();
  for (unsigned dimension = 0; dimension < dimensions; ++dimension)
    for (const std::vector<Clause> &clauses : choices) {
      TestBuilder builder(op, dimension);
      SmallVector<Value> tests = llvm::map_to_vector(
          clauses, [&](const Clause &clause) { return builder.test(clause); });
      if (llvm::is_contained(tests, Value()) ||
          !llvm::all_equal(ValueRange(tests).getTypes()))
        continue;
      Value all = tests.pop_back_val();
      for (Value test : tests)
        all = arith::AndIOp::create(builder, all, test);
      builder.forbid(all);
    }
}

} // namespace phifuzz
