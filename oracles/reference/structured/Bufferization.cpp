#include "oracles/reference/structured/Structured.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

/// Whether `op`, or an op around it, comes after `point` in its block.
bool comesAfter(Operation *op, Operation *point) {
  Operation *sibling = point->getBlock()->findAncestorOpInBlock(*op);
  return sibling && point->isBeforeInBlock(sibling);
}

/// Whether `tensor`, or a tensor that may share its memory, outlives `point`.
bool isUsedAfter(Value tensor, Operation *point) {
  return llvm::any_of(tensor.getUsers(), [&](Operation *user) {
    return comesAfter(user, point) ||
           (isa<OffsetSizeAndStrideOpInterface, CastOpInterface>(user) &&
            user->getNumResults() > 0 && user->getOperand(0) == tensor &&
            isUsedAfter(user->getResult(0), point));
  });
}

/// Whether an op after `point` may write to `buffer` or a view of it. The ops
/// here may copy or alias as the compiler likes, so such a write has no one
/// meaning. Materializing a tensor once the old one is dead is the exception:
/// that is how tensor code updates a buffer.
bool isWrittenAfter(Value buffer, Operation *point) {
  if (isa<TensorType>(buffer.getType()))
    return false;
  return llvm::any_of(buffer.getUsers(), [&](Operation *user) {
    if (isa<ViewLikeOpInterface>(user) && user->getNumResults() > 0)
      return isWrittenAfter(user->getResult(0), point);
    if (!comesAfter(user, point))
      return false;
    if (user->getName().getStringRef() ==
        "bufferization.materialize_in_destination")
      return isUsedAfter(point->getResult(0), user);
    return isa<CallOpInterface>(user) ||
           hasEffect<MemoryEffects::Write>(user, buffer);
  });
}

/// Whether a fresh row-major buffer can have the type of `buffer`.
bool allowsRowMajor(Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || type.getLayout().isIdentity())
    return static_cast<bool>(type);
  auto layout = dyn_cast<StridedLayoutAttr>(type.getLayout());
  return layout && ShapedType::isDynamic(layout.getOffset()) &&
         llvm::all_of(layout.getStrides(), ShapedType::isDynamic);
}

void defineAsCopy(Decoder &d, Operation *op) {
  d.define(op->getResult(0), d.clone(d.memref(op->getOperand(0))));
}

void decodeToTensor(Decoder &d, Operation *op) {
  Value buffer = op->getOperand(0);
  if (!isa<MemRefType>(buffer.getType()) || isWrittenAfter(buffer, op))
    return d.unsupported("a meaning for writes to a buffer behind a tensor");
  defineAsCopy(d, op);
  if (!op->hasAttr("writable"))
    return;
  // Bufferization may compute anything in a writable buffer, or leave it alone.
  Regs lanes;
  MemRef memory = d.memref(buffer);
  for (machine::Type type : d.typesOf(memory.element))
    lanes.push_back(
        d.builder().constant(type, machine::Value::undecided(type)));
  d.forEachIndex(memory.sizes,
                 [&](ArrayRef<Reg> at) { d.store(lanes, memory, at); });
}

/// `to_buffer` and `clone`.
void decodeNewBuffer(Decoder &d, Operation *op) {
  Value source = op->getOperand(0);
  Value result = op->getResult(0);
  if (!allowsRowMajor(result))
    return d.unsupported(op);
  if (isWrittenAfter(result, op) || isWrittenAfter(source, op))
    return d.unsupported("a meaning for writes to a buffer that may be shared");
  defineAsCopy(d, op);
}

void decodeAllocTensor(Decoder &d, Operation *op) {
  if (op->getNumOperands() > 0 && isa<TensorType>(op->getOperand(0).getType()))
    return d.define(op->getResult(0), d.memref(op->getOperand(0)));
  // A size hint may follow the extents.
  auto type = cast<ShapedType>(op->getResult(0).getType());
  ValueRange extents = op->getOperands().take_front(type.getNumDynamicDims());
  defineFresh(d, op, resultSizes(d, op, extents));
}

void decodeMaterialize(Decoder &d, Operation *op) {
  MemRef source = d.memref(op->getOperand(0));
  MemRef destination = d.memref(op->getOperand(1));
  d.copy(source, op->getNumResults() == 0
                     ? destination
                     : defineFresh(d, op, destination.sizes));
}

/// Frees each owned buffer that is not retained, once, and passes the ownership
/// of the others on to the retained ones.
void decodeDealloc(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  size_t count = (op->getNumOperands() - op->getNumResults()) / 2;
  ValueRange buffers = op->getOperands().take_front(count);
  Regs owned = d.regs(op->getOperands().slice(count, count));
  ValueRange retained = op->getOperands().drop_front(2 * count);

  auto alias = [&](Value first, Value second) {
    machine::Type address = machine::Type::integer(64);
    return b.emit(Op::Eq, {d.memref(first).base.as(address),
                           d.memref(second).base.as(address)});
  };
  Reg no = b.constant(machine::Type::boolean(), 0);
  Regs inherited(retained.size(), no);
  for (size_t i = 0; i < count; ++i) {
    Reg isSpared = no;
    for (auto [kept, inherits] : llvm::zip(retained, inherited)) {
      Reg same = alias(buffers[i], kept);
      inherits = b.select(same, b.emit(Op::Or, {inherits, owned[i]}), inherits);
      isSpared = b.emit(Op::Or, {isSpared, same});
    }
    for (size_t earlier = 0; earlier < i; ++earlier)
      isSpared = b.emit(Op::Or,
                        {isSpared, b.select(alias(buffers[i], buffers[earlier]),
                                            owned[earlier], no)});
    b.ifThen(b.select(isSpared, no, owned[i]),
             [&] { b.free(d.memref(buffers[i]).base); });
  }
  d.define(op, inherited);
}

} // namespace

void addBufferizationRules(Rules &rules) {
  addShapedRule(rules, "bufferization.alloc_tensor", decodeAllocTensor);
  addShapedRule(rules, "bufferization.clone", decodeNewBuffer);
  addShapedRule(rules, "bufferization.dealloc", decodeDealloc);
  rules.ignore("bufferization.dealloc_tensor");
  addShapedRule(rules, "bufferization.materialize_in_destination",
                decodeMaterialize);
  addShapedRule(rules, "bufferization.to_buffer", decodeNewBuffer);
  addShapedRule(rules, "bufferization.to_tensor", decodeToTensor);
}

} // namespace phifuzz::reference
