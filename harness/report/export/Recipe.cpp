#include "harness/report/export/Recipe.h"

#include "harness/blame/Blame.h"
#include "harness/compile/Ir.h"
#include "harness/compile/external/Spellings.h"
#include "harness/examine/NativeDriver.h"
#include "harness/report/export/Execution.h"
#include "harness/report/export/Markdown.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace phifuzz::exporting {
namespace {

constexpr StringRef toLoops =
    "one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,"
    "scf-forall-to-for,convert-vector-to-scf,affine-expand-index-ops,"
    "lower-affine,";
constexpr StringRef toLlvm =
    "expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,"
    "convert-math-to-funcs,convert-vector-to-llvm,convert-to-llvm,"
    "convert-math-to-libm,convert-func-to-llvm,reconcile-unrealized-casts";

Word input() { return {"", Word::Input}; }
Word given(StringRef name) { return {name.str(), Word::Given}; }
Word scratch(StringRef name) { return {name.str(), Word::Scratch}; }

/// Writes the commands of one recipe.
class Cook {
public:
  Cook(const Subject &subject, const Case &testCase, StringRef method)
      : subject(subject), release(subject.toolchain.release()),
        allowUnregistered(testCase.allowUnregistered),
        passes(llvm::cantFail(parsePipeline(testCase.pipeline))) {
    recipe.method = method;
    recipe.input =
        withoutDirectives(external::spellFor(release, testCase.program));
  }
  Cook(const Subject &subject, StringRef method)
      : Cook(subject, subject.report.testCase, method) {}

  /// Gives the file that takes the command's output.
  Word run(std::vector<Word> words, StringRef output = "") {
    recipe.commands.push_back({role, std::move(words), output.str()});
    return scratch(output);
  }
  void check(std::vector<Word> words) {
    recipe.commands.push_back({Command::Check, std::move(words), ""});
  }

  Word opt(const Word &from, StringRef to, llvm::ArrayRef<PassStep> steps = {},
           llvm::ArrayRef<Word> flags = {}) {
    std::vector<Word> words = {nameOf(subject.tools.mlirOpt), from};
    for (const std::string &plugin : subject.tools.dialectPlugins)
      words.emplace_back("--load-dialect-plugin=" + plugin);
    for (const std::string &plugin : subject.tools.passPlugins)
      words.emplace_back("--load-pass-plugin=" + plugin);
    if (allowUnregistered)
      words.emplace_back("--allow-unregistered-dialect");
    Pipeline spelled = external::spellFor(release, steps);
    if (!spelled.empty())
      words.emplace_back("--pass-pipeline=" + (release >= 16
                                                   ? formatPipeline(spelled)
                                                   : formatPasses(spelled)));
    llvm::append_range(words, flags);
    return run(std::move(words), to);
  }

  Word compile() { return opt(input(), "out.mlir", passes); }

  Word translate(const Word &from, const char *flag, StringRef to) {
    std::vector<Word> words = {nameOf(subject.tools.mlirTranslate), flag, from};
    if (release >= 16)
      words.emplace_back("--no-implicit-module");
    return run(std::move(words), to);
  }

  /// `mlir-translate` takes a `spirv.module` alone. Generic form hands it over
  /// without relying on the ops' printers.
  Word serialize() {
    Word all = opt(input(), "out.mlir", passes,
                   {"--mlir-print-op-generic", "--mlir-print-local-scope"});
    Word module = run({"awk",
                       "/^ *\"sp(ir)?v.module\"/ && !end { end = $0; "
                       "sub(/\".*/, \"}\", end) } "
                       "end { print; if (index($0, end) == 1) exit }",
                       all},
                      "spirv.mlir");
    return translate(module, "--serialize-spirv", "out.spv");
  }

  Word generic(const Word &from, StringRef to) {
    return opt(from, to, {}, {"--mlir-print-op-generic"});
  }

  Word give(StringRef name, std::string contents) {
    recipe.files[name.str()] = std::move(contents);
    return given(name);
  }

  const Subject &subject;
  unsigned release;
  bool allowUnregistered;
  Pipeline passes;
  /// Of the commands that are added next.
  Command::Role role = Command::Prepare;
  Recipe recipe;

private:
  static std::string nameOf(StringRef path) {
    return llvm::sys::path::filename(path).str();
  }
};

Recipe survives(const Subject &subject) {
  const Finding &finding = subject.report.finding;
  Cook cook(subject, finding.kind == Kind::Hang
                         ? "It runs the tools under a time limit."
                         : "It checks that the tools do not crash.");
  cook.role = Command::CheckSurvives;
  if (finding.pass == "serialize")
    cook.serialize();
  else if (finding.pass == "deserialize")
    cook.translate(cook.serialize(), "--deserialize-spirv", "back.mlir");
  else if (finding.pass == "bytecode")
    cook.opt(cook.opt(input(), "out.mlirbc", cook.passes, {"--emit-bytecode"}),
             "back.mlir");
  else if (finding.pass == "print" || finding.pass == "parse")
    cook.opt(cook.compile(), "back.mlir");
  else
    cook.compile();
  if (!subject.report.testCase.invalid.empty() &&
      cook.recipe.commands.size() == 1)
    cook.recipe.commands.back().role = Command::CheckFails;
  return cook.recipe;
}

Recipe isRejected(const Subject &subject) {
  Cook cook(subject, "It checks that the program gets a diagnostic.");
  cook.role = Command::CheckFails;
  cook.compile();
  return cook.recipe;
}

Recipe outputVerifies(const Subject &subject, bool apart) {
  Cook cook(subject, "It runs the verifier on what the passes leave.");
  // Nested passes have only the op that they run on verified.
  Word output = apart ? cook.opt(input(), "out.mlir", cook.passes,
                                 {"--verify-each=0", "--mlir-print-op-generic"})
                      : input();
  cook.role = Command::Check;
  cook.opt(output, "verified.mlir", apart ? Pipeline() : cook.passes);
  return cook.recipe;
}

Recipe translates(const Subject &subject) {
  Cook cook(subject, "It translates what the passes leave to LLVM IR.");
  Word output = cook.compile();
  cook.role = Command::Check;
  cook.translate(output, "--mlir-to-llvmir", "out.ll");
  return cook.recipe;
}

Recipe binaryValidates(const Subject &subject, const char *environment) {
  Cook cook(subject, "It serializes the module and runs spirv-val on it.");
  cook.check({"spirv-val", "--target-env", environment, cook.serialize()});
  return cook.recipe;
}

/// The oldest Vulkan that takes a binary's version of SPIR-V.
const char *vulkanFor(const Binary &binary) {
  constexpr std::array newer = {"vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3"};
  size_t minor = binary.words.size() > 1 ? (binary.words[1] >> 8) & 0xff : 0;
  return minor < 4 ? "vulkan1.1" : newer[std::min(minor - 4, newer.size() - 1)];
}

Recipe comesBack(const Subject &subject, bool afterPasses, const Word &form) {
  Cook cook(subject, "It writes the program out, reads it back, and compares "
                     "the two in generic form.");
  Pipeline kept = afterPasses ? cook.passes : Pipeline();
  Word before =
      cook.opt(input(), "before.mlir", kept, {"--mlir-print-op-generic"});
  Word written = cook.opt(input(), "written", kept, form);
  cook.role = Command::Check;
  cook.check({"diff", before, cook.generic(written, "after.mlir")});
  return cook.recipe;
}

Recipe deserializes(const Subject &subject) {
  Cook cook(subject, "It serializes the module, deserializes it, and verifies "
                     "what comes back.");
  Word binary = cook.serialize();
  cook.role = Command::Check;
  cook.opt(cook.translate(binary, "--deserialize-spirv", "back.mlir"),
           "verified.mlir");
  return cook.recipe;
}

Recipe runsOnCpu(const Subject &subject, const CpuExecution &execution) {
  bool checksBounds = execution.observed.empty();
  Cook cook(
      subject, execution.testCase,
      "It runs the function with mlir-runner before and after the passes, " +
          (checksBounds
               ? "with MLIR's runtime checks on its accesses."
               : "and compares the bits of " + execution.observed + "."));
  Pipeline lowering = llvm::cantFail(parsePipeline(
      (toLoops + (checksBounds ? "generate-runtime-verification," : "") +
       toLlvm)
          .str()));
  Word main = cook.give("main.mlir", execution.main);
  auto execute = [&](const std::string &name, llvm::ArrayRef<PassStep> passes,
                     Command::Role role) {
    Word module =
        cook.opt(input(), name + ".mlir", passes, {"--mlir-print-local-scope"});
    Word whole = cook.run({"sed", "-e", "1d", "-e", "/^}$/d", module, main},
                          name + "-main.mlir");
    Word lowered = cook.opt(whole, name + "-llvm.mlir", lowering);
    cook.role = role;
    return cook.run({cook.release >= 20 ? "mlir-runner" : "mlir-cpu-runner",
                     lowered, "-e", "observe", "--entry-point-result=i64"},
                    name);
  };
  Word expected = execute("expected", {}, Command::Prepare);
  // The lowering to LLVM is trusted only as far as the reference agrees.
  cook.run({"grep", "-qx", "--", std::to_string(execution.expected), expected});
  cook.check({"diff", expected,
              execute("actual", cook.passes,
                      checksBounds ? Command::Check : Command::Prepare)});
  return cook.recipe;
}

Recipe runsOnVulkan(const Subject &subject, std::string header) {
  const Finding &finding = subject.report.finding;
  Cook cook(subject,
            "It runs the binary on a Vulkan device, through a small C program "
            "that needs a C compiler and Vulkan's headers.");
  Word binary = cook.serialize();
  Word program = scratch("run-vulkan");
  cook.run({"cc", "-include", cook.give("case.h", std::move(header)),
            cook.give("run-vulkan.c", vulkanProgram().str()), "-lvulkan", "-o",
            program});
  cook.role = Command::CheckSurvives;
  Word listing =
      cook.run({program, binary, finding.inDriver ? finding.pass : ""}, "run");
  cook.role = Command::Prepare;
  cook.run({"grep", "expected", listing});
  cook.check({"grep", "-q", "^right", listing});
  return cook.recipe;
}

/// The last resort.
Recipe isNotAsRecorded(const Subject &subject, const Trace &trace) {
  const Finding &finding = subject.report.finding;
  Cook cook(subject,
            "No stock tool shows the fault itself, so it only checks whether "
            "the output that phifuzz found wrong is still produced. Any change "
            "to that output makes it pass, a fix or not.");
  Word wrong = "";
  Word actual = "";
  mlir::Operation *output = trace.result.get();
  for (const RoundTrip &trip : trace.roundTrips)
    if (finding.pass == "deserialize" && trip.pass == finding.pass && trip.copy)
      output = trip.copy.get();
  if (!trace.binaries.empty() &&
      (finding.inDriver || finding.pass == "serialize")) {
    llvm::ArrayRef<uint32_t> words = trace.binaries.front().words;
    wrong = cook.give("wrong.spv",
                      std::string(reinterpret_cast<const char *>(words.data()),
                                  words.size() * sizeof(uint32_t)));
    actual = cook.serialize();
  } else {
    wrong = cook.generic(
        cook.give(
            "wrong.mlir",
            external::spellFor(cook.release, cook.release == LLVM_VERSION_MAJOR
                                                 ? printGeneric(output)
                                                 : printCustom(output))),
        "wrong.mlir");
    actual = output == trace.result.get()
                 ? cook.opt(input(), "out.mlir", cook.passes,
                            {"--mlir-print-op-generic"})
                 : cook.generic(cook.translate(cook.serialize(),
                                               "--deserialize-spirv", "back"),
                                "back.mlir");
  }
  cook.role = Command::CheckFails;
  cook.run({"cmp", "-s", wrong, actual});
  return cook.recipe;
}

void addExecutions(const Subject &subject, const Trace &trace,
                   std::vector<Recipe> &recipes) {
  const Report &report = subject.report;
  if (!report.finding.inDriver)
    if (auto execution = planCpuExecution(report, trace.source.get()))
      recipes.push_back(runsOnCpu(subject, *execution));
  if (trace.binaries.size() == 1)
    if (auto header = planVulkanExecution(report, trace.source.get()))
      recipes.push_back(runsOnVulkan(subject, std::move(*header)));
}

} // namespace

Recipe upToGuiltyPass(const Subject &subject, llvm::ArrayRef<Word> flags) {
  Cook cook(subject, "");
  const Report &report = subject.report;
  Pipeline passes = passesThrough(report.finding, report.testCase.pipeline);
  cook.opt(input(), "", passes.empty() ? cook.passes : passes, flags);
  return cook.recipe;
}

std::vector<Recipe> recipesFor(const Subject &subject) {
  const Finding &finding = subject.report.finding;
  if (finding.kind == Kind::AcceptsInvalid)
    return {isRejected(subject)};
  if (finding.pass == translation)
    return {translates(subject)};
  if (finding.kind == Kind::InvalidIr)
    return {outputVerifies(subject, false), outputVerifies(subject, true)};
  if ((finding.kind == Kind::Crash || finding.kind == Kind::Hang) &&
      !finding.inDriver)
    return {survives(subject)};

  // The compiler has lived through this case, so it can run in this process.
  Trace trace = llvm::expectedToOptional(
                    subject.toolchain.compile(
                        subject.report.testCase,
                        {.roundTrips = finding.kind == Kind::RoundTrip}))
                    .value_or(Trace());
  std::vector<Recipe> recipes;
  if (finding.kind == Kind::InvalidSpirv) {
    recipes.push_back(binaryValidates(subject, "spv1.6"));
    for (const Binary &binary : llvm::ArrayRef(trace.binaries).take_front())
      recipes.push_back(binaryValidates(subject, vulkanFor(binary)));
  } else if (finding.pass == "deserialize") {
    recipes.push_back(deserializes(subject));
  } else if (finding.kind == Kind::RoundTrip) {
    for (bool afterPasses : {false, true})
      recipes.push_back(comesBack(subject, afterPasses,
                                  finding.pass == "bytecode"
                                      ? "--emit-bytecode"
                                      : "--mlir-print-local-scope"));
  } else if (finding.kind != Kind::BrokenInvariant && trace.source) {
    addExecutions(subject, trace, recipes);
  }
  if (trace.result)
    recipes.push_back(isNotAsRecorded(subject, trace));
  if (recipes.empty())
    recipes.push_back(survives(subject));
  return recipes;
}

} // namespace phifuzz::exporting
