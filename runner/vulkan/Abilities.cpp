#include "runner/vulkan/Abilities.h"

#include "runner/job/Words.h"

#include <algorithm>

using spv::Capability;

namespace phifuzz::runner {
namespace {

constexpr std::pair<VkSubgroupFeatureFlagBits, Capability>
    subgroupOperations[] = {
        {VK_SUBGROUP_FEATURE_BASIC_BIT, Capability::GroupNonUniform},
        {VK_SUBGROUP_FEATURE_VOTE_BIT, Capability::GroupNonUniformVote},
        {VK_SUBGROUP_FEATURE_ARITHMETIC_BIT,
         Capability::GroupNonUniformArithmetic},
        {VK_SUBGROUP_FEATURE_BALLOT_BIT, Capability::GroupNonUniformBallot},
        {VK_SUBGROUP_FEATURE_SHUFFLE_BIT, Capability::GroupNonUniformShuffle},
        {VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT,
         Capability::GroupNonUniformShuffleRelative},
        {VK_SUBGROUP_FEATURE_CLUSTERED_BIT,
         Capability::GroupNonUniformClustered},
        {VK_SUBGROUP_FEATURE_QUAD_BIT, Capability::GroupNonUniformQuad},
};

using Floats = VkPhysicalDeviceFloatControlsProperties;

struct FloatControl {
  const char *name;
  spv::ExecutionMode mode;
  Capability capability;
  /// For 16, 32 and 64 bits.
  std::array<VkBool32 Floats::*, 3> isSupported;
  /// Which widths may differ in the modes of its kind. Null if all may.
  VkShaderFloatControlsIndependence Floats::*independence;
};

#define CONTROL(name, independence)                                            \
  FloatControl {                                                               \
    #name, spv::ExecutionMode::name, Capability::name,                         \
        {&Floats::shader##name##Float16, &Floats::shader##name##Float32,       \
         &Floats::shader##name##Float64},                                      \
        independence                                                           \
  }
constexpr FloatControl floatControls[] = {
    CONTROL(DenormPreserve, &Floats::denormBehaviorIndependence),
    CONTROL(DenormFlushToZero, &Floats::denormBehaviorIndependence),
    CONTROL(SignedZeroInfNanPreserve, nullptr),
    CONTROL(RoundingModeRTE, &Floats::roundingModeIndependence),
    CONTROL(RoundingModeRTZ, &Floats::roundingModeIndependence),
};
#undef CONTROL

const FloatControl &controlOf(job::FloatMode wanted) {
  return *std::ranges::find(floatControls, spv::ExecutionMode(wanted.mode),
                            &FloatControl::mode);
}

bool supports(const Floats &floats, const FloatControl &control,
              uint32_t width) {
  for (size_t i = 0; i < control.isSupported.size(); ++i)
    if (width == 16U << i)
      return floats.*control.isSupported[i];
  return false;
}

bool conflict(const Floats &floats, job::FloatMode first,
              job::FloatMode second) {
  auto independence = controlOf(first).independence;
  if (first.mode == second.mode || !independence ||
      independence != controlOf(second).independence)
    return false;
  if (floats.*independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY)
    return first.width != 32 && second.width != 32;
  return floats.*independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
}

bool canRequireSize(const Abilities &abilities) {
  return abilities.requiresSize && (abilities.sizes.requiredSubgroupSizeStages &
                                    VK_SHADER_STAGE_COMPUTE_BIT);
}

} // namespace

uint32_t Abilities::subgroupSize() const {
  bool hasOneSize = sizes.minSubgroupSize == sizes.maxSubgroupSize;
  if (!requiresFullness || !(hasOneSize || canRequireSize(*this)))
    return 0;
  // The smallest size fills the most workgroups.
  return std::min(std::max(job::leastSubgroupSize, sizes.minSubgroupSize),
                  sizes.maxSubgroupSize);
}

void Abilities::describe(job::Device &device) const {
  auto allow = [&](Capability capability) {
    device.capabilities.push_back(static_cast<uint32_t>(capability));
  };
  device.subgroupSize = subgroupSize();
  if (subgroup.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT)
    for (auto [bit, capability] : subgroupOperations)
      if (subgroup.supportedOperations & bit)
        allow(capability);
  for (const FloatControl &control : floatControls)
    if (std::ranges::any_of(control.isSupported,
                            [&](auto flag) { return floats.*flag; }))
      allow(control.capability);
}

std::string Abilities::whyUnsupported(const job::Needs &needs,
                                      const std::string &entry) const {
  if (needs.rotatesClusters && !rotatesClusters)
    return "it cannot rotate within clusters";
  const job::Entry &kernel = needs.entries.at(entry);
  for (job::FloatMode wanted : kernel.floatModes) {
    const FloatControl &control = controlOf(wanted);
    if (!supports(floats, control, wanted.width))
      return std::string("it lacks ") + control.name + " for floats of " +
             std::to_string(wanted.width) + " bits";
    for (job::FloatMode other : kernel.floatModes)
      if (conflict(floats, wanted, other))
        return "its float controls cannot differ between those widths";
  }
  uint64_t size = demandFor(needs, entry, *this).size;
  if (size && kernel.invocations() > size * sizes.maxComputeWorkgroupSubgroups)
    return "the job exceeds its maxComputeWorkgroupSubgroups";
  return {};
}

SubgroupDemand demandFor(const job::Needs &needs, const std::string &entry,
                         const Abilities &abilities) {
  if (!needs.usesSubgroups)
    return {};
  uint32_t size = abilities.subgroupSize();
  return {.size = canRequireSize(abilities) ? size : 0,
          .isFull = job::fillsSubgroups(needs.entries.at(entry).size, size)};
}

} // namespace phifuzz::runner
