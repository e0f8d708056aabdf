#include "fuzzers/support/Arguments.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/report/Text.h"
#include "harness/triage/known/KnownBugs.h"

using llvm::StringRef;

namespace phifuzz::fuzzers {
namespace {

struct Option {
  StringRef prefix;
  /// False if it does not take that value.
  bool (*read)(Arguments &, StringRef value);
  /// Whether `phifuzz check` needs it to show a finding again.
  bool isReplayed = false;
};

bool append(std::vector<std::string> &list, StringRef path) {
  list.push_back(path.str());
  return !path.empty();
}

constexpr Option options[] = {
    {"--known=", [](Arguments &to,
                    StringRef path) { return append(to.knownFolders, path); }},
    {"--seeds=",
     [](Arguments &to, StringRef path) { return append(to.seeds, path); }},
    {"--size=",
     [](Arguments &to, StringRef number) {
       return llvm::to_integer(number, to.size, 10) && to.size > 0;
     }},
    {"--plant=",
     [](Arguments &to, StringRef name) {
       to.toolchain.plant = name;
       return !name.empty();
     },
     true},
    {"--load-pass-plugin=",
     [](Arguments &to, StringRef path) {
       return append(to.toolchain.passPlugins, path);
     },
     true},
    {"--load-dialect-plugin=",
     [](Arguments &to, StringRef path) {
       return append(to.toolchain.dialectPlugins, path);
     },
     true},
};

llvm::Error readOption(StringRef word, Arguments &arguments) {
  std::string choices = "--no-known";
  for (const Option &option : options) {
    choices += (", " + option.prefix).str();
    StringRef value = word;
    if (!value.consume_front(option.prefix))
      continue;
    if (!option.read(arguments, value))
      return badInput(option.prefix.drop_back() + " does not take '" + value +
                      "'");
    if (option.isReplayed)
      arguments.replayOptions += quoteForShell(word) + " ";
    return llvm::Error::success();
  }
  return badInput("unknown option '" + word + "'; this target takes " +
                  choices + ", and libFuzzer's flags, which -help=1 lists");
}

} // namespace

llvm::Expected<Arguments> Arguments::parse(llvm::ArrayRef<char *> words) {
  Arguments arguments;
  bool noKnown = false;
  for (StringRef word : words.drop_front()) {
    if (word.consume_front("-artifact_prefix="))
      arguments.artifactPrefix = word;
    else if (word == "--no-known")
      noKnown = true;
    else if (word.starts_with("--") && word != "--")
      if (llvm::Error error = readOption(word, arguments))
        return error;
  }
  if (noKnown && !arguments.knownFolders.empty())
    return badInput("--no-known excludes --known");
  if (!noKnown)
    llvm::append_range(arguments.knownFolders, shippedKnownFolders());
  return arguments;
}

void exitOnError(llvm::Error error) {
  if (!error)
    return;
  Problem problem = takeProblem(std::move(error));
  llvm::errs() << "phifuzz: error: " + printable(problem.message) + '\n';
  std::_Exit(problem.status);
}

} // namespace phifuzz::fuzzers
