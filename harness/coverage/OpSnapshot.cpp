#include "harness/coverage/OpSnapshot.h"

#include "mlir/IR/Operation.h"

#include <bit>

using namespace mlir;

namespace phifuzz {
namespace {

/// Of addresses, since types, attributes and names are uniqued.
class Digest {
public:
  void add(uint64_t word) {
    value = (std::rotl(value, 23) ^ word) * 0x9e3779b97f4a7c15;
  }
  void add(const void *place) { add(reinterpret_cast<uintptr_t>(place)); }

  /// A new use comes first in a value's list.
  void add(Value each) {
    add(each.getAsOpaquePointer());
    if (!each)
      return;
    add(each.getType().getAsOpaquePointer());
    add(each.use_empty() ? nullptr : &*each.use_begin());
  }

  void addOp(Operation &op) {
    add(&op);
    add(op.getName().getAsOpaquePointer());
    add(op.getRawDictionaryAttrs().getAsOpaquePointer());
    add(static_cast<uint64_t>(op.hashProperties()));
    for (Value operand : op.getOperands())
      add(operand);
    for (Value result : op.getResults())
      add(result);
    for (Block *successor : op.getSuccessors())
      add(successor);
    for (Region &region : op.getRegions())
      for (Block &block : region) {
        for (Value argument : block.getArguments())
          add(argument);
        for (Operation &nested : block)
          addOp(nested);
      }
  }

  uint64_t value = 0;
};

/// Patterns put new ops next to the old one.
uint64_t digestOf(Operation &op) {
  Digest digest;
  digest.addOp(op);
  digest.add(op.getBlock());
  digest.add(op.getPrevNode());
  digest.add(op.getNextNode());
  return digest.value;
}

/// Compares addresses only, so `child` may dangle.
bool holds(Operation &parent, const Operation *child) {
  for (Region &region : parent.getRegions())
    for (Block &block : region)
      for (Operation &each : block)
        if (&each == child)
          return true;
  return false;
}

} // namespace

OpSnapshot::OpSnapshot(Operation *op, Operation *root)
    : lineage{op}, digest(digestOf(*op)) {
  while (lineage.back() != root)
    lineage.push_back(lineage.back()->getParentOp());
}

bool OpSnapshot::isOutdated() const {
  // An op may be looked at once it has been found in one that is alive.
  for (size_t level = lineage.size() - 1; level > 0; --level)
    if (!holds(*lineage[level], lineage[level - 1]))
      return true;
  return digestOf(*lineage.front()) != digest;
}

} // namespace phifuzz
