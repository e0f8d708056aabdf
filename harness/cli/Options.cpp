#include "harness/cli/Options.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "generators/Target.h"
#include "generators/own/Own.h"
#include "harness/input/CaseFile.h"
#include "harness/input/Nesting.h"
#include "harness/meaning/SemanticsFile.h"
#include "harness/mutate/Mutate.h"
#include "harness/report/Text.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/vocabulary/Limits.h"
#include "harness/vocabulary/Signatures.h"
#include "harness/whole/WholeCompiler.h"

using llvm::Error;

namespace phifuzz::cli {

Error Options::readMeanings() {
  if (Error error = parsePipeline(meanings.referencePipeline).takeError())
    return error;
  if (semanticsFile.empty())
    return Error::success();
  llvm::Expected<std::string> text = readTextFile(semanticsFile);
  if (!text)
    return text.takeError();
  return readSemantics(*text, semanticsFile).moveInto(meanings.semantics);
}

llvm::Expected<std::unique_ptr<Sandbox>> Options::createSandbox() const {
  auto sandbox = Sandbox::create(toolchain, drivers);
  if (sandbox && toolchain.isWhole() && !targets.empty())
    if (Error error =
            WholeCompiler::of((*sandbox)->toolchain())->keepTargets(targets))
      return error;
  // A misspelt pass there would only make each case inconclusive.
  if (sandbox && !meanings.referencePipeline.empty())
    if (Error error = (*sandbox)
                          ->examine({.file = "--reference-pipeline",
                                     .program = "module {}",
                                     .pipeline = meanings.referencePipeline},
                                    {.onlyCompiles = true})
                          .takeError())
      return error;
  return sandbox;
}

llvm::Expected<PipelineChoice> Options::pipelineChoice() const {
  PipelineChoice choice{.meanings = meanings};
  if (pipeline)
    if (Error error =
            parsePipeline(*pipeline).moveInto(choice.replacement.emplace()))
      return error;
  if (Error error =
          parsePipeline(beforeLowering).moveInto(choice.beforeLowering))
    return error;
  if (Error error = parsePipeline(afterLowering).moveInto(choice.afterLowering))
    return error;
  return choice;
}

static void warn(llvm::StringRef message) {
  llvm::errs() << "phifuzz: warning: " + printable(message) + '\n';
}

static llvm::Expected<std::vector<std::string>>
generatorsOf(llvm::ArrayRef<std::string> targets, unsigned release) {
  std::vector<std::string> names;
  for (const std::string &name : targets) {
    llvm::ArrayRef<Target> all = allTargets();
    const Target *target = std::ranges::find(all, name, &Target::name);
    if (target == all.end())
      return badInput("there is no target '" + name +
                      "'; 'phifuzz list targets' names them");
    std::vector<llvm::StringRef> reaching = target->sharedGenerators;
    for (const Generator &own : target->generators)
      reaching.push_back(own.name);
    size_t earlier = names.size();
    for (llvm::StringRef generator : reaching)
      if (findGenerator(generator)->oldestRelease <= release)
        names.push_back(generator.str());
    if (names.size() == earlier)
      return badInput("no generator writes programs for the target '" + name +
                      "' in MLIR " + llvm::Twine(release));
  }
  return names;
}

llvm::Expected<CaseSource> Options::caseSource(Sandbox &sandbox,
                                               bool verifyWithTool) const {
  CaseSource source{.seed = seed.value_or(0),
                    .options = {size, sandbox.toolchain().release()}};
  auto [index, total] = llvm::StringRef(shard).split('/');
  if (index.getAsInteger(10, source.shard) ||
      total.getAsInteger(10, source.shards) || source.shard >= source.shards)
    return badInput("--shard takes I/N with I from 0 to N-1, not '" + shard +
                    "'");
  if (Error error = pipelineChoice().moveInto(source.pipelines))
    return error;
  auto vocabulary = std::make_shared<Vocabulary>();
  source.vocabulary = vocabulary;
  if (WholeCompiler *whole = WholeCompiler::of(sandbox.toolchain())) {
    vocabulary->drawSetting =
        std::bind_front(&WholeCompiler::drawSetting, whole);
    if (Error error = source.selectGenerators(generators))
      return error;
    return source;
  }
  auto mayUse = [&](const Generator &generator) {
    return generators.empty() || llvm::is_contained(generators, generator.name);
  };
  std::vector<mutate::Seed> seeds;
  if (!seedPaths.empty() &&
      (mayUse(mutateRow()) || mayUse(gen::ownGenerator()))) {
    mutate::SeedOptions reading{seedPaths, source.pipelines, toolchain.timeout,
                                verifyWithTool};
    if (Error error = mutate::loadGenerator(reading, toolchain, warn, &seeds)
                          .moveInto(source.mutator))
      return error;
  } else if (!seedPaths.empty()) {
    warn("--seeds is not used, since --generator leaves out mutate");
  }
  limitTo(sandbox.toolchain(), *vocabulary);
  if (Error error = findOwnOps(sandbox, source.pipelines, seeds, warn)
                        .moveInto(vocabulary->ownOps))
    return error;
  // A seed's pipeline lowers its ops, but that of another generator does not.
  vocabulary->mixesOwnOps =
      !vocabulary->ownOps.empty() && !meanings.empty() &&
      (seeds.empty() || !source.pipelines.userPasses().empty());
  std::vector<std::string> names = generators;
  if (!targets.empty()) {
    if (Error error =
            generatorsOf(targets, source.options.release).moveInto(names))
      return error;
    if (source.mutator)
      names.push_back(mutateRow().name.str());
  }
  if (Error error = source.selectGenerators(names))
    return error;
  return source;
}

llvm::Expected<Assessor> Options::assessorOf(Sandbox &sandbox) const {
  std::vector<std::string> folders = knownFolders;
  WholeCompiler *whole = WholeCompiler::of(sandbox.toolchain());
  if (!noKnown && !whole)
    llvm::append_range(folders, shippedKnownFolders());
  else if (!noKnown && !whole->knownFolder().empty())
    folders.push_back(whole->knownFolder());
  auto precedents = Precedents::create(sandbox, folders, baseline);
  if (!precedents)
    return precedents.takeError();
  // A mistake in the user's files must not wait for the first finding.
  if (!knownFolders.empty())
    if (Error error = (*precedents)->loadBugs())
      return error;
  return Assessor(sandbox, *precedents);
}

/// A case that was not written for the compiler is checked in each usual way.
static std::vector<Case> withUsualSteps(llvm::ArrayRef<Case> cases,
                                        const WholeCompiler &compiler) {
  std::vector<Case> all;
  for (const Case &testCase : cases)
    if (llvm::StringRef(testCase.pipeline).contains(compiler.stepName))
      all.push_back(testCase);
    else
      for (const PassStep &step : compiler.usualSteps())
        all.emplace_back(testCase).pipeline = formatPipeline(step);
  return all;
}

llvm::Expected<std::vector<Case>>
Options::load(llvm::StringRef path, Sandbox &sandbox,
              std::vector<Omission> *omissions) const {
  PipelineChoice choice;
  if (Error error = pipelineChoice().moveInto(choice))
    return error;
  WholeCompiler *whole = WholeCompiler::of(sandbox.toolchain());
  llvm::Expected<CaseFile> file = loadCaseFile(
      path, pipeline || whole ? Pipelines::Optional : Pipelines::Required);
  if (!file)
    return file.takeError();
  for (const Omission &omission : file->omissions) {
    std::string place = path.str() + ":" + std::to_string(omission.line) + ": ";
    if (omissions)
      omissions->push_back(omission);
    else if (omission.kind == Omission::Refused)
      return badInput(place + omission.reason);
    else
      warn(place + "skipped: " + omission.reason);
  }
  std::vector<Case> loaded = std::move(file->cases);
  for (Case &testCase : loaded) {
    if (isBytecode(testCase.program)) {
      testCase.program = sandbox.tidy(testCase);
      if (!isBytecode(testCase.program))
        if (Error error = checkNesting(testCase.program, path))
          return error;
    }
    if (Error error = choice.applyTo(testCase))
      return error;
  }
  return whole && !pipeline ? withUsualSteps(loaded, *whole) : loaded;
}

std::string Options::replayOptions() const {
  std::string text;
  auto add = [&](const char *flag, const std::string &value) {
    if (!value.empty())
      text += flag + (" " + quoteForShell(value)) + " ";
  };
  add("--mlir-opt", toolchain.mlirOpt);
  add("--mlir-translate", toolchain.mlirTranslate);
  for (const std::string &plugin : toolchain.passPlugins)
    add("--load-pass-plugin", plugin);
  for (const std::string &plugin : toolchain.dialectPlugins)
    add("--load-dialect-plugin", plugin);
  add("--plant", toolchain.plant);
  add("--iree-compile", toolchain.ireeCompile);
  add("--compile-and-run", toolchain.compileAndRun);
  for (const std::string &flag : toolchain.compilerFlags)
    text += "--compiler-flag=" + quoteForShell(flag) + " ";
  add("--baseline-iree-compile", baseline.ireeCompile);
  add("--baseline-mlir-opt", baseline.mlirOpt);
  for (const std::string &plugin : baseline.plugins)
    add("--baseline-plugin", plugin);
  return text;
}

ExitStatus complain(Error error) {
  Problem problem = takeProblem(std::move(error));
  llvm::outs().flush();
  llvm::errs() << "phifuzz: error: " + printable(problem.message) + '\n';
  return problem.status;
}

} // namespace phifuzz::cli
