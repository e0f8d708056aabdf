// Finds a dispatch's grid and workgroups, wherever its stage keeps them.

#include "harness/iree/machine/Semantics.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

using machine::Builtin;

Operation *findIn(Operation *root, function_ref<bool(Operation *)> test) {
  Operation *found = nullptr;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    found = test(op) ? op : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

/// The first op whose name matches.
Operation *findIn(Operation *root, StringRef names) {
  llvm::Regex expression(names);
  return findIn(root, [&](Operation *op) {
    return expression.match(op->getName().getStringRef());
  });
}

Operation *findLoop(Operation *function, StringRef mapping,
                    Operation *except = nullptr) {
  return findIn(function, [&](Operation *op) {
    return isa<scf::ForallOp>(op) && op != except && op->hasAttr("mapping") &&
           StringRef(debugString(op->getAttr("mapping"))).contains(mapping);
  });
}

class Launcher {
public:
  Launcher(Decoder &d, Semantics &semantics, const Export &target)
      : d(d), b(d.builder()), semantics(semantics), function(target.function),
        arguments(*semantics.arguments), holders{target.op} {
    target.op->getParentOp()->walk([&](Operation *op) {
      if (auto name = op->getAttrOfType<FlatSymbolRefAttr>("function_ref");
          name && name.getAttr() == function->getAttr("sym_name"))
        holders.push_back(op);
    });
  }

  void launchShader();
  void launchKernel();

private:
  SmallVector<int64_t> setting(StringRef key) const;
  unsigned subgroupSize() const;
  void decodeAhead(ValueRange values);
  std::optional<Regs> statedGrid();
  Regs grid();
  Regs block(bool hasThreads);
  Regs parameters();
  Regs hostProcessorState();
  Reg record(ArrayRef<std::pair<int64_t, Reg>> fields);

  Decoder &d;
  reference::Builder &b;
  Semantics &semantics;
  Operation *function;
  const Arguments &arguments;
  /// The ops that may state its sizes, the export first.
  SmallVector<Operation *> holders;
};

SmallVector<int64_t> Launcher::setting(StringRef key) const {
  for (Operation *holder : holders) {
    Attribute value = holder->getAttr(key);
    if (auto number = dyn_cast_or_null<IntegerAttr>(value))
      return {number.getInt()};
    if (auto list = dyn_cast_or_null<DenseI64ArrayAttr>(value))
      return llvm::to_vector(list.asArrayRef());
    if (auto list = dyn_cast_or_null<ArrayAttr>(value))
      return llvm::map_to_vector(list.getAsRange<IntegerAttr>(),
                                 std::mem_fn(&IntegerAttr::getInt));
  }
  return numbersIn(function->getAttr("translation_info"), key);
}

unsigned Launcher::subgroupSize() const {
  SmallVector<int64_t> sizes = setting("subgroup_size");
  if (sizes.empty() || sizes[0] == 0)
    sizes = numbersIn(holders[0]->getParentOp()->getAttr("target"),
                      "subgroup_size_choices");
  return sizes.empty() ? 32 : sizes[0];
}

/// Has the host compute values that stand in the kernel.
void Launcher::decodeAhead(ValueRange values) {
  llvm::SetVector<Operation *> needed;
  BackwardSliceOptions options;
  options.inclusive = options.omitBlockArguments = true;
  for (Value value : values)
    if (value.getDefiningOp())
      std::ignore = getBackwardSlice(value, &needed, options);
  for (Operation *op : needed)
    d.decode(op);
}

std::optional<Regs> Launcher::statedGrid() {
  for (Operation *holder : holders)
    if (holder->getNumRegions() > 0 && !holder->getRegion(0).empty() &&
        !findIn(holder, "workgroup_count_"))
      return d.inlineRegion(holder->getRegion(0), arguments.workload);
  return std::nullopt;
}

Regs Launcher::grid() {
  Regs counts;
  Operation *hint = findIn(function, "workgroup_count_hint$");
  if (auto loop = cast_or_null<scf::ForallOp>(
          findLoop(function, "workgroup_mapping"))) {
    // On tensors, its trips share no memory.
    if (loop.getNumResults() == 0 && loop->getParentOp() == function) {
      if (findLoop(function, "workgroup_mapping", loop))
        d.unsupported("a kernel with two loops over its grid");
      decodeAhead(loop->getOperands());
      semantics.gridLoop = loop;
      counts = {d.index(1)};
      for (Reg trips : tripsOf(d, loop))
        counts[0] = b.mul(counts[0], trips);
    }
  } else if (std::optional<Regs> stated = statedGrid()) {
    counts = *stated;
  } else if (hint) {
    decodeAhead(hint->getOperands());
    counts = d.mixed(hint->getAttrOfType<DenseI64ArrayAttr>("static_sizes"),
                     hint->getOperands());
  } else if (findIn(function, "workgroup\\.id$|^(spirv|llvm)\\.func$")) {
    d.unsupported("a kernel whose grid is not stated yet");
  }
  counts.resize(3, d.index(1));
  return counts;
}

Regs Launcher::block(bool hasThreads) {
  SmallVector<int64_t> sizes;
  if (hasThreads)
    sizes = setting("workgroup_size");
  sizes.resize(3, 1);
  return d.mixed(sizes, {});
}

Regs Launcher::parameters() {
  Regs all;
  ArrayRef<Reg> pointers = arguments.pointers, constants = arguments.constants;
  for (machine::Type type :
       d.typesOf(function->getRegion(0).getArgumentTypes())) {
    ArrayRef<Reg> &rest =
        type == machine::Type::pointer() ? pointers : constants;
    if (rest.empty())
      d.unsupported("a kernel with more parameters than arguments");
    all.push_back(rest.empty() ? b.variable(type) : rest.consume_front());
  }
  return all;
}

Reg Launcher::record(ArrayRef<std::pair<int64_t, Reg>> fields) {
  Reg start = b.allocate(d.index(fields.empty() ? 0 : fields.back().first + 8),
                         machine::Space::Private);
  for (auto [offset, value] : fields)
    b.store(value, b.offset(start, offset));
  return start;
}

/// The three structs of `executable_library.h`. Whatever a kernel reads of
/// their other fields is undefined.
Regs Launcher::hostProcessorState() {
  auto listOf = [&](ArrayRef<Reg> values) {
    SmallVector<std::pair<int64_t, Reg>> fields;
    for (auto [i, value] : llvm::enumerate(values))
      fields.emplace_back(i * value.type.bytes(), value);
    return record(fields);
  };
  auto ask = [&](Builtin which, unsigned dimension) {
    return b.builtin(which, dimension,
                     machine::Type::integer(dimension == 2 ? 16 : 32));
  };
  Reg dispatch = record({{0, ask(Builtin::WorkgroupSize, 0)},
                         {4, ask(Builtin::WorkgroupSize, 1)},
                         {8, ask(Builtin::WorkgroupSize, 2)},
                         {12, ask(Builtin::NumWorkgroups, 0)},
                         {16, ask(Builtin::NumWorkgroups, 1)},
                         {20, ask(Builtin::NumWorkgroups, 2)},
                         {24, listOf(arguments.constants)},
                         {32, listOf(arguments.pointers)},
                         {40, listOf(arguments.lengths)}});
  Reg local =
      b.allocate(d.index(semantics.sharedBytes), machine::Space::Private);
  Reg workgroup = record({{0, ask(Builtin::WorkgroupId, 0)},
                          {4, ask(Builtin::WorkgroupId, 1)},
                          {8, ask(Builtin::WorkgroupId, 2)},
                          {16, local},
                          {24, d.index(semantics.sharedBytes)}});
  return {record({}), dispatch, workgroup};
}

void Launcher::launchShader() {
  auto site = semantics.shaders.add(function, subgroupSize(),
                                    arguments.pointers.size());
  if (!site)
    return d.unsupported(
        StringRef(toString(site.takeError())).split("lacks ").second);
  Regs sizes = grid(), all = arguments.pointers;
  sizes.resize(6, d.index(1));
  all.append(arguments.lengths);
  all.append(arguments.constants);
  b.dispatch(*site, sizes, all);
}

void Launcher::launchKernel() {
  bool isLowered = isNamed(function, "llvm.func");
  // Only a kernel for the host's processor returns a status.
  bool isForHost = isLowered && findIn(function, [](Operation *op) {
                     return isNamed(op, "llvm.return") && op->getNumOperands();
                   });
  bool hasThreads =
      isLowered
          ? !isForHost
          : findIn(function, "^gpu\\.(thread|subgroup|lane)_id$") != nullptr;
  auto holdsTensor = [](Operation *op) {
    return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
  };
  if (hasThreads &&
      (findIn(function, holdsTensor) || findLoop(function, "gpu.")))
    return d.unsupported("a kernel that is half distributed");
  if (hasThreads &&
      findIn(function, "subgroup|lane|shuffle|shfl|mma|mfma|"
                       "redux|dpp|swizzle|permute|mbcnt|ballot")) {
    unsigned size = subgroupSize();
    if (unsigned other = std::exchange(semantics.subgroupSize, size);
        other != 0 && other != size)
      return d.unsupported("kernels with subgroups of two sizes");
  }
  SmallVector<int64_t> shared = setting("workgroup_local_memory");
  semantics.sharedBytes = shared.empty() ? 0 : shared[0];
  Regs sizes = grid();
  sizes.append(block(hasThreads));
  b.launch(sizes, [&] {
    d.inlineRegion(function->getRegion(0),
                   isForHost ? hostProcessorState() : parameters());
  });
}

} // namespace

Export::Export(Operation *dispatch, Operation *stage) {
  auto entries = dispatch->getAttrOfType<ArrayAttr>("entry_points");
  if (!entries || entries.empty())
    return;
  auto path = cast<SymbolRefAttr>(entries[0]);
  op = childCalled(stage, path.getRootReference());
  for (FlatSymbolRefAttr part : path.getNestedReferences())
    op = childCalled(op, part.getValue());
  if (!op)
    return;
  auto other = op->getAttrOfType<FlatSymbolRefAttr>("function_ref");
  StringRef name = other ? other.getValue() : path.getLeafReference().strref();
  function = findIn(op->getParentOp(), [&](Operation *each) {
    return each->getName().getStringRef().ends_with(".func") &&
           childCalled(each->getParentOp(), name) == each;
  });
}

Regs tripsOf(Decoder &d, Operation *forall) {
  reference::Builder &b = d.builder();
  auto loop = cast<scf::ForallOp>(forall);
  Regs lowers =
           d.mixed(loop.getStaticLowerBound(), loop.getDynamicLowerBound()),
       uppers =
           d.mixed(loop.getStaticUpperBound(), loop.getDynamicUpperBound()),
       steps = d.mixed(loop.getStaticStep(), loop.getDynamicStep()), trips;
  for (auto [lower, upper, step] : llvm::zip(lowers, uppers, steps))
    trips.push_back(
        b.emit(Op::CeilDivS, {b.emit(Op::Sub, {upper, lower}), step}));
  return trips;
}

void launch(Decoder &d, Semantics &semantics, const Export &target,
            const Arguments &arguments) {
  llvm::SaveAndRestore given(semantics.arguments, &arguments);
  llvm::SaveAndRestore kernel(semantics.kernel, target.function);
  llvm::SaveAndRestore<Operation *> loop(semantics.gridLoop, nullptr);
  Launcher launcher(d, semantics, target);
  if (isNamed(target.function, "spirv.func"))
    launcher.launchShader();
  else
    launcher.launchKernel();
}

} // namespace phifuzz::iree
