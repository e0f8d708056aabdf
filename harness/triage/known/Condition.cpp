#include "harness/triage/known/Condition.h"

#include "core/Pipeline.h"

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
  /// Whether it compares the remainder of the two with zero.
  bool takesRemainder = false;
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
    {"!%", CmpIPredicate::ne, CmpFPredicate::UNE, true},
};

bool namesAValue(StringRef term) {
  unsigned position = 0;
  return term.consume_front("$")
             ? !term.getAsInteger(10, position)
             : llvm::is_contained({"lower", "upper", "step", "span"}, term);
}

bool namesANumber(StringRef term) {
  double number = 0;
  return term == "min" || term.starts_with("@") || !term.getAsDouble(number);
}

/// The values of a pass's option for `@option`, and else the term itself.
std::vector<std::string> choicesOf(StringRef term, StringRef pipeline) {
  if (!term.consume_front("@"))
    return {term.str()};
  std::vector<std::string> values;
  for (const PassStep &step :
       llvm::expectedToOptional(parsePipeline(pipeline)).value_or(Pipeline()))
    for (StringRef option : step.options)
      if (option.consume_front(term) && option.consume_front("="))
        for (StringRef value : llvm::split(option.trim("{}"), ','))
          values.push_back(value.str());
  return values;
}

/// Builds tests before one op, for one dimension of it if it is a loop.
class TestBuilder : public ImplicitLocOpBuilder {
public:
  TestBuilder(Operation *op, unsigned dimension)
      : ImplicitLocOpBuilder(op->getLoc(), op), op(op), dimension(dimension) {}

  /// Null if the op lacks such values.
  Value test(const Condition::Clause &clause, StringRef pipeline) {
    Value any;
    for (const std::string &right : choicesOf(clause.right, pipeline))
      if (Value holds = compare(valueOf(clause.left), right,
                                comparators[clause.comparison]))
        any = any ? arith::OrIOp::create(*this, any, holds) : holds;
    return any;
  }

  /// Divides by zero where `holds`.
  void forbid(Value holds) {
    Value yes = numberLike(holds.getType(), "-1");
    arith::DivUIOp::create(*this, yes,
                           arith::XOrIOp::create(*this, holds, yes));
  }

private:
  Value compare(Value left, StringRef term, const Comparator &how) {
    if (!left ||
        !isa<IntegerType, IndexType, FloatType, VectorType>(left.getType()))
      return nullptr;
    Value right =
        namesAValue(term) ? valueOf(term) : numberLike(left.getType(), term);
    if (!right || right.getType() != left.getType())
      return nullptr;
    if (isa<FloatType>(getElementTypeOrSelf(left)))
      return how.takesRemainder
                 ? Value()
                 : arith::CmpFOp::create(*this, how.onFloats, left, right);
    if (how.takesRemainder) {
      left = arith::RemSIOp::create(*this, left, right);
      right = numberLike(left.getType(), "0");
    }
    return arith::CmpIOp::create(*this, how.onIntegers, left, right);
  }

  Value valueOf(StringRef term) {
    if (term == "span") {
      Value upper = valueOf("upper"), lower = valueOf("lower");
      return upper && lower ? arith::SubIOp::create(*this, upper, lower)
                            : Value();
    }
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
        return scanner.expected("$N, lower, upper, step or span");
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

void Condition::forbidAt(Operation *op, StringRef pipeline) const {
  op->getContext()->loadDialect<arith::ArithDialect>();
  size_t dimensions = 1;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    if (auto variables = loop.getLoopInductionVars())
      dimensions = variables->size();
  for (unsigned dimension = 0; dimension < dimensions; ++dimension)
    for (const std::vector<Clause> &clauses : choices) {
      TestBuilder builder(op, dimension);
      SmallVector<Value> tests =
          llvm::map_to_vector(clauses, [&](const Clause &clause) {
            return builder.test(clause, pipeline);
          });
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
