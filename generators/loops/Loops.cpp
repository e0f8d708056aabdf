#include "generators/loops/Loops.h"

#include "generators/common/ScalarOps.h"
#include "generators/loops/Statements.h"
#include "generators/loops/Subscripts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// Holds the place of a signature until the body has settled it.
constexpr StringRef signatureMark = "$signature";

LoopPlan choosePlan(Choices &choices, unsigned release) {
  Choices::Scope planDraws(choices, Part::Plan);
  LoopPlan plan{.release = release};
  plan.style = choices.pick(
      {LoopPlan::Affine, LoopPlan::Affine, LoopPlan::Affine, LoopPlan::Affine,
       LoopPlan::Scf, LoopPlan::Scf, LoopPlan::LinalgOnBuffers,
       LoopPlan::LinalgOnBuffers, LoopPlan::LinalgOnTensors,
       LoopPlan::LinalgOnTensors, LoopPlan::LinalgOnTensors});
  if (choices.percent(plan.style == LoopPlan::Affine ? 35 : 50))
    plan.goal = choices.percent(75) ? LoopPlan::Spirv : LoopPlan::Launches;
  if (plan.goal != LoopPlan::Spirv && choices.percent(20)) {
    Type element = choices.pick({i8, i16, i64, f32, f32});
    if (choices.take(cat("element/", element.str())))
      plan.element = element;
  }
  if (plan.style == LoopPlan::Affine && plan.goal != LoopPlan::Host &&
      choices.percent(45) && choices.takeCommon("convert-affine-for-to-gpu")) {
    plan.blockDims = choices.pick({1, 1, 1, 2});
    plan.threadDims = choices.pick({0, 0, 1});
  }
  if (plan.style == LoopPlan::LinalgOnTensors && plan.goal != LoopPlan::Spirv) {
    plan.staysOnTensors = plan.goal == LoopPlan::Host && choices.percent(35);
    plan.callsKernel = choices.percent(35) && choices.take("func.call/tensors");
  }
  return plan;
}

void emitCopy(Function &f) {
  Array source = f.read();
  Array target = f.addInput(source.shape);
  f.out.line("memref.copy ", source.name, ", ", target.name, " : ",
             source.type(), " to ", target.type());
}

/// Unless the nests are mapped as they are, launches come from
/// `affine-parallelize`.
bool needsNoDependenceAnalysis(const Function &f) {
  return f.plan.goal == LoopPlan::Host || f.plan.mappedLoops() > 0;
}

void emitTopLevel(Function &f) {
  // With a view most affine passes are off limits, so views are rare there.
  static constexpr Statement affine[] = {
      {"", 28, emitNest},
      {"", 10, emitLooseStatement},
      {"memref/views", 2, emitView, needsNoDependenceAnalysis},
      {"memref.copy", 1, emitCopy},
  };
  static constexpr Statement scf[] = {
      {"", 12, emitNest},
      {"", 2, emitLooseStatement},
      {"memref/views", 5, emitView},
      {"memref.copy", 1, emitCopy},
  };
  static constexpr Statement buffers[] = {
      {"", 12, emitLinalgOp},
      {"", 1, emitLooseStatement},
      {"memref/views", 3, emitView},
      {"memref.copy", 1, emitCopy},
  };
  static constexpr Statement tensors[] = {
      {"", 1, emitLinalgOp},
      {"", 1, emitTensorOp},
  };
  static constexpr ArrayRef<Statement> byStyle[] = {affine, scf, buffers,
                                                    tensors};
  emitOneOf(f, byStyle[f.plan.style]);
}

void writeBody(Function &f, unsigned size) {
  Choices::Scope functionDraws(f.choices, Part::Function);
  if (f.choices.percent(70))
    f.addInput(f.randomShape(1));
  bool hasLinalg = f.plan.style >= LoopPlan::LinalgOnBuffers;
  // A structured op stands for a whole loop nest.
  unsigned end = f.out.size() + (hasLinalg ? size / 2 : size * 3 / 4);
  do {
    if (f.variables.size() < 3 && f.choices.percent(hasLinalg ? 10 : 35))
      emitSymbol(f);
    emitTopLevel(f);
  } while (f.out.size() < end);
}

/// Copies `array` to a new argument, where the caller sees it.
void writeOutput(Function &f, const Array &array) {
  Array buffer = f.addBuffer(array.shape);
  if (!array.isTensor)
    return f.out.line("memref.copy ", array.name, ", ", buffer.name, " : ",
                      array.type(), " to ", buffer.type());
  // With `restrict` a pass may compute the tensor in the buffer.
  f.out.line("bufferization.materialize_in_destination ", array.name, " in ",
             f.choices.percent(60) ? "restrict " : "", "writable ", buffer.name,
             " : (", array.type(), ", ", buffer.type(), ") -> ()");
}

/// Puts the signature that `f` has reached in the place of its mark.
void settleSignature(std::string &program, const Function &f,
                     StringRef results = "") {
  std::string text = cat('(', f.seed.name, ": ", f.seed.type.str(), ", ",
                         f.scalar.name, ": ", f.scalar.type.str());
  for (const Array &parameter : f.parameters)
    text += cat(", ", parameter.name, ": ", parameter.type());
  text += results.empty() ? ")" : cat(") -> (", results, ')');
  program.replace(program.find(signatureMark), signatureMark.size(), text);
}

/// Ends a function over tensors by returning all that it has not used.
std::vector<Array> returnUnread(Function &f) {
  std::vector<Array> results = f.unreadArrays();
  Array last = f.newArray({});
  f.out.line(last.name, " = tensor.from_elements ", f.collect().name, " : ",
             last.type());
  results.push_back(last);
  f.out.line("return ", typedList(results));
  f.out.close("}");
  return results;
}

StringRef typesOf(const std::string &list) {
  return StringRef(list).split(" : ").second;
}

/// Calls `kernel`, and puts its results in scope. Some arguments may be the
/// same tensor, and be read again afterwards.
void writeCall(Function &f, const Function &kernel,
               std::vector<Array> results) {
  std::string names = joinNames({f.seed, f.scalar});
  std::string types = joinTypes({f.seed, f.scalar});
  for (const Array &parameter : kernel.parameters) {
    Array argument = castLike(f, f.read(parameter.shape), parameter);
    names += cat(", ", argument.name);
    types += cat(", ", argument.type());
    if (f.choices.percent(15))
      f.markWritten(argument);
  }
  for (Array &result : results) {
    result = f.newArrayLike(result);
    f.markWritten(f.add(result));
  }
  std::string list = typedList(results);
  f.out.line(StringRef(list).split(" : ").first, " = func.call @kernel(", names,
             ") : (", types, ") -> (", typesOf(list), ')');
}

void endEntry(Function &f) {
  for (const Array &array : f.unreadArrays())
    writeOutput(f, array);
  storeUnusedScalars(f);
  f.out.line("return");
  f.out.close("}");
}

Inputs inputsOf(const Function &entry) {
  Inputs inputs{.entry = "main"};
  unsigned scalarCount = 2;
  for (auto [position, parameter] : llvm::enumerate(entry.parameters))
    if (parameter.hiddenDims)
      for (int64_t extent : parameter.shape)
        inputs.shapes[scalarCount + position].values.push_back(cat(extent));
  return inputs;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  LoopPlan plan = choosePlan(choices, options.release);
  Writer out;
  out.open(plan.goal != LoopPlan::Spirv
               ? "module {"
               : "module attributes {spirv.target_env = #spirv.target_env<"
                 "#spirv.vce<v1.3, [Shader], "
                 "[SPV_KHR_storage_buffer_storage_class]>, "
                 "#spirv.resource_limits<>>} {");
  out.open(plan.callsKernel ? "func.func private @kernel" : "func.func @main",
           signatureMark, " {");
  Function f(choices, out, plan);
  writeBody(f, options.size);

  LoopPlan callerPlan = plan;
  callerPlan.callsKernel = false;
  std::optional<Function> caller;
  std::string results;
  if (plan.callsKernel) {
    std::vector<Array> returned = returnUnread(f);
    results = typesOf(typedList(returned));
    out.open("func.func @main", signatureMark, " {");
    writeCall(caller.emplace(choices, out, callerPlan), f, returned);
  }
  Function &entry = caller ? *caller : f;
  endEntry(entry);
  out.close("}");

  Case generated{.program = out.finish(),
                 .pipeline = choosePipeline(choices, plan, f.traits),
                 .inputs = inputsOf(entry)};
  settleSignature(generated.program, f, results);
  if (caller)
    settleSignature(generated.program, *caller);
  return generated;
}

std::vector<std::string> opNames() {
  std::vector<std::string> names = linalgOpNames();
  llvm::append_range(names, scalarOpNames({.types = {i8, i16, i32, i64, f32},
                                           .indexOps = false,
                                           .mathOps = false}));
  auto addDialect = [&names](StringRef dialect, StringRef ops) {
    for (StringRef op : llvm::split(ops, ' '))
      names.push_back(cat(dialect, '.', op));
  };
  addDialect("affine",
             "apply delinearize_index for if linearize_index load max "
             "min parallel store yield");
  addDialect("bufferization",
             "alloc_tensor materialize_in_destination to_tensor");
  addDialect("func", "call func return");
  addDialect("linalg", "pack unpack");
  addDialect("memref", "alloc alloca cast collapse_shape copy dim expand_shape "
                       "load store subview");
  addDialect("scf",
             "for forall forall.in_parallel if parallel reduce reduce.return "
             "yield");
  addDialect("tensor",
             "cast collapse_shape concat dim empty expand_shape extract "
             "extract_slice from_elements generate insert insert_slice pad "
             "parallel_insert_slice reshape splat yield");
  llvm::sort(names);
  names.erase(llvm::unique(names), names.end());
  return names;
}

} // namespace
} // namespace phifuzz::gen::loops

namespace phifuzz::gen {

Generator loopsGenerator() {
  return {.name = "loops",
          .description = "host functions over linalg, affine and parallel "
                         "loops, optimised and mapped to GPU launches",
          .weight = 25,
          .oldestRelease = 19,
          .generate = loops::generate,
          .ops = loops::opNames};
}

} // namespace phifuzz::gen
