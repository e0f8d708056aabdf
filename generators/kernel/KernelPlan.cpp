#include "generators/kernel/KernelPlan.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::kernel {
namespace {

/// A type that a SPIR-V target need not have.
struct OptionalType {
  Type type;
  unsigned percent;
  StringRef capability;
  /// What lets a buffer hold it unpacked, if `capability` is not enough.
  StringRef storageCapability = {};
  StringRef storageExtension = {};
};

constexpr OptionalType optionalTypes[] = {
    {i8, 25, "Int8", "StorageBuffer8BitAccess", "SPV_KHR_8bit_storage"},
    {i16, 20, "Int16", "StorageBuffer16BitAccess", "SPV_KHR_16bit_storage"},
    {i64, 22, "Int64"},
    {f16, 10, "Float16", "StorageBuffer16BitAccess", "SPV_KHR_16bit_storage"},
    {f64, 7, "Float64"},
};

class Planner {
public:
  Planner(Choices &choices, unsigned release, const Destination *destination)
      : choices(choices) {
    plan.destination = destination;
    if (destination) {
      capabilities = destination->capabilities;
      extensions.clear();
    }
    plan.palette.release = release;
  }

  KernelPlan draw();

private:
  bool draw(unsigned percent, StringRef feature) {
    return choices.percent(percent) && choices.takeCommon(feature);
  }
  /// Casts need many types to lead to.
  unsigned typePercent(unsigned usual) const {
    return plan.focus == KernelPlan::Casts ? 2 * usual : usual;
  }
  void drawForm();
  void drawScalars();
  void drawOptionalType(const OptionalType &optional);
  bool drawStorage(const OptionalType &optional, bool emulated);
  void drawVectors();
  void drawLaunchSize();
  void drawOwnSubgroups();
  void drawTarget();
  void addType(Type type, unsigned weight = 2);

  Choices &choices;
  KernelPlan plan;
  std::vector<StringRef> capabilities = {"Shader"};
  std::vector<StringRef> extensions = {"SPV_KHR_storage_buffer_storage_class"};
};

void addOnce(std::vector<StringRef> &names, StringRef name) {
  if (!llvm::is_contained(names, name))
    names.push_back(name);
}

void Planner::addType(Type type, unsigned weight) {
  plan.palette.types.insert(plan.palette.types.end(), weight, type);
}

void Planner::drawForm() {
  if (plan.destination)
    plan.form = plan.destination->form;
  else if (choices.percent(30))
    plan.form = choices.pick({KernelPlan::Kernel, KernelPlan::HostFunction,
                              KernelPlan::HostFunction, KernelPlan::Launch});
  if (choices.percent(50))
    plan.focus = choices.pick({KernelPlan::Casts, KernelPlan::Ranges,
                               KernelPlan::Ranges, KernelPlan::Algebra,
                               KernelPlan::Algebra, KernelPlan::Loops,
                               KernelPlan::Loops, KernelPlan::Allocas});
  if (plan.form == KernelPlan::Launch && choices.percent(50))
    plan.focus = KernelPlan::Barriers;
  plan.palette.forSpirv = plan.isLowered();
  if (plan.destination)
    return;
  plan.stopsEarly = plan.isLowered() && plan.palette.release >= 19 &&
                    draw(7, "route/single-dialects");
  if (plan.isLowered() && choices.percent(60))
    plan.bufferSpace = ", #spirv.storage_class<StorageBuffer>";
}

void Planner::drawOptionalType(const OptionalType &optional) {
  Type type = optional.type;
  if (!choices.percent(typePercent(optional.percent)))
    return;
  if (type == i64 && !plan.destination && draw(15, "arith-emulate-wide-int")) {
    addType(type, 4);
    plan.palette.emulated.push_back(type);
    return;
  }
  // A float that the target lacks is computed with more bits, by design.
  bool emulated = plan.isLowered() && !plan.destination &&
                  (type == i8 || type == i16) && choices.percent(50);
  if (!choices.takeCommon(emulated ? "target/emulated"
                                   : cat("target/", optional.capability)))
    return;
  addType(type);
  if (emulated)
    plan.palette.emulated.push_back(type);
  else
    addOnce(capabilities, optional.capability);

  if (drawStorage(optional, emulated))
    plan.stored.push_back(type);
  if (type == i64)
    capabilities.emplace_back("Int64Atomics");
}

/// Whether buffers may hold the type: as it is, or else packed into words.
bool Planner::drawStorage(const OptionalType &optional, bool emulated) {
  if (!plan.isLowered() || plan.destination ||
      optional.storageCapability.empty())
    return true;
  if (!emulated && draw(60, cat("target/", optional.storageCapability))) {
    addOnce(capabilities, optional.storageCapability);
    addOnce(extensions, optional.storageExtension);
    return true;
  }
  return optional.type.isInteger() &&
         draw(60, emulated ? "target/packed-emulated" : "target/packed-narrow");
}

void Planner::drawScalars() {
  addType(i32, choices.pick({0, 1, 2}));
  if (draw(30, "type/i1")) {
    addType(i1, 1);
    if (draw(30, "target/stored-i1"))
      plan.stored.push_back(i1);
  }
  if (choices.percent(35))
    addType(indexType);
  if (draw(typePercent(30), "type/f32")) {
    addType(f32, 3);
    plan.stored.push_back(f32);
  }
  for (const OptionalType &optional : optionalTypes)
    drawOptionalType(optional);
  if (!plan.isLowered() && draw(30, "type/odd"))
    addType(
        {Type::Integer, choices.pick({2U, 3U, 5U, 7U, 13U, 24U, 33U, 63U})});
  plan.palette.inexactOps = choices.percent(50);
}

void Planner::drawVectors() {
  if (plan.palette.emulates(i64) || !draw(25, "type/vector"))
    return;
  unsigned lanes = choices.pick({2, 3, 4, 4});
  if (!plan.isLowered() && choices.percent(20))
    lanes = choices.pick({1, 5, 8});
  // The lowering makes a scalar of it.
  if (plan.isLowered() && draw(12, "type/one-lane"))
    lanes = 1;
  for (unsigned i = 0; i < 2; ++i)
    addType(choices.pick(plan.palette.types).withLanes(lanes), 3);
  if (choices.percent(50))
    plan.focus = KernelPlan::Vectors;
}

void Planner::drawLaunchSize() {
  if (plan.form == KernelPlan::HostFunction ||
      (plan.form != KernelPlan::Launch &&
       choices.percent(plan.destination && !plan.isLowered() ? 25 : 70)))
    return;
  static constexpr KernelPlan::Extents grids[] = {
      {1, 1, 1}, {1, 1, 1}, {2, 1, 1}, {1, 2, 1}, {1, 1, 3}, {2, 1, 2}};
  static constexpr KernelPlan::Extents workgroups[] = {
      {1, 1, 1}, {2, 1, 1}, {3, 1, 1}, {1, 3, 2}, {2, 2, 1},
      {4, 1, 1}, {4, 1, 1}, {8, 1, 1}, {2, 2, 2}, {4, 1, 2}};
  plan.workgroup = choices.pick(workgroups);
  plan.grid = choices.pick(grids);
  // Each invocation costs the oracles a whole run.
  if (plan.invocations() > 8)
    plan.grid = {1, 1, 1};
  if (plan.destination)
    return drawOwnSubgroups();
  if (!plan.isOnHost() && plan.workgroup[0] % 4 == 0 &&
      draw(70, "target/GroupNonUniform")) {
    plan.subgroupSize = choices.pick({4U, plan.workgroup[0]});
    if (choices.percent(50))
      plan.focus = KernelPlan::Subgroups;
    llvm::append_values(capabilities, "GroupNonUniform",
                        "GroupNonUniformArithmetic", "GroupNonUniformShuffle",
                        "GroupNonUniformShuffleRelative",
                        "GroupNonUniformClustered");
    if (plan.palette.release >= 22) {
      capabilities.emplace_back("GroupNonUniformRotateKHR");
      extensions.emplace_back("SPV_KHR_subgroup_rotate");
    }
  }
}

/// The device has its own size, which a small workgroup does not fill.
void Planner::drawOwnSubgroups() {
  unsigned whole = plan.destination->subgroupSize;
  if (plan.isOnHost() || whole == 0 || !draw(50, "target/subgroups"))
    return;
  if (choices.percent(40)) {
    plan.workgroup = choices.pick({KernelPlan::Extents{whole, 1, 1},
                                   {whole, 1, 1},
                                   {8, whole / 8, 1},
                                   {whole, 2, 1}});
    plan.grid = {1, 1, 1};
  }
  if (plan.workgroupSize() < 4 || !llvm::has_single_bit(plan.workgroupSize()))
    return;
  plan.subgroupSize = std::min(plan.workgroupSize(), whole);
  if (choices.percent(70))
    plan.focus = KernelPlan::Subgroups;
}

void Planner::drawTarget() {
  // Subgroup ops came with version 1.3.
  int64_t minor = choices.between(plan.subgroupSize ? 3 : 0, 6);
  if (minor != 3 && !(plan.isLowered() && draw(50, cat("target/v1.", minor))))
    minor = 3;
  std::string limits =
      plan.subgroupSize ? cat("subgroup_size = ", plan.subgroupSize) : "";
  plan.target =
      cat("#spirv.target_env<#spirv.vce<v1.", minor, ", [",
          llvm::join(capabilities, ", "), "], [", llvm::join(extensions, ", "),
          "]>, #spirv.resource_limits<", limits, ">>");
}

KernelPlan Planner::draw() {
  drawForm();
  drawScalars();
  drawVectors();
  drawLaunchSize();
  drawTarget();
  return std::move(plan);
}

} // namespace

bool KernelPlan::mayUse(StringRef op) const {
  if (!destination)
    return true;
  // Its lowerings take all lanes to be there.
  if (op == "gpu.subgroup_reduce")
    return subgroupSize == destination->subgroupSize;
  return !llvm::is_contained(destination->lacks, op);
}

KernelPlan drawPlan(Choices &choices, const GeneratorOptions &options,
                    const Destination *destination) {
  Choices::Scope planDraws(choices, Part::Plan);
  return Planner(choices, options.release, destination).draw();
}

} // namespace phifuzz::gen::kernel
