// The vector ops that load and store. A lane that is out of bounds, and neither
// masked off nor padded, is undefined.

#include "oracles/reference/Shared.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/Interfaces/VectorInterfaces.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

/// Where one lane of a vector lies in memory.
struct Place {
  Regs indices;
  /// Whether the lane is accessed at all. None: it always is.
  std::optional<Reg> active;

  void onlyIf(Builder &b, Reg condition) {
    active = active ? b.emit(Op::And, {*active, condition}) : condition;
  }
};
using Places = SmallVector<Place>;

void loadLanes(Decoder &d, Operation *op, const MemRef &view,
               const Places &places, ArrayRef<Reg> fallback) {
  Regs lanes;
  for (auto [i, place] : llvm::enumerate(places)) {
    auto load = [&, &place = place] { return d.load(view, place.indices); };
    auto skip = [&, i = i] { return Regs{fallback[i % fallback.size()]}; };
    lanes.append(place.active ? d.builder().ifElse(*place.active, load, skip)
                              : load());
  }
  d.define(op, lanes);
}

void storeLanes(Decoder &d, Value vector, const MemRef &view,
                const Places &places) {
  ArrayRef<Reg> lanes = d.regs(vector);
  size_t each = lanes.size() / places.size();
  for (auto [i, place] : llvm::enumerate(places)) {
    auto store = [&, i = i, &place = place] {
      d.store(lanes.slice(i * each, each), view, place.indices);
    };
    if (place.active)
      d.builder().ifThen(*place.active, store);
    else
      store();
  }
}

/// The operands that start with a memref or tensor and its indices.
struct Access {
  Access(Decoder &d, ValueRange operands)
      : view(d.memref(operands.front())),
        start(d.regs(operands.slice(1, view.rank()))),
        rest(operands.drop_front(1 + view.rank())) {}

  /// The lanes of `vector`, which spans the last dimensions.
  Places block(Decoder &d, Value vector, Value mask = {}) const {
    if (isa<VectorType>(view.element))
      return {{start, std::nullopt}};
    Places places;
    forEachLane(cast<VectorType>(vector.getType()).getShape(),
                [&](ArrayRef<int64_t> position) {
                  Place place = {start, std::nullopt};
                  for (auto [i, step] : llvm::zip(llvm::reverse(place.indices),
                                                  llvm::reverse(position)))
                    i = d.builder().add(i, d.index(step));
                  if (mask)
                    place.active = d.regs(mask)[places.size()];
                  places.push_back(place);
                });
    return places;
  }

  /// Lanes at `distances` along the last dimension.
  Places scattered(Decoder &d, ArrayRef<Reg> distances, Value mask) const {
    Builder &b = d.builder();
    Places places;
    for (auto [distance, active] : llvm::zip(distances, d.regs(mask))) {
      places.push_back({start, active});
      if (!start.empty())
        places.back().indices.back() = b.add(
            start.back(), b.convert(Op::ResizeS, distance, d.indexType()));
    }
    return places;
  }

  /// The active lanes, next to each other.
  Places compressed(Decoder &d, Value mask) const {
    Builder &b = d.builder();
    Regs distances = {d.index(0)};
    for (Reg active : d.regs(mask))
      distances.push_back(b.add(distances.back(),
                                b.convert(Op::ResizeU, active, d.indexType())));
    return scattered(d, distances, mask);
  }

  MemRef view;
  Regs start;
  ValueRange rest;
};

/// A dimension not stated to be in bounds is padded, or not written.
Places transferPlaces(Decoder &d, Operation *op, const Access &access) {
  Builder &b = d.builder();
  auto transfer = cast<VectorTransferOpInterface>(op);
  AffineMap map = transfer.getPermutationMap();
  Value mask = transfer.getMask() ? transfer.getMask() : maskAround(op);
  if (isa<VectorType>(access.view.element) ||
      (transfer.getMask() && maskAround(op))) {
    d.unsupported(op);
    return {{access.start, std::nullopt}};
  }

  Places places;
  forEachLane(transfer.getVectorType().getShape(), [&](ArrayRef<int64_t> lane) {
    Place place = {access.start, std::nullopt};
    // A mask's dimensions are in the memory's order, without broadcasts.
    size_t inMask = 0;
    for (unsigned dimension = 0; dimension < map.getNumDims(); ++dimension) {
      std::optional<unsigned> axis =
          map.getResultPosition(getAffineDimExpr(dimension, op->getContext()));
      if (!axis)
        continue;
      Reg &i = place.indices[dimension];
      i = b.add(i, d.index(lane[*axis]));
      if (!transfer.isDimInBounds(*axis))
        place.onlyIf(b, b.emit(Op::LtS, {i, access.view.sizes[dimension]}));
      inMask =
          inMask * transfer.getVectorType().getDimSize(*axis) + lane[*axis];
    }
    if (mask)
      place.onlyIf(b, d.regs(mask)[inMask]);
    places.push_back(place);
  });
  return places;
}

/// Stores to a memref, or defines the result as a changed copy of a tensor.
void write(Decoder &d, Operation *op, Value vector, const Access &access,
           const Places &places) {
  MemRef target = op->getNumResults() ? d.clone(access.view) : access.view;
  storeLanes(d, vector, target, places);
  d.define(op, target.flatten());
}

} // namespace

void addVectorMemoryRules(Rules &rules) {
  rules.add("vector.load", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    loadLanes(d, op, access.view, access.block(d, op->getResult(0)), {});
  });
  rules.add("vector.store", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands().drop_front());
    write(d, op, op->getOperand(0), access, access.block(d, op->getOperand(0)));
  });
  rules.add("vector.maskedload", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    loadLanes(d, op, access.view,
              access.block(d, op->getResult(0), access.rest[0]),
              d.regs(access.rest[1]));
  });
  rules.add("vector.maskedstore", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    write(d, op, access.rest[1], access,
          access.block(d, access.rest[1], access.rest[0]));
  });
  rules.add("vector.gather", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    loadLanes(d, op, access.view,
              access.scattered(d, d.regs(access.rest[0]), access.rest[1]),
              d.regs(access.rest[2]));
  });
  rules.add("vector.scatter", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    write(d, op, access.rest[2], access,
          access.scattered(d, d.regs(access.rest[0]), access.rest[1]));
  });
  rules.add("vector.expandload", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    loadLanes(d, op, access.view, access.compressed(d, access.rest[0]),
              d.regs(access.rest[1]));
  });
  rules.add("vector.compressstore", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    write(d, op, access.rest[1], access, access.compressed(d, access.rest[0]));
  });
  rules.add("vector.transfer_read", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    loadLanes(d, op, access.view, transferPlaces(d, op, access),
              d.regs(access.rest[0]));
  });
  rules.add("vector.transfer_write", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands().drop_front());
    write(d, op, op->getOperand(0), access, transferPlaces(d, op, access));
  });
}

} // namespace phifuzz::reference
