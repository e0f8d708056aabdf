#include "generators/Writer.h"
#include "generators/nearmiss/Verifiers.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::nearmiss {

using llvm::StringRef;

static Write inGpuModule(StringRef body, std::vector<StringRef> variants = {}) {
  return sketch(cat("gpu.module @m {\n  ", body, "\n}"), std::move(variants));
}

namespace {
/// The parts of a program that launches a kernel. Each default is sound.
struct Launch {
  StringRef container = "attributes {gpu.container_module} ";
  StringRef kernel = "kernel ";
  StringRef callee = "@m::@k";
  StringRef arguments = "%x : f32";
};
} // namespace

static Write launch(const Launch &parts) {
  return sketch(cat("module ", parts.container, "{\n  gpu.module @m {\n",
                    "    gpu.func @k(%a: f32) ", parts.kernel,
                    "{ gpu.return }\n    memref.global @g : memref<f32>\n  }\n",
                    "  func.func @f(%n: index, %x: f32) {\n",
                    "    gpu.launch_func ", parts.callee,
                    " blocks in (%n, %n, %n) threads in (%n, %n, %n) args(",
                    parts.arguments, ")\n    return\n  }\n}"));
}

static std::vector<Rule> launchRules() {
  std::vector<StringRef> ops = {"gpu.launch_func"};
  return {
      {"no-container", "a launch outside a container module",
       verifier("expected the closest surrounding module to have"), ops,
       launch({.container = "`attributes {gpu.container_module} ;`"})},
      {"no-module", "a launch from a module that does not exist",
       verifier("kernel container"), ops,
       launch({.callee = "`@m;@other`::@k"})},
      {"no-function", "a launch of a function that does not exist",
       verifier("kernel function"), ops, launch({.callee = "@m::`@k;@other`"})},
      {"not-a-function", "a launch of a symbol that is no function",
       verifier("is not a function"), ops, launch({.callee = "@m::`@k;@g`"})},
      {"not-a-kernel", "a launch of a function that is no kernel",
       verifier("kernel function is missing the"), ops,
       launch({.kernel = "`kernel ;`"})},
      {"argument-count", "a launch with too many or too few arguments",
       verifier("kernel operands but expected"), ops,
       launch({.arguments = "`%x : f32;;%x : f32, %x : f32`"})},
      {"argument-type", "a launch with an argument of another type",
       verifier("type of function argument"), ops,
       launch({.arguments = "`%x : f32;%n : index`"})},
      {"region-arguments",
       "a launch whose region lacks ids and sizes",
       verifier("unexpected number of region arguments"),
       {"gpu.launch"},
       sketchBody(
           "%n: index",
           "\"gpu.launch\"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = "
           "array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({\n"
           "^bb0(%a: index, %b: index, %c: index, %d: index, %e: index, "
           "%f: index, %g: index, %h: index, %i: index, %j: index, "
           "%k: index`, %l: index;`):\n  gpu.terminator\n"
           "}) : (index, index, index, index, index, index) -> ()")},
      {"terminator",
       "a launch that another terminator leaves",
       verifier("or a terminator with successors"),
       {"gpu.launch"},
       sketchBody(
           "%n: index",
           "gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) "
           "threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {\n"
           "  `gpu.terminator;gpu.yield;llvm.unreachable`\n}")},
  };
}

static std::vector<Rule> functionRules() {
  return {
      {"kernel-result",
       "a kernel that returns a value",
       verifier("expected void return type for kernel function"),
       {"gpu.func"},
       inGpuModule("gpu.func @k(%a: $V) -> $V `;kernel `{ gpu.return %a : $V }",
                   {"i32", "f32", "index"})},
      {"attribution-space",
       "an attribution in another address space",
       verifier("expected memory space"),
       {"gpu.func"},
       inGpuModule("gpu.func @k() $V>>) { gpu.return }",
                   {"workgroup(%a: memref<4xf32, "
                    "#gpu.address_space<`workgroup;private;global`",
                    "private(%a: memref<4xf32, "
                    "#gpu.address_space<`private;workgroup;global`"})},
      {"attribution-type",
       "an attribution that is no memref",
       verifier("expected memref type in attribution"),
       {"gpu.func"},
       inGpuModule("gpu.func @k() $V(%a: `memref<4xf32>;f32`) { gpu.return }",
                   {"workgroup", "private"})},
      {"known-size",
       "a known launch size that has not three elements",
       verifier("3 elements"),
       {"gpu.func"},
       inGpuModule("gpu.func @k() kernel attributes {$V = "
                   "array<i32: `1, 1, 1;1, 1;1, 1, 1, 1`>} { gpu.return }",
                   {"known_block_size", "known_grid_size"})},
      {"result-count",
       "a return with too many or too few values",
       verifier("result operands"),
       {"gpu.return"},
       inGpuModule("gpu.func @k(%a: i32) -> i32 "
                   "{ gpu.return `%a : i32;;%a, %a : i32, i32` }")},
      {"result-type",
       "a return of another type than its function's",
       verifier("unexpected type"),
       {"gpu.return"},
       inGpuModule(
           "gpu.func @k(%a: i32) -> `i32;i64;f32` { gpu.return %a : i32 }")},
  };
}

static Write allReduce(StringRef operation, StringRef arguments,
                       StringRef yielded) {
  return sketchBody("%x: f32", cat("%r = gpu.all_reduce ", operation,
                                   "%x {\n^bb0(", arguments, "):\n  gpu.yield ",
                                   yielded, "\n} : (f32) -> f32"));
}

static Write subgroupReduce(StringRef cluster) {
  return sketchBody(
      "%x: $V",
      cat("%r = gpu.subgroup_reduce add %x ", cluster, " : ($V) -> $V"),
      {"i32", "f32", "vector<4xf16>"});
}

static std::vector<Rule> collectiveRules() {
  StringRef all = "gpu.all_reduce", subgroup = "gpu.subgroup_reduce";
  StringRef pair = "%a: f32, %b: f32";
  return {
      {"two-operations",
       "a reduction with both an operation and a body",
       verifier("expected either an op attribute or a non-empty body"),
       {all},
       allReduce("`;add `", pair, "%a : f32")},
      {"argument-count",
       "a reduction body that does not take two values",
       verifier("expected two region arguments"),
       {all},
       allReduce("", "%a: f32`, %b: f32;;, %b: f32, %c: f32`", "%a : f32")},
      {"argument-type",
       "a reduction body that takes another type",
       verifier("incorrect region argument type"),
       {all},
       allReduce("", "`%a: f32, %b: f32;%b: i32, %a: f32;%a: f32, %b: i32`",
                 "%a : f32")},
      {"yield-count",
       "a reduction body that does not yield one value",
       verifier("expected one gpu.yield operand"),
       {all},
       allReduce("", pair, "`%a : f32;;%a, %b : f32, f32`")},
      {"yield-type",
       "a reduction body that yields another type",
       verifier("incorrect gpu.yield type"),
       {all},
       sketchBody("%x: f32",
                  "%r = $OP %x {\n^bb0(%a: f32, %b: f32):\n"
                  "  %n = arith.constant 1 : i32\n"
                  "  gpu.yield `%a : f32;%n : i32`\n} : (f32) -> f32")},
      {"operation-type",
       "a reduction that its type does not have",
       verifier("reduction operation is not compatible with type"),
       {all, subgroup},
       [](Choices &choices, StringRef op, bool broken) {
         bool onFloats = choices.percent(50);
         return sketchBody(
             "%x: $V",
             cat("%r = $OP ",
                 onFloats ? "`add;and;or;xor;minsi;minui;maxsi;maxui`"
                          : "`add;minnumf;maxnumf;minimumf;maximumf`",
                 op == "gpu.all_reduce" ? " %x {}" : " %x", " : ($V) -> $V"),
             {onFloats ? "f32" : "i32"})(choices, op, broken);
       }},
      {"cluster-size",
       "a cluster size that is no power of two",
       verifier("is not a power of two"),
       {subgroup},
       subgroupReduce("cluster(size = `4;0;3;12`)")},
      {"cluster-stride",
       "a cluster stride that is no power of two",
       verifier("is not a power of two"),
       {subgroup},
       subgroupReduce("cluster(size = 4, stride = `2;0;3`)")},
      {"stride-alone",
       "a cluster stride without a cluster size",
       verifier("cluster stride can only be specified if"),
       {subgroup},
       subgroupReduce("{cluster_stride = `1;2` : i32}")},
      {"offset",
       "a rotation by its width or more",
       verifier("offset must be in the range"),
       {"gpu.rotate"},
       sketchBody("%x: f32", "%r, %ok = gpu.rotate %x, `3;4;9`, 4 : f32")},
      {"width",
       "a rotation whose width is no power of two",
       verifier("attribute 'width' failed to satisfy constraint"),
       {"gpu.rotate"},
       sketchBody("%x: f32", "%r, %ok = gpu.rotate %x, 1, `4;3;0` : f32")},
      {"lane",
       "a broadcast whose lane does not fit its kind",
       verifier("specified for `specific_lane` broadcast"),
       {"gpu.subgroup_broadcast"},
       sketchBody("%x: f32, %n: i32", "%r = $OP %x, $V : f32",
                  {"specific_lane` %n;`", "first_active_lane`; %n`"})},
  };
}

static std::vector<Rule> memoryRules() {
  return {
      {"element-type",
       "a copy between memrefs of different elements",
       verifier("arguments have incompatible element type"),
       {"gpu.memcpy"},
       sketchBody("%a: memref<4xf32>, %b: $V",
                  "gpu.memcpy %a, %b : memref<4xf32>, $V",
                  {"memref<4x`f32;i32;f16`>"})},
      {"shape",
       "a copy between memrefs of different shapes",
       verifier("arguments have incompatible shape"),
       {"gpu.memcpy"},
       sketchBody("%a: memref<4xf32>, %b: $V",
                  "gpu.memcpy %a, %b : memref<4xf32>, $V",
                  {"memref<`?;5;2x2`xf32>"})},
      {"extent-count",
       "an allocation without one size per dynamic extent",
       verifier("dynamic"),
       {"gpu.alloc"},
       sketchBody("%n: index",
                  "%m = gpu.alloc(`%n;;%n, %n`) : memref<?x4xf32>")},
      {"symbol-count",
       "an allocation with symbols that its layout lacks",
       verifier("symbol operand count does not equal"),
       {"gpu.alloc"},
       sketchBody("%n: index", "%m = gpu.alloc()`;[%n]` : memref<4xf32>")},
      {"address-space",
       "dynamic shared memory outside the workgroup's",
       verifier("address space must be"),
       {"gpu.dynamic_shared_memory"},
       sketchBody("", "%m = $OP : memref<?xi8`, #gpu.address_space<workgroup>;;"
                      ", #gpu.address_space<global>`>")},
      {"static-size",
       "dynamic shared memory of a static size",
       verifier("result memref type must be"),
       {"gpu.dynamic_shared_memory"},
       sketchBody(
           "", "%m = $OP : memref<`?;16`xi8, #gpu.address_space<workgroup>>")},
      {"stride",
       "a matrix load whose last dimension is not contiguous",
       verifier("most minor dim must have unit stride"),
       {"gpu.subgroup_mma_load_matrix"},
       sketchBody("%m: $V, %i: index",
                  "%a = $OP %m[%i, %i] {leadDimension = 32 : index} : $V -> "
                  "!gpu.mma_matrix<16x16xf16, \"AOp\">",
                  {"memref<16x16xf16, strided<[32, `1;2;?`]>>"})},
      {"operand-role",
       "a matrix store of what is no accumulator",
       verifier("to have 'COp' operand type"),
       {"gpu.subgroup_mma_store_matrix"},
       sketchBody("%m: memref<16x16xf16>, %i: index, %a: $V",
                  "$OP %a, %m[%i, %i] {leadDimension = 16 : index} : $V, "
                  "memref<16x16xf16>",
                  {"!gpu.mma_matrix<16x16xf16, \"`COp;AOp;BOp`\">"})},
      {"shapes",
       "a matrix product of shapes that do not fit",
       verifier("operand shapes do not satisfy matmul constraints"),
       {"gpu.subgroup_mma_compute"},
       sketchBody(
           "%a: $V, %b: !gpu.mma_matrix<16x16xf16, \"BOp\">, "
           "%c: !gpu.mma_matrix<16x16xf16, \"COp\">",
           "%d = $OP %a, %b, %c : $V, !gpu.mma_matrix<16x16xf16, \"BOp\"> "
           "-> !gpu.mma_matrix<16x16xf16, \"COp\">",
           {"!gpu.mma_matrix<`16x16;16x8;8x16`xf16, \"AOp\">"})},
  };
}

std::vector<Rule> gpuRules() {
  std::vector<Rule> all = launchRules();
  for (auto more : {functionRules, collectiveRules, memoryRules})
    llvm::append_range(all, more());
  return all;
}

} // namespace phifuzz::nearmiss
