#pragma once

#include "runner/job/Job.h"

#include <vulkan/vulkan_core.h>

namespace phifuzz::runner {

/// The optional features of Vulkan that SPIR-V for compute shaders may need, as
/// a chain of structures. It cannot move, since the chain points into it.
class Features {
public:
  /// Chains the structures that a device of this version knows, all flags off.
  Features(uint32_t apiVersion, bool hasAtomicFloat);
  Features(const Features &) = delete;
  Features &operator=(const Features &) = delete;

  VkPhysicalDeviceFeatures2 *chain() { return &core; }

  /// Turns on the flags of `supported` that a binary may need, and no others:
  /// robust buffer access, for one, would hide bugs.
  void enableFrom(Features &supported);

  /// Fills in what binaries may declare on a device with these features.
  void describe(const VkPhysicalDeviceSubgroupProperties &subgroup,
                job::Device &device);

private:
  struct Flag;
  std::vector<Flag> flags();

  uint32_t apiVersion;
  VkPhysicalDeviceFeatures2 core{};
  VkPhysicalDeviceVulkan11Features vulkan11{};
  VkPhysicalDeviceVulkan12Features vulkan12{};
  VkPhysicalDeviceVulkan13Features vulkan13{};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomicFloat{};
};

} // namespace phifuzz::runner
