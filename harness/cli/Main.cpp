#include "harness/cli/Commands.h"

#include "core/Files.h"
#include "harness/sandbox/Child.h"
#include "oracles/spirv/Validator.h"

#include "llvm/Config/llvm-config.h"

#include <CLI/CLI.hpp>

using namespace phifuzz;
using namespace phifuzz::cli;

namespace {

std::chrono::milliseconds parseDuration(const std::string &flag,
                                        llvm::StringRef text) {
  constexpr std::pair<llvm::StringRef, double> units[] = {
      {"ms", 1},     {"s", 1e3},     {"m", 60e3},
      {"h", 3600e3}, {"d", 86400e3}, {"", 1e3}};
  constexpr double longest = 1e12;
  for (auto [suffix, milliseconds] : units) {
    llvm::StringRef digits = text;
    double count = 0;
    if (digits.consume_back(suffix) && !digits.getAsDouble(count) &&
        count * milliseconds >= 1 && count * milliseconds < longest)
      return std::chrono::milliseconds(
          static_cast<int64_t>(count * milliseconds));
  }
  throw CLI::ValidationError(
      flag, "'" + text.str() + "' is not a time such as 90s, 10m or 8h");
}

/// Declares the options of one command, in the groups that commands share.
class Flags {
public:
  Flags(CLI::App &command, Options &options)
      : command(command), options(options) {}

  template <typename Value>
  CLI::Option *add(const char *name, Value &value, const char *help) {
    // Else a repeatable option would swallow the paths that follow it.
    return command.add_option(name, value, help)->allow_extra_args(false);
  }

  template <typename Value>
  void number(const char *name, Value &value, uint64_t lowest, uint64_t highest,
              const char *help) {
    command
        .add_option_function<std::string>(
            name,
            [=, &value](const std::string &text) {
              uint64_t parsed = 0;
              if (llvm::StringRef(text).getAsInteger(10, parsed) ||
                  parsed < lowest || parsed > highest)
                throw CLI::ValidationError(
                    name, "'" + text + "' is not a whole number from " +
                              std::to_string(lowest) + " to " +
                              std::to_string(highest));
              value = parsed;
            },
            help)
        ->type_name("N");
  }

  template <typename Value>
  void duration(const char *name, Value &value, const char *help) {
    command
        .add_option_function<std::string>(
            name,
            [=, &value](const std::string &text) {
              value = parseDuration(name, text);
            },
            help)
        ->type_name("TIME");
  }

  void path(const char *name, const char *help) {
    command.add_option(name, options.paths, help)
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
  }

  void pipelines() {
    add("--pipeline", options.pipeline,
        "Use this pipeline instead of the case's");
    add("--before-lowering", options.beforeLowering, "Run these passes first");
    add("--after-lowering", options.afterLowering,
        "Run these passes just before serialization");
  }

  void meanings() {
    add("--semantics", options.semanticsFile,
        "A file of functions that say what your ops compute");
    add("--reference-pipeline", options.meanings.referencePipeline,
        "Trusted passes that lower your ops to those of the reference");
  }

  void plugins() {
    add("--load-pass-plugin", options.toolchain.passPlugins, "As in mlir-opt");
    add("--load-dialect-plugin", options.toolchain.dialectPlugins,
        "As in mlir-opt");
  }

  void drivers() {
    add("--driver", options.drivers,
        "A part of a Vulkan device's name, or none. Default: all");
  }

  void toolchain() {
    pipelines();
    meanings();
    plugins();
    drivers();
    add("--mlir-opt", options.toolchain.mlirOpt,
        "Test this program instead of the linked MLIR");
    add("--mlir-translate", options.toolchain.mlirTranslate,
        "Default: the one beside --mlir-opt");
    add("--plant", options.toolchain.plant, "Turn on a planted fault");
    duration("--timeout", options.toolchain.timeout, "For one case");
    limits();
  }

  /// These stand for none of the options about passes and tools.
  void excludeFromWhole(CLI::Option *whole) {
    for (const char *name :
         {"--mlir-opt", "--mlir-translate", "--plant", "--load-pass-plugin",
          "--load-dialect-plugin", "--before-lowering", "--after-lowering",
          "--semantics", "--reference-pipeline", "--seeds", "--dump",
          "--baseline-mlir-opt", "--baseline-plugin", "--iree-compile"})
      if (CLI::Option *other = command.get_option_no_throw(name);
          other && other != whole)
        whole->excludes(other);
  }

  void compilerFlags() {
    add("--compiler-flag", options.toolchain.compilerFlags,
        "One more flag for a whole compiler");
  }

  /// It comes after the other options.
  void wholeCompiler() {
    CLI::Option *iree = add("--iree-compile", options.toolchain.ireeCompile,
                            "Test IREE, with the iree-run-module beside this");
    excludeFromWhole(iree->check(!CLI::IsMember({""})));
    excludeFromWhole(add("--compile-and-run", options.toolchain.compileAndRun,
                         "Test the tensor compiler behind this program")
                         ->check(!CLI::IsMember({""})));
    compilerFlags();
    if (command.get_option_no_throw("--baseline-mlir-opt"))
      add("--baseline-iree-compile", options.baseline.ireeCompile,
          "IREE before the change. Its bugs are known")
          ->needs(iree);
    if (!command.get_option_no_throw("--target"))
      add("--target", options.targets, "Only these of IREE's targets")
          ->delimiter(',')
          ->needs(iree);
  }

  void limits() {
    number("--fuel", options.toolchain.limits.fuel, 1, UINT64_MAX >> 16,
           "The steps that a run on the reference may take");
    number("--memory", options.toolchain.limits.memoryBytes, 1, 1ULL << 30,
           "The bytes that a run on the reference may allocate");
  }

  void baseline() {
    add("--baseline-mlir-opt", options.baseline.mlirOpt,
        "The compiler before the change, or 'linked'. Its bugs are known");
    add("--baseline-plugin", options.baseline.plugins,
        "A plugin as it was before the change")
        ->check(CLI::ExistingFile);
  }

  void knownBugs() {
    add("--known", options.knownFolders, "More known bugs")
        ->check(CLI::ExistingPath);
    command.add_flag("--no-known", options.noKnown, "Know no bugs")
        ->excludes("--known");
  }

  void findings() {
    knownBugs();
    baseline();
    add("--fail-on", options.failOn, "Exit 1 on such findings")
        ->check(CLI::IsMember({"new", "any"}));
    add("--driver-share", options.driverShare,
        "The share of a campaign's cases that drivers run")
        ->check(CLI::Range(0.0, 1.0));
    json();
  }

  void json() {
    command.add_flag("--json", options.json,
                     "Print only the JSON summary on stdout");
  }

  void generation() {
    generators();
    add("--out", options.out, "Default: phifuzz-out");
  }

  void generators() {
    add("--generator", options.generators, "Default: all that can run")
        ->delimiter(',');
    add("--target", options.targets,
        "Only the generators that reach these targets")
        ->delimiter(',')
        ->excludes("--generator");
    add("--seeds", options.seedPaths,
        "A folder of .mlir files for the mutate generator");
    number("--seed", options.seed, 0, UINT64_MAX,
           "The same seed gives the same cases");
    number("--size", options.size, 1, 100'000,
           "About how many ops a program has");
    add("--shard", options.shard, "I/N: take every N-th case, from the I-th");
  }

  /// Lets a script give one set of options to every command.
  void acceptCommonOptions() {
    for (const char *name :
         {"--driver", "--jobs", "--known", "--seed", "--timeout"})
      if (!command.get_option_no_throw(name))
        command.add_option(name)->expected(1)->take_all()->group("");
    if (!command.get_option_no_throw("--no-known"))
      command.add_flag("--no-known")->group("");
  }

  CLI::App &command;
  Options &options;
};

struct Command {
  const char *name;
  const char *help;
  Status (*run)(const Options &);
  void (*declare)(Flags &, Options &);
};

constexpr Command commands[] = {
    {"fuzz", "Run or resume a campaign", fuzzCommand,
     [](Flags &flags, Options &options) {
       // Generated programs take milliseconds, and each hang costs this much.
       flags.command.final_callback([&options, &command = flags.command] {
         if (command.count("--timeout") == 0 && !options.toolchain.isWhole())
           options.toolchain.timeout =
               std::chrono::milliseconds(3000 + 5 * options.size);
       });
       flags.duration("--time", options.time, "End after 90s, 10m or 8h");
       flags.number("--cases", options.cases, 1, UINT64_MAX,
                    "Stop after this many cases");
       flags.number("--jobs", options.jobs, 1, 4096,
                    "Default: the usable cores");
       flags.command.add_flag("--no-coverage", options.noCoverage,
                              "Generate without coverage feedback");
       flags.add("--focus", options.focus,
                 "Spend it on cases in which this pass, pattern or op fires");
       flags.generation();
       flags.toolchain();
       flags.findings();
       flags.wholeCompiler();
     }},
    {"check", "Put files through every oracle that applies", checkCommand,
     [](Flags &flags, Options &options) {
       flags.command.final_callback([&options] {
         if (options.dump.empty() && options.paths.empty())
           throw CLI::RequiredError("PATH");
         if (!options.dump.empty() && options.paths.size() > 1)
           throw CLI::ValidationError(
               "--dump", "give one PATH at most, the compiler's input");
       });
       flags.command.add_option("PATH", options.paths,
                                "Files, or folders of them");
       flags.add("--dump", options.dump,
                 "Check the log of --mlir-print-ir-after-all, or the folder of "
                 "--mlir-print-ir-tree-dir");
       flags.command.add_flag(
           "--expected", options.expected,
           "Compare with each case's finds, releases and fixed");
       flags.command.add_flag("--strict", options.strict,
                              "Exit 1 on inconclusive and refused too");
       flags.toolchain();
       flags.findings();
       flags.wholeCompiler();
     }},
    {"compare", "Say whether one file refines another", compareCommand,
     [](Flags &flags, Options &options) {
       flags.command.add_option("FILES", options.paths, "BEFORE and AFTER")
           ->required()
           ->expected(2);
       flags.command.add_flag("--strict", options.strict,
                              "Exit 1 on inconclusive too");
       flags.add(
           "--pipeline", options.pipeline,
           "The passes between the two, for the liberties that they take");
       flags.add("--mlir-opt", options.toolchain.mlirOpt,
                 "Have this program read what the linked MLIR cannot");
       flags.meanings();
       flags.plugins();
       flags.limits();
       flags.json();
     }},
    {"run", "Print the buffers after one run", runCommand,
     [](Flags &flags, Options &options) {
       flags.path("FILE", "A case");
       flags
           .add("--on", options.subject, "reference, spirv or a driver's name")
           ->default_val("reference");
       flags.toolchain();
     }},
    {"generate", "Write generated cases", generateCommand,
     [](Flags &flags, Options &options) {
       flags.number("--count", options.count, 1, UINT64_MAX,
                    "How many. Default: 10");
       flags.generation();
       flags.pipelines();
       flags.meanings();
       flags.plugins();
       flags.add("--mlir-opt", options.toolchain.mlirOpt,
                 "Write cases for this program, and have it read the seeds");
       flags.wholeCompiler();
     }},
    {"reduce", "Shrink a case, keeping its finding", reduceCommand,
     [](Flags &flags, Options &options) {
       flags.path("FILE", "A case with a finding");
       flags.add("-o,--out", options.out, "The reduced case, or - for stdout")
           ->required();
       flags
           .add("--test", options.test,
                "Keep what this command exits 0 on, rather than a finding")
           ->check(!CLI::IsMember({""}));
       flags
           .add("--test-arg", options.testArguments,
                "An argument before the file's name")
           ->needs("--test");
       flags.toolchain();
       flags.knownBugs();
       flags.baseline();
       flags.wholeCompiler();
     }},
    {"bisect", "Say which toolchains show a finding", bisectCommand,
     [](Flags &flags, Options &options) {
       flags.path("FILE", "A case with a finding");
       flags.command.final_callback([&options] {
         if (options.mlirOpts.empty() && options.ireeCompiles.empty())
           throw CLI::RequiredError("--mlir-opt");
       });
       flags.add("--mlir-opt", options.mlirOpts, "One for each toolchain");
       flags.duration("--timeout", options.toolchain.timeout, "For one case");
       flags.pipelines();
       flags.plugins();
       flags.drivers();
       flags.json();
       flags.compilerFlags();
       flags.excludeFromWhole(flags.add("--iree-compile", options.ireeCompiles,
                                        "One for each build of IREE"));
     }},
    {"export", "Write bug reports, regression tests or a bundle for GPUs",
     exportCommand,
     [](Flags &flags, Options &options) {
       flags.command.final_callback([&options, &command = flags.command] {
         bool generates = command.count("--count") > 0;
         if (generates && options.format != "bundle")
           throw CLI::ValidationError("--count", "it is for --format bundle");
         if (options.format == "bundle" && options.toolchain.isWhole())
           throw CLI::ValidationError("--format",
                                      "a bundle is for no whole compiler");
         if (generates != options.paths.empty())
           throw CLI::ValidationError(
               "give either PATH or, for a bundle of generated cases, --count");
       });
       flags.path("PATH", "A case, a folder of cases or a campaign");
       flags.command.get_option("PATH")->required(false);
       flags.add("--format", options.format, "What to write")
           ->required()
           ->check(CLI::IsMember({"upstream", "lit", "bundle"}));
       flags.add("-o,--out", options.out, "The folder to write to")->required();
       flags.number("--count", options.count, 1, 100'000,
                    "Bundle this many generated cases");
       flags.generators();
       for (const char *name : {"--generator", "--target", "--size", "--shard"})
         flags.command.get_option(name)->needs("--count");
       flags.knownBugs();
       flags.toolchain();
       flags.wholeCompiler();
     }},
    {"report", "Print a campaign", reportCommand,
     [](Flags &flags, Options &options) {
       flags.path("DIR", "A campaign's folder");
       flags.add("--format", options.format, "Default: text")
           ->check(CLI::IsMember(
               {"text", "json", "html", "junit", "sarif", "coverage"}));
       flags.json();
     }},
    {"merge", "Join campaigns, and results of bundles", mergeCommand,
     [](Flags &flags, Options &options) {
       flags.command
           .add_option("DIR", options.paths,
                       "Campaigns, and results or bundles that hold them")
           ->required();
       flags.add("--out", options.out,
                 "A campaign, new or not. Default: phifuzz-out");
     }},
    {"bench", "Time the compiler's passes", benchCommand,
     [](Flags &flags, Options &options) {
       BenchOptions &bench = options.bench;
       flags.command.add_option("FILE", options.paths,
                                "Your own IR, in place of the workloads");
       flags
           .add("--sizes", bench.sizes,
                "Ops in the programs. Default: 200,800,3200")
           ->delimiter(',')
           ->check(CLI::Range(1, 100'000))
           ->excludes("FILE");
       flags.number("--repetitions", bench.repetitions, 1, 1000, "Default: 5");
       flags.add("--filter", bench.filter,
                 "A regular expression on pass/workload");
       flags.add("--mlir-opt", options.mlirOpts,
                 "Time this program, or 'linked'. Twice, to compare two");
       flags.add("--compare", bench.saved,
                 "A saved run to compare with. Twice, to time nothing");
       flags.add("-o,--out", bench.outs,
                 "Save the JSON; once for each toolchain");
       flags.command.add_flag(
           "--strict", options.strict,
           "Exit 1 on a superlinear pass; in a comparison, on a slower one");
       flags.duration("--timeout", options.toolchain.timeout,
                      "For one repetition of one pass");
       flags.pipelines();
       flags.plugins();
       flags.json();
     }},
    {"list", "List what phifuzz has", listCommand,
     [](Flags &flags, Options &options) {
       flags.add("WHAT", options.subject, "What to list")
           ->required()
           ->check(CLI::IsMember({"generators", "targets", "ops", "forms",
                                  "passes", "faults", "drivers"}));
       flags.drivers();
     }},
};

} // namespace

int main(int argc, char **argv) {
  Options options;
  for (const char *word : llvm::ArrayRef(argv, argc).drop_front())
    options.commandLine += ' ' + quoteForShell(word);
  CLI::App app("Fuzzes MLIR's GPU stack, and names the pass and pattern behind "
               "each bug.",
               "phifuzz");
  app.set_version_flag("--version", [] {
    return "phifuzz " PHIFUZZ_VERSION "\nMLIR " LLVM_VERSION_STRING
           "\nSPIRV-Tools " +
           spirv::toolsVersion();
  });
  app.require_subcommand(0, 1);
  for (const Command &command : commands) {
    Flags flags(*app.add_subcommand(command.name, command.help), options);
    command.declare(flags, options);
    flags.acceptCommonOptions();
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    if (error.get_exit_code() == 0)
      return app.exit(error);
    return complain(badInput(std::string(error.what()) + "; see --help"));
  }

  for (const Command &command : commands) {
    if (!app.got_subcommand(command.name))
      continue;
    adoptOrphans();
    if (llvm::Error error = options.readMeanings())
      return complain(std::move(error));
    Status status = command.run(options);
    llvm::outs().flush();
    if (std::error_code code = llvm::outs().error(); code && status) {
      llvm::outs().clear_error();
      status = broken("cannot write to stdout: " + code.message());
    }
    ExitStatus result = status ? *status : complain(status.takeError());
    // Or else LLVM would make it 1 on the way out, when a log's disk is full.
    llvm::outs().clear_error();
    llvm::errs().clear_error();
    return result;
  }
  llvm::errs() << app.help();
  return ExitBadInput;
}
