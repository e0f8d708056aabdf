#include "oracles/reference/structured/Structured.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

RankedTensorType tensorTypeOf(Value value) {
  return cast<RankedTensorType>(value.getType());
}

Reg volumeOf(Decoder &d, ArrayRef<Reg> sizes) {
  Reg volume = d.index(1);
  for (Reg size : sizes)
    volume = d.builder().mul(volume, size);
  return volume;
}

/// Reads an element of a tensor of indices or integers.
Reg loadIndex(Decoder &d, const MemRef &tensor, ArrayRef<Reg> position) {
  return d.builder().convert(Op::ResizeS, d.load(tensor, position).front(),
                             d.indexType());
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

/// Undefined behaviour unless `tensor` has the extents that the type of the
/// op's result states.
void defineChecked(Decoder &d, Operation *op, MemRef tensor) {
  RankedTensorType type = tensorTypeOf(op->getResult(0));
  for (auto [size, declared] : llvm::zip(tensor.sizes, type.getShape()))
    if (ShapedType::isStatic(declared))
      requireSameExtent(d, size, d.index(declared));
  tensor.element = type.getElementType();
  d.define(op->getResult(0), tensor);
}

void decodeCast(Decoder &d, Operation *op) {
  defineChecked(d, op, d.memref(op->getOperand(0)));
}

void decodeDim(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Regs sizes = d.memref(op->getOperand(0)).sizes;
  Reg dim = d.reg(op->getOperand(1));
  b.require(b.emit(Op::LtU, {dim, d.index(sizes.size())}),
            "a dimension that the tensor lacks");
  d.define(op, b.pick(sizes, dim, machine::Value::poison()));
}

void decodeRank(Decoder &d, Operation *op) {
  d.define(op, d.index(tensorTypeOf(op->getOperand(0)).getRank()));
}

/// Gives the elements of the first operand, in row-major order, a new shape.
void reshape(Decoder &d, Operation *op, ArrayRef<Reg> sizes) {
  Builder &b = d.builder();
  MemRef flat = d.clone(d.memref(op->getOperand(0)));
  for (Reg size : sizes)
    b.require(b.emit(Op::GeS, {size, d.index(0)}), "a negative extent");
  requireSameExtent(d, volumeOf(d, flat.sizes), volumeOf(d, sizes));
  defineChecked(d, op, d.contiguous(flat.base, flat.element, sizes));
}

/// The product of `expanded`'s extents in each of the op's groups.
Regs groupVolumes(Decoder &d, Operation *op, ArrayRef<Reg> expanded) {
  Regs volumes;
  for (auto group :
       op->getAttrOfType<ArrayAttr>("reassociation").getAsRange<ArrayAttr>()) {
    volumes.push_back(volumeOf(d, expanded.take_front(group.size())));
    expanded = expanded.drop_front(group.size());
  }
  return volumes;
}

void decodeCollapseShape(Decoder &d, Operation *op) {
  reshape(d, op, groupVolumes(d, op, d.memref(op->getOperand(0)).sizes));
}

void decodeExpandShape(Decoder &d, Operation *op) {
  Regs sizes = d.mixed(numbersOf(op, "static_output_shape"),
                       op->getOperands().drop_front());
  MemRef source = d.memref(op->getOperand(0));
  for (auto [volume, size] :
       llvm::zip(groupVolumes(d, op, sizes), source.sizes))
    requireSameExtent(d, volume, size);
  reshape(d, op, sizes);
}

void decodeReshape(Decoder &d, Operation *op) {
  MemRef shape = d.memref(op->getOperand(1));
  Regs sizes;
  for (int64_t dim = 0; dim < tensorTypeOf(op->getResult(0)).getRank(); ++dim)
    sizes.push_back(loadIndex(d, shape, d.index(dim)));
  reshape(d, op, sizes);
}

//===----------------------------------------------------------------------===//
// New tensors
//===----------------------------------------------------------------------===//

void decodeEmpty(Decoder &d, Operation *op) {
  defineFresh(d, op, resultSizes(d, op, op->getOperands()));
}

void decodeSplat(Decoder &d, Operation *op) {
  MemRef result =
      defineFresh(d, op, resultSizes(d, op, op->getOperands().drop_front()));
  d.forEachIndex(result.sizes, [&](ArrayRef<Reg> position) {
    d.store(d.regs(op->getOperand(0)), result, position);
  });
}

void decodeFromElements(Decoder &d, Operation *op) {
  MemRef result = defineFresh(d, op, resultSizes(d, op, {}));
  MemRef flat =
      d.contiguous(result.base, result.element, d.index(op->getNumOperands()));
  for (auto [position, element] : llvm::enumerate(op->getOperands()))
    d.store(d.regs(element), flat, d.index(position));
}

/// Defines the op's result as what its region yields for each position.
MemRef generate(Decoder &d, Operation *op, ArrayRef<Reg> sizes) {
  MemRef result = defineFresh(d, op, sizes);
  d.forEachIndex(sizes, [&](ArrayRef<Reg> position) {
    d.store(d.inlineRegion(op->getRegion(0), position), result, position);
  });
  return result;
}

void decodeGenerate(Decoder &d, Operation *op) {
  generate(d, op, resultSizes(d, op, op->getOperands()));
}

/// The region sees positions in the result, and runs for all of them.
void decodePad(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef source = d.memref(op->getOperand(0));
  ArrayRef<int64_t> staticLow = numbersOf(op, "static_low");
  ValueRange dynamic = op->getOperands().drop_front();
  size_t dynamicLow = llvm::count_if(staticLow, ShapedType::isDynamic);
  Regs low = d.mixed(staticLow, dynamic.take_front(dynamicLow));
  Regs high =
      d.mixed(numbersOf(op, "static_high"), dynamic.drop_front(dynamicLow));
  Regs sizes;
  for (auto [before, size, after] : llvm::zip(low, source.sizes, high)) {
    b.require(b.emit(Op::GeS, {b.emit(Op::MinS, {before, after}), d.index(0)}),
              "negative padding");
    sizes.push_back(b.add(b.add(before, size), after));
  }
  d.copy(source, window(b, generate(d, op, sizes), low, source.sizes));
}

void decodeConcat(Decoder &d, Operation *op) {
  concatenate(d, op, op->getAttrOfType<IntegerAttr>("dim").getInt());
}

//===----------------------------------------------------------------------===//
// Elements and slices
//===----------------------------------------------------------------------===//

/// Defines the op's result as a copy of its second operand, to be changed.
MemRef defineAsDestination(Decoder &d, Operation *op) {
  MemRef result = d.clone(d.memref(op->getOperand(1)));
  d.define(op->getResult(0), result);
  return result;
}

void decodeExtract(Decoder &d, Operation *op) {
  d.define(op, d.load(d.memref(op->getOperand(0)),
                      d.regs(op->getOperands().drop_front())));
}

void decodeInsert(Decoder &d, Operation *op) {
  MemRef result = defineAsDestination(d, op);
  d.store(d.regs(op->getOperand(0)), result,
          d.regs(op->getOperands().drop_front(2)));
}

void decodeExtractSlice(Decoder &d, Operation *op) {
  Value result = op->getResult(0);
  d.define(result,
           d.slice(d.memref(op->getOperand(0)), op, tensorTypeOf(result)));
}

void decodeInsertSlice(Decoder &d, Operation *op) {
  Value source = op->getOperand(0);
  MemRef result = defineAsDestination(d, op);
  d.copy(d.memref(source), d.slice(result, op, tensorTypeOf(source)));
}

/// What `tensor.gather` and `tensor.scatter` share: slices of a large tensor,
/// picked by rows of coordinates, and stacked into a compact one.
struct Selection {
  MemRef large;
  MemRef coordinates;
  /// The dimensions of `large` that the coordinates index.
  ArrayRef<int64_t> dims;
  /// Whether the compact tensor keeps those, with one element each.
  bool keepsDims;

  Selection(Decoder &d, Value large, Value coordinates, ArrayRef<int64_t> dims,
            Value compact)
      : large(d.memref(large)), coordinates(d.memref(coordinates)), dims(dims),
        keepsDims(tensorTypeOf(compact).getRank() ==
                  batchRank() + this->large.rank()) {}

  unsigned batchRank() const { return coordinates.rank() - 1; }

  Regs compactSizes(Decoder &d) const {
    Regs sizes(ArrayRef(coordinates.sizes).drop_back());
    for (auto [dim, size] : llvm::enumerate(large.sizes))
      if (bool isPicked = llvm::is_contained(dims, dim); !isPicked || keepsDims)
        sizes.push_back(isPicked ? d.index(1) : size);
    return sizes;
  }

  Regs largePosition(Decoder &d, ArrayRef<Reg> compact) const {
    Regs row(compact.take_front(batchRank()));
    row.emplace_back();
    const Reg *next = compact.begin() + batchRank();
    Regs position;
    for (int64_t dim = 0; dim < large.rank(); ++dim) {
      const int64_t *picked = llvm::find(dims, dim);
      if (picked == dims.end()) {
        position.push_back(*next++);
        continue;
      }
      row.back() = d.index(picked - dims.begin());
      position.push_back(loadIndex(d, coordinates, row));
      next += keepsDims;
    }
    return position;
  }

  /// Undefined behaviour if two rows of coordinates are equal.
  void requireUnique(Decoder &d) const {
    Builder &b = d.builder();
    constexpr machine::Type boolean = machine::Type::boolean();
    MemRef seen = d.allocate(IntegerType::get(large.element.getContext(), 1),
                             large.sizes);
    d.forEachIndex(seen.sizes, [&](ArrayRef<Reg> position) {
      d.store(b.constant(boolean, 0), seen, position);
    });
    d.forEachIndex(compactSizes(d), [&](ArrayRef<Reg> compact) {
      Regs position = largePosition(d, compact);
      b.require(b.emit(Op::Eq, {d.load(seen, position).front(),
                                b.constant(boolean, 0)}),
                "coordinates that are not unique");
      d.store(b.constant(boolean, 1), seen, position);
    });
  }
};

void decodeGather(Decoder &d, Operation *op) {
  Selection selection(d, op->getOperand(0), op->getOperand(1),
                      numbersOf(op, "gather_dims"), op->getResult(0));
  if (op->hasAttr("unique"))
    selection.requireUnique(d);
  MemRef result = defineFresh(d, op, selection.compactSizes(d));
  d.forEachIndex(result.sizes, [&](ArrayRef<Reg> position) {
    d.store(d.load(selection.large, selection.largePosition(d, position)),
            result, position);
  });
}

void decodeScatter(Decoder &d, Operation *op) {
  // The verifier does not compare them.
  if (op->getResult(0).getType() != op->getOperand(1).getType())
    return d.unsupported(op);
  Selection selection(d, op->getOperand(1), op->getOperand(2),
                      numbersOf(op, "scatter_dims"), op->getOperand(0));
  selection.requireUnique(d);
  MemRef source = d.memref(op->getOperand(0));
  MemRef result = defineAsDestination(d, op);
  d.forEachIndex(selection.compactSizes(d), [&](ArrayRef<Reg> position) {
    Regs element = d.load(source, position);
    d.store(element, result, selection.largePosition(d, position));
  });
}

} // namespace

void addTensorRules(Rules &rules) {
  static constexpr std::pair<StringRef, void (*)(Decoder &, Operation *)>
      table[] = {
          {"tensor.bitcast", decodeCast},
          {"tensor.cast", decodeCast},
          {"tensor.collapse_shape", decodeCollapseShape},
          {"tensor.concat", decodeConcat},
          {"tensor.dim", decodeDim},
          {"tensor.empty", decodeEmpty},
          {"tensor.expand_shape", decodeExpandShape},
          {"tensor.extract", decodeExtract},
          {"tensor.extract_slice", decodeExtractSlice},
          {"tensor.from_elements", decodeFromElements},
          {"tensor.gather", decodeGather},
          {"tensor.generate", decodeGenerate},
          {"tensor.insert", decodeInsert},
          {"tensor.insert_slice", decodeInsertSlice},
          {"tensor.pad", decodePad},
          {"tensor.rank", decodeRank},
          {"tensor.reshape", decodeReshape},
          {"tensor.scatter", decodeScatter},
          {"tensor.splat", decodeSplat},
      };
  for (auto [name, rule] : table)
    addShapedRule(rules, name, rule);
  rules.yield("tensor.yield");
}

} // namespace phifuzz::reference
