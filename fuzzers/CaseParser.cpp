// All that phifuzz itself reads of a user's file: its encoding, sections,
// `RUN:` lines, pipelines, directives and their numbers.

#include "core/CaseFormat.h"
#include "core/Limits.h"
#include "fuzzers/support/Engine.h"
#include "harness/compile/Ir.h"
#include "harness/input/CaseFile.h"
#include "harness/input/PipelineChoice.h"
#include "oracles/refinement/Directives.h"

#include "mlir/IR/MLIRContext.h"

using namespace phifuzz;
using namespace phifuzz::fuzzers;
using machine::Type;
using refinement::Port;

/// An entry with an argument of each sort for the directives to meet.
static const refinement::Signature signature = {
    .arguments =
        {{.kind = Port::MemRef, .scalar = Type::integer(32), .shape = {16}},
         {.kind = Port::MemRef,
          .scalar = Type::floating(32),
          .shape = {-1, -1}},
         {.kind = Port::Register, .scalar = Type::integer(1)},
         {.kind = Port::Register, .scalar = Type::floating(16), .lanes = 4},
         {.kind = Port::Tensor, .scalar = Type::integer(64), .shape = {-1, 3}},
         {.kind = Port::Binding,
          .scalar = Type::floating(64),
          .shape = {-1},
          .header = 2}},
    .specConstants = {{0, Type::integer(8)}, {1, Type::floating(32)}}};

/// A finding is only as good as its saved case.
static void checkSaving(const Case &testCase) {
  std::string saved = formatCase(testCase);
  llvm::Expected<Case> copy = parseCase(saved, "saved.mlir");
  if (!copy)
    fail("saved-case-unreadable", llvm::toString(copy.takeError()));
  // The first saving leaves the empty lines that stood around directives.
  auto lines = [](llvm::StringRef text) {
    llvm::SmallVector<llvm::StringRef> parts;
    text.split(parts, '\n', -1, /*KeepEmpty=*/false);
    return parts;
  };
  if (lines(formatCase(*copy)) != lines(saved))
    fail("saved-case-differs", "this case changes when it is read:\n" + saved);
}

static void checkPipeline(llvm::StringRef text) {
  auto steps = llvm::expectedToOptional(parsePipeline(text));
  // Writing adds the outer module, which may take it past the limit.
  bool mayBeTooDeep = text.count('(') + text.count('{') >= maxPipelineNesting;
  if (steps && !mayBeTooDeep &&
      llvm::expectedToOptional(parsePipeline(formatPipeline(*steps))) != steps)
    fail("pipeline-differs",
         "this pipeline changes when it is written: " + text.str());
}

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  warnUnlessInstrumented();
  // A `RUN:` line is read with the help of the passes that this registers.
  createContext();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto cases =
      llvm::expectedToOptional(readCases(asText(data, size), "input.mlir"));
  for (Case &testCase : cases.value_or(std::vector<Case>())) {
    if (isBytecode(testCase.program) ||
        llvm::errorToBool(PipelineChoice().applyTo(testCase)))
      continue;
    checkPipeline(testCase.pipeline);
    // A case with a bad pipeline is refused before anything is saved.
    if (!llvm::errorToBool(parsePipeline(testCase.pipeline).takeError()))
      checkSaving(testCase);
    llvm::consumeError(bindInputs(testCase, signature).takeError());
    llvm::consumeError(bindSpecializations(testCase, signature).takeError());
  }
  return MayJoinCorpus;
}
