#include "harness/input/RunLines.h"

#include "core/Errors.h"
#include "core/Limits.h"
#include "core/Pipeline.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Regex.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

using Command = std::vector<std::string>;

/// The commands of the first pipe in a line, split into words as a shell would.
std::vector<Command> splitCommands(StringRef line) {
  std::vector<Command> commands(1);
  std::string word;
  char quote = 0;
  auto endWord = [&] {
    if (!word.empty())
      commands.back().push_back(std::exchange(word, {}));
  };
  for (size_t i = 0; i < line.size(); ++i) {
    char c = line[i];
    if (c == '\\' && quote != '\'' && i + 1 < line.size()) {
      word += line[++i];
    } else if (quote ? c == quote : c == '\'' || c == '"') {
      quote = quote ? 0 : c;
    } else if (quote || !(llvm::isSpace(c) || c == '|' || c == ';' ||
                          line.substr(i).starts_with("&&"))) {
      word += c;
    } else if (c == ';' || c == '&') {
      break;
    } else {
      endWord();
      if (c == '|')
        commands.emplace_back();
    }
  }
  endWord();
  return commands;
}

/// Whether a flag of `mlir-opt` is something other than a pass.
bool isToolOption(StringRef name) {
  return llvm::is_contained(
             {"o", "stats", "dump-pass-pipeline", "no-implicit-module"},
             name) ||
         llvm::any_of(
             std::initializer_list<StringRef>{
                 "mlir-", "verify-", "debug", "emit-bytecode", "load-",
                 "output-split-marker", "elide-", "irdl-", "remark", "log-"},
             [&](StringRef prefix) { return name.starts_with(prefix); });
}

/// The steps that `--name=options` stands for.
llvm::Expected<Pipeline> nestPassFlag(StringRef name, StringRef options) {
  std::string text =
      options.empty() ? name.str() : (name + "{" + options + "}").str();
  llvm::Expected<Pipeline> written = parsePipeline(text);
  const mlir::PassRegistryEntry *entry = mlir::PassInfo::lookup(name);
  bool isOnePass = entry != nullptr;
  if (!entry)
    entry = mlir::PassPipelineInfo::lookup(name);
  // An unknown pass is for the toolchain to judge: it may be an external one.
  if (!written || !entry)
    return written;

  mlir::OpPassManager manager("builtin.module",
                              mlir::OpPassManager::Nesting::Implicit);
  if (mlir::failed(entry->addToPipeline(
          manager, isOnePass ? "" : options,
          [](const llvm::Twine &) { return mlir::failure(); })))
    return written;
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  manager.printAsTextualPipeline(stream);
  llvm::Expected<Pipeline> nested = parsePipeline(printed);
  if (!nested || !isOnePass)
    return nested;
  written->front().anchors = nested->front().anchors;
  return written;
}

Error readOptCommand(const Command &command, RunLine &run, Pipeline &steps,
                     bool &isReproducer) {
  for (size_t i = 1; i < command.size(); ++i) {
    StringRef word = command[i];
    auto [name, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-") || name.empty() || isToolOption(name))
      continue;
    if (name == "split-input-file") {
      run.splitsInput = true;
    } else if (name == "allow-unregistered-dialect") {
      run.allowUnregistered = value != "false" && value != "0";
    } else if (name == "run-reproducer") {
      isReproducer = true;
    } else {
      bool isPipeline = name == "pass-pipeline" || name == "p";
      if (isPipeline && value.empty() && i + 1 < command.size())
        value = command[++i];
      llvm::Expected<Pipeline> more =
          isPipeline ? parsePipeline(value) : nestPassFlag(name, value);
      if (!more)
        return more.takeError();
      llvm::append_range(steps, *more);
    }
  }
  return Error::success();
}

/// Nothing for a line that does not start by optimising the file.
llvm::Expected<std::optional<RunLine>> readRunLine(StringRef line) {
  std::vector<Command> commands = splitCommands(line);
  auto isOpt = [](const Command &command) {
    return !command.empty() &&
           llvm::Regex("[-_]opt(-[0-9]+)?$").match(command[0]);
  };
  if (!llvm::is_contained(commands[0], "%s") || commands[0][0] == "not")
    return std::nullopt;
  if (!isOpt(commands[0]) && !StringRef(commands[0][0]).contains("-translate"))
    return std::nullopt;

  RunLine run;
  Pipeline steps;
  bool isReproducer = false;
  run.splitsInput = line.contains("-split-input-file");
  for (const Command &command : llvm::ArrayRef(commands).take_while(isOpt))
    if (Error error = readOptCommand(command, run, steps, isReproducer))
      return error;
  if (!isReproducer)
    run.pipeline = formatPipeline(steps);
  return run;
}

void substitute(std::string &line,
                const std::map<std::string, std::string> &definitions) {
  constexpr size_t longest = 1 << 16;
  // Definitions may use each other, but only finitely often.
  for (size_t round = 0; round < std::min<size_t>(definitions.size(), 8);
       ++round)
    for (const auto &[name, value] : definitions)
      if (!name.empty() &&
          line.size() + StringRef(line).count(name) * value.size() < longest)
        line = llvm::join(llvm::split(StringRef(line), name), value);
}

} // namespace

llvm::Expected<std::vector<RunLine>> readRunLines(StringRef text,
                                                  StringRef path) {
  std::vector<RunLine> runs;
  std::map<std::string, std::string> definitions;
  std::string pending;
  unsigned number = 0;
  unsigned commands = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    StringRef comment = line.trim();
    if (!comment.consume_front("//"))
      continue;
    auto [keyword, body] = comment.ltrim("/ \t").split(':');
    // Old releases wrote a reproducer's pipeline as `// configuration: flags`.
    if (keyword == "configuration" && body.contains("-pass-pipeline"))
      pending = "mlir-opt %s";
    else if (keyword != "RUN" && keyword != "DEFINE" && keyword != "REDEFINE")
      continue;
    bool continues = body.consume_back("\\");
    pending += body;
    if (continues)
      continue;
    if (++commands > maxRunLines)
      return badInput(
          path + ":" + llvm::Twine(number) +
          ": there are more RUN and DEFINE lines than the limit of " +
          llvm::Twine(maxRunLines));
    std::string whole = std::exchange(pending, {});
    if (keyword.ends_with("DEFINE")) {
      auto [name, value] = StringRef(whole).split('=');
      definitions[name.trim().str()] = value.trim().str();
      continue;
    }
    substitute(whole, definitions);
    auto run = readRunLine(whole);
    if (!run)
      return badInput(path + ":" + llvm::Twine(number) + ": " +
                      llvm::toString(run.takeError()));
    if (*run && !llvm::is_contained(runs, **run))
      runs.push_back(**run);
  }
  return runs;
}

} // namespace phifuzz
