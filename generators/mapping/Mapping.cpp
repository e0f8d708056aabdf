#include "generators/mapping/Mapping.h"

#include "generators/mapping/Counters.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace phifuzz::gen {

/// Stands for the buffer's type until its size is known.
static constexpr llvm::StringLiteral bufferTypeMark = "COUNTS";

void Counters::count(llvm::ArrayRef<LoopIndex> indices) {
  std::string position = constant(elements);
  int64_t stride = 1;
  for (const LoopIndex &index : llvm::reverse(indices)) {
    std::string offset = out.define("arith.muli ", index.name, ", ",
                                    constant(stride), " : index");
    position = out.define("arith.addi ", position, ", ", offset, " : index");
    stride *= index.limit;
  }
  elements += stride;
  std::string element = cat("%counts[", position, "] : ", bufferTypeMark);
  std::string old = out.define("memref.load ", element);
  std::string sum = out.define("arith.addi ", old, ", %one : i32");
  out.line("memref.store ", sum, ", ", element);
}

std::string Counters::constant(int64_t number) {
  if (!llvm::is_contained(constants, number))
    constants.push_back(number);
  return cat("%c", number);
}

std::string Counters::argument(int64_t number) {
  arguments.push_back(number);
  return cat("%arg", arguments.size());
}

Case Counters::finish(llvm::ArrayRef<std::string> script) {
  Case testCase;
  testCase.inputs.entry = "main";
  testCase.inputs.args[0] = {{"0"}};
  std::string bufferType =
      cat("memref<", std::max<int64_t>(elements, 1), "xi32>");
  std::string signature = cat("%counts: ", bufferType);
  for (auto [index, number] : llvm::enumerate(arguments)) {
    signature += cat(", %arg", index + 1, ": index");
    testCase.inputs.args[index + 1] = {{cat(number)}, /*isList=*/false};
  }

  Writer module;
  module.open("module",
              script.empty() ? ""
                             : " attributes {transform.with_named_sequence}",
              " {");
  module.open("func.func @main(", signature, ") {");
  module.line("%one = arith.constant 1 : i32");
  for (int64_t number : constants)
    module.line("%c", number, " = arith.constant ", number, " : index");
  std::string body = out.finish();
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::StringRef(body).split(lines, '\n', -1, /*KeepEmpty=*/false);
  for (llvm::StringRef line : lines) {
    bool hasMark = line.consume_back(bufferTypeMark);
    module.line(line, hasMark ? bufferType : "");
  }
  module.line("func.return");
  module.close("}");
  if (!script.empty()) {
    module.open("transform.named_sequence @__transform_main(%root: "
                "!transform.any_op {transform.readonly}) {");
    for (const std::string &line : script)
      module.line(line, " : (!transform.any_op) -> !transform.any_op");
    module.line("transform.yield");
    module.close("}");
  }
  module.close("}");
  testCase.program = module.finish();
  return testCase;
}

Case generateMapping(Choices &choices, const GeneratorOptions &options) {
  if (options.release >= 19 && choices.percent(60))
    return generateForallNest(choices, options.release);
  return generateParallelNest(choices, options.release);
}

std::vector<std::string> mappingOps() {
  return {"arith.addi",
          "arith.constant",
          "arith.muli",
          "func.func",
          "func.return",
          "gpu.launch",
          "gpu.terminator",
          "memref.load",
          "memref.store",
          "scf.forall",
          "scf.forall.in_parallel",
          "scf.parallel",
          "scf.reduce",
          "transform.gpu.map_forall_to_blocks",
          "transform.gpu.map_nested_forall_to_threads",
          "transform.named_sequence",
          "transform.structured.match",
          "transform.yield"};
}

} // namespace phifuzz::gen
