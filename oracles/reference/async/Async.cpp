// The async dialect. Its definition allows a task to run to its end where it is
// started, so that is what the machine does. Other orders are the business of
// the async invariant.

#include "oracles/reference/Decoder.h"

#include "mlir/Dialect/Async/IR/AsyncTypes.h"

using mlir::Operation;
namespace async = mlir::async;

namespace phifuzz::reference {

/// A value is what it wraps. Tokens, groups and coroutines have no registers.
static bool appendAsyncType(Decoder &decoder, mlir::Type type, Types &types) {
  auto value = llvm::dyn_cast<async::ValueType>(type);
  if (value)
    types.append(decoder.typesOf(value.getValueType()));
  return value ||
         llvm::isa<async::TokenType, async::GroupType, async::CoroIdType,
                   async::CoroHandleType, async::CoroStateType>(type);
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
  machine::Type type = decoder.scalarType(op->getResult(0).getType());
  decoder.define(
      op, decoder.builder().constant(
              type, machine::Value::undecided(type, machine::Cause::Schedule)));
}

/// A coroutine stores into its value before it hands that on.
static void decodeCreate(Decoder &decoder, Operation *op) {
  Regs variables;
  for (machine::Type type : decoder.typesOf(op->getResultTypes())) {
    variables.push_back(decoder.builder().variable(type));
    decoder.builder().move(
        variables.back(),
        decoder.builder().constant(type, machine::Value::undefined(type)));
  }
  decoder.define(op, variables);
}

static void decodeStore(Decoder &decoder, Operation *op) {
  Operation *maker = op->getOperand(1).getDefiningOp();
  if (!maker || maker->getName().getStringRef() != "async.runtime.create")
    return decoder.unsupported(op);
  decoder.builder().move(decoder.regs(op->getOperand(1)),
                         decoder.regs(op->getOperand(0)));
}

/// Each suspension resumes at once. An error is a failed assertion, which ends
/// the run where it happens.
static void addRuntimeRules(Rules &rules) {
  for (const char *name :
       {"async.coro.id", "async.coro.begin", "async.coro.save",
        "async.runtime.create_group", "async.runtime.create"})
    rules.add(name, decodeCreate);
  for (const char *name :
       {"async.coro.free", "async.coro.end", "async.runtime.resume",
        "async.runtime.await", "async.runtime.await_and_resume",
        "async.runtime.set_available", "async.runtime.add_ref",
        "async.runtime.drop_ref"})
    rules.ignore(name);
  rules.add("async.coro.suspend", [](Decoder &decoder, Operation *op) {
    decoder.jump(op->getSuccessor(1), {});
  });
  rules.add("async.runtime.store", decodeStore);
  rules.identity("async.runtime.load");
  rules.add("async.runtime.add_to_group", decodeAddToGroup);
  constexpr machine::Type boolean = machine::Type::boolean();
  rules.add("async.runtime.is_error", [=](Decoder &decoder, Operation *op) {
    decoder.define(op, decoder.builder().constant(boolean, 0));
  });
  rules.add("async.runtime.set_error", [=](Decoder &decoder, Operation *) {
    decoder.builder().assertThat(decoder.builder().constant(boolean, 0));
  });
}

void addAsyncRules(Rules &rules) {
  rules.addTypes(appendAsyncType);
  rules.add("async.execute", decodeExecute);
  rules.yield("async.yield");
  rules.identity("async.await");
  rules.add("async.create_group", decodeCreateGroup);
  rules.add("async.add_to_group", decodeAddToGroup);
  rules.ignore("async.await_all");
  addRuntimeRules(rules);
}

} // namespace phifuzz::reference
