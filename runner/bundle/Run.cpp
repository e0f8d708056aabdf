#include "runner/bundle/Run.h"

#include "runner/bundle/Files.h"
#include "runner/bundle/Judge.h"
#include "runner/bundle/Transcript.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <sys/random.h>
#include <unistd.h>

namespace fs = std::filesystem;
using std::chrono::duration_cast;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

namespace phifuzz::bundle {
namespace {

/// How often progress is printed, and the results are forced to disk: a GPU can
/// take its whole machine down.
constexpr std::chrono::seconds checkpointInterval{10};

volatile std::sig_atomic_t interrupted = 0;

/// The first signal lets the case at hand finish, and a second one kills.
void catchInterrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = 1; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (int signal : {SIGINT, SIGTERM})
    sigaction(signal, &action, nullptr);
}

/// In the form of the ids of a campaign's own runs.
std::string newSessionId() {
  uint32_t salt = 0;
  if (getrandom(&salt, sizeof salt, 0) < 0)
    salt = getpid();
  auto now = std::chrono::system_clock::now().time_since_epoch();
  char id[32];
  std::snprintf(
      id, sizeof id, "%014lld-%08x",
      static_cast<long long>(duration_cast<milliseconds>(now).count()), salt);
  return id;
}

class ResultsFile {
public:
  ResultsFile(const fs::path &folder, const Session &session) {
    std::string device = runner::shortName(session.device);
    std::ranges::replace_if(
        device, [](unsigned char c) { return !std::isalnum(c); }, '-');
    path = folder / (device + "-" + session.id + resultsExtension);
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    file.reset(std::fopen(path.c_str(), "wbxe"));
    write(startOfResults(session));
  }

  void write(const Bytes &bytes) {
    if (problem.empty() &&
        (!file || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1 ||
         std::fflush(file.get()) != 0))
      problem = path + ": cannot write: " + std::strerror(errno) +
                "; --out chooses another folder";
  }
  void sync() {
    if (file)
      fdatasync(fileno(file.get()));
  }

  std::string path;
  /// Empty until a write has failed.
  std::string problem;

private:
  struct Closer {
    void operator()(FILE *open) const { std::fclose(open); }
  };
  std::unique_ptr<FILE, Closer> file;
};

class BundleRun {
public:
  BundleRun(const RunOptions &options, FILE *out);

  /// Reads all of the bundle, so that a damaged one is refused at once.
  ExitStatus survey();
  ExitStatus runOn(const runner::Endpoint &endpoint);

  bool ranAnything = false;

private:
  /// Visits the cases that the options choose, with their numbers.
  Reading forEachCase(const std::function<bool(uint32_t, Case &)> &visit);

  const RunOptions &options;
  FILE *out;
  fs::path cases;
  Origin origin;
  size_t count = 0;
};

BundleRun::BundleRun(const RunOptions &options, FILE *out)
    : options(options), out(out), cases(options.bundle) {
  if (std::error_code ignored; fs::is_directory(cases, ignored))
    cases /= casesFile;
}

Reading
BundleRun::forEachCase(const std::function<bool(uint32_t, Case &)> &visit) {
  uint32_t number = 0;
  return readBundle(cases, origin, [&](Case &bundled) {
    ++number;
    bool isChosen =
        number >= options.from && number <= options.to &&
        bundled.subject.name.find(options.name) != std::string::npos;
    return !isChosen || visit(number, bundled);
  });
}

ExitStatus BundleRun::survey() {
  Reading reading = forEachCase([&](uint32_t, Case &) { return ++count; });
  if (reading.status != Reading::Whole)
    return fail(ExitBadInput, reading.problem);
  if (count == 0)
    return fail(ExitBadInput,
                cases.string() + ": no case fits --case, --from and --to");
  return ExitDone;
}

ExitStatus BundleRun::runOn(const runner::Endpoint &endpoint) {
  ResultsFile results(
      options.out.empty() ? cases.parent_path() / resultsFolder
                          : fs::path(options.out),
      {newSessionId(), options.bundle, origin, endpoint.device});
  if (!results.problem.empty())
    return fail(ExitBroken, results.problem);
  runner::Connection connection(endpoint, options.timeout);
  Judge judge(connection);
  Transcript transcript(out, endpoint.device);
  auto checkpoint = steady_clock::now();
  uint32_t stoppedAt = 0;

  Reading reading = forEachCase([&](uint32_t number, Case &bundled) {
    stoppedAt = number;
    auto start = steady_clock::now();
    std::optional<Outcome> outcome =
        interrupted ? std::nullopt : judge.judge(bundled.work);
    if (!outcome)
      return false;
    auto now = steady_clock::now();
    outcome->number = number;
    outcome->milliseconds = duration_cast<milliseconds>(now - start).count();
    outcome->subject = std::move(bundled.subject);
    if (outcome->verdict == Verdict::Agrees ||
        outcome->verdict >= Verdict::Skipped)
      outcome->subject.text.clear();
    results.write(recordOf(*outcome));
    if (!results.problem.empty())
      return false;
    transcript.add(*outcome);
    if (now - checkpoint > checkpointInterval) {
      checkpoint = now;
      results.sync();
      printLine(stderr,
                transcript.totals() + " (of " + std::to_string(count) + ")");
    }
    stoppedAt = 0;
    return true;
  });
  if (stoppedAt == 0 && reading.status == Reading::Whole)
    results.write(endOfFile());
  results.sync();
  transcript.finish();
  printLine(out, "  results: " + results.path);
  ranAnything |= transcript.ranAnything();

  std::string problem = interrupted && stoppedAt ? "interrupted" : "";
  for (const std::string &cause :
       {reading.problem, judge.whyLost(), results.problem})
    if (!cause.empty())
      problem = cause;
  if (stoppedAt)
    problem += "\nThe results so far can be merged, and --from " +
               std::to_string(stoppedAt) + " goes on from there.";
  if (!problem.empty())
    return fail(ExitBroken, problem);
  return transcript.hasFinding() ? ExitFinding : ExitDone;
}

} // namespace

ExitStatus fail(ExitStatus status, const std::string &message) {
  std::string rest = "phifuzz-vulkan: " + message + "\n";
  for (size_t end; (end = rest.find('\n')) != std::string::npos;
       rest.erase(0, end + 1))
    printLine(stderr, rest.substr(0, end));
  return status;
}

ExitStatus chooseDevices(const RunnerCommand &runner,
                         std::span<const std::string> filters,
                         std::vector<runner::Endpoint> &endpoints) {
  std::string problem;
  endpoints = runner::findDevices(runner, problem);
  if (endpoints.empty())
    return fail(
        ExitBroken,
        "no device of Vulkan 1.2 or later was found. Install the Vulkan "
        "loader (libvulkan.so.1) and the GPU's driver, and check "
        "VK_ICD_FILENAMES and VK_DRIVER_FILES" +
            (problem.empty() ? "" : "\n" + problem));
  problem = runner::keepMatching(endpoints, filters);
  return problem.empty() ? ExitDone : fail(ExitBadInput, problem);
}

ExitStatus runBundle(const RunOptions &options, const RunnerCommand &runner,
                     FILE *out) {
  BundleRun run(options, out);
  std::vector<runner::Endpoint> endpoints;
  ExitStatus status = run.survey();
  if (status == ExitDone)
    status = chooseDevices(runner, options.devices, endpoints);
  if (status != ExitDone)
    return status;

  catchInterrupts();
  for (const runner::Endpoint &endpoint : endpoints) {
    status = std::max(status, run.runOn(endpoint));
    if (interrupted)
      return ExitBroken;
  }
  if (status == ExitDone && !run.ranAnything)
    return fail(ExitBroken, "no device could run any case");
  return status;
}

} // namespace phifuzz::bundle
