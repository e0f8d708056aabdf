#include "harness/meaning/Elaborator.h"

#include "core/Errors.h"
#include "core/Wording.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/meaning/Folders.h"
#include "harness/meaning/OwnOps.h"
#include "harness/meaning/Semantics.h"
#include "oracles/reference/Marks.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace phifuzz {

static bool isUsers(Operation *op) {
  return !isUpstreamDialect(op->getName().getDialectNamespace());
}

llvm::Expected<std::shared_ptr<Elaborator>>
Elaborator::create(const Case &testCase, Toolchain &toolchain) {
  auto self = std::make_shared<Elaborator>(testCase, toolchain);
  if (testCase.meanings.semantics.empty())
    return self;
  auto semantics =
      Semantics::parse(llvm::join(testCase.meanings.semantics, "\n"),
                       testCase.file + ": semantics", toolchain.context());
  if (!semantics)
    return semantics.takeError();
  self->semantics = std::make_shared<Semantics>(std::move(*semantics));
  return self;
}

void Elaborator::noteWay(const char *way) {
  if (!llvm::is_contained(ways, way))
    ways.emplace_back(way);
}

/// Blame asks for the same few programs again and again, and each costs a tool
/// a process.
static llvm::Expected<Ir> compileOnce(Toolchain &toolchain,
                                      const Case &trusted) {
  constexpr size_t capacity = 256;
  // It is never freed, since it outlives the contexts.
  static auto *results =
      new std::map<std::pair<const Toolchain *, std::string>, Ir>();
  std::pair key(&toolchain, trusted.pipeline + trusted.program);
  if (auto known = results->find(key); known != results->end())
    return known->second;
  llvm::Expected<Trace> trace =
      toolchain.compile(trusted, {.serializes = false});
  notePosition({});
  if (!trace)
    return trace.takeError();
  if (!trace->result)
    return broken(generalize(trace->failure.value_or(Failure()).message));
  if (results->size() == capacity)
    results->clear();
  if (!toolchain.traits.runsInProcess)
    results->emplace(key, trace->result);
  return trace->result;
}

/// Null if the reference pipeline fails.
Ir Elaborator::lower(Operation *module) {
  llvm::Expected<Ir> result = compileOnce(
      toolchain, {.program = printGeneric(module),
                  .pipeline = testCase.meanings.referencePipeline,
                  .allowUnregistered = testCase.allowUnregistered,
                  .treatment = {.vetoes = testCase.treatment.vetoes}});
  if (!result) {
    failure =
        "the reference pipeline fails: " + llvm::toString(result.takeError());
    return nullptr;
  }
  // As in semantics, an assertion that it adds says where an op is defined.
  llvm::StringSet<> own;
  module->walk([&](cf::AssertOp check) {
    if (!check->hasAttr(reference::preconditionMark))
      own.insert(check.getMsg());
  });
  Ir lowered = clone(result->get());
  lowered->walk([&](cf::AssertOp check) {
    if (!own.contains(check.getMsg()))
      check->setAttr(reference::preconditionMark,
                     UnitAttr::get(check.getContext()));
  });
  noteWay("reference pipeline");
  return lowered;
}

Ir Elaborator::elaborate(Operation *module) {
  const Meanings &meanings = testCase.meanings;
  SmallVector<Operation *> lacking = opsWithoutRule(module);
  if (meanings.empty() ? llvm::none_of(lacking, isUsers) : lacking.empty())
    return nullptr;
  Ir copy = clone(module);
  if (semantics && semantics->applyTo(copy.get()))
    noteWay("semantics");
  lacking = opsWithoutRule(copy.get());
  if (!meanings.referencePipeline.empty() && !lacking.empty())
    if (Ir lowered = lower(copy.get()))
      return lowered;
  for (Operation *op : lacking)
    if (meanings.empty() && isUsers(op) && markWithFolder(op, toolchain)) {
      hasUsedFolder = true;
      noteWay("folders");
    }
  return copy;
}

} // namespace phifuzz
