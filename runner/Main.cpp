// phifuzz-vulkan: runs SPIR-V jobs on one Vulkan device.

#include "runner/job/Format.h"
#include "runner/vulkan/Vulkan.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <sys/prctl.h>
#include <unistd.h>

using namespace phifuzz;

namespace {

constexpr int exitBadInput = 2;
constexpr int exitBroken = 3;

constexpr const char *usage =
    R"(usage: phifuzz-vulkan --list | --describe | --serve DEVICE [OPTION...]

  --list          Print the usable Vulkan devices.
  --describe      Write them to stdout in the job format.
  --serve DEVICE  Describe that device, then answer each job on stdin with a
                  result on stdout. DEVICE is a UUID or a part of a name.
  --validate      Run under the Khronos validation layer.
  --parent PID    Die when that process, the parent of this one, does.
)";

struct Options {
  enum { None, List, Describe, Serve } mode = None;
  std::string device;
  bool validate = false;
  pid_t parent = 0;
};

std::optional<Options> parseOptions(std::span<char *> arguments) {
  Options options;
  for (size_t i = 1; i < arguments.size(); ++i) {
    std::string_view name = arguments[i];
    bool hasValue = i + 1 < arguments.size();
    if (name == "--list") {
      options.mode = Options::List;
    } else if (name == "--describe") {
      options.mode = Options::Describe;
    } else if (name == "--serve" && hasValue) {
      options.mode = Options::Serve;
      options.device = arguments[++i];
    } else if (name == "--validate") {
      options.validate = true;
    } else if (name == "--parent" && hasValue) {
      options.parent = std::strtol(arguments[++i], nullptr, 10);
    } else {
      return std::nullopt;
    }
  }
  if (options.mode == Options::None)
    return std::nullopt;
  return options;
}

int fail(int status, const std::string &message) {
  std::fprintf(stderr, "phifuzz-vulkan: %s\n", message.c_str());
  return status;
}

/// Drivers and layers print to stdout, so answers go to a copy of it and their
/// words go to stderr.
FILE *takeStdout() {
  FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return answers;
}

bool send(FILE *answers, const job::Bytes &message) {
  return std::fwrite(message.data(), message.size(), 1, answers) == 1 &&
         std::fflush(answers) == 0;
}

/// The next message on stdin, or as much as there is of it.
job::Bytes receive() {
  job::Bytes message(job::headerSize);
  message.resize(std::fread(message.data(), 1, message.size(), stdin));
  if (std::optional<size_t> size = job::payloadSize(message)) {
    message.resize(job::headerSize + *size);
    message.resize(
        job::headerSize +
        std::fread(message.data() + job::headerSize, 1, *size, stdin));
  }
  return message;
}

int serve(runner::Vulkan &vulkan, const std::string &wanted, FILE *answers) {
  const std::vector<job::Device> &devices = vulkan.devices();
  auto device = std::ranges::find_if(devices, [&](const job::Device &each) {
    return each.uuid == wanted || each.name.find(wanted) != std::string::npos;
  });
  if (device == devices.end())
    return fail(exitBadInput, "no device matches '" + wanted + "'; see --list");
  vulkan.open(device - devices.begin());

  bool sent = send(answers, job::encode(std::vector{*device}));
  while (sent) {
    job::Bytes message = receive();
    if (message.empty())
      return 0;
    job::Job job;
    if (!job::decode(message, job))
      return fail(exitBadInput, "the input is no job of format " +
                                    std::to_string(job::formatVersion));
    job::Result result = vulkan.run(job);
    sent = send(answers, job::encode(result));
    if (result.status == job::Result::Crashed)
      return fail(exitBroken, result.message);
  }
  return fail(exitBroken, "cannot write to stdout");
}

int run(const Options &options, FILE *answers) {
  std::unique_ptr<runner::Vulkan> vulkan =
      runner::Vulkan::create(options.validate);
  if (options.mode == Options::Serve)
    return serve(*vulkan, options.device, answers);
  if (options.mode == Options::Describe)
    return send(answers, job::encode(vulkan->devices())) ? 0 : exitBroken;
  for (const job::Device &device : vulkan->devices())
    std::fprintf(answers, "%s  %s  [%s]\n", device.uuid.c_str(),
                 device.name.c_str(), device.driver.c_str());
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  std::optional<Options> options = parseOptions(std::span(argv, argc));
  if (!options) {
    std::fputs(usage, stderr);
    return exitBadInput;
  }
  // A shader that never ends would keep this process from seeing its input
  // close. The parent may have died before the request was made.
  if (options->parent &&
      (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != options->parent))
    return fail(exitBroken, "its parent is gone");
  FILE *answers = takeStdout();
  if (!answers)
    return fail(exitBroken, "stdout is closed");
  try {
    return run(*options, answers);
  } catch (const std::exception &error) {
    return fail(exitBroken, error.what());
  }
}
