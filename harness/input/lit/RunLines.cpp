#include "harness/input/lit/RunLines.h"

#include "core/Errors.h"
#include "core/Limits.h"
#include "harness/input/lit/OptCommand.h"
#include "harness/input/lit/Script.h"
#include "harness/input/lit/Shell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <map>

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::lit {
namespace {

/// The test is read once for each combination of them.
constexpr size_t maxFeatures = 6;

/// What a pipe or a file holds.
struct Stream {
  /// What it is, to follow "reads", if it is not `run.file` after `steps`.
  std::string unknown;
  /// Whether an `-opt` tool wrote it, and `run` says how that read the file.
  bool isCompiled = false;
  Run run;
  Pipeline steps;
  bool runsReproducer = false;
};

Stream outputOf(StringRef program) {
  return {.unknown = ("the output of '" + program + "'").str()};
}

/// Programs that only look at a result, or prepare for one.
bool isHelper(StringRef program) {
  return program.starts_with("FileCheck") ||
         llvm::is_contained({"cat", "cd", "cmp", "count", "cp", "diff", "echo",
                             "export", "grep", "mkdir", "mv", "rm", "tee",
                             "test", "touch", "true"},
                            program);
}

/// Drops the words that only say how to start a program. Returns whether that
/// is to fail.
bool dropLaunchers(ArrayRef<std::string> &words) {
  auto startsWith = [&](StringRef prefix) {
    return words.size() > 1 && StringRef(words.front()).starts_with(prefix);
  };
  bool mustFail = false;
  while (words.size() > 1) {
    StringRef word = words.front();
    bool isNot = word == "not" || word == "!";
    bool isAssignment = word.contains('=') && !word.starts_with("-");
    if (!isNot && !isAssignment && word != "env" && word != "timeout")
      break;
    words = words.drop_front();
    if (isNot)
      mustFail = !mustFail || startsWith("--crash");
    while (startsWith("-"))
      words =
          words.drop_front(words.front() == "-u" && words.size() > 2 ? 2 : 1);
    if (word == "timeout" && words.size() > 1)
      words = words.drop_front();
  }
  return mustFail;
}

/// Goes through the commands of a test as a shell would, without running any.
class Follower {
public:
  Follower(StringRef path, RunLines &found) : path(path), found(found) {}

  void followLine(unsigned number, llvm::Expected<std::string> text);

  /// Whether a line has said that there is nothing to check.
  bool expectsFailure = false;

private:
  void followPipe(const Pipe &pipe);
  /// Gives what the command prints. If that is `piped` after more passes,
  /// `piped` stops being a run of its own.
  Stream followCommand(const Command &command, Stream &piped);
  Stream followOpt(ArrayRef<std::string> words, const Stream &standardInput,
                   Stream &piped);
  Stream followHelper(StringRef program, ArrayRef<std::string> words,
                      const Stream &standardInput);
  std::string nameOfFile(StringRef word) const;
  Stream read(StringRef word) const;
  void write(StringRef word, const Stream &stream);
  void addRun(const Stream &stream);
  void omit(Omission::Kind kind, const llvm::Twine &reason);

  StringRef path;
  RunLines &found;
  /// What the commands so far have written, by `nameOfFile`.
  std::map<std::string, Stream> files;
  unsigned line = 0;
  /// Of the current pipe: whether it gave a run or an omission, and its first
  /// program that is neither understood nor a helper.
  bool isAccountedFor = false;
  std::string otherProgram;
};

void Follower::omit(Omission::Kind kind, const llvm::Twine &reason) {
  isAccountedFor = true;
  Omission omission{kind, line, reason.str()};
  llvm::replace(omission.reason, literalPercent, '%');
  // One reason of a kind is enough for a line.
  if (llvm::none_of(found.omissions, [&](const Omission &other) {
        return other.line == line && other.kind == kind;
      }))
    found.omissions.push_back(std::move(omission));
}

void Follower::addRun(const Stream &stream) {
  if (!stream.isCompiled)
    return;
  isAccountedFor = true;
  Run run = stream.run;
  if (!stream.runsReproducer)
    run.pipeline = formatPipeline(stream.steps);
  if (llvm::is_contained(found.runs, run))
    return;
  if (found.runs.size() == maxRunLines)
    return omit(Omission::Refused,
                "the test has more pipelines than the limit of " +
                    llvm::Twine(maxRunLines));
  found.runs.push_back(std::move(run));
}

std::string Follower::nameOfFile(StringRef word) const {
  llvm::SmallString<128> name(
      llvm::expectedToOptional(substitutePaths(word, path))
          .value_or(word.str()));
  llvm::sys::path::remove_dots(name, /*remove_dot_dot=*/true);
  return name.str().str();
}

Stream Follower::read(StringRef word) const {
  std::string name = nameOfFile(word);
  if (auto written = files.find(name); written != files.end())
    return written->second;
  if (name == path)
    return {};
  if (word.starts_with("%") && llvm::sys::fs::is_regular_file(name))
    return {.run = {.file = name}};
  return {.unknown = "'" + word.str() + "'"};
}

void Follower::write(StringRef word, const Stream &stream) {
  files[nameOfFile(word)] = stream;
}

Stream Follower::followOpt(ArrayRef<std::string> words,
                           const Stream &standardInput, Stream &piped) {
  StringRef program = words.front();
  OptCommand command = readOptCommand(words.drop_front(), path);
  found.allowUnregistered |= command.allowUnregistered;
  if (!command.splitMarker.empty())
    found.splitMarker = command.splitMarker;

  Stream stream = command.input == "-" ? standardInput : read(command.input);
  bool hasPasses = !command.steps.empty() || command.runsReproducer;
  if (!stream.isCompiled) {
    stream.run.splitMarker = command.splitMarker;
    stream.runsReproducer = command.runsReproducer;
  }
  stream.run.allowUnregistered |= command.allowUnregistered;
  llvm::append_range(stream.steps, command.steps);
  if (command.problem.empty() && hasPasses && !stream.unknown.empty())
    command.problem = ("'" + program + "' reads " + stream.unknown +
                       ", which phifuzz cannot make")
                          .str();
  if (command.problem.empty() &&
      (stream.runsReproducer ? !stream.steps.empty() : command.runsReproducer))
    command.problem = "it has other passes beside --run-reproducer";
  if (stream.steps.size() > maxPasses)
    command.problem =
        "it has more passes than the limit of " + std::to_string(maxPasses);

  if (command.onlyInforms || !command.problem.empty() ||
      !stream.unknown.empty()) {
    if (!command.onlyInforms && !command.problem.empty())
      omit(Omission::Refused, command.problem);
    else if (otherProgram.empty())
      otherProgram = program;
    stream = outputOf(program);
  } else {
    stream.isCompiled = true;
    if (command.input == "-" && &standardInput == &piped)
      piped.isCompiled = false;
    if (command.loadsPlugins)
      omit(Omission::Skipped, "the plugins of this RUN line; only those on "
                              "phifuzz's command line are loaded");
  }
  if (command.output == "-")
    return stream;
  addRun(stream);
  write(command.output, stream);
  return outputOf(program);
}

Stream Follower::followHelper(StringRef program, ArrayRef<std::string> words,
                              const Stream &standardInput) {
  ArrayRef<std::string> arguments = words.drop_front();
  bool hasFlags = llvm::any_of(arguments, [](StringRef word) {
    return word.starts_with("-") && word != "-";
  });
  if (program == "cat" && !hasFlags && arguments.size() < 2)
    return arguments.empty() || arguments[0] == "-" ? standardInput
                                                    : read(arguments[0]);
  if (program == "tee") {
    for (StringRef file : arguments)
      write(file, hasFlags ? outputOf(program) : standardInput);
    return standardInput;
  }
  if ((program == "cp" || program == "mv") && arguments.size() > 1)
    write(arguments.back(),
          arguments.size() == 2 ? read(arguments.front()) : outputOf(program));
  return outputOf(program);
}

Stream Follower::followCommand(const Command &command, Stream &piped) {
  ArrayRef<std::string> words = command.words;
  bool mustFail = dropLaunchers(words);
  StringRef program = llvm::sys::path::filename(words.front());
  Stream redirected = command.input ? read(*command.input) : Stream();
  const Stream &standardInput = command.input ? redirected : piped;
  if (isHelper(program))
    return followHelper(program, words, standardInput);
  if (mustFail) {
    expectsFailure = true;
    omit(Omission::Skipped, "this RUN line expects '" + program + "' to fail");
    return outputOf(program);
  }
  if (isOptTool(program))
    return followOpt(words, standardInput, piped);

  if (program.starts_with("%"))
    omit(Omission::Refused, "'" + program + "' has no value outside lit");
  for (StringRef word : words.drop_front()) {
    if (llvm::any_of(llvm::split(word, ' '), isOptTool))
      omit(Omission::Refused, "it leaves '" + word + "' to '" + program +
                                  "', which phifuzz does not run");
    // It may change any file that it is given, as `sed -i` does.
    if (auto file = files.find(nameOfFile(word));
        file != files.end() && !program.contains("-translate") &&
        !program.ends_with("-runner"))
      file->second = outputOf(program);
  }
  // A translator runs no pass, and phifuzz has its own round trips.
  if (program.contains("-translate")) {
    Stream stream =
        llvm::is_contained(words, "%s") ? read("%s") : standardInput;
    if (stream.unknown.empty() && !stream.isCompiled) {
      OptCommand flags = readOptCommand(words.drop_front(), path);
      addRun({.isCompiled = true,
              .run = {.file = stream.run.file,
                      .splitMarker = flags.splitMarker,
                      .allowUnregistered = flags.allowUnregistered}});
    }
  }
  if (otherProgram.empty())
    otherProgram = program;
  return outputOf(program);
}

void Follower::followPipe(const Pipe &pipe) {
  isAccountedFor = false;
  otherProgram.clear();
  Stream piped{.unknown = "its standard input"};
  for (const Command &command : pipe) {
    Stream printed = followCommand(command, piped);
    StringRef program = command.words.front();
    addRun(piped);
    for (StringRef file : command.otherwiseWritten)
      write(file, outputOf(program));
    if (command.output) {
      addRun(printed);
      write(*command.output, std::exchange(printed, outputOf(program)));
    }
    piped = std::move(printed);
  }
  addRun(piped);
  if (!isAccountedFor && !otherProgram.empty())
    omit(Omission::Skipped, "this RUN line runs '" + otherProgram +
                                "', and gives no file to an -opt tool");
}

void Follower::followLine(unsigned number, llvm::Expected<std::string> text) {
  line = number;
  llvm::Expected<std::vector<Pipe>> pipes =
      text ? parseShellLine(*text) : text.takeError();
  if (!pipes)
    return omit(Omission::Refused, llvm::toString(pipes.takeError()));
  for (const Pipe &pipe : *pipes)
    followPipe(pipe);
}

} // namespace

llvm::Expected<RunLines> readRunLines(StringRef text, StringRef path) {
  std::vector<Directive> directives;
  if (llvm::Error error = findDirectives(text, path).moveInto(directives))
    return error;
  llvm::SmallString<128> absolute(path);
  std::ignore = llvm::sys::fs::make_absolute(absolute);
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);

  RunLines found;
  bool expectsFailure = false;
  std::vector<std::string> features;
  for (uint64_t present = 0; present >> features.size() == 0; ++present) {
    Expander expander(features, present);
    Follower follower(absolute, found);
    for (const Directive &directive : directives) {
      follower.followLine(directive.line, expander.expand(directive));
      if (features.size() > maxFeatures) {
        found.omissions.push_back(
            {Omission::Refused, directive.line,
             "%if asks for more features than the limit of " +
                 std::to_string(maxFeatures)});
        return found;
      }
    }
    expectsFailure |= follower.expectsFailure;
  }

  auto firstRun = llvm::find_if(
      directives, [](const Directive &each) { return !each.isDefinition; });
  if (firstRun != directives.end() && found.runs.empty() && !expectsFailure &&
      llvm::none_of(found.omissions, [](const Omission &omission) {
        return omission.kind == Omission::Refused;
      }))
    found.omissions.push_back({Omission::Refused, firstRun->line,
                               "no line gives the file to an -opt tool"});
  std::ranges::sort(found.omissions, {}, [](const Omission &omission) {
    return std::pair(omission.line, omission.kind);
  });
  return found;
}

} // namespace phifuzz::lit
