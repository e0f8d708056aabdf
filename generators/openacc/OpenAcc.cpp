#include "generators/openacc/OpenAcc.h"

#include "core/Pipeline.h"
#include "generators/Writer.h"
#include "generators/openacc/Dialect.h"
#include "generators/openacc/Program.h"
#include "generators/openacc/Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;

namespace {
struct PassRow {
  StringRef name;
  bool onFunctions;
  /// It may get one of these.
  Names options = {};
};
} // namespace

static const PassRow canonicalizer = {"canonicalize",
                                      false,
                                      {"top-down=false",
                                       "region-simplify=aggressive",
                                       "region-simplify=disabled"}};

static const PassRow passes[] = {
    canonicalizer,
    {"cse", false},
    {"acc-if-clause-lowering", true},
    {"acc-implicit-data", false, {"enable-implicit-reduction-copy=false"}},
    {"acc-implicit-declare", false},
    {"acc-implicit-routine",
     false,
     {"device-type=host", "device-type=multicore", "device-type=nvidia",
      "device-type=radeon"}},
    {"acc-legalize-serial", true},
    {"acc-loop-tiling", true, {"default-tile-size=1", "default-tile-size=7"}},
    {"acc-specialize-for-device", true},
    {"acc-specialize-for-host", true, {"enable-host-fallback=true"}},
    {"convert-openacc-to-scf", false},
    {"offload-livein-value-canonicalization", true},
    {"openacc-legalize-data-values",
     true,
     {"host-to-device=false", "apply-to-acc-data-construct=false"}},
};

static PassStep makeStep(Choices &choices, const PassRow &row) {
  PassStep step = {.name = row.name.str()};
  if (row.onFunctions)
    step.anchors = {"func.func"};
  if (!row.options.empty() && choices.percent(50))
    if (StringRef option = choices.pick(row.options);
        choices.take(cat(row.name, "/", option)))
      step.options = {option.str()};
  return step;
}

static Pipeline makePipeline(Choices &choices) {
  Choices::Scope pipelineDraws(choices, Part::Pipeline);
  // The other passes change the sequence of actions on purpose, so it can be
  // checked only where canonicalization runs alone.
  if (choices.percent(40) && choices.takeCommon(canonicalizer.name))
    return {makeStep(choices, canonicalizer)};
  Pipeline pipeline;
  for (int64_t count = choices.between(1, 4); count; --count)
    if (const PassRow &row = choices.pick(passes); choices.takeCommon(row.name))
      pipeline.push_back(makeStep(choices, row));
  return pipeline;
}

llvm::ArrayRef<nearmiss::Rule> rules() {
  static const std::vector<nearmiss::Rule> all = [] {
    std::vector<nearmiss::Rule> joined = dataRules();
    llvm::append_range(joined, clauseRules());
    llvm::append_range(joined, regionRules());
    return joined;
  }();
  return all;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  // Near misses cost a tenth as much, so they can be the larger part.
  if (choices.percent(65))
    return nearmiss::generate(choices, rules());
  Case result;
  result.program = writeProgram(choices, options.size);
  result.pipeline = formatPipeline(makePipeline(choices));
  return result;
}

std::vector<std::string> opNames() {
  std::vector<std::string> names = {
      "arith.addf",   "arith.addi",         "arith.andi",    "arith.constant",
      "arith.ori",    "arith.subi",         "arith.xori",    "cf.br",
      "cf.cond_br",   "func.call",          "func.func",     "func.return",
      "llvm.alloca",  "llvm.load",          "llvm.store",    "memref.alloca",
      "memref.copy",  "memref.get_global",  "memref.global", "memref.load",
      "memref.store", "scf.execute_region", "scf.for",       "scf.if",
      "scf.yield"};
  for (const OpInfo &info : allOps())
    names.push_back(info.name.str());
  return names;
}

} // namespace phifuzz::openacc
