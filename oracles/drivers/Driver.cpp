#include "oracles/drivers/Driver.h"

#include "core/Errors.h"
#include "core/Usage.h"
#include "oracles/drivers/NoContraction.h"
#include "oracles/drivers/Runner.h"
#include "runner/job/Format.h"
#include "runner/job/Needs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using llvm::ArrayRef;
using llvm::StringRef;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

namespace phifuzz {
namespace {

using job::Result;

/// Loading a driver is no job's fault, so it has a limit of its own.
constexpr std::chrono::seconds startTimeout{60};

/// Drivers leak, so a process retires after this many jobs.
constexpr unsigned jobsPerProcess = 2000;

/// Where browsers keep SwiftShader, which the Vulkan loader does not search.
constexpr const char *swiftShaderManifests[] = {
    "/usr/lib/chromium/vk_swiftshader_icd.json",
    "/usr/lib64/chromium-browser/vk_swiftshader_icd.json",
    "/opt/google/chrome/vk_swiftshader_icd.json",
};

constexpr const char *driverSettings[] = {
    // No binary comes twice, so a cache would only fill the disk.
    "MESA_SHADER_CACHE_DISABLE=true",
    "__GL_SHADER_DISK_CACHE=0",
    // Mesa's layer for choosing a device asks the display server.
    "NODEVICE_SELECT=1",
    // Each core has a worker already, and each worker a lavapipe.
    "LP_NUM_THREADS=1",
};

/// Starts a runner, and reads the devices that it begins by describing.
llvm::Expected<std::unique_ptr<RunnerProcess>>
greet(const RunnerCommand &command, std::vector<job::Device> &devices) {
  for (unsigned start = 1;; ++start) {
    auto process = RunnerProcess::start(command);
    if (!process)
      return process;
    job::Bytes message;
    if ((*process)->receive(message, steady_clock::now() + startTimeout) ==
            RunnerProcess::Done &&
        job::decode(message, devices))
      return process;
    std::string how = (*process)->finish();
    if (!(*process)->wasKilled() || start == startsAgainstKills)
      return broken(command.program + " " + how);
  }
}

/// "llvmpipe (LLVM 15.0.6, 256 bits)" and "SwiftShader Device (Subzero)" are
/// named for what differs between machines.
std::string shortName(StringRef deviceName) {
  StringRef name = deviceName.split(" (").first;
  name.consume_back(" Device");
  return name.str();
}

class VulkanDriver final : public Driver {
public:
  VulkanDriver(job::Device device, RunnerCommand command, milliseconds timeout)
      : device(std::move(device)), label(shortName(this->device.name)),
        command(std::move(command)), timeout(timeout) {
    llvm::append_values(this->command.arguments, "--serve", this->device.uuid);
  }

  StringRef name() const override { return label; }
  StringRef deviceName() const override { return device.name; }
  unsigned subgroupSize() const override { return device.subgroupSize; }

  std::string whyUnsupported(ArrayRef<uint32_t> words) const override {
    return job::whyUnsupported(job::findNeeds(words), device);
  }

  Result run(job::Job job) override {
    if (std::string why = whyUnsupported(job.words); !why.empty())
      return {Result::Unsupported, why};
    forbidContraction(job.words);
    job::Bytes message = job::encode(job);
    if (message.size() > job::maxMessageSize)
      return {Result::Unsupported, "the job is too large"};
    for (unsigned start = 0; start < startsAgainstKills; ++start) {
      if (llvm::Error error = ensureProcess())
        return {Result::Unsupported, llvm::toString(std::move(error))};
      Result result = exchange(message);
      if (process->wasKilled())
        continue;
      if (result.status == Result::Crashed || result.status == Result::Hung)
        process.reset();
      return result;
    }
    return {Result::Unsupported, "its runner keeps being killed from outside"};
  }

private:
  llvm::Error ensureProcess() {
    if (process && process->isUsable() && ++jobsRun < jobsPerProcess)
      return llvm::Error::success();
    process.reset();
    jobsRun = 0;
    std::vector<job::Device> served;
    return greet(command, served).moveInto(process);
  }

  Result exchange(job::Bytes message) {
    RunnerProcess::Deadline deadline = steady_clock::now() + timeout;
    RunnerProcess::Transfer transfer = process->send(message, deadline);
    if (transfer == RunnerProcess::Done)
      transfer = process->receive(message, deadline);
    if (transfer == RunnerProcess::TimedOut)
      return {Result::Hung, "ran out of time"};
    Result result;
    if (transfer == RunnerProcess::Closed || !job::decode(message, result))
      return {Result::Crashed, process->finish()};
    return result;
  }

  job::Device device;
  std::string label;
  RunnerCommand command;
  milliseconds timeout;
  std::unique_ptr<RunnerProcess> process;
  unsigned jobsRun = 0;
};

/// The runner as it sees the loader's own drivers, and as it sees SwiftShader
/// unless the user has chosen the drivers.
std::vector<RunnerCommand> driverSources(RunnerCommand runner) {
  llvm::append_range(runner.environment, driverSettings);
  std::vector<RunnerCommand> sources = {runner};
  if (std::getenv("VK_ICD_FILENAMES") || std::getenv("VK_DRIVER_FILES"))
    return sources;
  for (const char *manifest : swiftShaderManifests)
    if (llvm::sys::fs::exists(manifest)) {
      runner.environment.push_back(std::string("VK_ICD_FILENAMES=") + manifest);
      sources.push_back(runner);
      break;
    }
  return sources;
}

llvm::Expected<Drivers> findAll(const RunnerCommand &runner,
                                milliseconds timeout) {
  if (!llvm::sys::fs::can_execute(runner.program))
    return broken("cannot run " + runner.program +
                  "; build or install it with phifuzz, or pass --driver none");
  Drivers drivers;
  std::vector<std::string> uuids;
  std::string problem;
  for (const RunnerCommand &source : driverSources(runner)) {
    RunnerCommand describe = source;
    describe.arguments.emplace_back("--describe");
    std::vector<job::Device> devices;
    if (llvm::Error error = greet(describe, devices).takeError()) {
      problem = "\n" + llvm::toString(std::move(error));
      continue;
    }
    for (const job::Device &device : devices) {
      if (llvm::is_contained(uuids, device.uuid))
        continue;
      uuids.push_back(device.uuid);
      drivers.push_back(
          std::make_unique<VulkanDriver>(device, source, timeout));
    }
  }
  if (drivers.empty())
    return broken("no device of Vulkan 1.2 or later was found. Install "
                  "mesa-vulkan-drivers (lavapipe) or chromium-common "
                  "(SwiftShader), check VK_ICD_FILENAMES and VK_DRIVER_FILES, "
                  "or pass --driver none" +
                  problem);
  return drivers;
}

bool matches(const Driver &driver, StringRef filter) {
  // Mesa calls the driver lavapipe and its device llvmpipe.
  return driver.deviceName().contains_insensitive(
      filter.equals_insensitive("lavapipe") ? "llvmpipe" : filter);
}

} // namespace

llvm::Expected<Drivers> findDrivers(ArrayRef<std::string> filters,
                                    milliseconds timeout,
                                    const RunnerCommand &runner) {
  if (llvm::any_of(filters, [](StringRef filter) {
        return filter.equals_insensitive("none");
      })) {
    if (filters.size() > 1)
      return badInput("the driver 'none' cannot stand with others");
    return Drivers();
  }
  llvm::Expected<Drivers> drivers = findAll(runner, timeout);
  if (!drivers || filters.empty())
    return drivers;

  for (const std::string &filter : filters)
    if (llvm::none_of(*drivers, [&](const auto &driver) {
          return matches(*driver, filter);
        })) {
      auto names = llvm::map_range(
          *drivers, [](const auto &driver) { return driver->deviceName(); });
      return badInput("no driver matches '" + filter +
                      "'; there are: " + llvm::join(names, "; "));
    }
  llvm::erase_if(*drivers, [&](const auto &driver) {
    return llvm::none_of(
        filters, [&](StringRef filter) { return matches(*driver, filter); });
  });
  return drivers;
}

llvm::Expected<Drivers> findDrivers(ArrayRef<std::string> filters,
                                    milliseconds timeout) {
  return findDrivers(filters, timeout, defaultRunner());
}

} // namespace phifuzz
