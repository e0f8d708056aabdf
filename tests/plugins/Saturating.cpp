// A dialect of saturating arithmetic, with folders, a slow lowering to trust, a
// fast one, and a build of that with a mistake in each op.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include "llvm/Config/llvm-config.h"

using namespace mlir;
using arith::CmpIPredicate;

namespace {

enum Kind : uint8_t { Add, Subtract, AddUnsigned, Multiply, Divide, Shift };

constexpr StringLiteral names[] = {"sat.addi", "sat.subi", "sat.addui",
                                   "sat.muli", "sat.divi", "sat.shli"};

int64_t amountOf(Operation *op) {
  auto amount = op->getAttrOfType<IntegerAttr>("amount");
  return amount ? amount.getInt() : -1;
}

/// On i8, i16 or i32. `sat.shli` has one operand and an `amount`.
template <Kind kind>
class SatOp
    : public Op<SatOp<kind>, OpTrait::VariadicOperands, OpTrait::OneResult,
                OpTrait::SameOperandsAndResultType> {
public:
  using SatOp::Op::Op;
  static StringRef getOperationName() { return names[kind]; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static TypeID resolveTypeID() {
    static SelfOwningTypeID id;
    return id;
  }

  LogicalResult verify() {
    Operation *op = this->getOperation();
    Type type = op->getResult(0).getType();
    if (!type.isSignlessInteger(8) && !type.isSignlessInteger(16) &&
        !type.isSignlessInteger(32))
      return op->emitOpError("takes i8, i16 or i32");
    if (op->getNumOperands() != (kind == Shift ? 1 : 2))
      return op->emitOpError("has the wrong number of operands");
    if (kind == Shift &&
        (amountOf(op) < 0 || amountOf(op) >= type.getIntOrFloatBitWidth()))
      return op->emitOpError("needs an amount below its width");
    return success();
  }

  OpFoldResult fold(ArrayRef<Attribute> operands) {
    auto first = dyn_cast_or_null<IntegerAttr>(operands.front());
    auto last = dyn_cast_or_null<IntegerAttr>(operands.back());
    if (!first || !last || (kind == Divide && last.getValue().isZero()))
      return {};
    APInt a = first.getValue(), b = last.getValue();
    switch (kind) {
    case Add:
      return IntegerAttr::get(first.getType(), a.sadd_sat(b));
    case Subtract:
      return IntegerAttr::get(first.getType(), a.ssub_sat(b));
    case AddUnsigned:
      return IntegerAttr::get(first.getType(), a.uadd_sat(b));
    case Multiply:
      return IntegerAttr::get(first.getType(), a.smul_sat(b));
    case Divide:
      return IntegerAttr::get(
          first.getType(),
          a.isMinSignedValue() && b.isAllOnes() ? ~a : a.sdiv(b));
    case Shift:
      return IntegerAttr::get(
          first.getType(),
          a.isZero() ? a : a.sshl_sat(amountOf(this->getOperation())));
    }
  }
};

class SatDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SatDialect)
  explicit SatDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<SatDialect>()) {
    context->loadDialect<arith::ArithDialect>();
    addOperations<SatOp<Add>, SatOp<Subtract>, SatOp<AddUnsigned>,
                  SatOp<Multiply>, SatOp<Divide>, SatOp<Shift>>();
  }
  static StringRef getDialectNamespace() { return "sat"; }
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                 Location at) override {
    return arith::ConstantOp::materialize(builder, value, type, at);
  }
};

/// Writes what takes the place of one op.
class Lowering {
public:
  Lowering(OpBuilder &builder, Operation *op)
      : builder(builder), op(op), a(op->getOperands().front()),
        b(op->getOperands().back()), type(a.getType()),
        lowest(-(int64_t{1} << (type.getIntOrFloatBitWidth() - 1))) {}

  /// Computes in 64 bits, and clamps.
  Value slow(Kind kind) {
    Type wide = builder.getI64Type();
    StringRef extend = kind == AddUnsigned ? "extui" : "extsi";
    constexpr StringLiteral plain[] = {"addi", "subi",  "addi",
                                       "muli", "divsi", "shli"};
    Value exact =
        make(plain[kind], {make(extend, a, wide),
                           kind == Shift ? constant(amountOf(op), wide)
                                         : make(extend, b, wide)});
    int64_t highest = kind == AddUnsigned ? -2 * lowest - 1 : ~lowest;
    exact = make("maxsi", {exact, constant(lowest, wide)});
    return make("trunci", make("minsi", {exact, constant(highest, wide)}),
                type);
  }

  Value fast(Kind kind, bool isWrong) {
    switch (kind) {
    case Add: {
      // Only the two lowest numbers overflow to zero.
      Value sum = make("addi", {a, b});
      Value under = compare(isWrong ? CmpIPredicate::sgt : CmpIPredicate::sge,
                            sum, constant(0));
      Value overflows = make(
          "select",
          {isNegative(a), make("andi", {isNegative(b), under}),
           isNegative(make("andi", {sum, make("xori", {b, constant(-1)})}))});
      return make("select", {overflows, limitFor(a), sum});
    }
    case Subtract: {
      if (isWrong)
        b = make("maxsi", {b, constant(lowest + 1)});
      Value difference = make("subi", {a, b});
      return make("select",
                  {isNegative(make("andi", {make("xori", {a, b}),
                                            make("xori", {a, difference})})),
                   limitFor(a), difference});
    }
    case AddUnsigned: {
      Value sum = make("addi", {a, b});
      return make(
          "select",
          {compare(isWrong ? CmpIPredicate::slt : CmpIPredicate::ult, sum, a),
           constant(-1), sum});
    }
    case Multiply:
      return isWrong ? make("select", {both(37, 91), a, slow(kind)})
                     : slow(kind);
    case Divide:
      return make(
          isWrong ? "floordivsi" : "divsi",
          {make("select", {both(lowest, -1), constant(lowest + 1), a}), b});
    case Shift: {
      Value amount = constant(amountOf(op)),
            shifted = make("shli", {a, amount});
      Value back = make(isWrong ? "shrui" : "shrsi", {shifted, amount});
      return make("select",
                  {compare(CmpIPredicate::eq, back, a), shifted, limitFor(a)});
    }
    }
  }

private:
  Value make(StringRef name, ValueRange operands, Type result = {}) {
    return builder
        .create(OperationState(op->getLoc(), ("arith." + name).str(), operands,
                               result ? result : operands.back().getType()))
        ->getResult(0);
  }
  Value constant(int64_t number, Type own = {}) {
    return arith::ConstantIntOp::create(builder, op->getLoc(), own ? own : type,
                                        number);
  }
  Value compare(CmpIPredicate predicate, Value x, Value y) {
    return arith::CmpIOp::create(builder, op->getLoc(), predicate, x, y);
  }
  Value isNegative(Value x) {
    return compare(CmpIPredicate::slt, x, constant(0));
  }
  Value both(int64_t x, int64_t y) {
    return make("andi", {compare(CmpIPredicate::eq, a, constant(x)),
                         compare(CmpIPredicate::eq, b, constant(y))});
  }
  Value limitFor(Value x) {
    return make("select", {isNegative(x), constant(lowest), constant(~lowest)});
  }

  OpBuilder &builder;
  Operation *op;
  Value a, b;
  Type type;
  int64_t lowest;
};

struct Recipe {
  StringRef pass;
  bool isSlow, isWrong, isGreedy;
};

struct LowerOne : RewritePattern {
  LowerOne(MLIRContext *context, Kind kind, Recipe recipe)
      : RewritePattern(names[kind], 1, context), kind(kind), recipe(recipe) {
    constexpr StringLiteral titles[] = {"LowerAdd",         "LowerSubtract",
                                        "LowerAddUnsigned", "LowerMultiply",
                                        "LowerDivide",      "LowerShift"};
    setDebugName(titles[kind]);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Lowering lowering(rewriter, op);
    rewriter.replaceOp(op, recipe.isSlow ? lowering.slow(kind)
                                         : lowering.fast(kind, recipe.isWrong));
    return success();
  }
  Kind kind;
  Recipe recipe;
};

class SatPass : public PassWrapper<SatPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SatPass)
  explicit SatPass(Recipe recipe) : recipe(recipe) {}
  StringRef getArgument() const override { return recipe.pass; }
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation()->walk([&](Operation *op) {
      if (op->getName().getDialectNamespace() == "sat")
        ops.push_back(op);
    });
    RewritePatternSet patterns(&getContext());
    for (Kind kind : {Add, Subtract, AddUnsigned, Multiply, Divide, Shift})
      patterns.add<LowerOne>(&getContext(), kind, recipe);
    ConversionTarget target(getContext());
    target.addLegalDialect<arith::ArithDialect>();
    if (failed(recipe.isGreedy
                   ? applyOpPatternsGreedily(
                         ops, std::move(patterns),
                         GreedyRewriteConfig().setStrictness(
                             GreedyRewriteStrictness::ExistingOps))
                   : applyPartialConversion(ops, target, std::move(patterns))))
      signalPassFailure();
  }

private:
  Recipe recipe;
};

void registerPasses() {
  static constexpr Recipe recipes[] = {
      {"sat-reference", true, false, false},
      {"sat-lower", false, false, false},
      {"sat-lower-wrong", false, true, false},
      {"sat-rewrite-wrong", false, true, true}};
  for (Recipe recipe : recipes)
    registerPass([recipe] { return std::make_unique<SatPass>(recipe); });
}

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "sat", LLVM_VERSION_STRING, registerPasses};
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "sat", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) { registry->insert<SatDialect>(); }};
}
