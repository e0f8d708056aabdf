// The vector ops that compute. Most only rearrange registers.

#include "oracles/reference/Real.h"
#include "oracles/reference/Shared.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace phifuzz::reference {

using Position = ArrayRef<int64_t>;

void forEachLane(Position shape, function_ref<void(Position)> body) {
  SmallVector<int64_t> strides = computeStrides(shape);
  for (int64_t i = 0, n = ShapedType::getNumElements(shape); i < n; ++i)
    body(delinearize(i, strides));
}

Value maskAround(Operation *op) {
  auto masking = dyn_cast<vector::MaskOp>(op->getParentOp());
  return masking ? masking.getMask() : Value();
}

namespace {

/// A scalar has the empty shape.
Position shapeOf(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.getShape() : Position();
}

size_t laneAt(Position shape, Position position) {
  size_t lane = 0;
  for (auto [size, i] : llvm::zip(shape, position))
    lane = lane * size + i;
  return lane;
}

Reg laneOf(Decoder &d, Value value, Position position) {
  return d.regs(value)[laneAt(shapeOf(value), position)];
}

void defineLanes(Decoder &d, Operation *op, function_ref<Reg(Position)> lane) {
  Regs lanes;
  forEachLane(shapeOf(op->getResult(0)),
              [&](Position position) { lanes.push_back(lane(position)); });
  d.define(op, lanes);
}

Reg poisonLike(Decoder &d, Reg reg) {
  return d.builder().constant(reg.type, machine::Value::poison());
}

SmallVector<int64_t> integersOf(ArrayAttr array) {
  return llvm::map_to_vector(array.getAsRange<IntegerAttr>(),
                             [](IntegerAttr value) { return value.getInt(); });
}

void broadcast(Decoder &d, Operation *op) {
  Value source = op->getOperand(0);
  Position shape = shapeOf(source);
  defineLanes(d, op, [&](Position position) {
    SmallVector<int64_t> from(position.take_back(shape.size()));
    for (auto [i, size] : llvm::zip(from, shape))
      i %= size;
    return laneOf(d, source, from);
  });
}

/// Which of the parts of `shape` a position names; poison if it names none.
Reg partAt(Decoder &d, Position shape, Position statics, ValueRange dynamic) {
  Builder &b = d.builder();
  Reg part = d.index(0);
  for (auto [i, size] : llvm::zip(d.mixed(statics, dynamic), shape)) {
    part = b.add(b.mul(part, d.index(size)), i);
    if (static_cast<uint64_t>(b.constantOf(i).value_or(-1)) >=
        static_cast<uint64_t>(size))
      part = b.select(b.emit(Op::LtU, {i, d.index(size)}), part,
                      poisonLike(d, part));
  }
  return part;
}

void extract(Decoder &d, Operation *op) {
  auto extract = cast<vector::ExtractOp>(op);
  ArrayRef<Reg> whole = d.regs(extract.getSource());
  Reg part = partAt(d, shapeOf(extract.getSource()),
                    extract.getStaticPosition(), extract.getDynamicPosition());
  size_t size = ShapedType::getNumElements(shapeOf(extract.getResult()));
  Regs lanes;
  for (size_t lane = 0; lane < size; ++lane) {
    Regs candidates;
    for (size_t i = lane; i < whole.size(); i += size)
      candidates.push_back(whole[i]);
    lanes.push_back(
        d.builder().pick(candidates, part, machine::Value::poison()));
  }
  d.define(op, lanes);
}

void insert(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto insert = cast<vector::InsertOp>(op);
  // The verifier takes any type of those elements.
  if (isa<TensorType, BaseMemRefType>(insert.getValueToStore().getType()))
    return d.unsupported(op);
  ArrayRef<Reg> inserted = d.regs(insert.getValueToStore());
  Regs lanes(d.regs(insert.getDest()));
  Reg part = partAt(d, shapeOf(insert.getDest()), insert.getStaticPosition(),
                    insert.getDynamicPosition());
  for (auto [i, lane] : llvm::enumerate(lanes)) {
    int64_t own = i / inserted.size();
    Reg replacement = inserted[i % inserted.size()];
    if (!b.constantOf(part))
      lane = b.select(b.emit(Op::Eq, {part, d.index(own)}), replacement, lane);
    else if (b.constantOf(part) == own)
      lane = replacement;
  }
  d.define(op, lanes);
}

/// The lanes of `whole` that `part` covers at `offsets`. A part of lower rank
/// lies in the last dimensions.
SmallVector<size_t> lanesOfSlice(Position whole, Position part,
                                 ArrayAttr offsets) {
  SmallVector<int64_t> start = integersOf(offsets);
  start.resize(whole.size());
  SmallVector<size_t> lanes;
  forEachLane(part, [&](Position position) {
    SmallVector<int64_t> at = start;
    for (auto [i, step] : llvm::zip(llvm::reverse(at), llvm::reverse(position)))
      i += step;
    lanes.push_back(laneAt(whole, at));
  });
  return lanes;
}

void extractSlice(Decoder &d, Operation *op) {
  Value source = op->getOperand(0);
  Regs lanes;
  for (size_t lane :
       lanesOfSlice(shapeOf(source), shapeOf(op->getResult(0)),
                    cast<vector::ExtractStridedSliceOp>(op).getOffsets()))
    lanes.push_back(d.regs(source)[lane]);
  d.define(op, lanes);
}

void insertSlice(Decoder &d, Operation *op) {
  Value part = op->getOperand(0), whole = op->getOperand(1);
  Regs lanes(d.regs(whole));
  for (auto [lane, reg] : llvm::zip(
           lanesOfSlice(shapeOf(whole), shapeOf(part),
                        cast<vector::InsertStridedSliceOp>(op).getOffsets()),
           d.regs(part)))
    lanes[lane] = reg;
  d.define(op, lanes);
}

void shuffle(Decoder &d, Operation *op) {
  Position mask = cast<vector::ShuffleOp>(op).getMask();
  Regs both = d.regs(op->getOperands()), lanes;
  int64_t size =
      ShapedType::getNumElements(shapeOf(op->getResult(0)).drop_front());
  for (int64_t part : mask)
    for (int64_t i = 0; i < size; ++i)
      lanes.push_back(part < 0 ? poisonLike(d, both[0])
                               : both[part * size + i]);
  d.define(op, lanes);
}

void interleave(Decoder &d, Operation *op) {
  Regs lanes;
  for (auto [a, b] :
       llvm::zip(d.regs(op->getOperand(0)), d.regs(op->getOperand(1))))
    lanes.append({a, b});
  d.define(op, lanes);
}

void deinterleave(Decoder &d, Operation *op) {
  ArrayRef<Reg> source = d.regs(op->getOperand(0));
  Regs lanes;
  for (size_t first : {0, 1})
    for (size_t i = first; i < source.size(); i += 2)
      lanes.push_back(source[i]);
  d.define(op, lanes);
}

void transpose(Decoder &d, Operation *op) {
  Position permutation = cast<vector::TransposeOp>(op).getPermutation();
  defineLanes(d, op, [&](Position position) {
    SmallVector<int64_t> from(position.size());
    for (auto [dimension, i] : llvm::zip(permutation, position))
      from[dimension] = i;
    return laneOf(d, op->getOperand(0), from);
  });
}

void bitcast(Decoder &d, Operation *op) {
  d.define(op, d.builder().bitcast(d.regs(op->getOperand(0)),
                                   d.scalarType(op->getResult(0).getType())));
}

void defineMask(Decoder &d, Operation *op, ArrayRef<Reg> bounds) {
  Builder &b = d.builder();
  defineLanes(d, op, [&](Position position) {
    // A mask of rank 0 has one bound all the same.
    Reg set = b.constant(machine::Type::boolean(), 1);
    for (auto [i, bound] : llvm::enumerate(bounds))
      set = b.emit(
          Op::And,
          {set, b.emit(Op::LtS,
                       {d.index(position.empty() ? 0 : position[i]), bound})});
    return set;
  });
}

/// Lowerings differ in the order in which they combine floats.
Reg combine(Decoder &d, Operation *op, vector::CombiningKind kind, Reg a,
            Reg b) {
  Op combiner = combinerFor(stringifyEnum(kind), a.type);
  bool rounds = combiner == Op::FAdd || combiner == Op::FMul;
  return d.builder().emit(combiner, {a, b},
                          d.flagsOf(op) | (rounds ? machine::Reassociate : 0));
}

/// `on`, unless `op` is masked off at that position.
Reg unlessMasked(Decoder &d, Operation *op, Position position, Reg on,
                 Reg off) {
  Value mask = maskAround(op);
  return mask ? d.builder().select(laneOf(d, mask, position), on, off) : on;
}

/// Of no lanes at all it is undecided, since lowerings differ in what is
/// neutral.
void reduction(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto reduce = cast<vector::ReductionOp>(op);
  machine::Type type = d.scalarType(reduce.getType());
  Reg result = b.constant(type, machine::Value::undecided(type));
  Reg yes = b.constant(machine::Type::boolean(), 1);
  Reg hasBegun = b.constant(machine::Type::boolean(), 0);
  auto with = [&](Reg lane) {
    if (b.constantOf(hasBegun) == 0)
      return lane;
    Reg combined = combine(d, op, reduce.getKind(), result, lane);
    return hasBegun == yes ? combined : b.select(hasBegun, combined, lane);
  };
  for (auto [i, lane] : llvm::enumerate(d.regs(reduce.getVector()))) {
    auto position = static_cast<int64_t>(i);
    result = unlessMasked(d, op, position, with(lane), result);
    hasBegun = unlessMasked(d, op, position, yes, hasBegun);
  }
  d.define(op, reduce.getAcc() ? with(d.reg(reduce.getAcc())) : result);
}

void multiReduction(Decoder &d, Operation *op) {
  auto reduce = cast<vector::MultiDimReductionOp>(op);
  // The definition is silent, and MLIR's folder leaves the accumulator out.
  if (reduce.getReductionDims().empty())
    return d.define(op, Regs(d.regs(reduce.getSource())));
  Regs lanes(d.regs(reduce.getAcc()));
  forEachLane(shapeOf(reduce.getSource()), [&](Position position) {
    SmallVector<int64_t> kept;
    for (auto [dimension, i] : llvm::enumerate(position))
      if (!reduce.isReducedDim(dimension))
        kept.push_back(i);
    Reg &lane = lanes[laneAt(shapeOf(reduce.getAcc()), kept)];
    Reg combined = combine(d, op, reduce.getKind(), lane,
                           laneOf(d, reduce.getSource(), position));
    lane = unlessMasked(d, op, position, combined, lane);
  });
  d.define(op, lanes);
}

void outerProduct(Decoder &d, Operation *op) {
  auto product = cast<vector::OuterProductOp>(op);
  Regs lanes;
  for (Reg a : d.regs(product.getLhs()))
    for (Reg b : d.regs(product.getRhs()))
      lanes.push_back(combine(d, op, vector::CombiningKind::MUL, a, b));
  if (product.getAcc())
    for (auto [lane, sum] : llvm::zip(lanes, d.regs(product.getAcc())))
      lane = combine(d, op, product.getKind(), lane, sum);
  if (Value mask = maskAround(op))
    for (auto [i, lane, isOn] : llvm::enumerate(lanes, d.regs(mask)))
      lane = product.getAcc()
                 ? d.builder().select(isOn, lane, d.regs(product.getAcc())[i])
                 : decidedIf(d.builder(), isOn, lane);
  d.define(op, lanes);
}

/// An exclusive scan starts with the initial value, and an inclusive one with
/// the first lane. The second result is the end of each row.
void scan(Decoder &d, Operation *op) {
  auto scan = cast<vector::ScanOp>(op);
  Position shape = shapeOf(scan.getSource());
  uint64_t axis = scan.getReductionDim();
  Regs lanes, running(d.regs(scan.getInitialValue()));
  forEachLane(shape, [&](Position position) {
    SmallVector<int64_t> row(position), from(position);
    row.erase(row.begin() + axis);
    Reg &sofar = running[laneAt(shapeOf(scan.getInitialValue()), row)];
    from[axis] -= !scan.getInclusive();
    if (position[axis] > 0)
      sofar = combine(d, op, scan.getKind(), sofar,
                      laneOf(d, scan.getSource(), from));
    else if (scan.getInclusive())
      sofar = laneOf(d, scan.getSource(), from);
    lanes.push_back(sofar);
  });
  lanes.append(running);
  d.define(op, lanes);
}

/// The lanes of a contraction's operand, in the type of its accumulator.
Regs promoted(Decoder &d, Operation *op, Value operand, machine::Type to) {
  Regs lanes(d.regs(operand));
  machine::Type from = lanes.front().type;
  if (from == to)
    return lanes;
  if (from.isFloat() != to.isFloat() || from.width >= to.width)
    d.unsupported(op);
  for (Reg &lane : lanes)
    lane =
        d.builder().convert(to.isFloat() ? Op::FResize : Op::ResizeS, lane, to);
  return lanes;
}

void contraction(Decoder &d, Operation *op) {
  auto contract = cast<vector::ContractionOp>(op);
  machine::Type type = d.scalarType(contract.getAccType());
  Regs left = promoted(d, op, contract.getLhs(), type);
  Regs right = promoted(d, op, contract.getRhs(), type);
  SmallVector<int64_t> bounds;
  contract.getIterationBounds(bounds);
  SmallVector<AffineMap, 4> maps = contract.getIndexingMapsArray();
  Regs lanes(d.regs(contract.getAcc()));
  forEachLane(bounds, [&](Position point) {
    auto at = [&](unsigned i) { return applyPermutationMap(maps[i], point); };
    Reg product = combine(d, op, vector::CombiningKind::MUL,
                          left[laneAt(shapeOf(contract.getLhs()), at(0))],
                          right[laneAt(shapeOf(contract.getRhs()), at(1))]);
    Reg &lane = lanes[laneAt(shapeOf(contract.getAcc()), at(2))];
    lane = unlessMasked(
        d, op, point, combine(d, op, contract.getKind(), lane, product), lane);
  });
  d.define(op, lanes);
}

/// The op inside finds the mask by `maskAround`, and a read its `passthru`.
void masking(Decoder &d, Operation *op) {
  auto mask = cast<vector::MaskOp>(op);
  Operation *masked = mask.getMaskableOp();
  if (!masked && mask.hasPassthru())
    return defineLanes(d, op, [&](Position position) {
      Value yielded = mask.getMaskBlock()->back().getOperand(0);
      return d.builder().select(laneOf(d, mask.getMask(), position),
                                laneOf(d, yielded, position),
                                laneOf(d, mask.getPassthru(), position));
    });
  bool reads =
      isa_and_nonnull<vector::TransferReadOp, vector::GatherOp>(masked);
  if (masked && !reads &&
      (mask.hasPassthru() ||
       !isa<vector::TransferWriteOp, vector::ReductionOp,
            vector::MultiDimReductionOp, vector::ContractionOp,
            vector::OuterProductOp>(masked)))
    return d.unsupported(op);
  d.define(op, d.inlineRegion(mask.getMaskRegion()));
}

} // namespace

void addVectorRules(Rules &rules) {
  rules.identity("vector.from_elements");
  rules.identity("vector.to_elements");
  rules.identity("vector.shape_cast");
  rules.add("vector.broadcast", broadcast);
  rules.add("vector.extract", extract);
  rules.add("vector.insert", insert);
  rules.add("vector.extract_strided_slice", extractSlice);
  rules.add("vector.insert_strided_slice", insertSlice);
  rules.add("vector.shuffle", shuffle);
  rules.add("vector.interleave", interleave);
  rules.add("vector.deinterleave", deinterleave);
  rules.add("vector.transpose", transpose);
  rules.add("vector.bitcast", bitcast);
  rules.add("vector.step", [](Decoder &d, Operation *op) {
    defineLanes(d, op, [&](Position position) { return d.index(position[0]); });
  });
  rules.add("vector.create_mask", [](Decoder &d, Operation *op) {
    defineMask(d, op, d.regs(op->getOperands()));
  });
  rules.add("vector.constant_mask", [](Decoder &d, Operation *op) {
    defineMask(d, op,
               d.mixed(cast<vector::ConstantMaskOp>(op).getMaskDimSizes(), {}));
  });
  rules.add("vector.mask", masking);
  rules.yield("vector.yield");
  rules.elementwise("vector.fma", Op::Fma);
  rules.add("vector.reduction", reduction);
  rules.add("vector.multi_reduction", multiReduction);
  rules.add("vector.outerproduct", outerProduct);
  rules.add("vector.scan", scan);
  rules.add("vector.contract", contraction);
  rules.add("vector.print", [](Decoder &d, Operation *op) {
    // Lowering prints a vector lane by lane, between punctuation.
    for (Reg lane : d.regs(op->getOperands()))
      d.builder().callExternal("vector.print", lane, {});
  });
}

} // namespace phifuzz::reference
