#include "oracles/drivers/Driver.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "core/Usage.h"
#include "oracles/drivers/NoContraction.h"
#include "oracles/drivers/Runner.h"
#include "runner/client/Guard.h"
#include "runner/job/Needs.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::StringRef;
using std::chrono::milliseconds;

namespace phifuzz {
namespace {

class RunnerDriver final : public Driver {
public:
  RunnerDriver(const runner::Endpoint &endpoint, milliseconds timeout)
      : reached(endpoint), connection(endpoint, timeout), guard(connection),
        label(runner::shortName(endpoint.device)) {}

  StringRef name() const override { return label; }
  StringRef deviceName() const override { return connection.device().name; }
  unsigned subgroupSize() const override {
    return connection.device().subgroupSize;
  }

  std::string whyUnsupported(ArrayRef<uint32_t> words) const override {
    return job::whyUnsupported(job::findNeeds(words), connection.device());
  }

  job::Result run(job::Job job) override {
    if (std::string why = whyUnsupported(job.words); !why.empty())
      return {job::Result::Unsupported, why};
    forbidContraction(job.words);
    if (job == failedJob)
      return failure;
    job::Result result = runGuarded(job);
    if (hasFailed(result))
      std::tie(failedJob, failure) = std::tie(job, result);
    return result;
  }

  std::string whyLost() const override { return guard.whyLost(); }
  const runner::Endpoint *endpoint() const override { return &reached; }

private:
  static bool hasFailed(const job::Result &result) {
    return result.status == job::Result::Crashed ||
           result.status == job::Result::Hung;
  }

  job::Result attempt(const job::Job &job) {
    job::Result result = connection.run(job);
    chargeRunner();
    return result;
  }

  job::Result runGuarded(const job::Job &job) {
    if (!guard.reachDevice())
      return {job::Result::Unsupported, whyLost()};
    job::Result first = attempt(job), second;
    if (!hasFailed(first))
      return first;
    runner::Guard::Cause cause = guard.explainFailure([&] {
      second = attempt(job);
      return second.status == first.status;
    });
    if (cause == runner::Guard::Driver)
      return first;
    if (cause == runner::Guard::LostDevice)
      return {job::Result::Unsupported, whyLost()};
    if (hasFailed(second))
      return {job::Result::Unsupported, "it fails in another way each time"};
    return second;
  }

  /// Meters what the runner has used since the last job, or since its start.
  void chargeRunner() {
    pid_t runner = connection.processId();
    if (std::exchange(chargedRunner, runner) != runner)
      charged = {};
    milliseconds used = runner ? cpuTimeOf(runner) : charged;
    charge(Cost::Drivers, used - std::exchange(charged, used));
  }

  runner::Endpoint reached;
  runner::Connection connection;
  runner::Guard guard;
  std::string label;
  /// The latest proven failure, which is too dear to prove again at once.
  std::optional<job::Job> failedJob;
  job::Result failure;
  pid_t chargedRunner = 0;
  milliseconds charged{};
};

} // namespace

RunnerCommand defaultRunner() {
  return {.program = llvm::sys::path::parent_path(ownProgram()).str() +
                     "/phifuzz-vulkan"};
}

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
  if (!llvm::sys::fs::can_execute(runner.program))
    return broken("cannot run " + runner.program +
                  "; build or install it with phifuzz, or pass --driver none");
  std::string problem;
  std::vector<runner::Endpoint> endpoints =
      runner::findDevices(runner, problem);
  if (endpoints.empty())
    return broken("no device of Vulkan 1.2 or later was found. Install "
                  "mesa-vulkan-drivers (lavapipe) or chromium-common "
                  "(SwiftShader), check VK_ICD_FILENAMES and VK_DRIVER_FILES, "
                  "or pass --driver none" +
                  (problem.empty() ? "" : "\n" + problem));
  for (StringRef name : std::initializer_list<StringRef>{
#define RUNNER(program) program,
#include "targets/Targets.def"
       })
    llvm::append_range(
        endpoints,
        runner::devicesOf(
            {.program =
                 (llvm::sys::path::parent_path(runner.program) + "/" + name)
                     .str()},
            problem));
  if (std::string complaint = runner::keepMatching(endpoints, filters);
      !complaint.empty())
    return badInput(complaint);
  Drivers drivers;
  for (const runner::Endpoint &endpoint : endpoints)
    drivers.push_back(std::make_unique<RunnerDriver>(endpoint, timeout));
  return drivers;
}

llvm::Expected<Drivers> findDrivers(ArrayRef<std::string> filters,
                                    milliseconds timeout) {
  return findDrivers(filters, timeout, defaultRunner());
}

} // namespace phifuzz
