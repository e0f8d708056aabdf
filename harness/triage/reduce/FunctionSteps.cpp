#include "harness/triage/reduce/Steps.h"
#include "harness/triage/reduce/Surgery.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace phifuzz::reducer {
namespace {

/// A function with a body, and the ops that call or launch it.
struct Function {
  FunctionOpInterface op;
  SmallVector<Operation *> callers;
};

} // namespace

static std::vector<Function> functionsOf(const Draft &draft) {
  llvm::DenseMap<Attribute, SmallVector<Operation *>> callers;
  for (Operation *op : draft.ops())
    for (StringRef name : {"callee", "kernel"})
      if (auto symbol = op->getAttrOfType<SymbolRefAttr>(name))
        callers[symbol.getLeafReference()].push_back(op);

  std::vector<Function> functions;
  for (Operation *op : draft.ops())
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && op->hasAttr("function_type") && !function.isExternal())
      functions.push_back({function, callers.lookup(op->getAttr("sym_name"))});
  return functions;
}

static void inlineCall(Operation *call, Block &body) {
  IRMapping mapping;
  mapping.map(body.getArguments(), call->getOperands());
  OpBuilder builder(call);
  for (Operation &op : llvm::drop_end(body))
    builder.clone(op, mapping);
  for (auto [result, value] :
       llvm::zip(call->getResults(), body.back().getOperands()))
    result.replaceAllUsesWith(mapping.lookupOrDefault(value));
}

void inlineCalls(Draft &draft, Edits &edits) {
  for (Function &function : functionsOf(draft)) {
    Region &body = function.op.getFunctionBody();
    if (function.callers.empty() || !body.hasOneBlock() ||
        body.front().empty() ||
        llvm::any_of(function.callers, [&](Operation *call) {
          return function.op->isAncestor(call) || isTerminator(call) ||
                 call->getNumOperands() != body.getNumArguments();
        }))
      continue;
    edits.emplace_back([&draft, function, &body] {
      for (Operation *call : function.callers) {
        inlineCall(call, body.front());
        draft.discard(call);
      }
      draft.discard(function.op);
    });
  }
}

static SmallVector<Operation *> returnsOf(FunctionOpInterface function) {
  SmallVector<Operation *> returns;
  for (Block &block : function.getFunctionBody())
    if (!block.empty() && block.hasNoSuccessors() &&
        block.back().getNumOperands() == function.getNumResults())
      returns.push_back(&block.back());
  return returns;
}

static void dropFunctionResult(Function function, unsigned index) {
  for (Operation *call : function.callers) {
    if (index >= call->getNumResults() ||
        !replaceByStandIn(call->getResult(index), call))
      return;
    eraseResult(call, index);
  }
  for (Operation *exit : returnsOf(function.op))
    eraseOperand(exit, index);
  (void)function.op.eraseResult(index);
}

void dropFunctionResults(Draft &draft, Edits &edits) {
  for (Function &function : functionsOf(draft))
    for (unsigned i = function.op.getNumResults(); i-- > 0;)
      edits.emplace_back([=] { dropFunctionResult(function, i); });
}

void returnIntermediate(Draft &draft, Edits &edits) {
  for (Function &function : functionsOf(draft)) {
    SmallVector<Operation *> returns = returnsOf(function.op);
    if (!function.callers.empty() || returns.size() != 1 ||
        function.op.getNumResults() != 1)
      continue;
    SmallVector<Value> values = valuesBefore(returns.front());
    for (Value value : llvm::reverse(values))
      if (Operation *source = value.getDefiningOp();
          source && !isConstant(source))
        edits.emplace_back(
            [op = function.op, exit = returns.front(), value]() mutable {
              exit->setOperand(0, value);
              op.setType(op.cloneTypeWith(op.getArgumentTypes(),
                                          TypeRange(ValueRange(value))));
            });
  }
}

/// Removes the directive of one argument, and moves the later ones down.
static void renumber(std::map<unsigned, Literals> &directives, unsigned gone) {
  std::map<unsigned, Literals> moved;
  for (auto &[position, literals] : directives)
    if (position != gone)
      moved[position - (position > gone)] = std::move(literals);
  directives = std::move(moved);
}

static void dropFunctionArgument(Draft &draft, Function function,
                                 unsigned index) {
  unsigned fromEnd = function.op.getNumArguments() - index;
  for (Operation *call : function.callers)
    if (call->getNumOperands() >= fromEnd)
      eraseOperand(call, call->getNumOperands() - fromEnd);
  (void)function.op.eraseArgument(index);

  Inputs &inputs = draft.settings.inputs;
  if (inputs.entry.empty() ? function.callers.empty()
                           : function.op.getName() == inputs.entry) {
    renumber(inputs.args, index);
    renumber(inputs.shapes, index);
  }
}

/// Drops memory that a `gpu.func` declares as arguments after its real ones.
static void dropAttribution(FunctionOpInterface function, unsigned index) {
  constexpr StringLiteral countName = "workgroup_attributions";
  auto count = function->getAttrOfType<IntegerAttr>(countName);
  if (count && index < function.getNumArguments() + count.getInt())
    function->setAttr(countName,
                      IntegerAttr::get(count.getType(), count.getInt() - 1));
  function.getFunctionBody().eraseArgument(index);
}

void dropFunctionArguments(Draft &draft, Edits &edits) {
  for (Function &function : functionsOf(draft)) {
    for (BlockArgument argument :
         llvm::reverse(function.op.getFunctionBody().getArguments())) {
      unsigned index = argument.getArgNumber();
      if (!argument.use_empty())
        continue;
      if (index < function.op.getNumArguments())
        edits.emplace_back([&draft, function, index] {
          dropFunctionArgument(draft, function, index);
        });
      else
        edits.emplace_back([=] { dropAttribution(function.op, index); });
    }
  }
}

} // namespace phifuzz::reducer
