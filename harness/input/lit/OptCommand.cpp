#include "harness/input/lit/OptCommand.h"

#include "core/Errors.h"
#include "harness/input/Sections.h"
#include "harness/input/lit/Script.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Regex.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz::lit {
namespace {

enum class Role {
  /// It changes what is printed or verified, and not what the passes do.
  Harmless,
  Output,
  PassPipeline,
  Split,
  AllowUnregistered,
  Reproducer,
  Plugin,
  Information,
  /// It changes what is compiled or how, in a way that no case can state.
  Unsupported
};

struct Flag {
  StringRef name;
  Role role = Role::Harmless;
  /// Whether the next word is its value, if it has no `=`.
  bool needsValue = false;
};

constexpr Flag valued(StringRef name, Role role = Role::Harmless) {
  return {name, role, true};
}

/// Any other flag is a pass, so a toolchain that lacks it says so by name.
constexpr Flag toolFlags[] = {
    valued("o", Role::Output),
    valued("p", Role::PassPipeline),
    valued("pass-pipeline", Role::PassPipeline),
    {"split-input-file", Role::Split},
    {"allow-unregistered-dialect", Role::AllowUnregistered},
    {"run-reproducer", Role::Reproducer},
    valued("load-dialect-plugin", Role::Plugin),
    valued("load-pass-plugin", Role::Plugin),
    {"h", Role::Information},
    {"help", Role::Information},
    {"help-hidden", Role::Information},
    {"help-list", Role::Information},
    {"list-passes", Role::Information},
    {"show-dialects", Role::Information},
    {"version", Role::Information},
    valued("irdl-file", Role::Unsupported),
    valued("mlir-debug-counter", Role::Unsupported),
    {"mlir-enable-debugger-hook", Role::Unsupported},
    {"mlir-very-unsafe-disable-verifier-on-parsing", Role::Unsupported},
    {"color"},
    {"debug"},
    valued("debug-only"),
    {"dump-pass-pipeline"},
    {"elide-resource-data-from-bytecode"},
    {"emit-bytecode"},
    valued("emit-bytecode-version"),
    valued("log-actions-to"),
    valued("log-mlir-actions-filter"),
    valued("mlir-diagnostic-verbosity-level"),
    {"mlir-disable-diagnostic-notes"},
    {"mlir-disable-threading"},
    valued("mlir-elide-elementsattrs-if-larger"),
    valued("mlir-elide-resource-strings-if-larger"),
    valued("mlir-generate-reproducer"),
    valued("mlir-output-format"),
    valued("mlir-pass-pipeline-crash-reproducer"),
    {"mlir-pass-pipeline-local-reproducer"},
    {"mlir-pass-statistics"},
    valued("mlir-pass-statistics-display"),
    {"mlir-pretty-debuginfo"},
    {"mlir-print-assume-verified"},
    {"mlir-print-debug-counter"},
    {"mlir-print-debuginfo"},
    valued("mlir-print-elementsattrs-with-hex-if-larger"),
    valued("mlir-print-ir-after"),
    {"mlir-print-ir-after-all"},
    {"mlir-print-ir-after-change"},
    {"mlir-print-ir-after-failure"},
    valued("mlir-print-ir-before"),
    {"mlir-print-ir-before-all"},
    {"mlir-print-ir-module-scope"},
    valued("mlir-print-ir-tree-dir"),
    {"mlir-print-local-scope"},
    {"mlir-print-op-generic"},
    {"mlir-print-op-on-diagnostic"},
    {"mlir-print-skip-regions"},
    {"mlir-print-stacktrace-on-diagnostic"},
    {"mlir-print-unique-ssa-ids"},
    {"mlir-print-value-users"},
    {"mlir-timing"},
    valued("mlir-timing-display"),
    {"mlir-use-nameloc-as-prefix"},
    {"no-implicit-module"},
    valued("output-split-marker"),
    valued("profile-actions-to"),
    valued("remark-format"),
    valued("remark-policy"),
    valued("remarks-filter"),
    valued("remarks-filter-analyse"),
    valued("remarks-filter-failed"),
    valued("remarks-filter-missed"),
    valued("remarks-filter-passed"),
    valued("remarks-output-file"),
    {"stats"},
    {"verify-diagnostics"},
    {"verify-each"},
    {"verify-roundtrip"}};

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
  if (!nested || !isOnePass || nested->empty())
    return nested;
  written->front().anchors = nested->front().anchors;
  return written;
}

/// Puts the test's paths into the options of passes.
Error addSteps(llvm::Expected<Pipeline> steps, StringRef path,
               OptCommand &command) {
  if (!steps)
    return steps.takeError();
  for (PassStep &step : *steps) {
    if (Error error = substitutePaths(step.name, path).takeError())
      return error;
    for (std::string &option : step.options) {
      bool isBare = option.find_first_of("\"'{(") == std::string::npos;
      if (Error error = substitutePaths(option, path).moveInto(option))
        return error;
      // A folder's name may have what would end the option.
      if (auto [key, value] = StringRef(option).split('=');
          isBare && value.find_first_of(" \t'{}()") != StringRef::npos)
        option = (key + "=\"" + value + "\"").str();
    }
  }
  llvm::append_range(command.steps, *steps);
  return Error::success();
}

Error applyFlag(const Flag &flag, StringRef value, StringRef path,
                OptCommand &command) {
  bool isOn = !value.equals_insensitive("false") && value != "0";
  switch (flag.role) {
  case Role::Harmless:
    break;
  case Role::Output:
    command.output = value;
    break;
  case Role::PassPipeline:
    return addSteps(parsePipeline(value), path, command);
  case Role::Split:
    if (!value.empty() && value.size() < shortestSplitMarker)
      return badInput("the split marker '" + value + "' is too short");
    return substitutePaths(value.empty() ? defaultSplitMarker : value, path)
        .moveInto(command.splitMarker);
  case Role::AllowUnregistered:
    command.allowUnregistered = isOn;
    break;
  case Role::Reproducer:
    command.runsReproducer = isOn;
    break;
  case Role::Plugin:
    command.loadsPlugins = true;
    break;
  case Role::Information:
    command.onlyInforms = true;
    break;
  case Role::Unsupported:
    return badInput("--" + flag.name + " has no counterpart in phifuzz");
  }
  return Error::success();
}

/// Takes a flag with its value.
Error takeFlag(llvm::ArrayRef<std::string> &arguments, StringRef path,
               OptCommand &command) {
  StringRef word = arguments.consume_front();
  auto [name, value] = word.ltrim('-').split('=');
  if (name.empty() || name.find_first_of(",(){} ") != StringRef::npos)
    return badInput("'" + word + "' is not understood");
  const Flag *flag = llvm::find_if(
      toolFlags, [&](const Flag &each) { return each.name == name; });
  if (flag == std::end(toolFlags))
    return addSteps(nestPassFlag(name, value), path, command);
  if (flag->needsValue && !word.contains('=')) {
    if (arguments.empty())
      return badInput("'" + word + "' lacks its value");
    value = arguments.consume_front();
  }
  return applyFlag(*flag, value, path, command);
}

} // namespace

bool isOptTool(StringRef program) {
  static const llvm::Regex name("[-_]opt(-[0-9]+|\\.exe|})?$");
  return !program.starts_with("-") && name.match(program);
}

OptCommand readOptCommand(llvm::ArrayRef<std::string> arguments,
                          StringRef path) {
  OptCommand command;
  auto note = [&](Error error) {
    std::string message = llvm::toString(std::move(error));
    if (command.problem.empty())
      command.problem = message;
  };
  std::vector<StringRef> inputs;
  while (!arguments.empty()) {
    StringRef word = arguments.front();
    if (word == "--")
      llvm::append_range(inputs, std::exchange(arguments, {}).drop_front());
    else if (word.starts_with("-") && word != "-")
      note(takeFlag(arguments, path, command));
    else
      inputs.emplace_back(arguments.consume_front());
  }
  if (!inputs.empty())
    command.input = inputs.front();
  // All but one are something else, such as `$FLAGS` or `%{flags}`.
  if (inputs.size() > 1)
    note(badInput("'" + llvm::join(inputs, "' and '") +
                  "' cannot all be the input, and are no flags"));
  return command;
}

} // namespace phifuzz::lit
