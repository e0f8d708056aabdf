#pragma once

#include "runner/job/Needs.h"

#include <vulkan/vulkan_core.h>

namespace phifuzz::runner {

/// What a device can do with subgroups and floats, in more detail than the
/// capabilities of a `job::Device` tell.
struct Abilities {
  VkPhysicalDeviceSubgroupProperties subgroup{};
  /// All zero for a device that has no control of the size.
  VkPhysicalDeviceSubgroupSizeControlProperties sizes{};
  VkPhysicalDeviceFloatControlsProperties floats{};
  bool requiresSize = false, requiresFullness = false, rotatesClusters = false;

  /// The size of the full subgroups that the device can be held to, or zero.
  uint32_t subgroupSize() const;
  /// Adds the subgroup size, and the capabilities that need no feature.
  void describe(job::Device &device) const;
  /// The first need of an entry point that is not met, or nothing.
  std::string whyUnsupported(const job::Needs &needs,
                             const std::string &entry) const;
};

/// What a pipeline requires of its subgroups.
struct SubgroupDemand {
  /// Zero for none.
  uint32_t size = 0;
  bool isFull = false;
};

SubgroupDemand demandFor(const job::Needs &needs, const std::string &entry,
                         const Abilities &abilities);

} // namespace phifuzz::runner
