// LLVM's coroutines, and MLIR's async runtime. As in the async dialect, a task
// runs to its end where it is started: whatever it awaits is ready, and each
// suspension resumes at once. References are not counted.

#include "targets/llvm/semantics/Llvm.h"

using namespace mlir;

namespace phifuzz::reference {

static Rules::Rule giving(uint64_t bits) {
  return [=](Decoder &d, Operation *op) {
    Regs regs;
    for (machine::Type type : d.typesOf(op->getResultTypes()))
      regs.push_back(d.builder().constant(type, bits));
    d.define(op, regs);
  };
}

void addCoroutineRules(Rules &rules) {
  rules.addTypes([](Decoder &, Type type, Types &) {
    return type.getAbstractType().getName() == "llvm.token";
  });
  // A suspension that gives 0 has been resumed.
  for (StringRef name :
       {"llvm.mlir.none", "llvm.intr.coro.id", "llvm.intr.coro.save",
        "llvm.intr.coro.suspend", "llvm.intr.coro.end"})
    rules.add(name, giving(0));
  rules.add("llvm.intr.coro.size", giving(8));
  rules.add("llvm.intr.coro.align", giving(8));
  rules.identity("llvm.intr.coro.begin");
  rules.identity("llvm.intr.coro.free");

  auto add = [&](StringRef name, StringRef signature, Rules::Rule rule) {
    addRoutine(rules, ("mlirAsyncRuntime" + name).str(), signature,
               std::move(rule));
  };
  add("CreateToken", ">p", giving(0));
  add("CreateGroup", "i>p", giving(0));
  add("CreateValue", "i>p", [](Decoder &d, Operation *call) {
    d.define(call, d.builder().allocate(d.reg(call->getOperand(0)),
                                        machine::Space::Device));
  });
  add("GetValueStorage", "p>p", rules.ops.at("async.await"));
  add("AddTokenToGroup", "pp>i", rules.ops.at("async.add_to_group"));
  add("Execute", "pp>", giving(0));
  for (StringRef name : {"AddRef", "DropRef"})
    add(name, "pi>", giving(0));
  for (StringRef name : {"EmplaceToken", "EmplaceValue", "AwaitToken",
                         "AwaitValue", "AwaitAllInGroup"})
    add(name, "p>", giving(0));
  for (StringRef name : {"AwaitTokenAndExecute", "AwaitValueAndExecute",
                         "AwaitAllInGroupAndExecute"})
    add(name, "ppp>", giving(0));
  for (StringRef name : {"IsTokenError", "IsValueError", "IsGroupError"})
    add(name, "p>i", giving(0));
  for (StringRef name : {"SetTokenError", "SetValueError"})
    add(name, "p>", rules.ops.at("async.runtime.set_error"));
}

} // namespace phifuzz::reference
