// Statements that the conversion of kernels refuses, and that the conversion of
// their own dialect takes.

#include "generators/common/Literals.h"
#include "generators/kernel/Body.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen::kernel {

void emitTable(Body &body) {
  if (!body.plan.stopsEarly)
    return;
  Type element = body.choices.pick(body.plan.stored);
  if (!body.builder.take("tensor.extract", element))
    return;
  std::string type = "tensor<";
  std::vector<Value> indices;
  std::vector<int64_t> extents(body.choices.between(1, 2));
  for (int64_t &extent : extents) {
    extent = body.choices.between(1, 3);
    type += cat(extent, 'x');
    indices.push_back(body.builder.pickBelow(indexType, extent));
  }
  type += element.str() + '>';

  auto randomList = [&](auto &self, llvm::ArrayRef<int64_t> shape) {
    if (shape.empty())
      return randomLiteral(body.choices, element);
    std::vector<std::string> parts(shape.front());
    for (std::string &part : parts)
      part = self(self, shape.drop_front());
    return cat('[', llvm::join(parts, ", "), ']');
  };
  std::string table = body.out.define(
      "arith.constant dense<", randomList(randomList, extents), "> : ", type);
  body.builder.add({body.out.define("tensor.extract ", table, '[',
                                    joinNames(indices), "] : ", type),
                    element});
}

/// Takes apart one of two complex numbers. With only one, a fold would do that.
void emitComplex(Body &body) {
  if (!body.plan.stopsEarly)
    return;
  Builder &builder = body.builder;
  Type part = builder.pickType();
  if (!part.isFloat() || part.isVector() ||
      !builder.take("complex.create", part))
    return;
  std::string type = cat(" : complex<", part.str(), '>');
  std::string made = body.out.define(
      "complex.create ", joinNames(pickValues(body, {part, part})), type);
  std::vector<std::string> literals(2);
  for (std::string &literal : literals)
    literal = cat(randomLiteral(body.choices, part), " : ", part.str());
  std::string constant = body.out.define("complex.constant [",
                                         llvm::join(literals, ", "), ']', type);
  Value condition = builder.pickCondition();
  std::string chosen = body.out.define("arith.select ", condition.name, ", ",
                                       made, ", ", constant, type);
  for (llvm::StringRef op : {"complex.re ", "complex.im "})
    builder.add({body.out.define(op, chosen, type), part});
}

static std::string edge(llvm::StringRef block, llvm::ArrayRef<Value> values) {
  return values.empty() ? block.str()
                        : cat(block, '(', typedOperands(values), ')');
}

/// A block that may be skipped, and then one with arguments. The regions of scf
/// have room for only one block, so this stands at the top of a function.
void emitBranches(Body &body) {
  if (!body.plan.stopsEarly || body.depth || !body.choices.take("cf.cond_br"))
    return;
  std::vector<Type> types = drawCarriedTypes(body, "cf.br", 2);
  std::string skipped = body.out.block();
  std::string join = body.out.block();
  bool isDead =
      body.plan.palette.release >= 22 && body.draw(25, "ub.unreachable");
  Value condition = body.builder.pickCondition();
  if (isDead)
    condition = body.builder.compare("ne", condition, condition);
  std::string shortcut = edge(join, pickValues(body, types));
  body.out.line("cf.cond_br ", condition.name, ", ", skipped, ", ", shortcut);

  body.out.label(skipped, ':');
  if (isDead) {
    body.out.line("ub.unreachable");
  } else {
    Region region(body, 1, false);
    emitStatements(body);
    std::string onward = edge(join, pickValues(body, types));
    observeUnused(body);
    body.out.line("cf.br ", onward);
  }

  std::vector<Value> arguments = nameValues(body, types);
  body.out.label(join, '(', declareAll(arguments), "):");
  addAll(body, arguments);
}

} // namespace phifuzz::gen::kernel
