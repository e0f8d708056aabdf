#include "fuzzers/support/BinaryJudge.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/triage/Identity.h"
#include "oracles/spirv/Validator.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace phifuzz::fuzzers {

/// Does what `mlir-translate --deserialize-spirv` does. It may refuse any
/// binary, so only a crash or a hang is a finding.
static llvm::Expected<Outcome> deserialize(const Case &testCase, Effort,
                                           Toolchain &toolchain,
                                           const Drivers &) {
  mlir::MLIRContext &context = toolchain.context();
  context.loadDialect<mlir::spirv::SPIRVDialect>();
  FirstError silence(context);
  InCompiler activity("deserialize");
  mlir::OwningOpRef<mlir::spirv::ModuleOp> module =
      mlir::spirv::deserialize(asWords(testCase.program), &context);
  if (module && succeeded(mlir::verify(*module)))
    printCustom(*module);
  return Outcome();
}

static bool isValid(const Case &testCase) {
  return spirv::validate(asWords(testCase.program)).status ==
         spirv::Validation::Valid;
}

llvm::Error BinaryJudge::learn(Sandbox &sandbox, llvm::StringRef path) {
  Case testCase = {.file = path.str()};
  if (llvm::Error error = readFile(path).moveInto(testCase.program))
    return error;
  llvm::Expected<Outcome> outcome = sandbox.examine(testCase, {});
  if (!outcome)
    return outcome.takeError();
  for (const Finding &finding : outcome->findings)
    if (isValid(testCase))
      known.insert(identify(finding));
    else
      knowsInvalidIsFatal = true;
  return llvm::Error::success();
}

llvm::Error BinaryJudge::prepare(Sandbox &sandbox, const Arguments &arguments) {
  sandbox.examiner = deserialize;
  for (const std::string &folder : arguments.knownFolders) {
    std::error_code problem;
    for (fs::recursive_directory_iterator entry(folder, problem), end;
         !problem && entry != end; entry.increment(problem))
      if (llvm::StringRef(entry->path()).ends_with(".spv"))
        if (llvm::Error error = learn(sandbox, entry->path()))
          return error;
    if (problem)
      return badInput(folder + ": " + problem.message());
  }
  return llvm::Error::success();
}

llvm::Expected<Outcome>
BinaryJudge::examine(Sandbox &sandbox, const Case &testCase, Reach &reach) {
  return sandbox.examine(testCase, {}, &reach);
}

std::optional<Report> BinaryJudge::weigh(const Case &testCase,
                                         const Finding &finding) {
  bool valid = isValid(testCase);
  if (valid ? known.contains(identify(finding)) : knowsInvalidIsFatal)
    return std::nullopt;
  Report report = {.finding = finding, .testCase = testCase};
  report.finding.id = identify(finding);
  report.finding.evidence.push_back({"binary", valid ? "valid" : "not valid"});
  return report;
}

Judge::Exhibit BinaryJudge::exhibit(const Report &report) const {
  llvm::StringRef bytes = report.testCase.program;
  return {bytes.drop_back(bytes.size() % sizeof(uint32_t)).str(), ".spv",
          "mlir-translate --deserialize-spirv "};
}

} // namespace phifuzz::fuzzers
