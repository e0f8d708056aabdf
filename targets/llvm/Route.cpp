#include "targets/llvm/Route.h"

#include "generators/Target.h"
#include "generators/kernel/KernelPlan.h"
#include "generators/shaped/Mixtures.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen {

/// Passes that differ in one of these leave casts that nothing removes.
static constexpr StringRef agreedOptions[] = {
    "index-bitwidth", "use-bare-ptr-memref-call-conv",
    "use-bare-pointers-for-kernels", "chipset"};

bool Lowering::holds(StringRef words) const {
  return llvm::any_of(llvm::split(words, ' '),
                      [&](StringRef word) { return program.contains(word); });
}

void Lowering::share(StringRef option, StringRef value) {
  shared[option] = value.str();
}

void Lowering::drawShared(unsigned percent, StringRef option, StringRef value) {
  if (choices.percent(percent) && choices.takeCommon(cat("route/", option)))
    share(option, value);
}

void Lowering::add(StringRef name, StringRef anchor) {
  const PassRow &row = *findPass(name);
  std::vector<std::string> settings;
  for (const PassOption &option : row.options) {
    if (shares(option.name))
      settings.push_back(cat(option.name, '=', shared[option.name]));
    if (shares(option.name) || llvm::is_contained(agreedOptions, option.name) ||
        !(option.required || choices.percent(30)))
      continue;
    std::string setting = cat(option.name, '=', choices.pick(option.values));
    if (choices.takeCommon(cat(name, '/', setting)) || option.required)
      settings.push_back(setting);
  }
  std::string step = cat(name, '{', llvm::join(settings, " "), '}');
  if (anchor.empty())
    anchor = row.anchor;
  passes.append(anchor.empty() ? step : cat(anchor, '(', step, ')'));
}

void Lowering::prepare(bool spawnsTasks) {
  static constexpr std::pair<StringRef, StringRef> steps[] = {
      {"tensor<", "convert-elementwise-to-linalg,"
                  "one-shot-bufferize{bufferize-function-boundaries=true "
                  "allow-return-allocs-from-loops=true}"},
      {"tensor< linalg.", "convert-linalg-to-loops"},
      {"vector.mask linalg.", "func.func(lower-vector-mask)"},
      {"vector.multi_reduction", "func.func(lower-vector-multi-reduction)"},
      {"vector.scan", "func.func(test-vector-scan-lowering)"},
      {"vector.transfer vector.print", "convert-vector-to-scf"},
      {"memref.realloc", "expand-realloc"},
      {"tensor< subview _shape", "expand-strided-metadata"},
      {"tensor< subview _shape affine. linalg. vector.transfer",
       "lower-affine"},
      {"math.clampf", "math-expand-ops{ops=clampf}"}};
  for (auto [words, step] : steps)
    if (holds(words))
      passes.append(spawnsTasks && step == "convert-linalg-to-loops"
                        ? "convert-linalg-to-parallel-loops"
                        : step);
  if (spawnsTasks) {
    add("async-parallel-for");
    add("async-to-async-runtime");
    passes.append(
        choices.percent(70)
            ? "async-runtime-ref-counting,async-runtime-ref-counting-opt"
            : "async-runtime-policy-based-ref-counting");
    add("convert-async-to-llvm");
  }
  passes.append("convert-scf-to-cf");
  if (holds("complex.") && choices.percent(60))
    passes.append("convert-complex-to-standard");
  if (holds("ceildiv floordiv") && choices.percent(30))
    passes.append("arith-expand");
}

void Lowering::convertHost() {
  // Only ops with tokens become calls of the runtime.
  if (holds("gpu.alloc gpu.mem gpu.host_ gpu.set_") && shared.empty())
    passes.append("func.func(gpu-async-region),convert-vector-to-llvm,"
                  "gpu-to-llvm");
  if (holds("ipowi"))
    passes.append("convert-math-to-funcs,convert-scf-to-cf");
  // It refuses the integer ops that it leaves.
  bool libraryFirst =
      choices.percent(30) &&
      !holds("math.absi math.ct math.is math.copysign math.sincos");
  if (holds("math. complex.") && libraryFirst)
    add("convert-math-to-libm");
  // It alone lowers vectors to those that have conversions.
  if (holds("vector"))
    add("convert-vector-to-llvm");
  std::vector<StringRef> conversions = {
      "convert-arith-to-llvm", "convert-cf-to-llvm", "convert-func-to-llvm",
      "convert-ub-to-llvm"};
  for (auto [words, name] :
       {std::pair("complex", "convert-complex-to-llvm"),
        std::pair("index.", "convert-index-to-llvm"),
        std::pair("memref tensor< vector.", "finalize-memref-to-llvm")})
    if (holds(words))
      conversions.emplace_back(name);
  if (holds("math. complex."))
    add("convert-math-to-llvm");
  // The library has what LLVM has no intrinsic for, and takes vectors apart.
  if (holds("math.erf math.cbrt math.asinh math.acosh math.atanh") &&
      !libraryFirst)
    passes.append("convert-math-to-libm,convert-vector-to-llvm");
  choices.shuffle(conversions);
  if (shared.empty() && choices.percent(25))
    conversions = {"convert-to-llvm"};
  for (StringRef name : conversions)
    add(name);
  passes.append("reconcile-unrealized-casts");
}

void Lowering::optimise() {
  for (int count = choices.pick({0, 0, 0, 1, 1, 2}); count; --count)
    if (StringRef name = choices.pick<StringRef>(
            {"canonicalize", "canonicalize", "cse", "mem2reg", "sroa", "inline",
             "llvm-legalize-for-export", "llvm-use-default-visibility"});
        choices.take(name))
      add(name);
}

namespace {

void lowerFunctions(Choices &choices, PipelineBuilder &passes,
                    StringRef program) {
  Lowering lowering(choices, passes, program);
  // The conversion of vectors has no such option.
  if (!lowering.holds("vector"))
    lowering.drawShared(10, "index-bitwidth", "32");
  if (!lowering.holds("? strided< tensor< <*x linalg."))
    lowering.drawShared(15, "use-bare-ptr-memref-call-conv");
  lowering.prepare(lowering.holds("linalg.") &&
                   !lowering.shares("index-bitwidth") && choices.percent(25) &&
                   choices.takeCommon("async-parallel-for"));
  if (choices.percent(10))
    lowering.add("llvm-request-c-wrappers");
  lowering.convertHost();
  lowering.optimise();
}

/// Keeps the passes that a program came with now and then, since they make
/// shapes that no generator writes.
Case lowerShaped(Choices &choices, const GeneratorOptions &options,
                 Case generated) {
  PipelineBuilder passes(choices, options.release, NotLowered);
  StringRef script = "module attributes {transform.with_named_sequence}";
  std::string &program = generated.program;
  if (choices.percent(25) || StringRef(program).starts_with("module"))
    passes.append(generated.pipeline);
  else
    program = StringRef(program).split(script).first.str();
  lowerFunctions(choices, passes, program);
  generated.pipeline = passes.finish();
  return generated;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  if (choices.percent(55)) {
    Case shaped = choices.percent(8) ? shaped::generateHost(choices, options)
                  : choices.percent(85)
                      ? shaped::generateVectors(choices, options)
                      : shaped::generateTensors(choices, options);
    // The region of either must stay one block, so its loops cannot be lowered.
    if (llvm::none_of(
            std::array{"gpu.warp_execute_on_lane_0", "memref.alloca_scope"},
            [&](StringRef op) {
              return StringRef(shaped.program).contains(op);
            }))
      return lowerShaped(choices, options, std::move(shaped));
  }
  auto lower = [&](PipelineBuilder &passes, const kernel::KernelPlan &,
                   StringRef program) {
    lowerFunctions(choices, passes, program);
  };
  return kernel::generateFor(
      choices, options,
      {.form = kernel::KernelPlan::HostFunction, .lower = lower});
}

} // namespace
} // namespace phifuzz::gen

phifuzz::Target phifuzz::describeLlvm() {
  return {"llvm",
          "the llvm dialect for the host, run also by LLVM's JIT",
          {{"llvm", "host functions of every kind, lowered to the llvm dialect",
            12, 22, gen::generate}}};
}
