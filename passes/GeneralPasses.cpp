#include "passes/Passes.h"

namespace phifuzz {

/// The transforms that know no dialect, and those of arith, math and scf.
std::vector<PassRow> generalPasses() {
  constexpr unsigned anywhere = BeforeSpirv | OnSpirv;
  constexpr unsigned onHost = BeforeSpirv & ~(OnKernels | OnTosa | OnShaped);
  constexpr unsigned onScalars =
      OnAffine | OnLoops | OnBlocks | OnKernels | OnShaped;
  constexpr unsigned onScf = OnLoops | OnKernels | OnShaped;
  auto onLoops = [](llvm::StringRef name) {
    return PassRow{.name = name, .phases = onScf, .actsOn = "scf.for"};
  };
  return {
      {.name = "canonicalize",
       .phases = anywhere,
       .options = {{.name = "region-simplify",
                    .values = {"disabled", "aggressive"},
                    .since = 19},
                   {"top-down", {"false"}},
                   {"max-iterations", {"1", "10", "10"}}},
       .weight = 10},
      {.name = "cse", .phases = anywhere, .weight = 4},
      {.name = "sccp", .phases = anywhere, .liberties = FitsToCallers},
      {.name = "inline", .phases = anywhere, .options = {{"default-pipeline", {"cse", "sccp"}}}, .actsOn = "func.call", .runs = "canonicalize", .runsOption = "default-pipeline"},
      {.name = "symbol-dce", .phases = anywhere, .weight = 1, .actsOn = "private"},
      {.name = "symbol-privatize",
       .phases = onHost,
       .options = {{"exclude", {"main"}, true}},
       .assumes = EntersAtMain | NotLowered,
       .weight = 1},
      {.name = "duplicate-function-elimination",
       .phases = onHost,
       .assumes = EntersAtMain,
       .since = 17,
       .weight = 1},
      {.name = "composite-fixed-point-pass",
       .phases = onScalars,
       .options = {{"pipeline",
                    {"canonicalize,cse", "sccp,canonicalize"},
                    true}},
       .since = 19,
       .weight = 1, .runsOption = "pipeline"},
      {.name = "mem2reg",
       .phases = onScalars,
       .options = {{"region-simplify", {"false"}}},
       .since = 17, .actsOn = "memref.alloca", .liberties = PoisonsUninitialised},
      // Its allocas have no memory space, which the lowering to SPIR-V needs.
      {.name = "sroa", .phases = onScalars, .assumes = NotLowered, .since = 17, .actsOn = "memref.alloca"},
      {.name = "loop-invariant-code-motion", .phases = BeforeSpirv, .actsOn = "scf."},
      {.name = "control-flow-sink", .phases = BeforeSpirv, .actsOn = "scf."},
      {.name = "remove-dead-values",
       .phases = onScalars,
       .options = {{.name = "canonicalize", .values = {"false"}, .since = 22}},
       .since = 18, .actsOn = "scf. cf. func.call", .liberties = EmptiesUncalled, .runs = "canonicalize"},

      {.name = "arith-expand", .phases = onScalars,
       .options = {{.name = "include-bf16", .since = 22}, {.name = "include-f4e2m1", .since = 22}, {.name = "include-f8e8m0", .since = 22}},
       .actsOn = "div arith.m arith.scaling bf16 f4E2M1FN f8E8M0FNU"},
      {.name = "int-range-optimizations",
       .phases = onScalars,
       .since = 16,
       .weight = 5, .liberties = FitsToCallers | UsesRanges},
      {.name = "arith-unsigned-when-equivalent",
       .phases = onScalars,
       .since = 15,
       .weight = 3, .liberties = FitsToCallers | UsesRanges},
      {.name = "arith-int-range-narrowing",
       .phases = onScalars,
       .options = {{"int-bitwidths-supported",
                    {"32", "16,32", "8,16,32"},
                    true}},
       .since = 20, .liberties = FitsToCallers | UsesRanges},
      {.name = "arith-emulate-wide-int",
       .assumes = SplittableIntegers,
       .since = 16},
      // This pass and the next mark their casts as free to be dropped, so a
      // pass after them may change results. Routes add them last.
      {.name = "arith-emulate-unsupported-floats",
       .options = {{"source-types", {"f16", "f16,bf16,f8E5M2,f8E4M3FN,f6E3M2FN,f4E2M1FN"}, true}, {"target-type", {"f64"}}},
       .assumes = HasFloats,
       .since = 18, .liberties = WidensFloats},
      {.name = "math-extend-to-supported-types",
       .options = {{"extra-types", {"bf16"}}, {"target-type", {"f64"}}},
       .assumes = HasFloats,
       .since = 20, .liberties = WidensFloats},

      {.name = "math-expand-ops", .phases = onScalars, .since = 22, .actsOn = "math."},
      {.name = "math-sincos-fusion",
       .phases = onScalars,
       .assumes = HasFloats | NotLowered,
       .since = 22, .actsOn = "math.sin"},
      {.name = "math-uplift-to-fma",
       .phases = onScalars,
       .assumes = HasFloats,
       .since = 17, .actsOn = "arith.mulf"},
      {.name = "convert-math-to-funcs",
       .phases = OnLoops | OnShaped,
       .options = {{"convert-ctlz"}, {"min-width-of-fpowi-exponent", {"16"}}},
       .assumes = NotLowered | EntersAtMain,
       .since = 17, .actsOn = "powi math.ctlz"},
      {.name = "test-math-algebraic-simplification", .phases = OnShaped, .since = 22, .weight = 8, .actsOn = "powf powi"},
      {.name = "test-math-polynomial-approximation", .phases = OnShaped, .since = 22, .weight = 8, .actsOn = "math.", .liberties = ApproximatesMath | WidensFloats},
      {.name = "convert-complex-to-standard", .phases = OnShaped, .options = {{"complex-range", {"basic", "none"}}}, .since = 22, .weight = 20, .actsOn = "complex.", .makes = "math."},
      {.name = "test-commutativity-utils", .phases = OnShaped, .anchor = "func.func", .since = 22, .weight = 1, .actsOn = "arith.addi arith.muli"},
      {.name = "test-single-fold", .phases = OnShaped | OnTosa, .since = 22},


      onLoops("scf-for-loop-canonicalization"),
      {.name = "scf-for-loop-peeling",
       .phases = onScf,
       .options = {{.name = "peel-front", .since = 18},
                   {"skip-partial", {"false"}}},
       .cleanup = "lower-affine",
       .weight = 3, .actsOn = "scf.for"},
      onLoops("scf-for-loop-range-folding"),
      onLoops("scf-for-loop-specialization"),
      {.name = "scf-for-to-while", .phases = onScf, .actsOn = "scf.for", .makes = "scf.while"},
      {.name = "test-scf-uplift-while-to-for", .phases = OnLoops | OnShaped, .since = 22, .weight = 1, .actsOn = "scf.while"},
      {.name = "test-wrap-scf-while-loop-in-zero-trip-check", .phases = OnLoops | OnShaped, .options = {{"force-create-check"}}, .anchor = "func.func", .assumes = NotLowered, .since = 22, .weight = 1, .actsOn = "scf.while"},
      {.name = "test-loop-unrolling", .phases = OnLoops | OnShaped, .options = {{"unroll-factor", {"2", "3"}, true}, {"loop-depth", {"1"}}}, .anchor = "func.func", .since = 22, .weight = 1, .actsOn = "scf.for"},
      {.name = "convert-scf-to-cf", .assumes = NotLowered},
      {.name = "lift-cf-to-scf",
       .phases = OnBlocks,
       .assumes = NotLowered,
       .since = 18},
  };
}

} // namespace phifuzz
