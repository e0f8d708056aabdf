#include "generators/Writer.h"
#include "generators/openacc/Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;
using namespace nearmiss;

/// A loop without bounds of its own around `body`.
static Write container(StringRef body, StringRef collapse) {
  return sketchBody(
      "%n: index",
      cat("acc.loop {\n", body,
          "\n  acc.yield\n} attributes {independent = [#acc.device_type<none>],"
          " collapse = [",
          collapse, "], collapseDeviceType = [#acc.device_type<$V>]}"),
      {"none", "star", "default", "host", "multicore", "nvidia", "radeon"});
}

static std::vector<Rule> nestingRules() {
  return {
      {"too-few-loops",
       "a container loop that collapses more than it holds",
       verifier("failed to find enough loop-like operations"),
       {"acc.loop"},
       container("  scf.for %i = %n to %n step %n {}", "`1;2;3`")},
      {"sibling-loops",
       "a container loop that collapses sibling loops",
       verifier("found sibling loops"),
       {"acc.loop"},
       container("  scf.for %i = %n to %n step %n {`;}`\n"
                 "  scf.for %j = %n to %n step %n {}`};`",
                 "2")},
      {"in-compute",
       "init, shutdown or set in a compute construct",
       verifier("cannot be nested in a compute operation"),
       {"acc.init", "acc.shutdown", "acc.set"},
       sketchBody(
           "%n: i32",
           "`acc.data;acc.parallel;acc.serial;acc.kernels` {\n"
           "  $V\n"
           "  `acc.terminator;acc.yield;acc.yield;acc.terminator`\n"
           "} attributes {defaultAttr = #acc<defaultvalue none>}",
           {"$OP device_num(%n : i32)",
            "scf.execute_region { $OP device_num(%n : i32) scf.yield }"})},
      {"stray-yield",
       "a yield in an op that it may not end",
       verifier("expects parent op to be one of"),
       {"acc.yield"},
       sketchBody("",
                  "$V {\n  `acc.terminator;acc.yield`\n"
                  "} attributes {defaultAttr = #acc<defaultvalue none>}",
                  {"acc.kernels", "acc.data"})},
  };
}

static constexpr StringRef goodInit =
    "^bb0(%a: memref<i32>):\n  acc.yield %a : memref<i32>";

/// A recipe with these regions. The second is its `copy` or `combiner`, and an
/// empty text stands for a sound one.
static Write recipe(StringRef init, StringRef second, StringRef destroy) {
  return [=](Choices &choices, StringRef op, bool broken) {
    bool reduces = op == "acc.reduction.recipe";
    std::string text =
        cat("\"$OP\"() <{sym_name = \"r\", type = memref<i32>",
            reduces ? ", reductionOperator = #acc.reduction_operator<add>" : "",
            "}> ({\n", init, "\n}, {\n");
    if (!second.empty())
      text += cat(second, "\n}, {\n");
    else if (op != "acc.private.recipe")
      text += cat("^bb0(%a: memref<i32>, %b: memref<i32>):\n  ",
                  reduces ? "acc.yield %a : memref<i32>" : "acc.terminator",
                  "\n}, {\n");
    if (!destroy.empty())
      text += cat(destroy, "\n");
    return sketch(text + "}) : () -> ()")(choices, op, broken);
  };
}

static std::vector<Rule> recipeRules() {
  StringRef privatizes = "acc.private.recipe";
  StringRef copies = "acc.firstprivate.recipe";
  StringRef reduces = "acc.reduction.recipe";
  return {
      {"no-init",
       "a recipe without an init region",
       verifier("expects non-empty init region"),
       {privatizes, copies, reduces},
       recipe("`^bb0(%a: memref<i32>):\n  acc.yield %a : memref<i32>;`", "",
              "")},
      {"init-argument",
       "a recipe whose init region does not take its type",
       verifier("expects init region first argument of the"),
       {privatizes, copies, reduces},
       recipe("^bb0(`%a: memref<i32>;%a: i32;`):\n"
              "  %c = memref.alloca() : memref<i32>\n"
              "  acc.yield %c : memref<i32>",
              "", "")},
      {"init-yield",
       "a recipe whose init region yields nothing",
       definition("yield the privatized copy"),
       {privatizes, copies},
       recipe("^bb0(%a: memref<i32>):\n  %c = memref.alloca() : memref<i32>\n"
              "  acc.yield` %c : memref<i32>;`",
              "", "")},
      {"destroy-argument",
       "a recipe whose destroy region does not take its type",
       verifier("expects destroy region first argument of the"),
       {privatizes, copies},
       recipe(goodInit, "",
              "^bb0(%a: `memref<i32>;i32`, %b: memref<i32>):\n"
              "  acc.terminator")},
      {"destroy-arguments",
       "a reduction recipe whose destroy region takes no arguments",
       definition("It takes the original value, the reduction value"),
       {reduces},
       recipe(goodInit, "",
              "^bb0(`%a: memref<i32>, %b: memref<i32>;`):\n  acc.terminator")},
      {"no-copy",
       "a recipe without a copy region",
       verifier("expects non-empty copy region"),
       {copies},
       recipe(goodInit,
              "`^bb0(%a: memref<i32>, %b: memref<i32>):\n  acc.terminator;`",
              "")},
      {"copy-arguments",
       "a recipe whose copy region does not take its type twice",
       verifier("expects copy region with two arguments of the privatization"),
       {copies},
       recipe(goodInit,
              "^bb0(%a: `memref<i32>, %b: memref<i32>;memref<i32>;"
              "i32, %b: memref<i32>;memref<i32>, %b: i32`):\n  acc.terminator",
              "")},
      {"no-combiner",
       "a recipe without a combiner region",
       verifier("expects non-empty combiner region"),
       {reduces},
       recipe(goodInit,
              "`^bb0(%a: memref<i32>, %b: memref<i32>):\n"
              "  acc.yield %a : memref<i32>;`",
              "")},
      {"combiner-arguments",
       "a recipe whose combiner does not take its type twice",
       verifier("expects combiner region with the first two arguments"),
       {reduces},
       recipe(goodInit,
              "^bb0(`%a: memref<i32>, %b: memref<i32>;%a: memref<i32>;"
              "%b: i32, %a: memref<i32>;%a: memref<i32>, %b: i32`):\n"
              "  acc.yield %a : memref<i32>",
              "")},
      {"combiner-yield",
       "a recipe whose combiner does not yield its type",
       verifier("expects combiner region to yield a value"),
       {reduces},
       recipe(goodInit,
              "^bb0(%a: memref<i32>, %b: memref<i32>):\n"
              "  %c = arith.constant 0 : i32\n"
              "  acc.yield` %a : memref<i32>;; %c : i32; %a, %b : memref<i32>, "
              "memref<i32>`",
              "")},
  };
}

static Write atomic(const std::string &body) {
  return sketchBody(
      "%x: memref<i32>, %y: memref<i32>, %v: memref<i32>, %n: i32, %f: f32",
      body);
}

static std::string update(StringRef target, StringRef arguments = "%old: i32",
                          StringRef yielded = "%n : i32") {
  return cat("acc.atomic.update ", target, " : memref<i32> {\n^bb0(", arguments,
             "):\n  acc.yield ", yielded, "\n}");
}

static std::string read(StringRef from) {
  return cat("acc.atomic.read %v = ", from, " : memref<i32>, memref<i32>, i32");
}

static std::string write(StringRef target) {
  return cat("acc.atomic.write ", target, " = %n : memref<i32>, i32");
}

static Write capture(const std::string &first, const std::string &second) {
  return atomic(cat("acc.atomic.capture {\n", first, "\n", second, "\n}"));
}

static std::vector<Rule> atomicRules() {
  std::vector<StringRef> updates = {"acc.atomic.update"};
  std::vector<StringRef> captures = {"acc.atomic.capture"};
  return {
      {"same-location",
       "an atomic read into its own source",
       verifier("must not be to the same location"),
       {"acc.atomic.read"},
       atomic(read("`%x;%v`"))},
      {"value-type",
       "an atomic write of another type than its address holds",
       verifier("address must dereference to value type"),
       {"acc.atomic.write"},
       atomic("acc.atomic.write %x = `%n : memref<i32>, i32;"
              "%f : memref<i32>, f32`")},
      {"argument-count", "an atomic update that does not take one argument",
       verifier("the region must accept exactly one argument"), updates,
       atomic(update("%x", "`%old: i32;;%old: i32, %more: i32`"))},
      {"argument-type",
       "an atomic update of another type than its address holds",
       verifier("the same as that of the region argument"), updates,
       atomic(update("%x", "%old: `i32;f32`", "`%n : i32;%f : f32`"))},
      {"yield-count", "an atomic update that does not yield one value",
       verifier("only updated value must be returned"), updates,
       atomic(update("%x", "%old: i32", "`%n : i32;;%n, %n : i32, i32`"))},
      {"yield-type", "an atomic update that yields another type than it takes",
       verifier("input and yielded value must have the same type"), updates,
       atomic(update("%x", "%old: i32", "`%n : i32;%f : f32`"))},
      {"op-count", "an atomic capture that does not hold two ops",
       verifier("expected three operations"), captures,
       capture(read("%x"), cat("`", write("%x"), ";;", write("%x"), "\n",
                               write("%x"), "`"))},
      {"op-order", "an atomic capture of a pair that is none of its forms",
       verifier("invalid sequence of operations"), captures,
       capture(cat("`", update("%x"), ";", read("%x"), ";", write("%x"), "`"),
               read("%x"))},
      {"reads-other", "an atomic capture that reads another variable",
       verifier("must be captured in second operation"), captures,
       capture(update("%x"), read("`%x;%y`"))},
      {"changes-other", "an atomic capture that changes another variable",
       verifier("must be updated in second operation"), captures,
       capture(read("%x"), cat("`", write("%x"), ";", write("%y"), ";",
                               update("%y"), "`"))},
  };
}

std::vector<Rule> regionRules() {
  std::vector<Rule> all = nestingRules();
  llvm::append_range(all, recipeRules());
  llvm::append_range(all, atomicRules());
  return all;
}

} // namespace phifuzz::openacc
