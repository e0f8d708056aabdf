// `gpu.warp_execute_on_lane_0`. A vector that is larger inside than outside is
// cut into one block for each lane, the lanes counting in row-major order.

#include "oracles/reference/Shared.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

/// For each element of `whole`: the lane that has it, and its place there.
SmallVector<std::pair<int64_t, int64_t>> distribute(VectorType whole,
                                                    VectorType part) {
  SmallVector<int64_t> lanes =
      *computeShapeRatio(whole.getShape(), part.getShape());
  SmallVector<std::pair<int64_t, int64_t>> places;
  forEachLane(whole.getShape(), [&](ArrayRef<int64_t> position) {
    int64_t lane = 0, place = 0;
    for (auto [i, count, size] : llvm::zip(position, lanes, part.getShape())) {
      lane = lane * count + i / size;
      place = place * size + i % size;
    }
    places.emplace_back(lane, place);
  });
  return places;
}

void executeOnFirstLane(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto warp = cast<gpu::WarpExecuteOnLane0Op>(op);
  if (warp.getWarpSize() != 32)
    return d.unsupported(op);
  Reg own = d.reg(warp.getLaneid());
  Reg lanes = b.reduce(machine::Scope::Subgroup, Op::Add, d.index(1));
  b.require(
      b.emit(Op::And, {b.emit(Op::Eq, {lanes, d.index(warp.getWarpSize())}),
                       b.emit(Op::Eq, {own, b.builtin(machine::Builtin::LaneId,
                                                      0, own.type)})}),
      "a warp that is not whole, or a false lane id");
  auto fromLane = [&](Reg value, int64_t lane) {
    return b.shuffle(machine::Scope::Subgroup, value, d.index(lane));
  };
  Regs arguments;
  for (auto [outer, inner] :
       llvm::zip(warp.getArgs(), warp.getBody()->getArguments())) {
    if (outer.getType() == inner.getType()) {
      llvm::append_range(arguments, d.regs(outer));
      continue;
    }
    for (auto [lane, place] : distribute(cast<VectorType>(inner.getType()),
                                         cast<VectorType>(outer.getType())))
      arguments.push_back(fromLane(d.regs(outer)[place], lane));
  }
  TypeRange yielded = warp.getTerminator()->getOperandTypes();
  Regs made = b.ifElse(
      b.emit(Op::Eq, {own, d.index(0)}),
      [&] { return d.inlineRegion(warp.getWarpRegion(), arguments); },
      [&] {
        return llvm::map_to_vector<4>(
            d.typesOf(yielded),
            [&](machine::Type type) { return b.constant(type, 0); });
      });
  Regs results;
  ArrayRef<Reg> rest = made;
  for (auto [inner, outer] : llvm::zip(yielded, op->getResultTypes())) {
    Regs whole;
    for (size_t count = d.typesOf(inner).size(); count && !rest.empty();
         --count)
      whole.push_back(fromLane(rest.consume_front(), 0));
    if (inner == outer || d.failed()) {
      results.append(whole);
      continue;
    }
    SmallVector<Regs> byPlace(d.typesOf(outer).size());
    for (auto [element, where] :
         llvm::zip(whole, distribute(cast<VectorType>(inner),
                                     cast<VectorType>(outer))))
      byPlace[where.second].push_back(element);
    for (const Regs &lanes : byPlace)
      results.push_back(b.pick(lanes, own, machine::Value::poison()));
  }
  d.define(op, results);
}

} // namespace

void addWarpRules(Rules &rules) {
  rules.add("gpu.warp_execute_on_lane_0", executeOnFirstLane);
}

} // namespace phifuzz::reference
