#include "harness/mutate/Guard.h"

#include "harness/triage/reduce/Surgery.h"
#include "passes/Passes.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace phifuzz::mutate {
namespace {

/// Scripts, whose author answers for the legality of each step, and ops that
/// state what a buffer aliases.
constexpr StringRef frozenDialects[] = {"transform", "pdl", "pdl_interp",
                                        "irdl", "bufferization"};

/// Assumptions, and combiners, which must be associative and commutative.
constexpr StringRef frozenOps[] = {
    "acc.reduction.recipe",    "gpu.all_reduce",
    "linalg.reduce",           "llvm.intr.assume",
    "memref.assume_alignment", "memref.distinct_objects",
    "omp.declare_reduction",   "scf.reduce",
    "spirv.KHR.AssumeTrue"};

constexpr StringRef fixedAttributes[] = {"alias_scopes",
                                         "alignment",
                                         "arg_attrs",
                                         "indexing_maps",
                                         "invariant",
                                         "iterator_types",
                                         "noalias_scopes",
                                         "noWrapFlags",
                                         "operandSegmentSizes",
                                         "resultSegmentSizes",
                                         "res_attrs",
                                         "static_output_shape",
                                         "tbaa",
                                         "uniform"};

/// Unrolling a longer loop takes long by right, which would count as a hang.
constexpr int64_t longestUnrolling = 64;

StringRef nameOf(Operation *op) { return op->getName().getStringRef(); }

bool isLinalgReduction(Operation *op) {
  auto iterators = op->getAttrOfType<ArrayAttr>("iterator_types");
  if (nameOf(op) != "linalg.generic" || !iterators)
    return false;
  std::string text;
  llvm::raw_string_ostream(text) << iterators;
  return StringRef(text).contains("reduction");
}

bool isAlwaysFrozen(Operation *op) {
  return llvm::is_contained(frozenDialects,
                            op->getName().getDialectNamespace()) ||
         llvm::is_contained(frozenOps, nameOf(op)) || isLinalgReduction(op);
}

bool hasBuffer(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<BaseMemRefType, TensorType>);
}

/// Whether the op may give a buffer a second name, now or once bufferized.
bool isView(Operation *op) {
  return hasBuffer(op->getOperandTypes()) &&
         op->getName().getDialectNamespace() != "linalg" &&
         (hasBuffer(op->getResultTypes()) || op->getNumSuccessors() > 0 ||
          isa<CallOpInterface>(op));
}

Value underlyingBuffer(Value buffer) {
  // A graph region may hold a cycle.
  for (unsigned depth = 0; depth < 64; ++depth) {
    Operation *view = buffer.getDefiningOp();
    if (!view || view->getNumOperands() == 0 ||
        !isa<BaseMemRefType>(view->getOperand(0).getType()))
      break;
    buffer = view->getOperand(0);
  }
  return buffer;
}

bool getsOneBufferTwice(Operation *op) {
  llvm::SmallDenseSet<Value> buffers;
  return llvm::any_of(op->getOperands(), [&](Value operand) {
    return isa<BaseMemRefType>(operand.getType()) &&
           !buffers.insert(underlyingBuffer(operand)).second;
  });
}

llvm::hash_code hashShallowly(Operation *op) {
  llvm::hash_code hash = llvm::hash_combine(op->getName());
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (!Guard::isListOfTiles(op, attribute))
      hash = llvm::hash_combine(hash, attribute);
  // No promise rests on the extents of a tensor.
  for (Type type : op->getResultTypes())
    hash = llvm::hash_combine(
        hash,
        isa<TensorType>(type) ? cast<TensorType>(type).getElementType() : type);
  return hash;
}

llvm::hash_code hashWithOperands(Operation *op) {
  llvm::hash_code hash = hashShallowly(op);
  for (Value operand : op->getOperands())
    if (auto argument = dyn_cast<BlockArgument>(operand))
      hash = llvm::hash_combine(hash, argument.getArgNumber(),
                                argument.getOwner()->getParentOp()->getName());
    else
      hash = llvm::hash_combine(hash, hashShallowly(operand.getDefiningOp()));
  return hash;
}

/// A new reference may make a recursion, or use a variable that the interface
/// of a SPIR-V entry point does not list.
void addReferences(Operation *op, std::set<size_t> &liberties) {
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (isa<SymbolRefAttr>(attribute.getValue())) {
      Operation *scope = reducer::scopeOf(op);
      liberties.insert(llvm::hash_combine(
          attribute.getValue(), scope ? scope->getAttr("sym_name") : nullptr));
    }
}

void addLongBounds(Operation *op, std::set<size_t> &liberties) {
  auto add = [&](int64_t bound) {
    if (bound > longestUnrolling || bound < -longestUnrolling)
      liberties.insert(llvm::hash_value(bound));
  };
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    auto number = dyn_cast<IntegerAttr>(attribute.getValue());
    if (number && number.getType().isIndex())
      add(number.getInt());
    auto map = dyn_cast<AffineMapAttr>(attribute.getValue());
    if (map && map.getValue().isSingleConstant())
      add(map.getValue().getSingleConstantResult());
  }
}

} // namespace

Guard::Guard(Operation *seed, ArrayRef<PassStep> passes) {
  for (const PassStep &step : passes)
    if (const PassRow *row = findPass(step.name))
      assumesNoAliasing |= (row->assumes & NoAliasing) != 0;
  unrolls = StringRef(formatPasses(passes)).contains("unroll");
  seed->walk([&](Operation *op) {
    hasViews |= isView(op);
    unrolls |= nameOf(op).contains("unroll");
  });
  ofSeed = takeCensus(seed);
}

bool Guard::isListOfTiles(Operation *op, NamedAttribute attribute) {
  return nameOf(op).starts_with("transform.structured.") &&
         isa<DenseI64ArrayAttr>(attribute.getValue()) &&
         llvm::is_contained({"static_sizes", "static_tile_sizes",
                             "static_packed_sizes",
                             "static_pad_to_multiple_of"},
                            attribute.getName().strref()) &&
         !op->hasAttr("mapping");
}

bool Guard::isFixedAttribute(StringRef name) {
  return llvm::is_contained(fixedAttributes, name);
}

bool Guard::isFrozen(Operation *op) const {
  // With a view about, any other access could reach one memory by two names.
  if (assumesNoAliasing &&
      (hasViews ? hasBuffer(op->getOperandTypes()) : isView(op)))
    return true;
  for (; op; op = op->getParentOp())
    if (isAlwaysFrozen(op))
      return true;
  return false;
}

Guard::Census Guard::takeCensus(Operation *module) const {
  Census census;
  module->walk([&](Operation *op) {
    if (isFrozen(op))
      census.frozen.push_back(hashWithOperands(op));
    // Copies, linalg ops, kernels and callees may take buffers to be disjoint.
    if (getsOneBufferTwice(op))
      census.liberties.insert(hashWithOperands(op));
    addReferences(op, census.liberties);
    if (unrolls)
      addLongBounds(op, census.liberties);
  });
  return census;
}

bool Guard::admits(Operation *mutant) const {
  Census census = takeCensus(mutant);
  return census.frozen == ofSeed.frozen &&
         std::ranges::includes(ofSeed.liberties, census.liberties);
}

} // namespace phifuzz::mutate
