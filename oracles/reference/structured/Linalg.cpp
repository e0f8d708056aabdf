#include "oracles/reference/Real.h"
#include "oracles/reference/structured/Structured.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace mlir;

namespace phifuzz::reference {
namespace {

/// The ops that are nothing but indexing maps and a region.
constexpr StringRef structuredOps =
    "generic map reduce transpose broadcast elementwise contract copy fill "
    "fill_rng_2d "
    "abs add ceil div div_unsigned erf exp floor log max min mul negf powf "
    "reciprocal round rsqrt select sqrt square sub tanh "
    "dot matvec vecmat matmul mmt4d quantized_matmul batch_matvec batch_vecmat "
    "batch_matmul batch_mmt4d batch_reduce_matmul quantized_batch_matmul "
    "conv_1d conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d conv_2d_nchw_fchw "
    "conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw "
    "conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q "
    "conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc "
    "conv_2d_nhwgc_gfhwc_q conv_3d conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf "
    "conv_3d_ndhwc_dhwcf_q "
    "depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc "
    "depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw "
    "depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q "
    "depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q "
    "depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc "
    "depthwise_conv_3d_ndhwc_dhwcm "
    "pooling_ncw_max pooling_ncw_sum pooling_nwc_max pooling_nwc_max_unsigned "
    "pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum pooling_nchw_max "
    "pooling_nchw_sum pooling_nhwc_max pooling_nhwc_max_unsigned "
    "pooling_nhwc_min pooling_nhwc_min_unsigned pooling_nhwc_sum "
    "pooling_ndhwc_max pooling_ndhwc_min pooling_ndhwc_sum";

/// One structured op: a loop for each dimension of its maps, around a region
/// that takes an element of each operand and yields one for each output.
class StructuredOp {
public:
  StructuredOp(Decoder &d, Operation *op)
      : d(d), op(op),
        maps(cast<IndexingMapOpInterface>(op).getIndexingMapsArray()),
        firstOutput(cast<DestinationStyleOpInterface>(op).getNumDpsInputs()) {}

  void decode();

private:
  void bindOperands();
  bool findTripCounts();
  bool indexesEveryOutput(unsigned loop) const;
  bool isParallel(unsigned loop) const;
  void advance(Regs &pointers, function_ref<bool(AffineExpr)> isDue);
  void runLoops(const Regs &pointers);
  void runBody(Regs pointers);

  Decoder &d;
  Operation *op;
  SmallVector<AffineMap> maps;
  unsigned firstOutput;
  /// Absent for a scalar. A tensor output is the copy that becomes the result.
  SmallVector<std::optional<MemRef>> operands;
  /// Of each operand, in bytes.
  SmallVector<Regs> strides;
  Regs tripCounts;
  Regs variables;
};

void StructuredOp::bindOperands() {
  for (auto [position, operand] : llvm::enumerate(op->getOperands())) {
    if (!isa<TensorType, MemRefType>(operand.getType()))
      operands.emplace_back();
    else if (position >= firstOutput && isa<TensorType>(operand.getType()))
      operands.push_back(d.clone(d.memref(operand)));
    else
      operands.push_back(d.memref(operand));
  }
}

/// A loop runs over every extent that its variable alone indexes.
bool StructuredOp::findTripCounts() {
  SmallVector<std::optional<Reg>> counts(maps.front().getNumDims());
  for (auto [map, operand] : llvm::zip(maps, operands)) {
    if (map.getNumSymbols() > 0 || (!operand && map.getNumResults() > 0))
      return false;
    for (auto [position, expr] : llvm::enumerate(map.getResults()))
      if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
        std::optional<Reg> &count = counts[dim.getPosition()];
        if (count)
          requireSameExtent(d, *count, operand->sizes[position]);
        else
          count = operand->sizes[position];
      }
  }
  for (std::optional<Reg> count : counts) {
    if (!count)
      return false;
    tripCounts.push_back(*count);
  }
  return true;
}

bool StructuredOp::indexesEveryOutput(unsigned loop) const {
  AffineExpr variable = getAffineDimExpr(loop, op->getContext());
  return llvm::all_of(llvm::drop_begin(maps, firstOutput), [&](AffineMap map) {
    return llvm::is_contained(map.getResults(), variable);
  });
}

bool StructuredOp::isParallel(unsigned loop) const {
  auto iterators = op->getAttrOfType<ArrayAttr>("iterator_types");
  if (!iterators)
    return indexesEveryOutput(loop);
  // Reading the attribute as text spares this file linalg's huge header.
  std::string text;
  llvm::raw_string_ostream(text) << iterators[loop];
  return StringRef(text).contains("parallel");
}

/// Moves the pointer into each operand by the subscripts that are due. Doing so
/// in the outermost loop that can halves the fuel of a contraction.
void StructuredOp::advance(Regs &pointers,
                           function_ref<bool(AffineExpr)> isDue) {
  for (auto [map, operand, steps, pointer] :
       llvm::zip(maps, operands, strides, pointers))
    for (auto [dim, expr] : llvm::enumerate(map.getResults())) {
      if (!operand || !isDue(expr))
        continue;
      Reg subscript =
          evaluate(d, AffineMap::get(variables.size(), 0, expr), variables)[0];
      pointer = d.builder().element(pointer, subscript, steps[dim],
                                    operand->sizes[dim]);
    }
}

void StructuredOp::runLoops(const Regs &pointers) {
  unsigned loop = variables.size();
  if (loop == tripCounts.size())
    return runBody(pointers);
  auto body = [&](Reg variable, ArrayRef<Reg>) {
    variables.push_back(variable);
    Regs inner = pointers;
    advance(inner, [&](AffineExpr expr) {
      return expr == getAffineDimExpr(loop, op->getContext());
    });
    runLoops(inner);
    return Regs();
  };
  bool parallel = isParallel(loop);
  llvm::SaveAndRestore<machine::Flags> freedom(
      d.floatFreedom, d.floatFreedom | (parallel ? 0 : machine::Reassociate));
  // Distinct elements of fresh tensors cannot race, so nothing need watch them.
  bool mayRace = op->getNumResults() == 0 || !indexesEveryOutput(loop);
  Builder &b = d.builder();
  if (parallel && mayRace)
    b.parallelLoop(d.index(0), tripCounts[loop], d.index(1), {}, body);
  else
    b.loop(d.index(0), tripCounts[loop], d.index(1), {}, body);
}

void StructuredOp::runBody(Regs pointers) {
  advance(pointers, [](AffineExpr expr) { return !isa<AffineDimExpr>(expr); });
  auto elementOf = [&](unsigned position) {
    return d.contiguous(pointers[position], operands[position]->element, {});
  };
  Region &region = op->getRegion(0);
  region.walk<WalkOrder::PreOrder>([this](Operation *inner) {
    if (inner->getName().getStringRef() == "linalg.index")
      d.define(inner,
               variables[inner->getAttrOfType<IntegerAttr>("dim").getInt()]);
    // A structured op inside has loops of its own.
    return isa<IndexingMapOpInterface>(inner) ? WalkResult::skip()
                                              : WalkResult::advance();
  });

  Regs elements;
  for (BlockArgument argument : region.getArguments()) {
    unsigned position = argument.getArgNumber();
    if (!operands[position])
      llvm::append_range(elements, d.regs(op->getOperand(position)));
    else if (!argument.use_empty())
      llvm::append_range(elements, d.load(elementOf(position), {}));
    else
      for (machine::Type type : d.typesOf(argument.getType()))
        elements.push_back(d.builder().constant(type, 0));
  }
  Regs yielded = d.inlineRegion(region, elements);
  if (d.failed())
    return;
  ArrayRef<Reg> rest = yielded;
  for (unsigned position = firstOutput; position < maps.size(); ++position) {
    MemRef output = elementOf(position);
    size_t lanes = d.typesOf(output.element).size();
    d.store(rest.take_front(lanes), output, {});
    rest = rest.drop_front(lanes);
  }
}

void StructuredOp::decode() {
  bindOperands();
  if (maps.empty() || !findTripCounts())
    return d.unsupported(op);
  Builder &b = d.builder();
  Regs pointers(operands.size());
  strides.resize(operands.size());
  for (auto [operand, steps, pointer] : llvm::zip(operands, strides, pointers))
    if (operand) {
      Reg bytes = d.index(d.bytesOf(operand->element));
      pointer = b.element(operand->base, operand->offset, bytes);
      for (Reg stride : operand->strides)
        steps.push_back(b.mul(stride, bytes));
    }
  runLoops(pointers);
  for (auto [result, output] :
       llvm::zip(op->getResults(), llvm::drop_begin(operands, firstOutput)))
    d.define(result, *output);
}

/// How the elements of a plain tensor lie in its packed form.
class Packing {
public:
  /// `dynamicTiles` holds the tile sizes that are not static.
  Packing(Decoder &d, Operation *op, ValueRange dynamicTiles, Regs plainSizes)
      : d(d), tiledDims(numbersOf(op, "inner_dims_pos")),
        outerDims(numbersOf(op, "outer_dims_perm")),
        tiles(d.mixed(numbersOf(op, "static_inner_tiles"), dynamicTiles)),
        plainSizes(std::move(plainSizes)) {
    if (outerDims.empty())
      outerDims = llvm::to_vector(llvm::seq<int64_t>(this->plainSizes.size()));
  }

  /// Undefined behaviour unless `packed` has just enough tiles.
  void requireFits(const MemRef &packed) {
    Regs counts = plainSizes;
    for (auto [dim, tile] : llvm::zip(tiledDims, tiles))
      counts[dim] = d.builder().emit(Op::CeilDivS, {counts[dim], tile});
    for (auto [dim, size] : llvm::zip(outerDims, packed.sizes))
      requireSameExtent(d, counts[dim], size);
    for (auto [tile, size] :
         llvm::zip(tiles, llvm::drop_begin(packed.sizes, counts.size())))
      requireSameExtent(d, tile, size);
  }

  /// For each element of `packed`, gives its position there and in the plain
  /// tensor, and whether that is inside, as opposed to padding.
  void forEach(const MemRef &packed,
               function_ref<void(ArrayRef<Reg>, ArrayRef<Reg>, Reg)> body) {
    requireFits(packed);
    Builder &b = d.builder();
    d.forEachIndex(packed.sizes, [&](ArrayRef<Reg> position) {
      Regs plain(plainSizes.size());
      for (auto [dim, index] : llvm::zip(outerDims, position))
        plain[dim] = index;
      Reg isInside = b.constant(machine::Type::boolean(), 1);
      for (auto [dim, tile, index] :
           llvm::zip(tiledDims, tiles, position.drop_front(plain.size()))) {
        plain[dim] = b.add(b.mul(plain[dim], tile), index);
        isInside =
            b.emit(Op::And,
                   {isInside, b.emit(Op::LtS, {plain[dim], plainSizes[dim]})});
      }
      body(position, plain, isInside);
    });
  }

private:
  Decoder &d;
  ArrayRef<int64_t> tiledDims;
  SmallVector<int64_t> outerDims;
  Regs tiles;
  Regs plainSizes;
};

/// Releases after 22 also pack and unpack into buffers.
MemRef destinationOf(Decoder &d, Operation *op) {
  MemRef given = d.memref(op->getOperand(1));
  return op->getNumResults() > 0 ? defineFresh(d, op, given.sizes) : given;
}

void decodePack(Decoder &d, Operation *op) {
  MemRef plain = d.memref(op->getOperand(0));
  MemRef packed = destinationOf(d, op);
  ValueRange rest = op->getOperands().drop_front(2);
  size_t dynamicTiles = llvm::count_if(numbersOf(op, "static_inner_tiles"),
                                       ShapedType::isDynamic);
  Regs padding = d.regs(rest.drop_back(dynamicTiles));
  Packing(d, op, rest.take_back(dynamicTiles), plain.sizes)
      .forEach(packed, [&](ArrayRef<Reg> to, ArrayRef<Reg> from, Reg isInside) {
        // Without padding, a partial tile reads out of bounds.
        auto load = [&] { return d.load(plain, from); };
        d.store(padding.empty() ? load()
                                : d.builder().ifElse(isInside, load,
                                                     [&] { return padding; }),
                packed, to);
      });
}

void decodeUnpack(Decoder &d, Operation *op) {
  MemRef packed = d.memref(op->getOperand(0));
  MemRef plain = destinationOf(d, op);
  Packing(d, op, op->getOperands().drop_front(2), plain.sizes)
      .forEach(packed, [&](ArrayRef<Reg> from, ArrayRef<Reg> to, Reg isInside) {
        d.builder().ifThen(isInside,
                           [&] { d.store(d.load(packed, from), plain, to); });
      });
}

/// `exp(x - max) / sum`, where the sum has no fixed order. Undecided for a row
/// with a NaN, since the definition does not say which maximum it means.
void decodeSoftmax(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef input = d.memref(op->getOperand(0));
  MemRef output = d.memref(op->getOperand(1));
  if (!isa<FloatType>(input.element))
    return d.unsupported(op);
  for (auto [size, other] : llvm::zip(input.sizes, output.sizes))
    requireSameExtent(d, size, other);
  if (op->getNumResults() > 0)
    output = defineFresh(d, op, input.sizes);
  size_t dim = op->getAttrOfType<IntegerAttr>("dimension").getInt();
  machine::Type type = d.scalarType(input.element);
  Regs rows = input.sizes;
  rows[dim] = d.index(1);
  d.forEachIndex(rows, [&](ArrayRef<Reg> row) {
    Regs at(row);
    auto fold = [&](double initial, function_ref<Reg(Reg, Reg)> combine) {
      auto step = [&](Reg i, ArrayRef<Reg> sofar) {
        at[dim] = i;
        return Regs{combine(sofar[0], d.load(input, at).front())};
      };
      return b.loop(d.index(0), input.sizes[dim], d.index(1),
                    b.floatConstant(type, initial), step)[0];
    };
    Reg greatest = fold(-INFINITY, [&](Reg sofar, Reg x) {
      return b.emit(Op::Maximum, {sofar, x});
    });
    auto weight = [&](Reg x) {
      return b.emit(Op::Exp, b.emit(Op::FSub, {x, greatest}));
    };
    Reg total = fold(0, [&](Reg sofar, Reg x) {
      return b.emit(Op::FAdd, {sofar, weight(x)}, machine::Reassociate);
    });
    Reg isDecided = b.emit(Op::IsFinite, greatest);
    d.forEachIndex(input.sizes[dim], [&](ArrayRef<Reg> i) {
      at[dim] = i[0];
      Reg share = b.emit(Op::FDiv, {weight(d.load(input, at).front()), total});
      d.store(decidedIf(b, isDecided, share), output, at);
    });
  });
}

} // namespace

void addLinalgRules(Rules &rules) {
  for (StringRef name : llvm::split(structuredOps, ' '))
    addShapedRule(
        rules, ("linalg." + name).str(),
        [](Decoder &d, Operation *op) { StructuredOp(d, op).decode(); });
  rules.yield("linalg.yield");
  // The op around it has defined its result.
  rules.add("linalg.index", [](Decoder &, Operation *) {});
  addShapedRule(rules, "linalg.pack", decodePack);
  addShapedRule(rules, "linalg.unpack", decodeUnpack);
  addShapedRule(rules, "linalg.softmax", decodeSoftmax);
}

} // namespace phifuzz::reference
