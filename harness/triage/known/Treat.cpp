#include "harness/triage/known/Treat.h"

#include "harness/compile/Ir.h"
#include "harness/triage/reduce/Draft.h"
#include "harness/triage/reduce/Surgery.h"

using namespace mlir;

namespace phifuzz {
namespace {

using Action = Antidote::Action;

Ir read(StringRef program, MLIRContext &context) {
  bool allowed = context.allowsUnregisteredDialects();
  context.allowUnregisteredDialects();
  FirstError silence(context);
  Ir module = parseUnverified(program, context);
  context.allowUnregisteredDialects(allowed);
  return module;
}

/// An op that cannot go by itself, as a terminator cannot, takes the op around
/// it along.
Ir without(const Selector &trigger, Operation *module,
           std::optional<size_t> only = std::nullopt) {
  constexpr StringRef mark = "phifuzz.trigger";
  reducer::Draft draft({}, {}, module);
  draft.keepUnused = true;
  draft.module->setLoc(module->getLoc());
  for (auto [copy, original] :
       llvm::zip(draft.ops(), reducer::opsBackwards(module)))
    copy->setLoc(original->getLoc());
  std::vector<Operation *> going = trigger.findIn(draft.module.get());
  if (only)
    going = {going[*only]};
  while (!going.empty()) {
    for (Operation *op : going) {
      if (op == draft.module.get())
        return read("module {}", *module->getContext());
      op->setDiscardableAttr(mark, UnitAttr::get(op->getContext()));
      if (!op->hasTrait<OpTrait::IsTerminator>())
        draft.discard(op);
    }
    draft.sweep();
    going.clear();
    draft.module->walk([&](Operation *op) {
      if (op->removeDiscardableAttr(mark))
        going.push_back(op->getParentOp());
    });
  }
  return draft.module;
}

std::string rewritten(StringRef text, const Action &action) {
  std::string result;
  SmallVector<StringRef> groups;
  while (action.expression->match(text, &groups) && !groups[0].empty()) {
    size_t end = groups[0].end() - text.begin();
    result += action.expression->sub(action.replacement, text.take_front(end));
    text = text.drop_front(end);
  }
  return result + text.str();
}

} // namespace

Patient::Patient(const Case &testCase, MLIRContext &context, bool isReadable)
    : testCase(testCase),
      module(isReadable ? read(testCase.program, context) : nullptr) {
  if (!module)
    module = read("module {}", context);
}

bool Patient::hasOptionsOf(const Antidote &antidote) const {
  return !antidote.options || antidote.options->match(testCase.pipeline);
}

bool Patient::hasTriggerOf(const Antidote &antidote) const {
  return llvm::any_of(antidote.actions, [&](const Action &action) {
    return !action.ops.findIn(module.get()).empty();
  });
}

std::optional<Patient>
Patient::withoutExcused(ArrayRef<const Antidote *> antidotes,
                        size_t position) const {
  for (const Antidote *antidote : antidotes)
    for (const Action &action : antidote->actions) {
      size_t count = action.type == Action::Excuse
                         ? action.ops.findIn(module.get()).size()
                         : 0;
      if (position >= count) {
        position -= count;
        continue;
      }
      Patient patient = *this;
      patient.module = without(action.ops, module.get(), position);
      patient.testCase.program = printWithLocations(patient.module.get());
      return patient;
    }
  return std::nullopt;
}

Case Patient::treated(ArrayRef<const Antidote *> antidotes,
                      bool canVeto) const {
  Case result = testCase;
  result.expectedBuffers.clear();
  result.expectedResults.clear();
  Ir current = module;
  std::vector<const Action *> excuses;
  for (const Antidote *antidote : antidotes)
    for (const Action &action : antidote->actions) {
      if (action.type == Action::Veto && canVeto) {
        result.treatment.vetoes.push_back(
            {antidote->patterns, action.ops.text});
        continue;
      }
      if (action.ops.findIn(current.get()).empty())
        continue;
      switch (action.type) {
      case Action::Veto:
      case Action::Remove:
        current = without(action.ops, current.get());
        // It broke its rule through the trigger.
        result.invalid.clear();
        break;
      case Action::Excuse:
        excuses.push_back(&action);
        break;
      case Action::Rewrite:
        result.pipeline = rewritten(result.pipeline, action);
        if (Ir next = read(rewritten(printWithLocations(current.get()), action),
                           *module->getContext()))
          current = next;
        break;
      case Action::Skip:
        result.pipeline = formatPipeline({});
        break;
      }
    }
  if (current != module)
    result.program = printWithLocations(current.get());
  if (excuses.empty())
    return result;
  Ir guarded = clone(current.get());
  for (const Action *excuse : excuses)
    for (Operation *op : excuse->ops.findIn(guarded.get()))
      if (op != guarded.get())
        excuse->condition.forbidAt(op, testCase.pipeline);
  result.treatment.guardedProgram = printWithLocations(guarded.get());
  return result;
}

} // namespace phifuzz
