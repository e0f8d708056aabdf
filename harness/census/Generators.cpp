#include "harness/census/Generators.h"

#include "core/Wire.h"
#include "generators/shaped/Route.h"
#include "harness/census/Draw.h"
#include "harness/compile/Ir.h"
#include "harness/sandbox/QuietChild.h"
#include "oracles/reference/Reference.h"

#include "mlir/IR/MLIRContext.h"

using llvm::StringRef;

namespace phifuzz::census {
namespace {

using Order = std::pair<std::vector<uint64_t>, uint64_t>;

/// By dialect, the positions among all definitions of the ops that are drawn.
/// The dialects that are left out need a kernel, or promises from their user.
const std::map<StringRef, std::vector<uint64_t>> &drawableOps() {
  static const auto byDialect = [] {
    std::map<StringRef, std::vector<uint64_t>> ops;
    std::vector<StringRef> runnable = reference::interpretedOps();
    for (auto [position, op] : llvm::enumerate(definitions::all().ops))
      if (canDraw(op) && llvm::binary_search(runnable, StringRef(op.name)) &&
          !llvm::is_contained({"memref.dealloc", "memref.realloc",
                               "memref.assume_alignment",
                               "memref.distinct_objects", "memref.copy",
                               "memref.reshape", "tensor.reshape"},
                              op.name))
        ops[StringRef(op.name).split('.').first].push_back(position);
    return ops;
  }();
  return byDialect;
}

std::string fill(StringRef request) {
  static const std::unique_ptr<mlir::MLIRContext> context = [] {
    std::unique_ptr<mlir::MLIRContext> made = createContext();
    made->getOrLoadDialect("func");
    for (const auto &[dialect, ops] : drawableOps())
      made->getOrLoadDialect(dialect);
    return made;
  }();
  auto [positions, seed] = wire::decode<Order>(request);
  std::vector<const definitions::Op *> ops;
  for (uint64_t position : positions)
    ops.push_back(&definitions::all().ops[position]);
  return drawFunction(ops, seed, *context);
}

Order drawOrder(Choices &choices, unsigned size) {
  StringRef dialect = choices.pick({"arith", "arith", "arith", "math", "math",
                                    "math", "complex", "complex", "index",
                                    "vector", "tensor", "memref", "tosa"});
  Order order{{}, choices.bits()};
  for (int64_t count = choices.between(1, std::max(size / 8, 1U)); count;
       --count) {
    Choices::Scope draws(choices, Part::Statement);
    uint64_t position = choices.pick(drawableOps().at(
        dialect == "tosa" || choices.percent(80) ? dialect : "arith"));
    if (choices.takeCommon(definitions::all().ops[position].name))
      order.first.push_back(position);
  }
  return order;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  static QuietChild child(fill, std::chrono::seconds(5));
  Case generated;
  // An order comes to nothing when a verifier dies on it.
  for (unsigned orders = 8; orders && generated.program.empty(); --orders)
    generated.program =
        llvm::expectedToOptional(
            child.ask(wire::encode(drawOrder(choices, options.size))))
            .value_or("");
  gen::shaped::addRoute(choices, options, generated);
  return generated;
}

} // namespace

llvm::ArrayRef<Generator> everyGenerator() {
  static const std::vector<Generator> generators = [] {
    std::vector<Generator> all = allGenerators().vec();
    all.push_back({"forms",
                   "any op that verifies, with types and attributes drawn from "
                   "its definition",
                   10, 22, generate});
    return all;
  }();
  return generators;
}

} // namespace phifuzz::census
