// Asynchronous ops run in program order, so a token is nothing at all.

#include "oracles/reference/Convention.h"
#include "oracles/reference/Shared.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using phifuzz::machine::Builtin;
using phifuzz::machine::Scope;
using phifuzz::machine::Space;

namespace phifuzz::reference {

Regs allocateAttributions(Decoder &d, ValueRange workgroup, ValueRange own) {
  Regs all;
  for (auto [values, space] :
       {std::pair(workgroup, Space::Workgroup), std::pair(own, Space::Private)})
    for (Value value : values) {
      d.typesOf(value.getType());
      if (!d.failed())
        all.append(allocateFor(d, cast<MemRefType>(value.getType()), {}, space)
                       .flatten());
    }
  return all;
}

void printFormatted(Decoder &d, StringRef format, ArrayRef<Reg> arguments) {
  std::string name;
  llvm::raw_string_ostream out(name);
  out << "gpu.printf \"";
  out.write_escaped(format) << '"';
  d.builder().print(name, arguments);
}

namespace {

constexpr machine::Type i32 = machine::Type::integer(32);

/// An id or a size, which must keep to the op's `upper_bound`.
Rules::Rule query(Builtin which, Op withinBound) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    auto dimension = op->getAttrOfType<gpu::DimensionAttr>("dimension");
    Reg value = b.builtin(
        which, dimension ? static_cast<unsigned>(dimension.getValue()) : 0,
        d.indexType());
    if (auto bound = op->getAttrOfType<IntegerAttr>("upper_bound"))
      b.require(b.emit(withinBound, {value, d.index(bound.getInt())}),
                "an id or size beyond its upper bound");
    d.define(op, value);
  };
}

template <typename Launch>
Regs sizesOf(Decoder &d, Launch launch) {
  if (launch.hasClusterSize())
    d.unsupported("clusters of workgroups");
  gpu::KernelDim3 grid = launch.getGridSizeOperandValues();
  gpu::KernelDim3 block = launch.getBlockSizeOperandValues();
  return d.regs(ValueRange{grid.x, grid.y, grid.z, block.x, block.y, block.z});
}

void launchRegion(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto launch = cast<gpu::LaunchOp>(op);
  b.launch(sizesOf(d, launch), [&] {
    Regs arguments;
    for (Builtin which : {Builtin::WorkgroupId, Builtin::LocalId,
                          Builtin::NumWorkgroups, Builtin::WorkgroupSize})
      for (unsigned dimension : {0, 1, 2})
        arguments.push_back(b.builtin(which, dimension, d.indexType()));
    arguments.append(allocateAttributions(d, launch.getWorkgroupAttributions(),
                                          launch.getPrivateAttributions()));
    d.inlineRegion(launch.getBody(), arguments);
  });
  d.define(op, {});
}

/// A kernel may state the sizes that it is launched with.
void requireKnownSizes(Decoder &d, gpu::GPUFuncOp kernel, ArrayRef<Reg> sizes) {
  Builder &b = d.builder();
  for (DenseI32ArrayAttr known :
       {kernel.getKnownGridSizeAttr(), kernel.getKnownBlockSizeAttr()}) {
    for (int64_t i = 0; known && i < 3; ++i)
      b.require(b.emit(Op::Eq, {sizes[i], b.constant(sizes[i].type, known[i])}),
                "a launch with other sizes than its kernel states");
    sizes = sizes.drop_front(3);
  }
}

void launchFunction(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto launch = cast<gpu::LaunchFuncOp>(op);
  Regs sizes = sizesOf(d, launch);
  Regs arguments = d.regs(launch.getKernelOperands());
  d.define(op, {});
  if (d.options.findKernel)
    if (std::optional<uint32_t> kernel = d.options.findKernel(op))
      return b.dispatch(*kernel, sizes, arguments);

  Operation *kernel = d.lookUp(op, launch.getKernel());
  if (auto unlowered = dyn_cast_or_null<gpu::GPUFuncOp>(kernel))
    requireKnownSizes(d, unlowered, sizes);
  else if (kernel && isLoweredFunction(kernel))
    arguments = lowerArguments(d, launch.getKernelOperands(), kernel);
  else
    return d.unsupported("launches of anything but a function");
  b.launch(sizes, [&] { b.call(d.functionFor(kernel), arguments, {}); });
}

/// Defines each lane of the first result as that of subgroup lane `source`, or
/// as poison unless `valid`, which becomes any second result.
void defineShuffled(Decoder &d, Operation *op, Reg source, Reg valid) {
  Builder &b = d.builder();
  Regs results;
  for (Reg lane : d.regs(op->getOperand(0)))
    results.push_back(
        b.select(valid, b.shuffle(Scope::Subgroup, lane, source),
                 b.constant(lane.type, machine::Value::poison())));
  results.push_back(valid);
  d.define(op, results);
}

Reg isUniform(Builder &b, Reg value) {
  return b.emit(Op::Eq, {b.reduce(Scope::Subgroup, Op::MinU, value),
                         b.reduce(Scope::Subgroup, Op::MaxU, value)});
}

void shuffle(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto shuffle = cast<gpu::ShuffleOp>(op);
  Reg lane = b.builtin(Builtin::LaneId, 0, i32);
  Reg offset = d.reg(shuffle.getOffset()), width = d.reg(shuffle.getWidth());
  gpu::ShuffleMode mode = shuffle.getMode();
  bool isRelative =
      mode == gpu::ShuffleMode::UP || mode == gpu::ShuffleMode::DOWN;
  Reg source = offset;
  if (mode == gpu::ShuffleMode::XOR)
    source = b.emit(Op::Xor, {lane, offset});
  else if (isRelative)
    source = b.emit(mode == gpu::ShuffleMode::UP ? Op::Sub : Op::Add,
                    {lane, offset});

  // The definition covers only a relative source that is out of range, by an
  // offset that is not.
  machine::Type i1 = machine::Type::boolean();
  Reg open = b.constant(i1, machine::Value::undecided(i1));
  Reg otherwise = open;
  if (isRelative)
    otherwise =
        b.select(b.emit(Op::LtU, {offset, width}), b.constant(i1, 0), open);
  Reg inRange =
      b.emit(Op::LtU,
             {b.emit(Op::MaxU, {source, isRelative ? offset : source}), width});
  Reg valid = b.select(inRange, b.constant(i1, 1), otherwise);
  valid = b.emit(Op::And, {valid, b.emit(Op::LtU, {lane, width})});
  // Nor does it cover a width that is not one number of lanes for all.
  Reg isLanes = b.emit(Op::LtU, {b.add(width, b.constant(i32, -1)),
                                 b.builtin(Builtin::SubgroupSize, 0, i32)});
  if (!b.constantOf(width))
    isLanes = b.emit(Op::And, {isLanes, isUniform(b, width)});
  defineShuffled(d, op, source, b.select(isLanes, valid, open));
}

void rotate(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto rotate = cast<gpu::RotateOp>(op);
  Reg lane = b.builtin(Builtin::LaneId, 0, i32);
  Reg width = b.constant(i32, rotate.getWidth());
  Reg source = b.emit(
      Op::RemU, {b.add(lane, b.constant(i32, rotate.getOffset())), width});
  defineShuffled(d, op, source, b.emit(Op::LtU, {lane, width}));
}

void broadcast(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  // An exchange is decided only when all lanes are active, lane 0 among them.
  Reg source =
      op->getNumOperands() > 1 ? d.reg(op->getOperand(1)) : b.constant(i32, 0);
  defineShuffled(d, op, source, isUniform(b, source));
}

void reduceLanes(Decoder &d, Operation *op, Scope scope,
                 gpu::AllReduceOperation kind, unsigned clusterSize = 0,
                 unsigned clusterStride = 1) {
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    return d.builder().reduce(scope,
                              combinerFor(stringifyEnum(kind), x[0].type), x[0],
                              machine::Scan::All, clusterSize, clusterStride);
  });
}

void subgroupReduce(Decoder &d, Operation *op) {
  auto reduce = cast<gpu::SubgroupReduceOp>(op);
  reduceLanes(d, op, Scope::Subgroup, reduce.getOp(),
              reduce.getClusterSize().value_or(0), reduce.getClusterStride());
}

void allReduce(Decoder &d, Operation *op) {
  auto reduce = cast<gpu::AllReduceOp>(op);
  if (reduce.getOp())
    return reduceLanes(d, op, Scope::Workgroup, *reduce.getOp());
  Builder &b = d.builder();
  Reg count = b.reduce(Scope::Workgroup, Op::Add, d.index(1));
  auto valueOf = [&](Reg invocation) {
    return b.shuffle(Scope::Workgroup, d.reg(reduce.getValue()), invocation);
  };
  llvm::SaveAndRestore<machine::Flags> anyOrder(d.floatFreedom,
                                                machine::Reassociate);
  d.define(op, b.loop(d.index(1), count, d.index(1), valueOf(d.index(0)),
                      [&](Reg i, ArrayRef<Reg> sum) {
                        return d.inlineRegion(reduce.getBody(),
                                              {sum[0], valueOf(i)});
                      }));
}

void allocate(Decoder &d, Operation *op) {
  auto alloc = cast<gpu::AllocOp>(op);
  d.define(op, allocateFor(d, alloc.getType(), alloc.getDynamicSizes(),
                           Space::Device)
                   .flatten());
}

void deallocate(Decoder &d, Operation *op) {
  d.builder().free(d.memref(cast<gpu::DeallocOp>(op).getMemref()).base);
  d.define(op, {});
}

void copy(Decoder &d, Operation *op) {
  auto copy = cast<gpu::MemcpyOp>(op);
  d.copy(d.memref(copy.getSrc()), d.memref(copy.getDst()));
  d.define(op, {});
}

void fill(Decoder &d, Operation *op) {
  auto fill = cast<gpu::MemsetOp>(op);
  MemRef view = d.memref(fill.getDst());
  d.forEachIndex(view.sizes, [&](ArrayRef<Reg> indices) {
    d.store(d.regs(fill.getValue()), view, indices);
  });
  d.define(op, {});
}

void print(Decoder &d, Operation *op) {
  printFormatted(d, cast<gpu::PrintfOp>(op).getFormat(),
                 d.regs(op->getOperands()));
}

} // namespace

void addGpuRules(Rules &rules) {
  rules.ignore("gpu.module");
  rules.ignore("gpu.func");
  rules.add("gpu.launch", launchRegion);
  rules.add("gpu.launch_func", launchFunction);
  rules.yield("gpu.terminator");
  rules.yield("gpu.yield");

  rules.add("gpu.block_id", query(Builtin::WorkgroupId, Op::LtU));
  rules.add("gpu.thread_id", query(Builtin::LocalId, Op::LtU));
  rules.add("gpu.global_id", query(Builtin::GlobalId, Op::LtU));
  rules.add("gpu.subgroup_id", query(Builtin::SubgroupId, Op::LtU));
  rules.add("gpu.lane_id", query(Builtin::LaneId, Op::LtU));
  rules.add("gpu.grid_dim", query(Builtin::NumWorkgroups, Op::LeU));
  rules.add("gpu.block_dim", query(Builtin::WorkgroupSize, Op::LeU));
  rules.add("gpu.num_subgroups", query(Builtin::NumSubgroups, Op::LeU));
  rules.add("gpu.subgroup_size", query(Builtin::SubgroupSize, Op::LeU));

  rules.add("gpu.barrier",
            [](Decoder &d, Operation *) { d.builder().barrier(); });
  rules.add("gpu.shuffle", shuffle);
  rules.add("gpu.rotate", rotate);
  rules.add("gpu.subgroup_broadcast", broadcast);
  rules.add("gpu.subgroup_reduce", subgroupReduce);
  rules.add("gpu.all_reduce", allReduce);

  rules.add("gpu.alloc", allocate);
  rules.add("gpu.dealloc", deallocate);
  rules.add("gpu.memcpy", copy);
  rules.add("gpu.memset", fill);
  rules.add("gpu.wait", [](Decoder &d, Operation *op) { d.define(op, {}); });
  rules.add("gpu.printf", print);
  rules.ignore("gpu.set_default_device");
}

} // namespace phifuzz::reference
