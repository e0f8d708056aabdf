#include "generators/kernel/Kernel.h"

#include "generators/common/Guards.h"
#include "generators/common/ScalarOps.h"
#include "generators/kernel/Body.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::kernel {
namespace {

constexpr int64_t inputExtent = 8;
/// Of each invocation's row in a buffer that is read and written. Even for the
/// narrowest elements that is a whole word, so no two invocations share one.
constexpr int64_t stateExtent = 4;

/// Writes one program around the statements of `Body`.
class ProgramWriter {
public:
  ProgramWriter(Choices &choices, const GeneratorOptions &options,
                const Destination *destination = nullptr)
      : choices(choices), size(options.size),
        plan(drawPlan(choices, options, destination)),
        entry(plan, choices, out) {}

  Case write();

private:
  void openModule();
  Callee drawSignature();
  void writeCallee(const Callee &callee, Choices &own);
  void writeCallees();
  Memory addBuffer(StringRef prefix, Type element, int64_t extent,
                   bool hasRows);
  void drawBuffers();
  std::string drawSharedMemory();
  void openEntry();
  void loadInputs();
  void writeEffects();
  void closeEntry();
  std::string outputAliases() const;

  Choices &choices;
  unsigned size;
  KernelPlan plan;
  Writer out;
  Body entry;
  std::vector<std::string> parameters;
  std::vector<Value> results;
};

std::string list(const KernelPlan::Extents &extents) {
  return cat(extents[0], ", ", extents[1], ", ", extents[2]);
}

void ProgramWriter::openModule() {
  if (plan.isOnHost()) {
    out.open("module {");
    return;
  }
  if (plan.destination && !plan.isLowered()) {
    out.open("module attributes {gpu.container_module} {");
    out.open("gpu.module @kernels [", plan.destination->attribute, "] {");
    return;
  }
  out.open("module attributes {gpu.container_module, spirv.target_env = ",
           plan.target, "} {");
  out.open("gpu.module @kernels {");
}

Callee ProgramWriter::drawSignature() {
  Callee callee = {cat('f', entry.callees.size()),
                   drawCarriedTypes(entry, "func.call", 3),
                   drawCarriedTypes(entry, "func.call", 2)};
  callee.parameters.push_back(i32);
  // A SPIR-V function has at most one result.
  if (plan.isLowered() || callee.results.empty())
    callee.results.resize(1, i32);
  // Functions are lowered before their callers, and nothing removes the casts
  // that this leaves around a type that the lowering changes.
  for (Type &type : llvm::concat<Type>(callee.parameters, callee.results))
    if (plan.isLowered() &&
        (type.isIndex() || plan.palette.emulates(type) || type.lanes == 1))
      type = i32;
  return callee;
}

void ProgramWriter::writeCallee(const Callee &callee, Choices &own) {
  Body body(plan, own, out);
  body.callees = entry.callees;
  // It may be called from a loop, so its own loops are short.
  body.depth = 1;
  body.repeats = 5;
  std::vector<Value> arguments = nameValues(body, callee.parameters);
  bool isPublic = plan.isOnHost() && own.percent(25);
  out.open("func.func ", isPublic ? "@" : "private @", callee.name, '(',
           declareAll(arguments), ") -> (",
           joinTypes(nameValues(body, callee.results)), ") {");
  addAll(body, arguments);
  body.limit = out.size() + own.between(1, std::min(size / 4, 20U) + 1);
  emitStatements(body);
  std::vector<Value> returned = pickValues(body, callee.results);
  // There is no output here, so what is left over goes into a result.
  for (const Value &value : body.builder.takeUnused())
    if (value.type == i32 && returned[0].type == i32 && own.percent(75))
      returned[0] = body.builder.apply(
          "arith.addi",
          {applyConstant(body.builder, "arith.muli", returned[0], 31), value});
  out.line("func.return", typedOperands(returned));
  out.close("}");
}

void ProgramWriter::writeCallees() {
  Choices::Scope functionDraws(choices, Part::Function);
  if (!entry.draw(25, "func.call"))
    return;
  for (int count = choices.pick({1, 1, 2}); count; --count) {
    std::vector<Callee> copies = {drawSignature()};
    if (plan.isOnHost() && choices.percent(25)) {
      // A twin: the same choices write the same function.
      copies.push_back(copies[0]);
      copies[1].name += "_twin";
      Choices replay = choices;
      writeCallee(copies[1], replay);
    }
    writeCallee(copies[0], choices);
    llvm::append_range(entry.callees, copies);
  }
}

Memory ProgramWriter::addBuffer(StringRef prefix, Type element, int64_t extent,
                                bool hasRows) {
  std::vector<int64_t> extents = {extent};
  if (hasRows && plan.invocations() > 1)
    extents.insert(extents.begin(), plan.invocations());
  Memory memory = {.name = cat('%', prefix, '_', element.str()),
                   .type = memrefType(extents, element, plan.bufferSpace),
                   .element = element,
                   .extents = {extent},
                   .writable = hasRows,
                   .isBuffer = true};
  parameters.push_back(cat(memory.name, ": ", memory.type));
  return memory;
}

void ProgramWriter::drawBuffers() {
  for (Type type : plan.stored) {
    if (type == i32 || choices.percent(75))
      entry.memories.push_back(addBuffer("in", type, inputExtent, false));
    if (choices.percent(type == i32 ? 60 : 40))
      entry.memories.push_back(addBuffer("state", type, stateExtent, true));
  }
  if (plan.invocations() > 1 && choices.percent(40))
    entry.counters =
        addBuffer("counters", i32, commutingAtomics().size(), false);

  auto has = [&](Type type) {
    return llvm::is_contained(plan.palette.types, type);
  };
  for (Type type : {i32, f32, f64}) {
    if (type != i32 && !has(type) && !(type == f32 && has(f16)))
      continue;
    entry.outputs.push_back({"%out_" + type.str(), type});
    const Output &output = entry.outputs.back();
    parameters.push_back(cat(output.name, ": ", output.alias()));
  }
}

/// Returns the attribution that declares it, if one does.
std::string ProgramWriter::drawSharedMemory() {
  Type element = choices.pick(plan.stored);
  if (element.width < 32)
    element = i32;
  if (plan.workgroupSize() == 1 || !entry.draw(60, "gpu/workgroup-memory"))
    return "";
  // The lowering to SPIR-V takes only an allocation.
  StringRef space = plan.isLowered() ? ", #spirv.storage_class<Workgroup>"
                                     : ", #gpu.address_space<workgroup>";
  int64_t extent = plan.workgroupSize();
  entry.shared = {
      "%shared", memrefType(extent, element, space), element, {extent}};
  return plan.isLowered()
             ? ""
             : cat(" workgroup(%shared: ", entry.shared->type, ')');
}

void ProgramWriter::openEntry() {
  std::string attribution = drawSharedMemory();
  if (!plan.isOnHost()) {
    std::string known =
        plan.palette.release >= 19 && entry.draw(30, "gpu.func/known-sizes")
            ? cat("known_block_size = array<i32: ", list(plan.workgroup),
                  ">, known_grid_size = array<i32: ", list(plan.grid), ">, ")
            : "";
    if (!plan.destination || plan.isLowered())
      known += cat(
          "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [",
          list(plan.workgroup), "]>");
    else if (known.empty())
      known = cat("known_block_size = array<i32: ", list(plan.workgroup), '>');
    out.open("gpu.func @main(", llvm::join(parameters, ", "), ')', attribution,
             " kernel attributes {", StringRef(known).rtrim(", "), "} {");
    if (entry.shared && plan.isLowered())
      out.line("%shared = memref.alloc() : ", entry.shared->type);
    return;
  }

  if (choices.percent(50)) {
    parameters.emplace_back("%scalar: i32");
    entry.builder.add({"%scalar", i32});
  }
  if (plan.form == KernelPlan::HostFunction)
    results = nameValues(entry, drawCarriedTypes(entry, "func.return", 2));
  llvm::erase_if(results, [](const Value &v) { return v.type.isVector(); });
  out.open("func.func @main(", llvm::join(parameters, ", "), ") -> (",
           joinTypes(results), ") {");
  if (plan.form != KernelPlan::Launch)
    return;
  auto sizes = [&](char prefix, const KernelPlan::Extents &extents) {
    std::vector<std::string> bindings;
    for (auto [dimension, extent] : llvm::zip(StringRef("xyz"), extents))
      bindings.push_back(
          cat("%n", prefix, dimension, " = ", entry.indexConstant(extent)));
    return cat("(%", prefix, "x, %", prefix, "y, %", prefix, "z) in (",
               llvm::join(bindings, ", "), ')');
  };
  std::string blocks = sizes('b', plan.grid);
  std::string threads = sizes('t', plan.workgroup);
  out.open("gpu.launch blocks", blocks, " threads", threads, attribution, " {");
}

/// Brings the first values into scope, different ones in each invocation.
void ProgramWriter::loadInputs() {
  Builder &builder = entry.builder;
  numberInvocations(entry);
  std::string own;
  if (!entry.invocation.empty())
    own = applyConstant(builder, "arith.andi", {entry.invocation, indexType},
                        inputExtent - 1)
              .name;
  for (Memory &memory : entry.memories) {
    if (memory.writable) {
      memory.row = entry.invocation;
      continue;
    }
    if (!builder.takeHelpers({"memref.load"}, memory.element))
      continue;
    for (int64_t i = 0; i < 2; ++i) {
      std::string index = i == 0 && !own.empty() ? own : entry.indexConstant(i);
      builder.add({out.define("memref.load ", memory.name, '[', index,
                              "] : ", memory.type),
                   memory.element});
    }
  }
  ArrayRef<Type> types = plan.palette.types;
  for (auto [position, type] : llvm::enumerate(types))
    if (type.isVector() &&
        !llvm::is_contained(types.take_front(position), type))
      builder.add(buildVector(entry, type));
  // Nothing can be wrong with these yet, so they need not be observed.
  builder.takeUnused();
}

/// What has no lowering to SPIR-V.
void ProgramWriter::writeEffects() {
  Builder &builder = entry.builder;
  if (plan.form != KernelPlan::HostFunction && entry.draw(10, "gpu.printf")) {
    Value whole = builder.pick(i32),
          other = builder.pick(builder.pickType() == f32 ? f32 : i32);
    out.line("gpu.printf \"%d ", other.type == f32 ? "%f" : "%x", "\", ",
             joinNames({whole, other}), " : i32, ", other.type.str());
  }
  if (plan.mayUse("cf.assert") && entry.draw(8, "cf.assert")) {
    Value value = builder.pick(i32), three = builder.constant(i32, 3);
    std::string holds =
        out.define("arith.cmpi ne, ", joinNames({value, three}), " : i32");
    out.line("cf.assert ", holds, ", \"it is three\"");
  }
}

void ProgramWriter::closeEntry() {
  if (plan.destination && !plan.isLowered())
    writeEffects();
  for (Value &result : results)
    result = entry.builder.pick(result.type);
  observeUnused(entry);
  if (plan.form == KernelPlan::Launch) {
    out.line("gpu.terminator");
    out.close("}");
  }
  out.line(plan.isOnHost() ? "func.return" : "gpu.return",
           typedOperands(results));
  out.close("}");
}

std::string ProgramWriter::outputAliases() const {
  std::string aliases;
  for (const Output &output : entry.outputs) {
    std::vector<int64_t> extents = {std::max(output.slots, 1U)};
    if (plan.invocations() > 1)
      extents.insert(extents.begin(), plan.invocations());
    aliases += cat(output.alias(), " = ",
                   memrefType(extents, output.element, plan.bufferSpace), '\n');
  }
  return aliases;
}

Case ProgramWriter::write() {
  openModule();
  writeCallees();
  drawBuffers();

  openEntry();
  loadInputs();
  // The last statement overshoots, and the last values remain to be observed.
  entry.limit =
      std::max(size - std::min(size / 4, 16U), out.size() + size / 4 + 1);
  emitStatements(entry);
  closeEntry();
  if (!plan.isOnHost())
    out.close("}");
  out.close("}");

  Case generated;
  generated.program = outputAliases() + out.finish();
  drawPipeline(choices, plan, generated);
  generated.inputs.entry = "main";
  if (!plan.isOnHost() && plan.grid != KernelPlan::Extents{1, 1, 1})
    generated.inputs.grid = plan.grid;
  return generated;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  return ProgramWriter(choices, options).write();
}

std::vector<std::string> opNames() {
  std::vector<std::string> names = scalarOpNames(
      {.types = {i1, i32, i64, indexType, f16, f32}, .inexactOps = true});
  llvm::append_range(names, vectorOpNames());
  llvm::append_range(names, idOpNames());
  llvm::append_values(
      names, "affine.min", "cf.br", "cf.cond_br", "complex.constant",
      "complex.create", "complex.im", "complex.re", "func.call", "func.func",
      "func.return", "gpu.all_reduce", "gpu.barrier", "gpu.func", "gpu.launch",
      "gpu.module", "gpu.return", "gpu.rotate", "gpu.shuffle",
      "gpu.subgroup_reduce", "gpu.terminator", "memref.alloc", "memref.alloca",
      "memref.atomic_rmw", "memref.cast", "memref.dealloc",
      "memref.expand_shape", "memref.load", "memref.reinterpret_cast",
      "memref.reshape", "memref.store", "memref.subview", "scf.condition",
      "scf.execute_region", "scf.for", "scf.if", "scf.index_switch",
      "scf.while", "scf.yield", "tensor.extract", "transform.apply_patterns",
      "transform.apply_patterns.gpu.eliminate_barriers",
      "transform.apply_patterns.gpu.gpu_rewrite_patterns",
      "transform.named_sequence", "transform.sequence",
      "transform.structured.match", "transform.yield", "ub.poison",
      "ub.unreachable");
  return names;
}

} // namespace

Case generateFor(Choices &choices, const GeneratorOptions &options,
                 const Destination &destination) {
  return ProgramWriter(choices, options, &destination).write();
}

} // namespace phifuzz::gen::kernel

phifuzz::Generator phifuzz::kernelGenerator() {
  return {.name = "kernel",
          .description = "GPU kernels and host functions on integers, floats "
                         "and vectors, optimised and lowered to SPIR-V",
          .weight = 40,
          .oldestRelease = 19,
          .generate = gen::kernel::generate,
          .ops = gen::kernel::opNames};
}
