#include "generators/cfg/Cfg.h"

#include "generators/cfg/ControlFlow.h"
#include "generators/cfg/Data.h"
#include "generators/cfg/Ops.h"
#include "generators/pipeline/PipelineBuilder.h"

namespace phifuzz::gen::cfg {

static Callee randomSignature(Shader &shader) {
  Choices &choices = shader.choices;
  auto randomType = [&] {
    return choices.percent(70) ? i32 : shader.randomType();
  };
  Callee callee{.name = shader.symbol("callee")};
  callee.parameters.resize(choices.between(1, 3));
  for (Type &type : callee.parameters)
    type = randomType();
  callee.takesPointer =
      choices.percent(30) && choices.take("spirv.FunctionCall/pointer");
  if (choices.percent(75))
    callee.result = randomType();
  return callee;
}

/// Adds a callee to the shader, and gives its text.
static std::string writeCallee(Shader &shader, unsigned size) {
  Choices &choices = shader.choices;
  Choices::Scope functionDraws(choices, Part::Function);
  Callee callee = randomSignature(shader);
  std::vector<Value> parameters;
  parameters.reserve(callee.parameters.size());
  for (Type type : callee.parameters)
    parameters.push_back({cat("%p", parameters.size()), type});
  llvm::StringRef control =
      choices.percent(50) && choices.take("spirv.func/control")
          ? choices.pick({"Inline", "DontInline"})
          : "None";
  Body body(shader,
            cat("spirv.func ", callee.name, '(', declarationsOf(parameters),
                callee.takesPointer
                    ? cat(", %pointer: ", pointerType("i32", "Function"))
                    : "",
                ')', callee.result ? cat(" -> ", callee.result->str()) : "",
                " \"", control, "\" {"));
  body.record(parameters);
  if (callee.takesPointer) {
    Value held = body.load(i32, "%pointer", "Function");
    body.store("%pointer", "Function",
               body.apply("ISub", {held, body.any(i32)}));
  }
  writeStatements(body, size, callee.result);
  shader.callees.push_back(callee);
  return body.finish();
}

static std::string writeModule(Choices &choices,
                               const GeneratorOptions &options) {
  Shader shader(choices, options.release);
  unsigned size = options.size;
  std::string callees;
  if (choices.percent(50) && choices.take("spirv.FunctionCall"))
    for (int64_t n = choices.between(1, 1 + size / 80); n > 0; --n) {
      unsigned share = size / 3;
      callees += writeCallee(shader, share);
      size -= share;
    }

  Body body(shader, "spirv.func @main() \"None\" {");
  if (choices.percent(50))
    writeCall(body);
  writeStatements(body, size, std::nullopt);
  bool callsForward = !callees.empty() && choices.percent(50) &&
                      choices.take("spirv.FunctionCall/forward");
  return shader.finish(callsForward ? body.finish() + callees
                                    : callees + body.finish());
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  Case testCase;
  testCase.program = writeModule(choices, options);
  // `spirv-rewrite-inserts` works on arrays and structs too.
  unsigned facts = HasVectors;
  if (!llvm::StringRef(testCase.program).contains("spirv.Is"))
    facts |= NoFinitenessTests;
  if (llvm::StringRef(testCase.program).contains("{aliased}"))
    facts |= HasAliasedBuffers;
  PipelineBuilder pipeline(choices, options.release, facts);
  if (choices.percent(60))
    pipeline.tryAdd("spirv-unify-aliased-resource", OnSpirv);
  // The folders are the largest target after the serializer.
  if (choices.percent(45))
    pipeline.tryAdd("canonicalize", OnSpirv);
  if (choices.percent(60))
    pipeline.addRandom(OnSpirv, choices.between(1, 3));
  if (choices.percent(15))
    pipeline.tryAdd("spirv-update-vce", OnSpirv);
  testCase.pipeline = pipeline.finish();
  return testCase;
}

std::vector<std::string> ops() {
  std::vector<std::string> names = tabledOps();
  for (llvm::StringRef name : {"AccessChain",
                               "Branch",
                               "BranchConditional",
                               "CompositeConstruct",
                               "CompositeExtract",
                               "CompositeInsert",
                               "Constant",
                               "ControlBarrier",
                               "CopyMemory",
                               "EntryPoint",
                               "ExecutionMode",
                               "FunctionCall",
                               "GlobalVariable",
                               "Load",
                               "MemoryBarrier",
                               "Return",
                               "ReturnValue",
                               "SpecConstant",
                               "SpecConstantComposite",
                               "SpecConstantOperation",
                               "Store",
                               "Switch",
                               "Undef",
                               "Unreachable",
                               "Variable",
                               "func",
                               "mlir.addressof",
                               "mlir.loop",
                               "mlir.merge",
                               "mlir.referenceof",
                               "mlir.selection",
                               "mlir.yield",
                               "module"})
    names.push_back(cat("spirv.", name));
  return names;
}

} // namespace phifuzz::gen::cfg
