#include "tests/unit/reference/Refinement.h"

#include "harness/compile/Toolchain.h"

using testing::HasSubstr;

namespace phifuzz {
namespace {

TEST_F(Refinement, ADifferenceHasATypedSymptom) {
  auto symptom = [&](const std::string &type, const std::string &source,
                     const std::string &compiled) {
    compareBodies(type, source, compiled);
    return last.symptom;
  };
  std::string sum = "%r = arith.addi %a, %b : !t";
  EXPECT_EQ(symptom("i8", sum, sum), Comparison::None);
  EXPECT_EQ(symptom("i8", sum, "%r = arith.subi %a, %b : !t"),
            Comparison::WrongNumber);
  EXPECT_EQ(symptom("i8", sum, "%r = ub.poison : !t"), Comparison::Poison);
  EXPECT_EQ(symptom("i8", sum, "%r = spirv.Undef : !t"),
            Comparison::UndefinedValue);
  EXPECT_EQ(symptom("i8", sum, "%q = arith.divui %a, %b : !t\n" + sum),
            Comparison::DivisionByZero);
  EXPECT_EQ(symptom("f32", "%r = arith.constant 0.0 : !t",
                    "%r = arith.constant -0.0 : !t"),
            Comparison::SignOfZero);
}

TEST_F(Refinement, OnlyASourceIsHeldToTheBoundsOfAnUnusedSlice) {
  auto slicingAt = [](const std::string &offset) {
    return "func.func @f(%m: memref<4xi8>) {\n%i = arith.constant " + offset +
           " : index\n%s = memref.subview %m[%i] [2] [1] : memref<4xi8> to "
           "memref<2xi8, strided<[1], offset: ?>>\nreturn\n}";
  };
  EXPECT_EQ(compare(slicingAt("2"), slicingAt("3")), "agrees");
  EXPECT_THAT(compare(slicingAt("3"), slicingAt("2")), HasSubstr("unknown: "));
}

TEST_F(Refinement, AnObstacleHasAKindAndNamesTheOp) {
  auto obstacle = [&](const std::string &body) {
    std::string text = "func.func @f(%a: i8) {\n" + body + "\nreturn\n}";
    Ir ir = parse(text);
    return llvm::cantFail(Baseline::create(caseOf(text), ir.get(), {}))
        ->obstacle();
  };
  EXPECT_EQ(obstacle("").kind, Obstacle::None);
  Obstacle lack = obstacle("scf.execute_region {\n%t = nvvm.read.ptx.sreg.clock"
                           " : i32\nscf.yield\n}");
  EXPECT_EQ(lack.kind, Obstacle::Lack);
  EXPECT_EQ(lack.op, "nvvm.read.ptx.sreg.clock");
  EXPECT_EQ(obstacle("%w = arith.extui %a : i8 to i128").op, "arith.extui");
  EXPECT_EQ(
      obstacle("%z = arith.constant 0 : i8\n%q = arith.divui %a, %z : i8").kind,
      Obstacle::Undefined);
  EXPECT_EQ(obstacle("cf.br ^loop\n^loop:\ncf.br ^loop\n^end:").kind,
            Obstacle::Limit);
}

TEST_F(Refinement, PoisonMayBecomeAValueButNotTheReverse) {
  std::string plain = "%r = arith.addi %a, %b : !t";
  std::string flagged = "%r = arith.addi %a, %b overflow<nsw> : !t";
  EXPECT_EQ(compareBodies("i32", flagged, plain), "agrees");
  EXPECT_THAT(compareBodies("i32", plain, flagged),
              HasSubstr("result0 is poison"));
}

TEST_F(Refinement, UndefinedBehaviourMayGoButNotCome) {
  std::string safe = "%r = arith.andi %a, %b : !t";
  std::string divides = "%q = arith.divui %a, %b : !t\n" + safe;
  EXPECT_EQ(compareBodies("i8", divides, safe), "agrees");
  EXPECT_THAT(compareBodies("i8", safe, divides),
              HasSubstr("division by zero"));
}

TEST_F(Refinement, ChosenInputsMeetTheMostNegativeDividend) {
  EXPECT_THAT(compareBodies("i32", "%r = arith.remsi %a, %b : !t", R"(
    %zero = arith.constant 0 : !t
    %x = math.absi %a : !t
    %y = math.absi %b : !t
    %m = arith.remui %x, %y : !t
    %n = arith.subi %zero, %m : !t
    %same = arith.cmpi eq, %a, %x : !t
    %r = arith.select %same, %m, %n : !t)"),
              HasSubstr("where the source yields"));
  EXPECT_EQ(last.inputs.args[0].values[0], "-2147483648");
}

TEST_F(Refinement, ChosenInputsMeetTheProgramsConstants) {
  auto body = [](const std::string &predicate) {
    return "%k = arith.constant dense<123456> : !t\n%p = arith.cmpi " +
           predicate +
           ", %a, %k : !t\n%r = arith.extui %p : vector<2xi1> to !t";
  };
  EXPECT_THAT(compareBodies("vector<2xi32>", body("slt"), body("sle")),
              HasSubstr("is 1 where the source yields 0"));
}

TEST_F(Refinement, ZerosAndNaNsAreComparedUnlessFlagsSayOtherwise) {
  auto addZero = [](const std::string &flags) {
    return "%z = arith.constant dense<0.0> : !t\n%r = arith.addf %a, %z " +
           flags + " : !t";
  };
  std::string same = "%r = vector.shape_cast %a : !t to !t";
  EXPECT_THAT(compareBodies("vector<8xf32>", addZero(""), same),
              HasSubstr("is -0.0 where the source yields 0.0"));
  EXPECT_EQ(compareBodies("vector<8xf32>", addZero("fastmath<nsz>"), same),
            "agrees");
  EXPECT_THAT(compareBodies("vector<8xf32>", "%r = arith.maximumf %a, %b : !t",
                            "%r = arith.maxnumf %a, %b : !t"),
              HasSubstr("where the source yields"));
}

TEST_F(Refinement, AnExpansionIsHeldToABound) {
  auto expansion = [](const std::string &one) {
    return "%k = arith.constant " + one +
           " : !t\n%e = math.exp %a : !t\n%r = arith.subf %e, %k : !t";
  };
  EXPECT_EQ(compareBodies("f32", "%r = math.expm1 %a : !t", expansion("1.0")),
            "agrees");
  EXPECT_THAT(
      compareBodies("f32", "%r = math.expm1 %a : !t", expansion("1.001")),
      HasSubstr("where the source yields"));
}

TEST_F(Refinement, WhatNeedsAWideIndexDoesNotCountWhenItIsNarrowed) {
  std::string source = "%r = index.shru %a, %b";
  std::string narrow = R"(
    %x = index.castu %a : index to i32
    %y = index.castu %b : index to i32
    %s = arith.shrui %x, %y : i32
    %r = index.casts %s : i32 to index)";
  EXPECT_THAT(compareBodies("index", source, narrow),
              HasSubstr("where the source yields"));
  EXPECT_EQ(compareBodies("index", source, narrow, {.narrowIndex = true}),
            "agrees");
}

TEST_F(Refinement, InputsAreChosenUntilEnoughDistinctOnesCount) {
  auto agreements = [&](const std::string &type, const std::string &body) {
    EXPECT_EQ(compareBodies(type, body, body), "agrees");
    return last.agreements;
  };
  // Some of the first inputs divide by zero.
  EXPECT_EQ(agreements("i32", "%r = arith.divui %a, %b : !t"), 32U);
  EXPECT_EQ(agreements("i1", "%r = arith.xori %a, %b : !t"), 4U);
}

TEST_F(Refinement, AProgramThatNoLongerEndsDiffers) {
  std::string result = "%r = arith.ori %a, %b : !t";
  EXPECT_THAT(
      compareBodies("i8", result,
                    "cf.br ^spin\n^spin:\ncf.br ^spin\n^end:\n" + result),
      HasSubstr("does not end"));
}

TEST_F(Refinement, AProgramThatTakesHundredsOfTimesAsLongAgrees) {
  auto nest = [](const std::string &innerTrips) {
    return R"(func.func @f() {
      %0 = index.constant 0
      %1 = index.constant 1
      %outer = index.constant 3000
      %inner = index.constant )" +
           innerTrips + R"(
      scf.for %i = %0 to %outer step %1 {
        scf.for %j = %0 to %inner step %1 {}
      }
      return
    })";
  };
  EXPECT_EQ(compare(nest("0"), nest("1000")), "agrees");
  EXPECT_THAT(compare(nest("0"), nest("1000"), {.isImpatient = true}),
              HasSubstr("does not end"));
}

TEST_F(Refinement, ExternalCallsKeepTheirOrder) {
  auto program = [](const std::string &first, const std::string &second) {
    return "func.func private @log(i8)\nfunc.func @f(%a: i8, %b: i8) {\ncall "
           "@log(" +
           first + ") : (i8) -> ()\ncall @log(" + second +
           ") : (i8) -> ()\nreturn\n}";
  };
  EXPECT_EQ(compare(program("%a", "%b"), program("%a", "%b")), "agrees");
  EXPECT_THAT(compare(program("%a", "%b"), program("%b", "%a")),
              HasSubstr("external call 1 is @log("));
}

TEST_F(Refinement, WhatCannotBeComparedIsUnknown) {
  std::string source = "func.func private @f(%a: i8) { return }";
  EXPECT_EQ(compare(source, "func.func private @f() { return }"),
            "unknown: a pass changed the signature");
  EXPECT_EQ(compareBodies("i128", "%r = arith.ori %a, %b : !t",
                          "%r = arith.ori %a, %b : !t"),
            "unknown: the reference lacks the type i128");
}

/// `%i` is the invocation's id, and `%x` the same as an i32.
std::string kernelWith(const std::string &body) {
  return R"(
    // phifuzz: grid = 2, 1, 1
    !buffer = memref<4xi32>
    gpu.module @m {
      gpu.func @k(%in: !buffer, %out: !buffer) kernel
          attributes {known_block_size = array<i32: 2, 1, 1>} {
        %0 = index.constant 0
        %i = gpu.global_id x
        %x = index.casts %i : index to i32
        )" +
         body + "\ngpu.return\n}\n}";
}

TEST_F(Refinement, ARacyOrOutOfBoundsSourceDecidesNothing) {
  EXPECT_EQ(compare(kernelWith("memref.store %x, %out[%0] : !buffer"),
                    kernelWith("")),
            "unknown: the source is undefined: a data race");
  EXPECT_EQ(
      compare(kernelWith(
                  "%j = index.add %i, %i\n%v = memref.load %in[%j] : !buffer"),
              kernelWith("")),
      "unknown: the source is undefined: an access out of bounds");
}

TEST_F(Refinement, TheOrderOfAtomicsIsNotCompared) {
  std::string add =
      "%old = memref.atomic_rmw addi %x, %in[%0] : (i32, !buffer) -> i32\n";
  std::string source =
      kernelWith(add + "memref.store %old, %out[%i] : !buffer");
  EXPECT_EQ(
      compare(source, kernelWith(add + "memref.store %x, %out[%i] : !buffer")),
      "agrees");
  EXPECT_THAT(compare(source, kernelWith("")), HasSubstr("arg0[0] is"));
}

TEST_F(Refinement, ALostStoreLeavesTheSentinel) {
  EXPECT_EQ(compare(kernelWith("memref.store %x, %out[%i] : !buffer"),
                    kernelWith("")),
            "arg1[0] is -99 where the source yields 0");
  EXPECT_EQ(culprit(), "memref.store");
}

TEST_F(Refinement, DirectivesThatDoNotFitAreNamed) {
  auto with = [&](const std::string &directive) {
    return errorOf(
        "\n// phifuzz: " + directive +
        "\nfunc.func @f(%a: memref<2xi8>, %x: f16) -> f16 { return %x : f16 }");
  };
  EXPECT_EQ(with("arg0 = [255, -128]"), "");
  EXPECT_EQ(with("arg0 = [1, 2, 3]"),
            "2 t.mlir:2: arg0 has 3 elements, but there is room for 2");
  EXPECT_EQ(with("arg0 = [256]"),
            "2 t.mlir:2: arg0 has '256', which is not a value of i8");
  EXPECT_EQ(with("arg0 = 1"),
            "2 t.mlir:2: arg0 is a buffer, so its elements go in brackets");
  EXPECT_EQ(with("arg1 = 1e9"),
            "2 t.mlir:2: arg1 has '1e9', which is not a value of f16");
  EXPECT_EQ(with("arg2 = 0"),
            "2 t.mlir:2: arg2 names an argument that the entry does not have");
  EXPECT_EQ(with("shape0 = [3]"),
            "2 t.mlir:2: shape0 does not fit the shape of the argument's type");
  EXPECT_EQ(with("expect1 = [0]"),
            "2 t.mlir:2: expect1 names an argument that is no buffer");
  EXPECT_THAT(with("entry = @g"), HasSubstr("entry @g is no function"));
  EXPECT_EQ(with("result0 = 2\n// phifuzz: arg1 = 0x3c00"),
            "3 t.mlir:2: result0 has 2, but the reference gives result0 = 1.0");
}

TEST_F(Refinement, DynamicShapesComeFromDirectives) {
  std::string program = "\nfunc.func @f(%a: memref<?x2xi8>) { return }";
  EXPECT_EQ(run("// phifuzz: arg0 = [1, 2, 3]" + program),
            "arg0 = [1, 2, 3, 0]");
  EXPECT_EQ(
      run("// phifuzz: arg0 = [1]\n// phifuzz: shape0 = [3, 2]" + program),
      "arg0 = [1, 0, 0, 0, 0, 0]");
}

TEST_F(Refinement, BlameFallsOnTheFirstWrongOp) {
  auto body = [](const std::string &middle) {
    return "%s = arith.addi %a, %b : !t loc(\"s\")\n" + middle +
           " loc(\"m\")\n%r = arith.xori %m, %a : !t loc(\"r\")";
  };
  compareBodies("i32", body("%m = arith.minsi %s, %b : !t"),
                body("%m = arith.minui %s, %b : !t"));
  EXPECT_EQ(culprit(), "arith.minsi");
  compareBodies(
      "i32", body("%m = arith.subi %s, %s : !t"),
      body("%m = arith.constant 1 : !t loc(unknown)\n%u = ub.poison : !t"));
  EXPECT_EQ(culprit(), "arith.subi");
  compareBodies("i32", body("%m = arith.muli %s, %b : !t"),
                body("%q = arith.divui %s, %b : !t loc(\"m\")\n%m = arith.muli "
                     "%s, %b : !t"));
  EXPECT_EQ(culprit(), "arith.muli");
}

TEST_F(Refinement, BlameTellsAnOpsResultsApart) {
  auto body = [](const std::string &overflow) {
    return overflow + R"(
      %e = arith.extui %o : i1 to !t loc("e")
      %r = arith.addi %e, %s : !t loc("r"))";
  };
  compareBodies(
      "i8", body(R"(%s, %o = arith.addui_extended %a, %b : !t, i1 loc("s"))"),
      body(R"(%s = arith.addi %a, %b : !t loc("s")
                        %o = arith.cmpi slt, %s, %a : !t loc("s"))"));
  EXPECT_EQ(culprit(), "arith.addui_extended");
}

TEST_F(Refinement, BlameFallsOnALoopThatTakesATripTooMany) {
  auto program = [](const std::string &trips) {
    return R"(func.func @f(%x: i32, %out: memref<4xi32>) {
      %yes = arith.constant true loc("yes")
      %0 = index.constant 0 loc("0")
      %1 = index.constant 1 loc("1")
      %n = index.constant )" +
           trips + R"( loc("n")
      scf.for %i = %0 to %n step %1 {
        scf.if %yes {
          memref.store %x, %out[%0] : memref<4xi32> loc("inner")
        } loc("if")
        memref.store %x, %out[%i] : memref<4xi32> loc("outer")
      } loc("for")
      return
    })";
  };
  compare(program("1"), program("2"));
  EXPECT_EQ(culprit(), "scf.for");
}

TEST_F(Refinement, BlameFallsOnALoopWhoseExtraTripEndsTheRun) {
  auto body = [](const std::string &trips) {
    return R"(%0 = index.constant 0 loc("0")
      %1 = index.constant 1 loc("1")
      %r = scf.for %i = %0 to %)" +
           trips + R"( step %1 iter_args(%s = %a) -> !t {
        %q = arith.divui %s, %i : !t loc("q")
        scf.yield %q : !t loc("y")
      } loc("r"))";
  };
  compareBodies("index", body("0"), body("1"));
  EXPECT_EQ(culprit(), "scf.for");
}

TEST_F(Refinement, BlameFallsOnAnOpThatBecameTheWrongBranches) {
  std::string start = R"(%p = arith.cmpi slt, %a, %b : !t loc("p")
  )";
  std::string end = R"(
    %r = arith.addi %m, %m : !t loc("r"))";
  compareBodies("i32", start + R"(%m = scf.if %p -> !t {
      scf.yield %a : !t loc("if")
    } else {
      scf.yield %b : !t loc("if")
    } loc("if"))" + end,
                start + R"(cf.br ^merge(%a : !t) loc("if")
    ^merge(%m: !t):)" +
                    end);
  EXPECT_EQ(culprit(), "scf.if");
}

TEST_F(Refinement, BlameFallsOnALoopWhoseCounterIsWrong) {
  auto body = [](const std::string &range) {
    return R"(
      %1 = index.constant 1 loc("1")
      %2 = index.constant 2 loc("2")
      %3 = index.constant 3 loc("3")
      %r = scf.for %i = )" +
           range + R"( step %1 iter_args(%s = %a) -> !t {
        %n = index.add %s, %i loc("n")
        scf.yield %n : !t loc("y")
      } loc("r"))";
  };
  compareBodies("index", body("%1 to %2"), body("%2 to %3"));
  EXPECT_EQ(culprit(), "scf.for");
}

/// Lowers a kernel that copies elements of `type`, with `launch` as its host
/// code, and compares the binary with it.
Comparison lowerCopy(const std::string &type, const std::string &launch) {
  Case testCase;
  testCase.pipeline = "builtin.module(convert-gpu-to-spirv,spirv.module(spirv-"
                      "lower-abi-attrs,spirv-update-vce))";
  testCase.inputs.grid = {5, 1, 1};
  testCase.program = "!t = " + type + R"(
    !buffer = memref<7x!t, #spirv.storage_class<StorageBuffer>>
    module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
        #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
        #spirv.resource_limits<>>} {
      gpu.module @m {
        gpu.func @k(%in: !buffer, %out: !buffer, %shift: index) kernel attributes {
            spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
          %i = gpu.block_id x
          %j = arith.addi %i, %shift : index
          %v = memref.load %in[%j] : !buffer
          memref.store %v, %out[%i] : !buffer
          gpu.return
        }
      })" + launch + "}";
  std::unique_ptr<Toolchain> toolchain = llvm::cantFail(createToolchain({}));
  Trace trace = llvm::cantFail(toolchain->compile(testCase, {}));
  EXPECT_EQ(trace.binaries.size(), 1U);
  return llvm::cantFail(Baseline::create(testCase, trace.source.get(),
                                         {.narrowIndex = true}))
      ->compare(trace.result.get(), trace.binaries);
}

TEST_F(Refinement, BuffersFollowTheLowering) {
  for (const char *type : {"i1", "i8", "i16", "i32", "index", "f32"})
    EXPECT_EQ(describe(lowerCopy(type, "")), "agrees") << type;
}

TEST_F(Refinement, HostCodeLaunchesTheBinary) {
  auto host = [](const std::string &threads) {
    return R"(
      func.func @main(%a: !buffer, %b: !buffer) {
        %1 = index.constant 1
        %2 = index.constant 2
        %n = index.constant )" +
           threads + R"(
        gpu.launch_func @m::@k blocks in (%2, %1, %1) threads in (%n, %n, %n)
            args(%a : !buffer, %b : !buffer, %1 : index)
        gpu.launch_func @m::@k blocks in (%2, %1, %1) threads in (%1, %1, %1)
            args(%b : !buffer, %b : !buffer, %2 : index)
        return
      })";
  };
  EXPECT_EQ(describe(lowerCopy("i8", host("1"))), "agrees");
  EXPECT_EQ(describe(lowerCopy("index", host("0"))), "agrees");
}

} // namespace
} // namespace phifuzz
