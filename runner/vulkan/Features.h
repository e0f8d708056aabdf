#pragma once

#include "runner/vulkan/Abilities.h"

#include <set>

namespace phifuzz::runner {

constexpr const char *rotateExtension = "VK_KHR_shader_subgroup_rotate";

/// The optional features of Vulkan that SPIR-V for compute shaders may need, as
/// a chain of structures. It cannot move, since the chain points into it.
class Features {
public:
  /// Chains the structures that a device of this version knows, with these
  /// extensions. All flags are off.
  Features(uint32_t apiVersion, const std::set<std::string> &offered);
  Features(const Features &) = delete;
  Features &operator=(const Features &) = delete;

  VkPhysicalDeviceFeatures2 *chain() { return &core; }
  /// The extensions that the chain needs.
  const std::vector<const char *> &extensions() const { return needed; }

  /// Turns on the flags of `supported` that a binary may need, and no others:
  /// robust buffer access, for one, would hide bugs.
  void enableFrom(Features &supported);

  /// Fills in what binaries may declare on a device with these features.
  void describe(job::Device &device);
  void describe(Abilities &abilities) const;

private:
  struct Flag;
  std::vector<Flag> flags();

  /// That extension's features. Debian 12's headers are older than it.
  struct Rotate {
    VkStructureType sType;
    void *pNext;
    VkBool32 whole, clustered;
  };

  uint32_t apiVersion;
  std::vector<const char *> needed;
  VkPhysicalDeviceFeatures2 core{};
  VkPhysicalDeviceVulkan11Features vulkan11{};
  VkPhysicalDeviceVulkan12Features vulkan12{};
  VkPhysicalDeviceVulkan13Features vulkan13{};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomicFloat{};
  VkPhysicalDeviceSubgroupSizeControlFeatures sizeControl{};
  Rotate rotate{};
};

} // namespace phifuzz::runner
