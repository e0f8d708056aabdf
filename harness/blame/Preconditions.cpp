#include "harness/blame/Preconditions.h"

#include "harness/compile/Ir.h"
#include "oracles/script/Script.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"

using namespace mlir;

namespace phifuzz {
namespace {

constexpr StringLiteral targetMark = "phifuzz.target";

SmallVector<int64_t> numbersOf(Operation *op, StringRef name) {
  if (auto dense = op->getAttrOfType<DenseI64ArrayAttr>(name))
    return SmallVector<int64_t>(dense.asArrayRef());
  SmallVector<int64_t> numbers;
  if (auto list = op->getAttrOfType<ArrayAttr>(name))
    for (auto number : list.getAsRange<IntegerAttr>())
      numbers.push_back(number.getInt());
  return numbers;
}

/// One op of the payload, and the transform that is about to get it.
class Target {
public:
  Target(Operation *op, Operation *transform) : op(op), transform(transform) {
    if (auto structured = dyn_cast<IndexingMapOpInterface>(op);
        structured && isa<DestinationStyleOpInterface>(op) &&
        op->getNumRegions() == 1)
      maps = structured.getIndexingMapsArray();
  }

  StringRef checkOrder() const;
  StringRef checkPadding() const;
  /// Has the program divide by zero where a loop outruns its vector.
  void guardSizes() const;

private:
  size_t inputs() const {
    return cast<DestinationStyleOpInterface>(op).getNumDpsInputs();
  }
  bool isReduction(unsigned loop) const {
    return loop < maps.back().getNumDims() &&
           !maps.back().isFunctionOfDim(loop);
  }
  Operation *combinerOf(size_t output) const;
  bool sumsProducts() const;
  bool padsWithZeros() const;

  Operation *op;
  Operation *transform;
  SmallVector<AffineMap> maps;
};

/// The one op that uses an output's old value, if it commutes and makes the
/// new.
Operation *Target::combinerOf(size_t output) const {
  Block &body = op->getRegion(0).front();
  Value old = body.getArgument(body.getNumArguments() -
                               body.back().getNumOperands() + output);
  Operation *combiner = body.back().getOperand(output).getDefiningOp();
  return combiner && old.hasOneUse() && *old.user_begin() == combiner &&
                 (combiner->hasTrait<OpTrait::IsCommutative>() ||
                  combiner->getName().getStringRef() == "complex.add")
             ? combiner
             : nullptr;
}

StringRef Target::checkOrder() const {
  if (maps.empty() ||
      llvm::count_if(llvm::seq(maps.back().getNumDims()),
                     [&](unsigned loop) { return isReduction(loop); }) < 2)
    return "";
  for (size_t output = 0; output < maps.size() - inputs(); ++output)
    if (!combinerOf(output))
      return "its reductions must be free to run in any order";
  return "";
}

bool Target::sumsProducts() const {
  auto isOp = [](Operation *some, StringRef stem) {
    return some && some->getName().stripDialect().starts_with(stem);
  };
  Operation *sum = maps.size() == inputs() + 1 ? combinerOf(0) : nullptr;
  // A factor may have been widened.
  auto isInput = [&](Value factor) {
    while (isa_and_present<CastOpInterface>(factor.getDefiningOp()))
      factor = factor.getDefiningOp()->getOperand(0);
    auto argument = dyn_cast<BlockArgument>(factor);
    return argument && argument.getOwner()->getParentOp() == op;
  };
  return isOp(sum, "add") && llvm::any_of(sum->getOperands(), [&](Value term) {
           return isOp(term.getDefiningOp(), "mul") &&
                  llvm::all_of(term.getDefiningOp()->getOperands(), isInput);
         });
}

bool Target::padsWithZeros() const {
  auto values = transform->getAttrOfType<ArrayAttr>("padding_values");
  return !values || llvm::all_of(values, [](Attribute value) {
    return matchPattern(value, m_Zero()) ||
           matchPattern(value, m_AnyZeroFloat());
  });
}

StringRef Target::checkPadding() const {
  if (maps.empty())
    return "";
  SmallVector<int64_t> padded = numbersOf(transform, "padding_dimensions");
  for (StringRef name : {"static_padding_sizes", "static_packed_sizes"})
    for (auto [loop, size] : llvm::enumerate(numbersOf(transform, name)))
      if (size != 0)
        padded.push_back(loop);
  if (padded.empty())
    llvm::append_range(padded, llvm::seq(maps.back().getNumDims()));
  for (int64_t loop : padded) {
    // With a zero in only one factor, the other may be infinite.
    bool isInEachInput =
        llvm::all_of(ArrayRef(maps).take_front(inputs()),
                     [&](AffineMap map) { return map.isFunctionOfDim(loop); });
    if (isReduction(loop) &&
        !(sumsProducts() && padsWithZeros() &&
          (isInEachInput ||
           getElementTypeOrSelf(op->getOperands().back()).isInteger())))
      return "the padding of a reduction must change nothing";
  }
  bool isTotal = llvm::all_of(op->getRegion(0).getOps(), [](Operation &inner) {
    return isSpeculatable(&inner) &&
           llvm::none_of(inner.getOperandTypes(), llvm::IsaPred<TensorType>);
  });
  return isTotal ? "" : "the op must be defined on its padding";
}

void Target::guardSizes() const {
  SmallVector<int64_t> lanes = numbersOf(transform, "static_vector_sizes");
  bool mustMatch = transform->hasAttr("assume_dynamic_dims_match_vec_sizes");
  OpBuilder builder(op->getBlock(), ++op->getIterator());
  Location location = op->getLoc();
  auto guard = [&](Value shaped, size_t dim, size_t loop) {
    if (loop >= lanes.size() || ShapedType::isDynamic(lanes[loop]))
      return;
    StringRef name =
        isa<TensorType>(shaped.getType()) ? "tensor.dim" : "memref.dim";
    Value size =
        builder
            .create(location, builder.getStringAttr(name),
                    {shaped,
                     arith::ConstantIndexOp::create(builder, location, dim)},
                    builder.getIndexType())
            ->getResult(0);
    Value fits = arith::CmpIOp::create(
        builder, location,
        mustMatch ? arith::CmpIPredicate::eq : arith::CmpIPredicate::sle, size,
        arith::ConstantIndexOp::create(builder, location, lanes[loop]));
    arith::DivUIOp::create(builder, location, fits, fits);
  };
  for (auto [map, operand] : llvm::zip(maps, op->getOperands()))
    for (auto [dim, subscript] : llvm::enumerate(map.getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(subscript))
        guard(operand, dim, loop.getPosition());
  if (!maps.empty() || op->getNumResults() != 1)
    return;
  // The sizes of a pad or a pack are its result's, and of the others their
  // source's.
  Value sized = op->getName().stripDialect() == "pad" ||
                        op->getName().stripDialect() == "pack"
                    ? op->getResult(0)
                    : op->getOperand(0);
  if (auto type = dyn_cast<RankedTensorType>(sized.getType()))
    for (int64_t dim = 0; dim < type.getRank(); ++dim)
      guard(sized, dim, dim);
}

/// The payload as the last op of the script finds it, with its targets marked.
Ir markTargets(Toolchain &toolchain, Operation *program, const PassStep &step) {
  Ir copy = clone(program);
  Operation *last = scriptOf(copy.get(), step).back();
  OpBuilder builder(last);
  builder.create(
      last->getLoc(), builder.getStringAttr("transform.annotate"),
      last->getOperand(0), {},
      builder.getNamedAttr("name", builder.getStringAttr(targetMark)));
  // Nothing after it acts.
  Block *block = last->getBlock();
  if (block->back().getNumOperands() > 0)
    return nullptr;
  for (bool isLast = false; !isLast;) {
    Operation *op = block->back().getPrevNode();
    isLast = op == last;
    op->erase();
  }
  return toolchain.replay(copy.get(), step).result;
}

} // namespace

std::string findBrokenPrecondition(Toolchain &toolchain,
                                   const GuiltyTransform &guilty,
                                   const PassStep &step, Judge dividesByZero) {
  StringRef name = guilty.name;
  if (!name.consume_front("transform.structured."))
    return "";
  Operation *transform = scriptOf(guilty.program.get(), step).back();
  Ir marked = transform->getNumOperands() > 0 &&
                      transform->getName().getStringRef() == guilty.name
                  ? markTargets(toolchain, guilty.program.get(), step)
                  : nullptr;
  if (!marked)
    return "";
  std::vector<Target> targets;
  marked->walk([&](Operation *op) {
    if (op->hasAttr(targetMark))
      targets.emplace_back(op, transform);
  });
  bool pads = llvm::is_contained(
      {"pad", "pad_tiling_interface", "pack", "pack_greedily"}, name);
  StringRef broken;
  for (const Target &target : targets) {
    if (broken.empty())
      broken = target.checkOrder();
    if (broken.empty() && pads)
      broken = target.checkPadding();
    target.guardSizes();
  }
  if (broken.empty() && name == "vectorize" && dividesByZero(marked.get()))
    broken = "its vectors must be as long as the loops";
  return broken.empty() ? ""
                        : "the script breaks a precondition of " + guilty.name +
                              ": " + broken.str();
}

} // namespace phifuzz
