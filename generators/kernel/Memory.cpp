#include "generators/common/Guards.h"
#include "generators/kernel/Body.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::kernel {

std::string memrefType(ArrayRef<int64_t> extents, Type element,
                       StringRef suffix) {
  std::string type = "memref<";
  for (int64_t extent : extents)
    type += cat(extent, 'x');
  return cat(type, element.str(), suffix, '>');
}

static std::string subscript(const Memory &memory,
                             std::vector<std::string> indices) {
  if (!memory.row.empty())
    indices.insert(indices.begin(), memory.row);
  return cat(memory.name, '[', llvm::join(indices, ", "), ']');
}

std::string pickElement(Body &body, const Memory &memory) {
  bool isConstant = body.choices.percent(memory.constantPercent);
  std::vector<std::string> indices;
  indices.reserve(memory.extents.size());
  for (int64_t extent : memory.extents)
    indices.push_back(isConstant
                          ? body.indexConstant(body.choices.below(extent))
                          : body.builder.pickBelow(indexType, extent).name);
  return subscript(memory, std::move(indices));
}

/// Some memory in scope that satisfies `wanted`, by preference recent.
static std::optional<Memory>
pickMemory(Body &body, llvm::function_ref<bool(const Memory &)> wanted) {
  ArrayRef<Memory> all = body.memories;
  for (unsigned attempt = 0; attempt < 4 && !all.empty(); ++attempt) {
    const Memory &memory =
        body.choices.pick(body.choices.percent(50) ? all.take_back(2) : all);
    if (wanted(memory))
      return memory;
  }
  return std::nullopt;
}

static void load(Body &body, const Memory &memory) {
  if (!body.builder.takeHelpers({"memref.load"}, memory.element))
    return;
  std::string element = pickElement(body, memory);
  body.builder.add(
      {body.out.define("memref.load ", element, " : ", memory.type),
       memory.element});
}

void emitLoad(Body &body) {
  if (!body.memories.empty())
    load(body, *pickMemory(body, [](const Memory &) { return true; }));
}

static void store(Body &body, const Memory &memory, StringRef element) {
  Value value = body.builder.pick(memory.element);
  body.out.line("memref.store ", value.name, ", ", element, " : ", memory.type);
}

void emitStore(Body &body) {
  std::optional<Memory> memory =
      pickMemory(body, [](const Memory &memory) { return memory.writable; });
  if (!memory || !body.builder.takeHelpers({"memref.store"}, memory->element))
    return;
  store(body, *memory, pickElement(body, *memory));
  // The load may or may not see the store.
  if (body.choices.percent(50))
    load(body, *memory);
}

static void fill(Body &body, const Memory &memory) {
  int64_t count = 1;
  for (int64_t extent : memory.extents)
    count *= extent;
  for (int64_t position = 0; position < count; ++position) {
    std::vector<std::string> indices;
    int64_t rest = position;
    for (int64_t extent : memory.extents) {
      indices.push_back(body.indexConstant(rest % extent));
      rest /= extent;
    }
    store(body, memory, subscript(memory, std::move(indices)));
  }
}

void emitAlloca(Body &body) {
  Type element = body.choices.pick(body.plan.stored);
  // Only the conversion of kernels lowers it, and that skips other functions.
  if ((body.plan.isLowered() && !body.isEntry()) ||
      !body.builder.take("memref.alloca", element) ||
      !body.builder.takeHelpers({"memref.store"}, element) ||
      (body.depth && !body.choices.takeCommon("memref.alloca/nested")))
    return;
  static const std::vector<int64_t> shapes[] = {{}, {1}, {2}, {3}, {2, 2}};
  // The lowering to SPIR-V takes at most one dimension here.
  Memory memory = {
      body.out.value(), "", element,
      body.choices.pick(ArrayRef(shapes).drop_back(body.plan.isLowered()))};
  // Splitting it into scalars needs every subscript to be constant.
  if (body.choices.percent(60))
    memory.constantPercent = 100;
  memory.type = memrefType(
      memory.extents, element,
      body.plan.isLowered() ? ", #spirv.storage_class<Function>" : "");
  body.out.line(memory.name, " = memref.alloca() : ", memory.type);

  fill(body, memory);
  body.memories.push_back(memory);
  load(body, memory);
}

/// Workgroup memory that the one invocation of its workgroup has to itself.
void emitScratch(Body &body) {
  Type element = body.choices.pick(body.plan.stored);
  if (!body.plan.isLowered() || body.plan.workgroupSize() > 1 || body.depth ||
      !body.builder.take("memref.alloc", element) ||
      !body.builder.takeHelpers({"memref.store"}, element))
    return;
  int64_t extent = body.choices.between(1, 5);
  Memory memory = {
      body.out.value(),
      memrefType(extent, element, ", #spirv.storage_class<Workgroup>"),
      element,
      {extent}};
  body.out.line(memory.name, " = memref.alloc() : ", memory.type);
  fill(body, memory);
  load(body, memory);
  body.out.line("memref.dealloc ", memory.name, " : ", memory.type);
}

/// The same elements, under a type that spells its layout out.
static Memory castLayout(Body &body, Memory view) {
  std::string from = std::exchange(
      view.type, memrefType(view.extents, view.element,
                            ", strided<[1]>" + body.plan.bufferSpace));
  view.name = body.out.define("memref.cast ", view.name, " : ", from, " to ",
                              view.type);
  return view;
}

/// The elements in two rows, which lie one after the other or interleaved.
static Memory reinterpret(Body &body, Memory view) {
  int64_t columns = view.extents[0] / 2;
  std::string strides = body.choices.percent(50) ? cat(columns, ", 1") : "1, 2";
  view.extents = {2, columns};
  std::string from = std::exchange(
      view.type,
      memrefType(view.extents, view.element,
                 cat(", strided<[", strides, "]>", body.plan.bufferSpace)));
  view.name = body.out.define(
      "memref.reinterpret_cast ", view.name, " to offset: [0], sizes: [2, ",
      columns, "], strides: [", strides, "] : ", from, " to ", view.type);
  return view;
}

static Memory subview(Body &body, Memory view) {
  int64_t extent = view.extents[0];
  int64_t stride = body.choices.between(1, 2);
  int64_t size = body.choices.between(1, extent / 2);
  int64_t offset = body.choices.between(0, extent - (size - 1) * stride - 1);
  bool isDynamic = body.choices.percent(40);
  std::string start = isDynamic
                          ? body.builder.pickBelow(indexType, offset + 1).name
                          : cat(offset);
  std::string type =
      memrefType(size, view.element,
                 cat(", strided<[", stride,
                     "], offset: ", isDynamic ? "?" : cat(offset), '>'));
  view.name =
      body.out.define("memref.subview ", view.name, '[', start, "] [", size,
                      "] [", stride, "] : ", view.type, " to ", type);
  view.type = type;
  view.extents = {size};
  return view;
}

static Memory inTwoRows(Memory memory) {
  memory.extents = {2, memory.extents[0] / 2};
  memory.type = memrefType(memory.extents, memory.element, "");
  return memory;
}

Memory expandShape(Body &body, Memory memory) {
  std::string from = memory.type;
  memory = inTwoRows(std::move(memory));
  memory.name = body.out.define(
      "memref.expand_shape ", memory.name, " [[0, 1]] output_shape [2, ",
      memory.extents[1], "] : ", from, " into ", memory.type);
  return memory;
}

static Memory reshape(Body &body, Memory base) {
  std::string name = std::move(base.name), from = base.type;
  Memory view = inTwoRows(std::move(base));
  StringRef shapeType = "memref<2xindex>";
  std::string shape = body.out.define("memref.alloca() : ", shapeType);
  for (auto [dimension, extent] : llvm::enumerate(view.extents)) {
    std::string size = body.indexConstant(extent);
    body.out.line("memref.store ", size, ", ", shape, '[',
                  body.indexConstant(dimension), "] : ", shapeType);
  }
  view.name = body.out.define("memref.reshape ", name, '(', shape, ") : (",
                              from, ", ", shapeType, ") -> ", view.type);
  return view;
}

void emitView(Body &body) {
  struct Row {
    StringRef op;
    Memory (*view)(Body &, Memory);
  };
  // The first two have a lowering to SPIR-V.
  static constexpr Row rows[] = {{"memref.cast", castLayout},
                                 {"memref.reinterpret_cast", reinterpret},
                                 {"memref.subview", subview},
                                 {"memref.subview", subview},
                                 {"memref.expand_shape", expandShape},
                                 {"memref.reshape", reshape}};
  std::optional<Memory> base = pickMemory(body, [](const Memory &memory) {
    return memory.isBuffer && memory.row.empty();
  });
  const Row &row = body.choices.pick(
      ArrayRef(rows).take_front(body.plan.isLowered() ? 2 : std::size(rows)));
  if (!base || !body.choices.take(row.op))
    return;
  base->isBuffer = false;
  body.memories.push_back(row.view(body, *base));
  load(body, body.memories.back());
}

/// With one invocation, the old value is defined too.
void emitPrivateAtomic(Body &body) {
  std::optional<Memory> memory = pickMemory(body, [&](const Memory &memory) {
    // Vulkan has atomics on words, and an emulated integer lies in one.
    Type type = memory.element;
    return memory.writable && memory.isBuffer && type.isInteger() &&
           (type.width >= 32 || !body.plan.isLowered() ||
            body.plan.palette.emulates(type));
  });
  StringRef kind = body.choices.pick(commutingAtomics());
  if (!memory || body.plan.invocations() > 1 ||
      !body.choices.take(cat("memref.atomic_rmw/", kind)) ||
      !body.builder.takeHelpers({"memref.atomic_rmw"}, memory->element))
    return;
  Type type = memory->element;
  Value operand = body.builder.pick(type);
  std::string element = pickElement(body, *memory);
  body.builder.add(
      {body.out.define("memref.atomic_rmw ", kind, ' ', operand.name, ", ",
                       element, " : (", type.str(), ", ", memory->type, ") -> ",
                       type.str()),
       type});
}

static void storeToSlot(Body &body, Output &output, Value value) {
  Memory memory = {
      output.name, output.alias(), value.type, {}, body.invocation};
  std::string slot = subscript(memory, {body.indexConstant(output.slots++)});
  // In a loop the slot sums up all trips, each with a factor of its own.
  if (body.repeats > 1 && value.type == i32 && body.choices.percent(40)) {
    Value sum = {body.out.define("memref.load ", slot, " : ", memory.type),
                 i32};
    sum = applyConstant(body.builder, "arith.muli", sum, 31);
    value = body.builder.apply("arith.addi", {sum, value});
  }
  body.out.line("memref.store ", value.name, ", ", slot, " : ", memory.type);
}

/// Stores every bit of `value`, in as many slots as that takes.
static void observe(Body &body, const Value &value) {
  Builder &builder = body.builder;
  Type type = value.type;
  if (type.isVector()) {
    if (builder.takeHelpers({"vector.extract"}, type))
      for (unsigned lane = 0; lane < type.lanes; ++lane)
        observe(body, extractLane(body, value, lane));
    return;
  }
  for (Output &output : body.outputs)
    if (output.element == type) {
      storeToSlot(body, output, value);
      return;
    }
  if (std::optional<Value> low =
          builder.convert(value, type.isFloat() ? f32 : i32))
    observe(body, *low);
  if (type.width <= 32 || !builder.takeHelpers({"arith.shrui"}, type))
    return;
  if (std::optional<Value> high = builder.convert(
          applyConstant(builder, "arith.shrui", value, 32), i32))
    observe(body, *high);
}

void observeUnused(Body &body) {
  if (!body.isEntry())
    return;
  for (const Value &value : body.builder.takeUnused())
    observe(body, value);
}

} // namespace phifuzz::gen::kernel
