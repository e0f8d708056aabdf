#include "runner/client/Connection.h"

#include "runner/base/Spawn.h"
#include "runner/job/Format.h"

#include <algorithm>
#include <unistd.h>

using std::chrono::steady_clock;

namespace phifuzz::runner {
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
std::unique_ptr<RunnerProcess> greet(const RunnerCommand &command,
                                     std::vector<job::Device> &devices,
                                     std::string &problem) {
  for (unsigned start = 0; start < startsAgainstKills; ++start) {
    std::unique_ptr<RunnerProcess> process =
        RunnerProcess::start(command, problem);
    job::Bytes message;
    if (!process ||
        (process->receive(message, steady_clock::now() + startTimeout) ==
             RunnerProcess::Done &&
         job::decode(message, devices)))
      return process;
    problem = command.program + " " + process->finish();
    if (!process->wasKilled())
      break;
  }
  return nullptr;
}

/// The runner as it sees the loader's own drivers, and as it sees SwiftShader
/// unless the user has chosen the drivers.
std::vector<RunnerCommand> driverSources(RunnerCommand runner) {
  runner.environment.insert(runner.environment.end(),
                            std::begin(driverSettings),
                            std::end(driverSettings));
  std::vector<RunnerCommand> sources = {runner};
  if (std::getenv("VK_ICD_FILENAMES") || std::getenv("VK_DRIVER_FILES"))
    return sources;
  for (const char *manifest : swiftShaderManifests)
    if (access(manifest, F_OK) == 0) {
      runner.environment.push_back(std::string("VK_ICD_FILENAMES=") + manifest);
      sources.push_back(runner);
      break;
    }
  return sources;
}

std::string lowered(std::string text) {
  for (char &c : text)
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool matches(const job::Device &device, const std::string &filter) {
  std::string part = lowered(filter);
  // Mesa calls the driver lavapipe and its device llvmpipe.
  if (part == "lavapipe")
    part = "llvmpipe";
  return part == device.uuid ||
         lowered(device.name).find(part) != std::string::npos;
}

} // namespace

std::string shortName(const job::Device &device) {
  constexpr std::string_view filler = " Device";
  std::string name = device.name.substr(0, device.name.find(" ("));
  if (name.ends_with(filler))
    name.resize(name.size() - filler.size());
  return name;
}

std::vector<Endpoint> devicesOf(const RunnerCommand &runner,
                                std::string &problem) {
  RunnerCommand describe = runner;
  describe.arguments.emplace_back("--describe");
  std::vector<job::Device> devices;
  if (!greet(describe, devices, problem))
    return {};
  std::vector<Endpoint> found;
  for (const job::Device &device : devices) {
    RunnerCommand serve = runner;
    serve.arguments.insert(serve.arguments.end(), {"--serve", device.uuid});
    found.push_back({device, serve});
  }
  return found;
}

std::vector<Endpoint> findDevices(const RunnerCommand &runner,
                                  std::string &problem) {
  std::vector<Endpoint> found;
  for (const RunnerCommand &source : driverSources(runner))
    for (const Endpoint &endpoint : devicesOf(source, problem))
      if (std::ranges::none_of(found, [&](const Endpoint &earlier) {
            return earlier.device.uuid == endpoint.device.uuid;
          }))
        found.push_back(endpoint);
  return found;
}

std::string keepMatching(std::vector<Endpoint> &endpoints,
                         std::span<const std::string> filters) {
  for (const std::string &filter : filters) {
    if (std::ranges::any_of(endpoints, [&](const Endpoint &endpoint) {
          return matches(endpoint.device, filter);
        }))
      continue;
    std::string names;
    for (const Endpoint &endpoint : endpoints)
      names += (names.empty() ? "" : "; ") + endpoint.device.name;
    return "no driver matches '" + filter + "'; there are: " + names;
  }
  std::erase_if(endpoints, [&](const Endpoint &endpoint) {
    return !filters.empty() &&
           std::ranges::none_of(filters, [&](const std::string &filter) {
             return matches(endpoint.device, filter);
           });
  });
  return {};
}

std::string Connection::open() {
  if (process && process->isUsable() && jobsRun < jobsPerProcess)
    return {};
  close();
  std::vector<job::Device> served;
  std::string problem;
  process = greet(endpoint.command, served, problem);
  return process ? "" : problem;
}

void Connection::close() {
  process.reset();
  jobsRun = 0;
}

Result Connection::run(const job::Job &job, std::chrono::milliseconds limit) {
  job::Bytes message = job::encode(job);
  if (message.size() > job::maxMessageSize)
    return {Result::Unsupported, "the job is too large"};
  for (unsigned start = 0; start < startsAgainstKills; ++start) {
    if (std::string problem = open(); !problem.empty())
      return {Result::Unsupported, problem};
    ++jobsRun;
    Result result = exchange(message, limit);
    if (process->wasKilled())
      continue;
    if (result.status == Result::Crashed || result.status == Result::Hung)
      close();
    return result;
  }
  return {Result::Unsupported, "its runner keeps being killed from outside"};
}

Result Connection::exchange(job::Bytes message,
                            std::chrono::milliseconds limit) {
  RunnerProcess::Deadline deadline = steady_clock::now() + limit;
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

} // namespace phifuzz::runner
