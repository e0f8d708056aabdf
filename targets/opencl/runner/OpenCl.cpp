#include "targets/opencl/runner/OpenCl.h"

#include "runner/job/Needs.h"
#include "runner/job/Words.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <algorithm>
#include <dlfcn.h>
#include <stdexcept>

namespace phifuzz::runner {
namespace {

void *loader() {
  static void *const library = dlopen("libOpenCL.so.1", RTLD_NOW);
  return library;
}

/// The loader's function of that name.
#define OPENCL(name) reinterpret_cast<decltype(&(name))>(dlsym(loader(), #name))

void check(cl_int status, const char *work) {
  if (status != CL_SUCCESS)
    throw std::runtime_error(std::string("it fails to ") + work + ": error " +
                             std::to_string(status));
}

template <typename Handle>
using Owner =
    std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// Calls `make` with the arguments and a place for the status.
template <typename Handle>
Owner<Handle> create(const char *work, cl_int (*release)(Handle), auto make,
                     auto... arguments) {
  cl_int status = CL_SUCCESS;
  Owner<Handle> made(make(arguments..., &status), release);
  check(status, work);
  return made;
}

std::string textOf(auto query, auto object, cl_uint what) {
  size_t size = 0;
  if (query(object, what, 0, nullptr, &size) != CL_SUCCESS || size == 0)
    return "";
  std::string text(size, '\0');
  query(object, what, size, text.data(), nullptr);
  text.pop_back();
  return text;
}

/// For each parameter of `entry`: the bytes of a scalar, or 0 for a pointer.
std::vector<size_t> parametersOf(const job::Job &job) {
  using spv::Op;
  std::map<uint32_t, size_t> bytes;
  uint32_t entry = 0, function = 0;
  std::vector<size_t> parameters;
  for (job::RawInstruction inst : job::splitInstructions(job.words)) {
    Op opcode = inst.opcode();
    if (opcode == Op::OpEntryPoint && inst.stringAt(3) == job.entry)
      entry = inst[2];
    else if (opcode == Op::OpTypeInt || opcode == Op::OpTypeFloat)
      bytes[inst[1]] = inst[2] / 8;
    else if (opcode == Op::OpTypeVector)
      bytes[inst[1]] = bytes[inst[2]] * std::bit_ceil(inst[3]);
    else if (opcode == Op::OpFunction)
      function = inst[2];
    else if (opcode == Op::OpFunctionParameter && function == entry)
      parameters.push_back(bytes[inst[1]]);
  }
  return parameters;
}

class Device final : public OpenClDevice {
public:
  Device(cl_platform_id platform, cl_device_id id);
  job::Result run(const job::Job &job) override;

private:
  void launch(const job::Job &job, cl_kernel kernel, job::BufferSet &buffers);

  cl_device_id id;
  Owner<cl_context> context = {nullptr, nullptr};
  Owner<cl_command_queue> queue = {nullptr, nullptr};
};

Device::Device(cl_platform_id platform, cl_device_id id) : id(id) {
  using spv::Capability;
  auto about = [&](cl_uint what) {
    return textOf(OPENCL(clGetDeviceInfo), id, what);
  };
  std::string maker =
      textOf(OPENCL(clGetPlatformInfo), platform, CL_PLATFORM_NAME);
  if (maker == "Portable Computing Language")
    maker = "PoCL";
  description.name = description.uuid =
      maker + " (" + about(CL_DEVICE_NAME) + ")";
  description.driver = about(CL_DRIVER_VERSION);
  std::string languages = about(CL_DEVICE_IL_VERSION);
  for (uint32_t minor = 0; minor <= 6; ++minor)
    if (languages.find("SPIR-V_1." + std::to_string(minor)) !=
        std::string::npos)
      description.spirvVersion = job::spirvVersion(1, minor);

  std::string extensions = about(CL_DEVICE_EXTENSIONS);
  for (auto [capability, extension] :
       {std::pair(Capability::Kernel, ""), std::pair(Capability::Addresses, ""),
        std::pair(Capability::Int8, ""), std::pair(Capability::Int16, ""),
        std::pair(Capability::Int64, ""), std::pair(Capability::Vector16, ""),
        std::pair(Capability::Float16, "cl_khr_fp16"),
        std::pair(Capability::Float64, "cl_khr_fp64"),
        std::pair(Capability::Int64Atomics, "cl_khr_int64_extended_atomics")})
    if (extensions.find(extension) != std::string::npos)
      description.capabilities.push_back(static_cast<uint32_t>(capability));
}

void Device::launch(const job::Job &job, cl_kernel kernel,
                    job::BufferSet &buffers) {
  std::vector<size_t> parameters = parametersOf(job);
  std::map<size_t, Owner<cl_mem>> memories;
  for (size_t i = 0; i < buffers.size(); ++i) {
    uint32_t position = job.bindings[i].binding;
    job::Bytes value = buffers[i];
    if (size_t size = parameters.at(position)) {
      value.resize(size);
      check(OPENCL(clSetKernelArg)(kernel, position, size, value.data()),
            "take a value");
      continue;
    }
    Owner<cl_mem> memory = create("make a buffer", OPENCL(clReleaseMemObject),
                                  OPENCL(clCreateBuffer), context.get(),
                                  CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                  value.size(), value.data());
    std::array<cl_mem, 1> handle = {memory.get()};
    check(OPENCL(clSetKernelArg)(kernel, position, sizeof handle, &handle),
          "take a buffer");
    memories.emplace(i, std::move(memory));
  }

  std::array<uint32_t, 3> size =
      job::findNeeds(job.words).entries.at(job.entry).size;
  std::array<size_t, 3> local = {size[0], size[1], size[2]}, global = local;
  for (size_t axis = 0; axis < 3; ++axis)
    global[axis] *= job.grid[axis];
  check(OPENCL(clEnqueueNDRangeKernel)(queue.get(), kernel, 3, nullptr,
                                       global.data(), local.data(), 0, nullptr,
                                       nullptr),
        "launch the kernel");
  for (const auto &[i, memory] : memories)
    check(OPENCL(clEnqueueReadBuffer)(queue.get(), memory.get(), CL_FALSE, 0,
                                      buffers[i].size(), buffers[i].data(), 0,
                                      nullptr, nullptr),
          "read a buffer");
  check(OPENCL(clFinish)(queue.get()), "finish");
}

job::Result Device::run(const job::Job &job) try {
  if (!job.specConstants.empty())
    return {job::Result::Unsupported, "it has specialization constants"};
  cl_uint bits = 0;
  check(OPENCL(clGetDeviceInfo)(id, CL_DEVICE_ADDRESS_BITS, sizeof bits, &bits,
                                nullptr),
        "tell the width of its addresses");
  for (job::RawInstruction inst : job::splitInstructions(job.words))
    if (inst.opcode() == spv::Op::OpMemoryModel &&
        static_cast<spv::AddressingModel>(inst[1]) !=
            (bits == 64 ? spv::AddressingModel::Physical64
                        : spv::AddressingModel::Physical32))
      return {job::Result::Unsupported, "its addresses have another width"};
  if (!queue) {
    context =
        create("open the device", OPENCL(clReleaseContext),
               OPENCL(clCreateContext), nullptr, 1, &id, nullptr, nullptr);
    queue = create("make a queue", OPENCL(clReleaseCommandQueue),
                   OPENCL(clCreateCommandQueueWithProperties), context.get(),
                   id, nullptr);
  }
  auto program = create("read the binary", OPENCL(clReleaseProgram),
                        OPENCL(clCreateProgramWithIL), context.get(),
                        job.words.data(), 4 * job.words.size());
  check(OPENCL(clBuildProgram)(program.get(), 1, &id, "", nullptr, nullptr),
        "compile the binary");
  auto kernel =
      create("find the kernel", OPENCL(clReleaseKernel), OPENCL(clCreateKernel),
             program.get(), job.entry.c_str());
  job::Result result{.outputs = job.inputs};
  for (job::BufferSet &buffers : result.outputs)
    launch(job, kernel.get(), buffers);
  return result;
} catch (const std::exception &error) {
  return {job::Result::Crashed, error.what()};
}

/// Calls `list` for the count, and then for the handles.
template <typename Handle>
std::vector<Handle> listed(auto list, auto... arguments) {
  cl_uint count = 0;
  if (list(arguments..., 0, nullptr, &count) != CL_SUCCESS)
    return {};
  std::vector<Handle> handles(count);
  list(arguments..., count, handles.data(), nullptr);
  return handles;
}

} // namespace

std::vector<std::unique_ptr<OpenClDevice>> OpenClDevice::findAll() {
  std::vector<std::unique_ptr<OpenClDevice>> devices;
  if (!loader() || !OPENCL(clCreateProgramWithIL))
    return devices;
  for (cl_platform_id platform :
       listed<cl_platform_id>(OPENCL(clGetPlatformIDs)))
    for (cl_device_id id : listed<cl_device_id>(OPENCL(clGetDeviceIDs),
                                                platform, CL_DEVICE_TYPE_ALL))
      if (auto device = std::make_unique<Device>(platform, id);
          device->description.spirvVersion != 0)
        devices.push_back(std::move(device));
  return devices;
}

} // namespace phifuzz::runner
