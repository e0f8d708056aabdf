#include "oracles/refinement/Record.h"

#include "oracles/reference/Reference.h"

#include "mlir/IR/OpDefinition.h"

using namespace mlir;

namespace phifuzz::refinement {

using machine::Step;
using reference::Observed;

/// Of a fused location the first part, and of an inlined op its own.
static Location siteOf(Operation *op) {
  Location location = op->getLoc();
  while (true) {
    auto fused = dyn_cast<FusedLoc>(location);
    if (auto call = dyn_cast<CallSiteLoc>(location))
      location = call.getCallee();
    else if (fused && !fused.getLocations().empty())
      location = fused.getLocations().front();
    else
      return location;
  }
}

bool isConstant(Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); }

static bool isExported(OpResult result) {
  // What a lowered loop makes inside, such as its next counter, is no result.
  Operation *parent = result.getOwner()->getParentOp();
  if (parent && siteOf(parent) == siteOf(result.getOwner()))
    return false;
  return llvm::any_of(result.getUsers(), [&](Operation *user) {
    return siteOf(user) != siteOf(result.getOwner());
  });
}

Activity &Record::at(Operation *op) {
  return activities[siteOf(op).getAsOpaquePointer()];
}

Operation *Record::makerOf(const Step &step) const {
  Operation *op = opAt(step.origin);
  auto what = std::bit_cast<Observed>(step.position);
  return op && step.kind == Step::Observed && !what.isOperand &&
                 isExported(op->getResult(what.number))
             ? op
             : nullptr;
}

Record::Record(Executable &executable, const InputSet &inputs,
               machine::RunOptions options, bool isSource)
    : origins(executable.origins) {
  options.log = &log;
  run = executable.run(inputs, options);
  for (Operation *op : allOps())
    at(op).ops.push_back(op);
  for (const Step &step : log) {
    Operation *op = opAt(step.origin);
    if (!op)
      continue;
    Activity &activity = at(op);
    auto what = std::bit_cast<Observed>(step.position);
    if (step.kind == Step::Stored) {
      activity.stores.push_back(step);
      activity.storers.insert(step.origin);
    } else if (what.isOperand) {
      activity.operands[isSource ? what.number : 0].push_back(
          {step.type, step.value});
      activity.takers.insert({op, step.position});
    } else if (makerOf(step) && isConstant(op)) {
      activity.constants.push_back({step.type, step.value});
    } else if (makerOf(step)) {
      activity.results.push_back({step.type, step.value});
      activity.makers.insert({op, step.position});
    }
  }
}

} // namespace phifuzz::refinement
