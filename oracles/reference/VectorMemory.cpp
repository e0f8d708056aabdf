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
  /// Its lane of the `vector.mask` around the op, if there is one.
  std::optional<Reg> unmasked = std::nullopt;

  void onlyIf(Builder &b, Reg condition) {
    active = active ? b.emit(Op::And, {*active, condition}) : condition;
  }
  void maskWith(Builder &b, Reg lane) {
    unmasked = lane;
    // Where the mask is off, the op's own may be poison.
    active = active ? b.select(lane, *active, lane) : lane;
  }
};
using Places = SmallVector<Place>;

/// What the `vector.mask` around a read gives for the lanes that it turns off.
/// Empty if that is the op's `fallback`.
Regs maskedLanes(Decoder &d, Operation *op) {
  if (!maskAround(op))
    return {};
  Operation *masking = op->getParentOp();
  if (masking->getNumOperands() > 1)
    return Regs(d.regs(masking->getOperand(1)));
  if (isa<VectorTransferOpInterface>(op))
    return {};
  Regs lanes;
  for (machine::Type type : d.typesOf(op->getResultTypes()))
    lanes.push_back(
        d.builder().constant(type, machine::Value::undecided(type)));
  return lanes;
}

void loadLanes(Decoder &d, Operation *op, const MemRef &view,
               const Places &places, ArrayRef<Reg> fallback) {
  Regs lanes;
  size_t each = d.typesOf(view.element).size();
  for (auto [i, place] : llvm::enumerate(places)) {
    auto load = [&, &place = place] { return d.load(view, place.indices); };
    auto skip = [&, i = i] {
      return Regs(fallback.slice(i * each % fallback.size(), each));
    };
    lanes.append(place.active ? d.builder().ifElse(*place.active, load, skip)
                              : load());
  }
  for (auto [lane, place, off] : llvm::zip(lanes, places, maskedLanes(d, op)))
    lane = d.builder().select(*place.unmasked, lane, off);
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
    ArrayRef<int64_t> shape = cast<VectorType>(vector.getType()).getShape();
    // Not every verifier compares the ranks.
    if (shape.size() > std::max<size_t>(start.size(), 1))
      d.unsupported(
          "a meaning for a vector of more dimensions than its memory");
    Places places;
    forEachLane(shape, [&](ArrayRef<int64_t> position) {
      Place place = {start, std::nullopt};
      for (auto [i, step] :
           llvm::zip(llvm::reverse(place.indices), llvm::reverse(position)))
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

  /// The same, where a distance may run on into later rows, as those do that
  /// stand for a `tensor.extract` with several subscripts.
  Places gathered(Decoder &d, ArrayRef<Reg> distances, Value mask) const {
    Builder &b = d.builder();
    Places places = scattered(d, distances, mask);
    for (Place &place : places)
      for (size_t dim = view.rank(); dim-- > 1;) {
        Reg &i = place.indices[dim], &outer = place.indices[dim - 1];
        Reg size = b.emit(Op::MaxS, {view.sizes[dim], d.index(1)});
        outer = b.add(outer, b.emit(Op::DivS, {i, size}));
        i = b.emit(Op::RemS, {i, size});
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
  // The other dimensions lie within one element.
  ArrayRef<int64_t> shape =
      transfer.getVectorType().getShape().take_front(map.getNumResults());
  auto element = dyn_cast<VectorType>(access.view.element);
  if (element &&
      (maskAround(op) ||
       element.getElementType() != transfer.getVectorType().getElementType() ||
       element.getShape() !=
           transfer.getVectorType().getShape().drop_front(shape.size()))) {
    d.unsupported(op);
    return {{access.start, std::nullopt}};
  }

  for (Reg start : access.start)
    if (b.constantOf(start).value_or(-1) < 0)
      b.require(b.emit(Op::GeS, {start, d.index(0)}),
                "a transfer from a negative index");
  Places places;
  forEachLane(shape, [&](ArrayRef<int64_t> lane) {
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
      inMask = inMask * shape[*axis] + lane[*axis];
    }
    if (Value mask = transfer.getMask())
      place.onlyIf(b, d.regs(mask)[inMask]);
    if (Value mask = maskAround(op))
      place.maskWith(b, d.regs(mask)[inMask]);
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
    Places places = access.gathered(d, d.regs(access.rest[0]), access.rest[1]);
    if (Value mask = maskAround(op))
      for (auto [place, lane] : llvm::zip(places, d.regs(mask)))
        place.maskWith(d.builder(), lane);
    loadLanes(d, op, access.view, places, d.regs(access.rest[2]));
  });
  rules.add("vector.scatter", [](Decoder &d, Operation *op) {
    Access access(d, op->getOperands());
    write(d, op, access.rest[2], access,
          access.gathered(d, d.regs(access.rest[0]), access.rest[1]));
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
