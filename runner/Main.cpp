// phifuzz-vulkan: runs SPIR-V on Vulkan devices, from a bundle or a pipe.

#include "runner/bundle/Run.h"
#include "runner/job/Format.h"
#include "runner/job/Stream.h"
#include "runner/vulkan/Vulkan.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

using namespace phifuzz;

namespace {

using bundle::ExitBadInput;
using bundle::ExitBroken;
using bundle::fail;

constexpr const char *usage =
    R"(usage: phifuzz-vulkan BUNDLE [OPTION...]
       phifuzz-vulkan --list | --describe | --serve DEVICE [OPTION...]

Runs a bundle from 'phifuzz export --format bundle' on each Vulkan device, and
writes results for 'phifuzz merge'.

  --device NAME   Only on this one: a part of its name, or its UUID. Repeatable.
  --out DIR       The folder for the results. Default: BUNDLE/results
  --case NAME     Only the cases that have this in their names.
  --from N        Start at the N-th case. The first is 1.
  --to N          Stop after the N-th case.
  --timeout TIME  After this long a case counts as hung. Default: 20s
  --validate      Run under the Khronos validation layer.
  --list          Print the usable devices.

Exit status: 0 nothing is wrong; 1 a driver's bug, or a compiler's confirmed;
2 bad usage or a bad bundle; 3 the run could not be finished.

For phifuzz's own use:
  --describe      Write the loader's devices to stdout in the job format.
  --serve DEVICE  Describe that device, then answer each job on stdin with a
                  result on stdout. DEVICE is a UUID or a part of a name.
)";

struct Options {
  enum { Bundle, Help, List, Describe, Serve } mode = Bundle;
  bundle::RunOptions run;
  std::string device;
  bool validate = false;
};

bool parseCount(std::string_view text, uint32_t &count) {
  auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  return error == std::errc() && end == text.end() && count > 0;
}

bool parseTime(std::string_view text, std::chrono::milliseconds &time) {
  constexpr std::pair<std::string_view, int64_t> units[] = {
      {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"", 1000}};
  uint32_t count = 0;
  for (auto [suffix, milliseconds] : units)
    if (text.ends_with(suffix) &&
        parseCount(text.substr(0, text.size() - suffix.size()), count)) {
      time = std::chrono::milliseconds(count * milliseconds);
      // The clock counts nanoseconds, and must not overflow.
      time = std::min<std::chrono::milliseconds>(time, std::chrono::years(1));
      return true;
    }
  return false;
}

/// Takes an option that has no value.
bool parseFlag(std::string_view name, Options &options) {
  if (name == "--help" || name == "-h")
    options.mode = Options::Help;
  else if (name == "--list")
    options.mode = Options::List;
  else if (name == "--describe")
    options.mode = Options::Describe;
  else if (name == "--validate")
    options.validate = true;
  else
    return false;
  return true;
}

/// Takes an option with its value.
bool parseSetting(std::string_view name, const char *value, Options &options) {
  bundle::RunOptions &run = options.run;
  if (name == "--timeout")
    return parseTime(value, run.timeout);
  if (name == "--from" || name == "--to")
    return parseCount(value, name == "--from" ? run.from : run.to);
  if (name == "--device" || name == "--driver")
    run.devices.emplace_back(value);
  else if (name == "--out" || name == "-o")
    run.out = value;
  else if (name == "--case")
    run.name = value;
  else if (name == "--serve")
    std::tie(options.mode, options.device) = std::pair(Options::Serve, value);
  else
    return false;
  return true;
}

/// Says what is wrong with the command line, or nothing.
std::string parseOptions(std::span<char *> arguments, Options &options) {
  for (size_t i = 1; i < arguments.size(); ++i) {
    std::string word = arguments[i];
    if (parseFlag(word, options))
      continue;
    if (!word.starts_with('-')) {
      if (!options.run.bundle.empty())
        return "'" + word + "' is a second bundle";
      options.run.bundle = word;
    } else if (++i == arguments.size()) {
      return "'" + word + "' is no option, or lacks its value";
    } else if (!parseSetting(word, arguments[i], options)) {
      return "'" + word + " " + arguments[i] + "' is not understood";
    }
  }
  return options.mode == Options::Bundle && options.run.bundle.empty()
             ? "name a bundle"
             : "";
}

int serve(runner::Vulkan &vulkan, const std::string &wanted, FILE *answers) {
  const std::vector<job::Device> &devices = vulkan.devices();
  auto device = std::ranges::find_if(devices, [&](const job::Device &each) {
    return each.uuid == wanted || each.name.find(wanted) != std::string::npos;
  });
  if (device == devices.end())
    return fail(ExitBadInput, "no device matches '" + wanted + "'; see --list");
  vulkan.open(device - devices.begin());

  bool sent = job::send(answers, job::encode(std::vector{*device}));
  while (sent) {
    job::Bytes message = job::receive();
    if (message.empty())
      return 0;
    job::Job job;
    if (!job::decode(message, job))
      return fail(ExitBadInput, "the input is no job of format " +
                                    std::to_string(job::formatVersion));
    job::Result result = vulkan.run(job);
    sent = job::send(answers, job::encode(result));
    if (result.status == job::Result::Crashed)
      return fail(ExitBroken, result.message);
  }
  return fail(ExitBroken, "cannot write to stdout");
}

int list(const RunnerCommand &self, const Options &options, FILE *answers) {
  std::vector<runner::Endpoint> endpoints;
  if (int status = bundle::chooseDevices(self, options.run.devices, endpoints))
    return status;
  for (const auto &[device, command] : endpoints)
    std::fprintf(answers, "%s  %s  [%s]\n", device.uuid.c_str(),
                 device.name.c_str(), device.driver.c_str());
  return 0;
}

int run(const Options &options, FILE *answers) {
  // Drivers crash, so only a copy of this program loads them.
  RunnerCommand self{.program = ownProgram()};
  if (options.validate)
    self.arguments = {"--validate"};
  switch (options.mode) {
  case Options::Bundle:
    return bundle::runBundle(options.run, self, answers);
  case Options::Help:
    std::fputs(usage, answers);
    return 0;
  case Options::List:
    return list(self, options, answers);
  case Options::Describe:
  case Options::Serve:
    break;
  }
  std::unique_ptr<runner::Vulkan> vulkan =
      runner::Vulkan::create(options.validate);
  if (options.mode == Options::Serve)
    return serve(*vulkan, options.device, answers);
  return job::send(answers, job::encode(vulkan->devices())) ? 0 : ExitBroken;
}

} // namespace

int main(int argc, char **argv) {
  Options options;
  if (std::string complaint = parseOptions(std::span(argv, argc), options);
      !complaint.empty()) {
    std::fputs(usage, stderr);
    return fail(ExitBadInput, complaint);
  }
  FILE *answers = job::takeStdout();
  if (!answers)
    return fail(ExitBroken, "stdout is closed");
  try {
    return run(options, answers);
  } catch (const std::exception &error) {
    return fail(ExitBroken, error.what());
  }
}
