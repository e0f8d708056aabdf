// Dispatches one compute kernel, and says whether one element of one buffer is
// right afterwards. A header given with -include defines the buffers, in the
// order of their bindings, and ENTRY, GRID, OBSERVED and EXPECTED.
//
//   run-vulkan KERNEL.spv [PART OF A DEVICE'S NAME]

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define MUST(call)                                                             \
  if ((call) < 0)                                                              \
  fail(#call)

static struct {
  void *data;
  size_t size;
  void *mapped;
} buffers[] = {BUFFERS{0}};
enum { count = sizeof buffers / sizeof *buffers - 1 };

static void fail(const char *what) {
  fprintf(stderr, "run-vulkan: failed: %s\n", what);
  exit(2);
}

static VkPhysicalDevice findDevice(const char *wanted) {
  VkApplicationInfo application = {TYPE(APPLICATION_INFO),
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info = {TYPE(INSTANCE_CREATE_INFO),
                               .pApplicationInfo = &application};
  VkInstance instance;
  MUST(vkCreateInstance(&info, NULL, &instance));
  VkPhysicalDevice devices[16];
  uint32_t found = 16;
  MUST(vkEnumeratePhysicalDevices(instance, &found, devices));
  for (uint32_t i = 0; i < found; ++i) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[i], &properties);
    if (strstr(properties.deviceName, wanted))
      return devices[i];
  }
  fail("finding the device; VK_ICD_FILENAMES can name its driver");
  return NULL;
}

static uint32_t findComputeQueue(VkPhysicalDevice physical) {
  VkQueueFamilyProperties families[16];
  uint32_t found = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &found, families);
  for (uint32_t i = 0; i < found; ++i)
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)
      return i;
  fail("finding a compute queue");
  return 0;
}

// With every feature that the device has.
static VkDevice openDevice(VkPhysicalDevice physical, uint32_t family) {
  VkPhysicalDeviceVulkan12Features v12 = {
      TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)};
  VkPhysicalDeviceVulkan11Features v11 = {
      TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), .pNext = &v12};
  VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2),
                                        .pNext = &v11};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO),
                                   .queueFamilyIndex = family, .queueCount = 1,
                                   .pQueuePriorities = &priority};
  VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .pNext = &features,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue};
  VkDevice device;
  MUST(vkCreateDevice(physical, &info, NULL, &device));
  return device;
}

static VkBuffer upload(VkPhysicalDevice physical, VkDevice device, int i) {
  VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO),
                             .size = (buffers[i].size | 7) + 1,
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  VkBuffer buffer;
  MUST(vkCreateBuffer(device, &info, NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkPhysicalDeviceMemoryProperties has;
  vkGetPhysicalDeviceMemoryProperties(physical, &has);
  VkMemoryPropertyFlags flags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) ||
         (has.memoryTypes[type].propertyFlags & flags) != flags)
    ++type;
  VkMemoryAllocateInfo allocation = {TYPE(MEMORY_ALLOCATE_INFO),
                                     .allocationSize = needs.size,
                                     .memoryTypeIndex = type};
  VkDeviceMemory memory;
  MUST(vkAllocateMemory(device, &allocation, NULL, &memory));
  MUST(vkBindBufferMemory(device, buffer, memory, 0));
  MUST(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &buffers[i].mapped));
  memset(buffers[i].mapped, 0, info.size);
  memcpy(buffers[i].mapped, buffers[i].data, buffers[i].size);
  return buffer;
}

static VkDescriptorSet bindBuffers(VkPhysicalDevice physical, VkDevice device,
                                   VkPipelineLayout *pipelineLayout) {
  const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayoutBinding bindings[count + 1];
  for (int i = 0; i < count; ++i)
    bindings[i] = (VkDescriptorSetLayoutBinding){i, storage, 1,
                                                 VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayoutCreateInfo layoutInfo = {
      TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .bindingCount = count,
      .pBindings = bindings};
  VkDescriptorSetLayout layout;
  MUST(vkCreateDescriptorSetLayout(device, &layoutInfo, NULL, &layout));
  VkPipelineLayoutCreateInfo pipelineInfo = {TYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                             .setLayoutCount = 1,
                                             .pSetLayouts = &layout};
  MUST(vkCreatePipelineLayout(device, &pipelineInfo, NULL, pipelineLayout));

  VkDescriptorPoolSize size = {storage, count + 1};
  VkDescriptorPoolCreateInfo poolInfo = {TYPE(DESCRIPTOR_POOL_CREATE_INFO),
                                         .maxSets = 1, .poolSizeCount = 1,
                                         .pPoolSizes = &size};
  VkDescriptorSetAllocateInfo setInfo = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  MUST(
      vkCreateDescriptorPool(device, &poolInfo, NULL, &setInfo.descriptorPool));
  VkDescriptorSet set;
  MUST(vkAllocateDescriptorSets(device, &setInfo, &set));
  for (int i = 0; i < count; ++i) {
    VkDescriptorBufferInfo buffer = {upload(physical, device, i), 0,
                                     VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET),
                                  .dstSet = set,
                                  .dstBinding = i,
                                  .descriptorCount = 1,
                                  .descriptorType = storage,
                                  .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
  }
  return set;
}

static VkPipeline compile(VkDevice device, VkPipelineLayout layout,
                          const char *path) {
  static uint32_t words[1 << 20];
  FILE *file = fopen(path, "rb");
  if (!file)
    fail("opening the binary");
  VkShaderModuleCreateInfo moduleInfo = {
      TYPE(SHADER_MODULE_CREATE_INFO),
      .codeSize = fread(words, 1, sizeof words, file), .pCode = words};
  VkComputePipelineCreateInfo info = {
      TYPE(COMPUTE_PIPELINE_CREATE_INFO),
      .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = ENTRY},
      .layout = layout};
  MUST(vkCreateShaderModule(device, &moduleInfo, NULL, &info.stage.module));
  VkPipeline pipeline;
  MUST(vkCreateComputePipelines(device, NULL, 1, &info, NULL, &pipeline));
  return pipeline;
}

static void dispatch(VkPhysicalDevice physical, const char *path) {
  uint32_t family = findComputeQueue(physical);
  VkDevice device = openDevice(physical, family);
  VkPipelineLayout layout;
  VkDescriptorSet set = bindBuffers(physical, device, &layout);
  VkPipeline pipeline = compile(device, layout, path);

  VkCommandPoolCreateInfo poolInfo = {TYPE(COMMAND_POOL_CREATE_INFO),
                                      .queueFamilyIndex = family};
  VkCommandBufferAllocateInfo info = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                      .commandBufferCount = 1};
  MUST(vkCreateCommandPool(device, &poolInfo, NULL, &info.commandPool));
  VkCommandBuffer commands;
  MUST(vkAllocateCommandBuffers(device, &info, &commands));
  VkCommandBufferBeginInfo begin = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
  MUST(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0,
                          1, &set, 0, NULL);
  vkCmdDispatch(commands, GRID);
  VkMemoryBarrier toHost = {TYPE(MEMORY_BARRIER),
                            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0, NULL, 0,
                       NULL);
  MUST(vkEndCommandBuffer(commands));

  VkQueue queue;
  vkGetDeviceQueue(device, family, 0, &queue);
  VkSubmitInfo submit = {TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
  MUST(vkQueueSubmit(queue, 1, &submit, NULL));
  MUST(vkQueueWaitIdle(queue));
  for (int i = 0; i < count; ++i)
    memcpy(buffers[i].data, buffers[i].mapped, buffers[i].size);
}

static int agree(uint64_t actual, uint64_t expected) {
#ifdef IS_FLOAT
  // Vulkan lets a driver round differently, so only a gross error counts.
  union {
    uint32_t bits;
    float number;
  } a = {actual}, e = {expected};
  return a.number == e.number || !isfinite(e.number) ||
         fabsf(a.number - e.number) <= 1e-3f * (fabsf(e.number) + 1);
#else
  return actual == expected;
#endif
}

int main(int argc, char **argv) {
  if (argc < 2)
    fail("no binary is named");
  dispatch(findDevice(argc > 2 ? argv[2] : ""), argv[1]);
  printf("%s: the element is %#llx, expected %#llx\n",
         agree(OBSERVED, EXPECTED) ? "right" : "wrong",
         (unsigned long long)OBSERVED, (unsigned long long)EXPECTED);
  return 0;
}
