// A compiler under development, as the tests play it: a dialect with a right
// and a wrong lowering, a rewrite that is wrong, passes that are slow, and
// passes that crash or give up the way that builds with assertions do.

#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Config/llvm-config.h"

#include <ctime>
#include <unistd.h>

// After MLIR's headers, which must match the library's build.
#undef NDEBUG
#include <cassert>

using namespace mlir;

namespace {

/// `%y = toy.twice %x : i32`.
class TwiceOp : public Op<TwiceOp, OpTrait::OneOperand, OpTrait::OneResult> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TwiceOp)
  using Op::Op;

  static StringRef getOperationName() { return "toy.twice"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    OpAsmParser::UnresolvedOperand operand;
    return failure(
        parser.parseOperand(operand) ||
        parser.parseColonType(state.types.emplace_back()) ||
        parser.resolveOperand(operand, state.types.back(), state.operands));
  }

  void print(OpAsmPrinter &printer) {
    printer << ' ' << getOperand() << " : " << getOperand().getType();
  }
};

class ToyDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyDialect)

  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    addOperations<TwiceOp>();
  }

  static StringRef getDialectNamespace() { return "toy"; }
};

void replaceBy(PatternRewriter &rewriter, Operation *op, StringRef name,
               ValueRange operands) {
  rewriter.replaceOp(
      op, rewriter.create(OperationState(op->getLoc(), name, operands,
                                         op->getResultTypes())));
}

struct LowerTwice : RewritePattern {
  explicit LowerTwice(MLIRContext *context)
      : RewritePattern("toy.twice", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    replaceBy(rewriter, op, "arith.addi",
              {op->getOperand(0), op->getOperand(0)});
    return success();
  }
};

struct LowerTwiceToZero : RewritePattern {
  explicit LowerTwiceToZero(MLIRContext *context)
      : RewritePattern("toy.twice", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    replaceBy(rewriter, op, "arith.subi",
              {op->getOperand(0), op->getOperand(0)});
    return success();
  }
};

/// Wrong for a negative operand.
struct ForgetSign : RewritePattern {
  explicit ForgetSign(MLIRContext *context)
      : RewritePattern("arith.shrsi", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    replaceBy(rewriter, op, "arith.shrui", op->getOperands());
    return success();
  }
};

template <typename Pattern>
void apply(Operation *root) {
  RewritePatternSet patterns(root->getContext());
  patterns.add<Pattern>(root->getContext());
  (void)applyPatternsGreedily(root, std::move(patterns),
                              GreedyRewriteConfig().enableFolding(false));
}

void expectFewOps(Operation *root) {
  root->walk([](Operation *op) {
    StringRef name = op->getName().getStringRef();
    assert(name != "arith.muli" && "products are not supported yet");
    if (name == "arith.subi")
      llvm::llvm_unreachable_internal("a difference", __FILE__, __LINE__);
  });
}

/// Moves each `toy.twice` up to its operand, and forgets that an argument has
/// no defining op.
void hoistTwice(Operation *root) {
  SmallVector<TwiceOp> ops;
  root->walk([&](TwiceOp op) { ops.push_back(op); });
  for (TwiceOp op : ops)
    op->moveAfter(op.getOperand().getDefiningOp());
}

/// Looks for each op's twins by going through its whole block.
void markTwins(Operation *root) {
  root->walk([](Operation *op) {
    if (op->getNumOperands() == 0)
      return;
    auto isTwin = [&](Operation &other) {
      return other.getName() == op->getName() &&
             llvm::equal(other.getOperands(), op->getOperands());
    };
    if (llvm::count_if(*op->getBlock(), isTwin) > 1)
      op->setAttr("toy.twin", UnitAttr::get(op->getContext()));
  });
}

size_t countOps(Operation *root, StringRef prefix) {
  size_t count = 0;
  root->walk([&](Operation *op) {
    count += op->getName().getStringRef().starts_with(prefix);
  });
  return count;
}

/// Takes 0.4 s of CPU time over any arithmetic.
void dawdle(Operation *root) {
  std::clock_t end = std::clock() + CLOCKS_PER_SEC * 4 / 10;
  while (countOps(root, "arith.") > 0 && std::clock() < end)
    ;
}

/// Dies on arithmetic if the current folder has a file `fuse`, and deletes
/// that.
void dieOnce(Operation *root) {
  if (countOps(root, "arith.") > 0 && unlink("fuse") == 0)
    std::abort();
}

/// Its crash takes many attempts to reduce, and each takes a while.
void dieLate(Operation *root) {
  usleep(50'000);
  assert(countOps(root, "arith.muli") < 100 && "too many products");
}

class ToyPass : public PassWrapper<ToyPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyPass)

  ToyPass(StringRef argument, void (*body)(Operation *))
      : argument(argument), body(body) {}

  StringRef getArgument() const override { return argument; }
  void runOnOperation() override { body(getOperation()); }

private:
  StringRef argument;
  void (*body)(Operation *);
};

void registerPasses() {
  static constexpr std::pair<StringRef, void (*)(Operation *)> passes[] = {
      {"toy-lower", apply<LowerTwice>},
      {"toy-wrong-shift", apply<ForgetSign>},
      {"toy-assert", expectFewOps},
      {"toy-hoist", hoistTwice},
      {"toy-quadratic", markTwins},
      {"toy-lower-to-zero", apply<LowerTwiceToZero>},
      {"toy-slow", dawdle},
      {"toy-dies-once", dieOnce},
      {"toy-dies-late", dieLate},
  };
  for (const auto &pass : passes)
    registerPass(
        [pass] { return std::make_unique<ToyPass>(pass.first, pass.second); });
}

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "toy", LLVM_VERSION_STRING, registerPasses};
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "toy", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) { registry->insert<ToyDialect>(); }};
}
