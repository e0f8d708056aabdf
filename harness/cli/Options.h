#pragma once

#include "core/Errors.h"
#include "harness/input/Omission.h"
#include "harness/search/CaseSource.h"
#include "harness/triage/Assessor.h"

namespace phifuzz::cli {

/// What only `bench` reads.
struct BenchOptions {
  std::vector<unsigned> sizes = {200, 800, 3200};
  unsigned repetitions = 5;
  std::string filter;
  /// The files of `--compare` and of `--out`.
  std::vector<std::string> saved;
  std::vector<std::string> outs;
};

/// Everything that a command line can say. Each command reads its part.
struct Options {
  std::vector<std::string> paths;
  std::string out = "phifuzz-out";
  std::string format;
  /// `run --on`, or what `list` lists.
  std::string subject;

  ToolchainOptions toolchain;
  BaselineCompiler baseline;
  /// The toolchains of `bisect` and `bench`.
  std::vector<std::string> mlirOpts;
  std::vector<std::string> ireeCompiles;
  std::optional<std::string> pipeline;
  std::string beforeLowering;
  std::string afterLowering;
  std::string semanticsFile;
  /// Its semantics are there after `readMeanings`.
  Meanings meanings;
  /// The log or the folder of `check --dump`.
  std::string dump;
  /// The command of `reduce --test`, and its first arguments.
  std::string test;
  std::vector<std::string> testArguments;
  std::vector<std::string> drivers;
  double driverShare = 0.02;
  std::vector<std::string> knownFolders;
  bool noKnown = false;

  std::vector<std::string> generators;
  std::vector<std::string> targets;
  std::vector<std::string> seedPaths;
  std::optional<uint64_t> seed;
  std::string shard = "0/1";
  unsigned size = GeneratorOptions().size;
  std::optional<std::chrono::milliseconds> time;
  std::optional<uint64_t> cases;
  uint64_t count = 10;
  unsigned jobs = 0;
  std::string failOn;
  bool noCoverage = false;
  std::vector<std::string> focus;
  /// All of it, as a shell would take it.
  std::string commandLine = "phifuzz";

  BenchOptions bench;

  bool expected = false;
  bool strict = false;
  bool json = false;

  llvm::Error readMeanings();
  llvm::Expected<std::unique_ptr<Sandbox>> createSandbox() const;
  llvm::Expected<PipelineChoice> pipelineChoice() const;
  /// The sandbox must outlive it. `verifyWithTool` is as in `SeedOptions`.
  llvm::Expected<CaseSource> caseSource(Sandbox &sandbox,
                                        bool verifyWithTool = false) const;
  /// With the baseline and the known bugs that the options name.
  llvm::Expected<Assessor> assessorOf(Sandbox &sandbox) const;
  /// The cases of a file, as text and with their pipelines spelled out.
  /// What they leave out goes to `omissions`. Without that, a `RUN:` line that
  /// is refused is an error, and one that is skipped a warning.
  llvm::Expected<std::vector<Case>>
  load(llvm::StringRef path, Sandbox &sandbox,
       std::vector<Omission> *omissions = nullptr) const;
  /// The options that select the compiler, each followed by a space.
  std::string replayOptions() const;
};

/// Prints an error on stderr, and gives the status that it calls for.
ExitStatus complain(llvm::Error error);

} // namespace phifuzz::cli
