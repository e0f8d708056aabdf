// The async dialect. Its definition allows a task to run to its end where it is
// started, so that is what the machine does. Other orders are the business of
// the async invariant.

#include "oracles/reference/Decoder.h"

#include "mlir/Dialect/Async/IR/AsyncTypes.h"

using mlir::Operation;
namespace async = mlir::async;

namespace phifuzz::reference {

/// A value is what it wraps. Tokens and groups have no registers.
static bool appendAsyncType(Decoder &decoder, mlir::Type type, Types &types) {
  auto value = llvm::dyn_cast<async::ValueType>(type);
  if (value)
    types.append(decoder.typesOf(value.getValueType()));
  return value || llvm::isa<async::TokenType, async::GroupType>(type);
}

static void decodeExecute(Decoder &decoder, Operation *op) {
  decoder.define(op, decoder.inlineRegion(op->getRegion(0),
                                          decoder.regs(op->getOperands())));
}

static void decodeCreateGroup(Decoder &decoder, Operation *op) {
  decoder.define(op, {});
}

/// A member's rank depends on the schedule.
static void decodeAddToGroup(Decoder &decoder, Operation *op) {
  machine::Type type = decoder.indexType();
  decoder.define(
      op, decoder.builder().constant(
              type, machine::Value::undecided(type, machine::Cause::Schedule)));
}

void addAsyncRules(Rules &rules) {
  rules.addTypes(appendAsyncType);
  rules.add("async.execute", decodeExecute);
  rules.yield("async.yield");
  rules.identity("async.await");
  rules.add("async.create_group", decodeCreateGroup);
  rules.add("async.add_to_group", decodeAddToGroup);
  rules.ignore("async.await_all");
}

} // namespace phifuzz::reference
