#include "generators/Writer.h"
#include "generators/nearmiss/Verifiers.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::nearmiss {

using llvm::StringRef;

static Write inModule(StringRef body, std::vector<StringRef> variants = {}) {
  return sketch(cat("spirv.module Logical GLSL450 {\n  ", body, "\n}"),
                std::move(variants));
}

namespace {
/// The terminators of a loop's blocks. Each default is sound.
struct Loop {
  StringRef entry = "spirv.Branch ^header";
  StringRef body = "spirv.Branch ^continue";
  StringRef latch = "spirv.Branch ^header";
  StringRef merge = "spirv.mlir.merge";
};
} // namespace

static Write loop(const Loop &blocks) {
  return sketchBody(
      "%c: i1",
      cat("spirv.mlir.loop {\n  ", blocks.entry,
          "\n^header:\n  spirv.BranchConditional %c, ^body, ^merge\n^body:\n  ",
          blocks.body, "\n^continue:\n  ", blocks.latch, "\n^merge:\n  ",
          blocks.merge, "\n}"));
}

static Write weights(StringRef list) {
  return sketchBody("%c: i1", cat("spirv.BranchConditional %c [", list,
                                  "], ^a, ^b\n^a:\nspirv.Branch ^b\n^b:"));
}

static Write call(StringRef use) {
  return inModule(cat(
      "spirv.func @g(%a: i32) -> i32 \"None\" { spirv.ReturnValue %a : i32 }"
      "\n  spirv.func @f(%n: i32, %x: f32) \"None\" {\n    ",
      use, "\n    spirv.Return\n  }"));
}

static std::vector<Rule> controlRules() {
  std::vector<StringRef> loops = {"spirv.mlir.loop"};
  std::vector<StringRef> calls = {"spirv.FunctionCall"};
  return {
      {"entry", "a loop whose entry does not branch to its header",
       verifier("entry block must only have one 'spirv.Branch' op"), loops,
       loop({.entry = "`spirv.Branch ^header;spirv.Branch ^body;"
                      "spirv.BranchConditional %c, ^header, ^merge`"})},
      {"no-back-edge", "a loop whose continue block does not branch back",
       verifier("must be the loop continue block"), loops,
       loop({.latch = "spirv.Branch `^header;^merge;^body`"})},
      {"second-back-edge", "a loop whose body branches to its header",
       verifier("can only have the entry and loop continue block"), loops,
       loop({.body =
                 "spirv.BranchConditional %c, ^continue, `^merge;^header`"})},
      {"merge-block", "a loop whose last block is not only a merge",
       verifier("last block must be the merge block"), loops,
       loop({.merge = "`spirv.mlir.merge;spirv.Return;"
                      "%k = spirv.Constant 0 : i32\n  spirv.mlir.merge`"})},
      {"early-merge", "a loop with a merge before its last block",
       verifier("outside the merge block"), loops,
       loop({.body = "`spirv.Branch ^continue;spirv.mlir.merge`"})},
      {"no-header",
       "a selection without a header block",
       verifier("must have a selection header block"),
       {"spirv.mlir.selection"},
       sketchBody("", "spirv.mlir.selection {\n`  spirv.Branch ^merge\n"
                      "^merge:\n;`  spirv.mlir.merge\n}")},
      {"weight-count",
       "a conditional branch that has not two weights",
       verifier("must have exactly two branch weights"),
       {"spirv.BranchConditional"},
       sketchBody(
           "%c: i1",
           "\"$OP\"(%c)[^a, ^b] <{branch_weights = [1 : i32`, 2 : i32;;"
           ", 2 : i32, 3 : i32`], operandSegmentSizes = array<i32: 1, 0, "
           "0>}> : (i1) -> ()\n^a:\nspirv.Branch ^b\n^b:")},
      {"zero-weights",
       "a conditional branch whose weights are both zero",
       verifier("branch weights cannot both be zero"),
       {"spirv.BranchConditional"},
       weights("0, `1;0`")},
      {"no-callee", "a call of a function that does not exist",
       verifier("not found in nearest symbol table"), calls,
       call("%r = $OP `@g;@other`(%n) : (i32) -> i32")},
      {"argument-count", "a call with too many or too few arguments",
       verifier("incorrect number of operands for callee"), calls,
       call("%r = $OP @g`(%n) : (i32);() : ();(%n, %n) : (i32, i32)` -> i32")},
      {"argument-type", "a call with an argument of another type",
       verifier("operand type mismatch"), calls,
       call("%r = $OP @g`(%n) : (i32);(%x) : (f32)` -> i32")},
      {"result-type", "a call with a result of another type",
       verifier("result type mismatch"), calls,
       call("%r = $OP @g(%n) : (i32) -> `i32;f32`")},
      {"return-type",
       "a returned value of another type than its function's",
       verifier("mismatch with function's result type"),
       {"spirv.ReturnValue"},
       inModule("spirv.func @f(%a: i32) -> `i32;f32;si32` \"None\" "
                "{ spirv.ReturnValue %a : i32 }")},
      {"no-value",
       "a return without a value from a function that has one",
       verifier("cannot be used in functions returning value"),
       {"spirv.Return"},
       inModule("spirv.func @f() `;-> i32 `\"None\" { spirv.Return }")},
  };
}

static std::vector<Rule> moduleRules() {
  auto entry = [](StringRef text) {
    return inModule(cat("spirv.GlobalVariable @v : !spirv.ptr<i32, Input>\n"
                        "  spirv.func @f() \"None\" { spirv.Return }\n  ",
                        text));
  };
  auto addressOf = [](StringRef use) {
    return inModule(cat("spirv.GlobalVariable @v : !spirv.ptr<i32, Private>\n"
                        "  spirv.func @f() \"None\" {\n    %p = $OP ",
                        use, "\n    spirv.Return\n  }"));
  };
  return {
      {"no-function",
       "an entry point that names no function",
       verifier("not found in 'spirv.module'"),
       {"spirv.EntryPoint"},
       entry("$OP \"GLCompute\" `@f;@v;@other`")},
      {"interface",
       "an entry point whose interface is no global variable",
       verifier("expected spirv.GlobalVariable symbol reference"),
       {"spirv.EntryPoint"},
       entry("$OP \"GLCompute\" @f, `@v;@f;@other`")},
      {"twice",
       "one entry point declared twice",
       verifier("duplicate of a previous EntryPointOp"),
       {"spirv.EntryPoint"},
       entry("$OP \"GLCompute\" @f\n  $OP \"`Vertex;GLCompute`\" @f")},
      {"foreign-op",
       "an op of another dialect in a SPIR-V function",
       verifier("can only contain spirv.* ops"),
       {"spirv.module"},
       inModule(
           "spirv.func @f(%c: i1) \"None\" {\n    $V\n    spirv.Return\n  }",
           {"%k = `spirv.Constant;arith.constant` 0 : i32",
            "spirv.mlir.selection {\n"
            "      %k = `spirv.Constant;arith.constant` 0 : i32\n"
            "      spirv.Branch ^merge\n    ^merge:\n"
            "      spirv.mlir.merge\n    }"})},
      {"storage-class",
       "a global variable of a function's storage class",
       verifier("storage class cannot be"),
       {"spirv.GlobalVariable"},
       inModule("$OP @v : !spirv.ptr<i32, `Private;Function;Generic`>")},
      {"no-variable",
       "the address of what is no global variable",
       verifier("expected spirv.GlobalVariable symbol"),
       {"spirv.mlir.addressof"},
       addressOf("`@v;@f;@other` : !spirv.ptr<i32, Private>")},
      {"variable-type",
       "an address of another type than its variable's",
       verifier("result type mismatch with the referenced global"),
       {"spirv.mlir.addressof"},
       addressOf("@v : !spirv.ptr<`i32, Private;f32, Private;i32, Input`>")},
      {"negative-id",
       "a specialization constant with a negative id",
       verifier("SpecId cannot be negative"),
       {"spirv.SpecConstant"},
       inModule("$OP @c spec_id(`1;-1`) = 4 : i32")},
      {"composite-default",
       "a specialization constant that is no scalar",
       verifier("default value can only be a bool, integer, or float scalar"),
       {"spirv.SpecConstant"},
       inModule("$OP @c = `4 : i32;dense<4> : vector<2xi32>`")},
  };
}

static std::vector<Rule> memoryRules() {
  return {
      {"pointee",
       "an access of another type than its pointer's",
       verifier("mismatch in result type and pointer type"),
       {"spirv.Load"},
       sketchBody("%p: !spirv.ptr<i32, Function>",
                  "%x = \"$OP\"(%p) : (!spirv.ptr<i32, Function>) -> "
                  "`i32;f32;i64`")},
      {"alignment",
       "an alignment without the Aligned memory access",
       verifier("alignment"),
       {"spirv.Store"},
       sketchBody("%p: !spirv.ptr<i32, Function>, %n: i32",
                  "\"$OP\"(%p, %n) <{`alignment = 4 : i32, ;;alignment = 4 : "
                  "i32, `memory_access = #spirv.memory_access<`Aligned;Aligned;"
                  "Volatile`>}> : (!spirv.ptr<i32, Function>, i32) -> ()")},
      {"storage-class",
       "a function's variable of another storage class",
       verifier("can only be used to model function-level variables"),
       {"spirv.Variable"},
       sketchBody("", "%p = $OP : !spirv.ptr<i32, `Function;Private;Input`>")},
      {"initializer",
       "a variable whose initializer is no constant",
       verifier("initializer must be the result of a constant"),
       {"spirv.Variable"},
       sketchBody("%n: i32", "%k = spirv.Constant 1 : i32\n"
                             "%s = spirv.IAdd %n, %k : i32\n"
                             "%p = $OP init(`%k;%n;%s`) : "
                             "!spirv.ptr<i32, Function>")},
      {"member-index",
       "a struct indexed by what is no constant",
       verifier("index must be an integer spirv.Constant"),
       {"spirv.AccessChain"},
       sketchBody("%p: $V, %n: i32",
                  "%k = spirv.Constant 0 : i32\n%s = spirv.IAdd %n, %k : i32\n"
                  "%q = $OP %p[`%k;%n;%s`] : $V, i32 -> "
                  "!spirv.ptr<f32, Function>",
                  {"!spirv.ptr<!spirv.struct<(f32, f32)>, Function>"})},
      {"member-range",
       "a struct indexed beyond its members",
       verifier("out of bounds for"),
       {"spirv.AccessChain"},
       sketchBody("%p: $V",
                  "%k = spirv.Constant `1;2;-1` : i32\n"
                  "%q = $OP %p[%k] : $V, i32 -> !spirv.ptr<f32, Function>",
                  {"!spirv.ptr<!spirv.struct<(f32, f32)>, Function>"})},
      {"pointees",
       "a copy between pointers to different types",
       verifier("both operands must be pointers to the same type"),
       {"spirv.CopyMemory"},
       sketchBody("%p: !spirv.ptr<i32, Function>, %q: $V",
                  "\"$OP\"(%p, %q) : (!spirv.ptr<i32, Function>, $V) -> ()",
                  {"!spirv.ptr<`i32;f32`, Function>"})},
      {"two-orderings",
       "memory semantics with two orderings",
       verifier("expected at most one of these four memory constraints"),
       {"spirv.ControlBarrier", "spirv.MemoryBarrier"},
       [](Choices &choices, StringRef op, bool broken) {
         return sketchBody(
             "",
             cat("$OP <Workgroup>, ",
                 op == "spirv.ControlBarrier" ? "<Device>, " : "",
                 "<Acquire|`UniformMemory;Release;SequentiallyConsistent`>"))(
             choices, op, broken);
       }},
      {"float-pointee",
       "an integer atomic on a float",
       verifier("must be 8/16/32/64-bit integer"),
       {"spirv.AtomicIIncrement", "spirv.AtomicIDecrement"},
       sketchBody("%p: $V", "%r = $OP <Workgroup> <None> %p : $V",
                  {"!spirv.ptr<`i32;f32`, Workgroup>"})},
  };
}

static std::vector<Rule> valueRules() {
  std::vector<StringRef> groups = {
      "spirv.GroupNonUniformIAdd", "spirv.GroupNonUniformIMul",
      "spirv.GroupNonUniformSMax", "spirv.GroupNonUniformUMin",
      "spirv.GroupNonUniformBitwiseAnd"};
  return {
      {"bit-count",
       "a bitcast between types of different sizes",
       verifier("mismatch in result type bitwidth"),
       {"spirv.Bitcast"},
       sketchBody("%x: f32",
                  "%r = $OP %x : f32 to `i32;i64;i16;vector<2xi32>`")},
      {"same-width",
       "a width conversion that keeps the width",
       verifier("expected the different bit widths"),
       {"spirv.SConvert", "spirv.UConvert"},
       sketchBody("%x: i32", "%r = $OP %x : i32 to `i64;i32`")},
      {"lane-count",
       "a select whose condition has other lanes than its result",
       verifier("when condition is of vector type"),
       {"spirv.Select"},
       sketchBody("%c: vector<2xi1>, %x: $V",
                  "%r = $OP %c, %x, %x : vector<2xi1>, $V",
                  {"`vector<2xi32>;vector<3xi32>;i32`"})},
      {"index-range",
       "an extraction beyond the composite's end",
       verifier("out of bounds for"),
       {"spirv.CompositeExtract"},
       sketchBody(
           "%x: $V",
           "%r = \"$OP\"(%x) <{indices = [`1;2;-1` : i32]}> : ($V) -> f32",
           {"vector<2xf32>", "!spirv.array<2 x f32>",
            "!spirv.struct<(f32, f32)>"})},
      {"object-type",
       "an insertion of another type than the element's",
       verifier("object operand type should be"),
       {"spirv.CompositeInsert"},
       sketchBody("%v: vector<2xf32>, %x: $V",
                  "%r = $OP %x, %v[0 : i32] : $V into vector<2xf32>",
                  {"`f32;i32`"})},
      {"part-count",
       "a composite built of too many or too few parts",
       verifier("incorrect number of operands"),
       {"spirv.CompositeConstruct"},
       sketchBody("%x: f32", "%r = $OP %x, %x, %x : (f32, f32, f32) -> "
                             "vector<`3;2;4`xf32>")},
      {"selector",
       "a shuffle that selects a lane that is not there",
       verifier("out of range"),
       {"spirv.VectorShuffle"},
       sketchBody("%v: vector<2xf32>",
                  "%r = $OP [0 : i32, `3;4;-2` : i32] %v, %v : vector<2xf32>, "
                  "vector<2xf32> -> vector<2xf32>")},
      {"scope", "a group operation of too wide a scope", verifier("scope"),
       groups,
       sketchBody("%x: i32", "%r = $OP <`Subgroup;Device;Invocation`> <Reduce> "
                             "%x : i32 -> i32")},
      {"no-cluster-size", "a clustered reduction without a cluster size",
       verifier("cluster size operand must be provided"), groups,
       sketchBody("%x: i32", "%r = $OP <Subgroup> <`Reduce;ClusteredReduce`> "
                             "%x : i32 -> i32")},
      {"cluster-size", "a cluster size that is no constant power of two",
       verifier("cluster size operand must"), groups,
       sketchBody("%x: i32", "%k = spirv.Constant `4;3;4;0` : i32\n"
                             "%r = $OP <Subgroup> <ClusteredReduce> %x "
                             "cluster_size(`%k;%k;%x;%k`) : i32, i32 -> i32")},
  };
}

std::vector<Rule> spirvRules() {
  std::vector<Rule> all = controlRules();
  for (auto more : {moduleRules, memoryRules, valueRules})
    llvm::append_range(all, more());
  return all;
}

} // namespace phifuzz::nearmiss
