#include "harness/triage/TestCommand.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/external/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace std::chrono_literals;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace phifuzz {

/// The words that take a file's path as one more.
static std::vector<std::string> wordsOf(const std::string &command,
                                        StringRef name) {
  if (llvm::SmallString<128> path(command);
      fs::is_regular_file(path) && !fs::make_absolute(path)) {
    if (fs::can_execute(path))
      return {path.str().str()};
    return {"/bin/sh", path.str().str()};
  }
  bool namesFile = llvm::any_of(
      std::initializer_list<StringRef>{"$1", "${1", "$@", "$*", name},
      [&](StringRef word) { return StringRef(command).contains(word); });
  return {"/bin/sh", "-c", namesFile ? command : command + " \"$@\"", "sh"};
}

llvm::Expected<std::unique_ptr<TestCommand>>
TestCommand::create(const std::string &command,
                    const std::vector<std::string> &arguments, StringRef file,
                    StringRef original, std::chrono::milliseconds timeout) {
  auto self = std::make_unique<TestCommand>();
  self->name = llvm::sys::path::filename(file);
  self->words = wordsOf(command, self->name);
  llvm::append_range(self->words, arguments);
  std::error_code code =
      fs::createUniqueDirectory("phifuzz-test", self->folder);
  if (!code)
    code = fs::make_absolute(self->folder);
  if (code) {
    self->folder.clear();
    return broken("cannot make a temporary folder: " + code.message());
  }

  self->timeout = std::max<std::chrono::milliseconds>(timeout, 10min);
  auto start = std::chrono::steady_clock::now();
  std::string why = self->run(original);
  if (!why.empty()) {
    self->keepsCurrentFolder = true;
    start = std::chrono::steady_clock::now();
    why = self->run(original);
  }
  if (!why.empty())
    return badInput(file + " is not interesting as it is: the test " + why +
                    ", and exit status 0 means interesting");
  self->timeout =
      std::max(timeout, 4 * std::chrono::ceil<std::chrono::milliseconds>(
                                std::chrono::steady_clock::now() - start));
  if (self->run("").empty())
    return badInput("the test finds an empty file interesting too, so it does "
                    "not look at the file that it is given");
  return self;
}

TestCommand::~TestCommand() {
  if (!folder.empty())
    llvm::consumeError(llvm::errorCodeToError(fs::remove_directories(folder)));
}

std::string TestCommand::run(StringRef program) {
  ++runs;
  std::string own = (folder + "/run").str(), path = own + "/" + name;
  if (std::error_code code = fs::remove_directories(own))
    return "has left files that cannot be removed: " + code.message();
  if (llvm::Error error = writeFile(path, program))
    return "cannot be given its file: " + llvm::toString(std::move(error));
  std::vector<std::string> command = {"/bin/sh", "-c",
                                      R"(cd "$1" && shift && exec "$@")", "sh",
                                      keepsCurrentFolder ? "." : own};
  llvm::append_range(command, words);
  command.push_back(path);
  auto result = external::runProcess(command, "", timeout);
  if (!result)
    return "does not start: " + llvm::toString(result.takeError());
  if (result->end == external::ProcessResult::TimedOut)
    return "does not end";
  if (result->end == external::ProcessResult::Died)
    return "dies of a signal";
  return result->exitCode == 0
             ? ""
             : "exits with " + std::to_string(result->exitCode);
}

bool TestCommand::isInteresting(StringRef program) {
  return run(program).empty();
}

} // namespace phifuzz
