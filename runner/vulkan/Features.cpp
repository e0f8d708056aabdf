#include "runner/vulkan/Features.h"

#include "runner/job/Words.h"

#include <algorithm>

using spv::Capability;

namespace phifuzz::runner {

static constexpr auto rotateFeaturesType =
    static_cast<VkStructureType>(1000416000);

/// A feature, and the capabilities that it allows. A capability that stands in
/// several rows needs them all.
struct Features::Flag {
  VkBool32 *isOn;
  std::vector<Capability> capabilities;
};

std::vector<Features::Flag> Features::flags() {
  return {
      {&core.features.shaderFloat64, {Capability::Float64}},
      {&core.features.shaderInt64, {Capability::Int64}},
      {&core.features.shaderInt16, {Capability::Int16}},
      {&vulkan11.storageBuffer16BitAccess,
       {Capability::StorageBuffer16BitAccess}},
      {&vulkan11.uniformAndStorageBuffer16BitAccess,
       {Capability::UniformAndStorageBuffer16BitAccess}},
      {&vulkan11.variablePointers, {Capability::VariablePointers}},
      {&vulkan11.variablePointersStorageBuffer,
       {Capability::VariablePointersStorageBuffer}},
      {&vulkan12.shaderFloat16, {Capability::Float16}},
      {&vulkan12.shaderInt8, {Capability::Int8}},
      {&vulkan12.storageBuffer8BitAccess,
       {Capability::StorageBuffer8BitAccess}},
      {&vulkan12.uniformAndStorageBuffer8BitAccess,
       {Capability::UniformAndStorageBuffer8BitAccess}},
      {&vulkan12.shaderBufferInt64Atomics, {Capability::Int64Atomics}},
      {&vulkan12.shaderSharedInt64Atomics, {Capability::Int64Atomics}},
      {&vulkan12.vulkanMemoryModel, {Capability::VulkanMemoryModel}},
      {&vulkan12.vulkanMemoryModelDeviceScope,
       {Capability::VulkanMemoryModelDeviceScope}},
      {&vulkan12.scalarBlockLayout, {}},
      {&vulkan12.uniformBufferStandardLayout, {}},
      {&vulkan12.shaderSubgroupExtendedTypes, {}},
      {&vulkan12.subgroupBroadcastDynamicId, {}},
      {&vulkan13.maintenance4, {}},
      {&vulkan13.shaderZeroInitializeWorkgroupMemory, {}},
      {&vulkan13.shaderIntegerDotProduct,
       {Capability::DotProduct, Capability::DotProductInputAll,
        Capability::DotProductInput4x8Bit,
        Capability::DotProductInput4x8BitPacked}},
      {&vulkan13.subgroupSizeControl, {}},
      {&vulkan13.computeFullSubgroups, {}},
      {&sizeControl.subgroupSizeControl, {}},
      {&sizeControl.computeFullSubgroups, {}},
      {&rotate.whole, {Capability::GroupNonUniformRotateKHR}},
      {&rotate.clustered, {}},
      {&atomicFloat.shaderBufferFloat32Atomics, {}},
      {&atomicFloat.shaderSharedFloat32Atomics, {}},
      {&atomicFloat.shaderBufferFloat32AtomicAdd,
       {Capability::AtomicFloat32AddEXT}},
      {&atomicFloat.shaderSharedFloat32AtomicAdd,
       {Capability::AtomicFloat32AddEXT}},
      {&atomicFloat.shaderBufferFloat64AtomicAdd,
       {Capability::AtomicFloat64AddEXT}},
      {&atomicFloat.shaderSharedFloat64AtomicAdd,
       {Capability::AtomicFloat64AddEXT}},
  };
}

Features::Features(uint32_t apiVersion, const std::set<std::string> &offered)
    : apiVersion(apiVersion) {
  core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  auto link = [&](auto &features, VkStructureType type) {
    features.sType = type;
    features.pNext = core.pNext;
    core.pNext = &features;
  };
  link(vulkan11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
  link(vulkan12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  auto take = [&](const char *extension) {
    if (offered.contains(extension))
      needed.push_back(extension);
    return offered.contains(extension);
  };
  if (apiVersion >= VK_API_VERSION_1_3)
    link(vulkan13, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
  else if (take(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME))
    link(sizeControl,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES);
  if (take(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME))
    link(atomicFloat,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT);
  if (take(rotateExtension))
    link(rotate, rotateFeaturesType);
}

void Features::enableFrom(Features &supported) {
  std::vector<Flag> from = supported.flags();
  std::vector<Flag> to = flags();
  for (size_t i = 0; i < to.size(); ++i)
    *to[i].isOn = *from[i].isOn;
}

void Features::describe(Abilities &abilities) const {
  abilities.requiresSize =
      vulkan13.subgroupSizeControl || sizeControl.subgroupSizeControl;
  abilities.requiresFullness =
      vulkan13.computeFullSubgroups || sizeControl.computeFullSubgroups;
  abilities.rotatesClusters = rotate.clustered;
}

void Features::describe(job::Device &device) {
  std::vector<Capability> allowed = {Capability::Matrix, Capability::Shader};
  std::vector<Capability> denied;
  for (const Flag &flag : flags())
    for (Capability capability : flag.capabilities)
      (*flag.isOn ? allowed : denied).push_back(capability);
  for (Capability capability : allowed)
    if (std::count(denied.begin(), denied.end(), capability) == 0)
      device.capabilities.push_back(static_cast<uint32_t>(capability));

  device.subgroupExtendedTypes = vulkan12.shaderSubgroupExtendedTypes;
  // What an extension adds is gated by its capabilities, so the list need only
  // say which ones the device's version knows.
  device.extensions = {"SPV_KHR_16bit_storage",
                       "SPV_KHR_8bit_storage",
                       "SPV_KHR_float_controls",
                       "SPV_KHR_no_integer_wrap_decoration",
                       "SPV_KHR_storage_buffer_storage_class",
                       "SPV_KHR_variable_pointers",
                       "SPV_KHR_vulkan_memory_model"};
  device.spirvVersion = job::spirvVersion(1, 5);
  if (apiVersion >= VK_API_VERSION_1_3) {
    device.spirvVersion = job::spirvVersion(1, 6);
    device.extensions.emplace_back("SPV_KHR_integer_dot_product");
    device.extensions.emplace_back("SPV_KHR_non_semantic_info");
  }
  if (atomicFloat.shaderBufferFloat32AtomicAdd)
    device.extensions.emplace_back("SPV_EXT_shader_atomic_float_add");
  if (rotate.whole)
    device.extensions.emplace_back("SPV_KHR_subgroup_rotate");
}

} // namespace phifuzz::runner
