#include "generators/common/Guards.h"
#include "generators/kernel/Body.h"

using llvm::StringRef;

namespace phifuzz::gen::kernel {

static bool isOnDevice(const Body &body) {
  return body.isEntry() && body.plan.form != KernelPlan::HostFunction;
}

/// The position in a box of `extents`, with x the fastest to vary, after the
/// `outer` position if there is one.
static std::optional<Value> linearize(Body &body, StringRef idOp,
                                      const KernelPlan::Extents &extents,
                                      std::optional<Value> outer) {
  Builder &builder = body.builder;
  for (int dimension = 2; dimension >= 0; --dimension) {
    if (extents[dimension] == 1)
      continue;
    Value id = {body.out.define(idOp, ' ', "xyz"[dimension]), indexType};
    if (outer)
      id = builder.apply(
          "arith.addi",
          {applyConstant(builder, "arith.muli", *outer, extents[dimension]),
           id});
    outer = id;
  }
  return outer;
}

void numberInvocations(Body &body) {
  const KernelPlan &plan = body.plan;
  std::optional<Value> local =
      linearize(body, "gpu.thread_id", plan.workgroup, std::nullopt);
  std::optional<Value> global =
      linearize(body, "gpu.block_id", plan.grid, local);
  if (local)
    body.localInvocation = local->name;
  if (global)
    body.invocation = global->name;
}

namespace {
struct IdRow {
  StringRef name;
  /// Whether it takes x, y or z. The others are about subgroups.
  bool hasDimension;
  /// What its custom form ends in.
  StringRef suffix = {};
};
} // namespace

static constexpr IdRow idRows[] = {
    {"gpu.thread_id", true},
    {"gpu.block_id", true},
    {"gpu.global_id", true},
    {"gpu.block_dim", true},
    {"gpu.grid_dim", true},
    {"gpu.lane_id", false},
    {"gpu.subgroup_id", false, " : index"},
    {"gpu.num_subgroups", false, " : index"},
    {"gpu.subgroup_size", false, " : index"},
};

std::vector<std::string> idOpNames() {
  std::vector<std::string> names;
  for (const IdRow &row : idRows)
    names.push_back(row.name.str());
  return names;
}

void emitId(Body &body) {
  const IdRow &row = body.choices.pick(idRows);
  if (!isOnDevice(body) || !(row.hasDimension || body.plan.subgroupSize) ||
      !body.plan.mayUse(row.name) || !body.choices.takeCommon(row.name))
    return;
  std::string dimension =
      row.hasDimension ? cat(' ', "xyz"[body.choices.below(3)]) : "";
  // No launch has more of anything.
  unsigned most = body.plan.destination && (body.plan.subgroupSize ||
                                            body.plan.workgroupSize() > 8)
                      ? 128
                      : 8;
  bool bounded = body.plan.palette.release >= 19 &&
                 body.draw(25, cat(row.name, "/upper_bound"));
  Value id = {body.out.define(row.name, dimension,
                              bounded ? cat(" upper_bound ", most) : "",
                              row.suffix),
              indexType};
  body.builder.add(id);
  body.builder.add(*body.builder.convert(id, i32));
}

static bool maySynchronize(Body &body) {
  return isOnDevice(body) && body.uniform && body.plan.workgroupSize() > 1 &&
         body.choices.takeCommon("gpu.barrier") &&
         (body.depth == 0 ||
          body.choices.takeCommon(body.depth == 1 ? "gpu.barrier/in-loop"
                                                  : "gpu.barrier/in-nest"));
}

/// One that nothing needs.
void emitBarrier(Body &body) {
  if (maySynchronize(body))
    body.out.line("gpu.barrier");
}

/// Each invocation publishes a value and reads another's. Without the first
/// barrier the read races with the write, and without the second with the next
/// exchange.
void emitExchange(Body &body) {
  if (!body.shared || !maySynchronize(body))
    return;
  const Memory &shared = *body.shared;
  Builder &builder = body.builder;
  std::string own = cat(shared.name, '[', body.localInvocation, ']');
  Value value = builder.pick(shared.element);
  body.out.line("memref.store ", value.name, ", ", own, " : ", shared.type);
  body.out.line("gpu.barrier");
  if (shared.element == i32 && body.draw(25, "memref.atomic_rmw/workgroup")) {
    Value operand = builder.pick(i32);
    StringRef kind = body.choices.pick(commutingAtomics());
    std::string element = pickElement(body, shared);
    body.out.define("memref.atomic_rmw ", kind, ' ', operand.name, ", ",
                    element, " : (i32, ", shared.type, ") -> i32");
    body.out.line("gpu.barrier");
  }
  std::string other = pickElement(body, shared);
  builder.add({body.out.define("memref.load ", other, " : ", shared.type),
               shared.element});
  body.out.line("gpu.barrier");
}

llvm::ArrayRef<StringRef> commutingAtomics() {
  static constexpr StringRef kinds[] = {"addi", "andi", "ori", "maxs",
                                        "maxu", "mins", "minu"};
  return kinds;
}

/// The old value depends on the schedule, so nothing uses it.
void emitCounterUpdate(Body &body) {
  uint64_t counter = body.choices.below(commutingAtomics().size());
  StringRef kind = commutingAtomics()[counter];
  if (!body.counters || !body.choices.take(cat("memref.atomic_rmw/", kind)))
    return;
  Value operand = body.builder.pick(i32);
  std::string position = body.indexConstant(counter);
  body.out.define("memref.atomic_rmw ", kind, ' ', operand.name, ", ",
                  body.counters->name, '[', position, "] : (i32, ",
                  body.counters->type, ") -> i32");
}

static bool hasWholeSubgroups(const Body &body) {
  return isOnDevice(body) && body.uniform && body.plan.subgroupSize;
}

void emitShuffle(Body &body) {
  Builder &builder = body.builder;
  Type type = builder.pickType() == f32 ? f32 : i32;
  StringRef mode = body.choices.pick({"xor", "idx", "up", "down"});
  if (!hasWholeSubgroups(body) || !body.choices.take(cat("gpu.shuffle/", mode)))
    return;
  unsigned size = body.plan.subgroupSize;
  Value value = builder.pick(type);
  Value offset = mode == "idx"
                     ? builder.pickBelow(i32, size)
                     : builder.constant(i32, body.choices.below(size));
  Value width = builder.constant(i32, size);
  std::vector<Value> results = nameValues(body, {type, i1});
  body.out.line(assignTo(results), "gpu.shuffle ", mode, ' ',
                joinNames({value, offset, width}), " : ", type.str());
  // A lane that has no source gets no particular value.
  builder.add(builder.select(results[1], results[0], value));
}

static void emitBroadcast(Body &body) {
  if (!hasWholeSubgroups(body) || !body.plan.mayUse("gpu.subgroup_broadcast") ||
      !body.choices.take("gpu.subgroup_broadcast"))
    return;
  Builder &builder = body.builder;
  Value value = builder.pick(builder.pickType() == f32 ? f32 : i32);
  std::string lane =
      body.choices.percent(50)
          ? "first_active_lane"
          : "specific_lane " +
                builder
                    .constant(i32, body.choices.below(body.plan.subgroupSize))
                    .name;
  builder.add({body.out.define("gpu.subgroup_broadcast ", value.name, ", ",
                               lane, " : ", value.type.str()),
               value.type});
}

void emitRotate(Body &body) {
  // No target has both.
  if (!body.plan.mayUse("gpu.rotate"))
    return emitBroadcast(body);
  if (!hasWholeSubgroups(body) || body.plan.palette.release < 22 ||
      !body.choices.take("gpu.rotate"))
    return;
  Builder &builder = body.builder;
  unsigned width = body.plan.subgroupSize >> body.choices.below(2);
  Value value = builder.pick(i32);
  std::vector<Value> results = nameValues(body, {i32, i1});
  body.out.line(assignTo(results), "gpu.rotate ", value.name, ", ",
                body.choices.below(width), ", ", width, " : i32");
  // A lane beyond the width gets poison.
  builder.add(builder.select(results[1], results[0], value));
}

void emitReduce(Body &body) {
  Builder &builder = body.builder;
  Type type = builder.pickType();
  if (type.isIndex() || type.isVector() || type.width % 8 ||
      !body.plan.carries(type))
    type = i32;
  Reduction reduction = drawReduction(body, type);
  StringRef kind = reduction.kind;
  // Vulkan has no reduction over a workgroup.
  bool overWorkgroup = !body.plan.isLowered() && body.choices.percent(40);
  StringRef op = overWorkgroup ? "gpu.all_reduce" : "gpu.subgroup_reduce";
  if (!(overWorkgroup ? maySynchronize(body) : hasWholeSubgroups(body)) ||
      !body.plan.mayUse(op) || !body.choices.take(cat(op, '/', kind)) ||
      !builder.takeHelpers(op, type))
    return;
  Value value = builder.pick(type);
  // The lowerings to the llvm dialect take no other.
  StringRef uniform = body.plan.destination ? " uniform" : "";
  StringRef suffix = overWorkgroup ? " {}" : "";
  if (!overWorkgroup && body.plan.palette.release >= 22 &&
      body.draw(25, "gpu.subgroup_reduce/cluster"))
    suffix = " cluster(size = 2)";
  addReduced(body, reduction,
             {body.out.define(op, ' ', kind, ' ', value.name, uniform, suffix,
                              " : (", type.str(), ") -> ", type.str()),
              type});
}

} // namespace phifuzz::gen::kernel
