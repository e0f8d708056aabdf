#include "harness/compile/Ir.h"
#include "harness/compile/RoundTrips.h"
#include "oracles/invariants/Invariant.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Operation.h"

#include <gmock/gmock.h>

namespace phifuzz {
namespace {

using testing::ElementsAre;

class RoundTripTest : public testing::Test {
protected:
  Ir parse(const std::string &text) {
    Ir ir = parseUnverified(text, *context);
    EXPECT_TRUE(ir) << text;
    return ir;
  }

  /// The rule that is broken if `original` comes back as `copy`, or "".
  std::string ruleFor(const std::string &pass, const std::string &original,
                      const std::string &copy) {
    auto violation = checkRoundTrip(
        {.pass = pass, .original = parse(original), .copy = parse(copy)});
    return violation ? violation->rule : "";
  }

  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

std::string function(const std::string &body) {
  return "func.func @f(%a: i32, %b: i32, %m: memref<4x4xi32>, %i: index) {" +
         body + "\nreturn }";
}

std::string shader(const std::string &globals, const std::string &body) {
  return "spirv.module Logical GLSL450 {" + globals +
         "\nspirv.func @f() \"None\" {" + body + "\nspirv.Return } }";
}

std::string selection(const std::string &control) {
  return "spirv.mlir.selection control(" + control +
         ") { spirv.Branch ^m ^m: spirv.mlir.merge }\n";
}

TEST_F(RoundTripTest, AMalformedIntegerIsNotThePrintersFault) {
  auto holding = [&](uint64_t number, unsigned bits) {
    Ir module = parse("module {}");
    // Only a build without assertions lets a pass make such a number.
    auto attribute = mlir::IntegerAttr::get(
        mlir::IntegerType::get(context.get(), 32), llvm::APInt(bits, number));
    module->setAttr("test.number", attribute);
    return module;
  };
  auto differs = [&](const Ir &original) {
    return checkRoundTrip(
               {.pass = "print", .original = original, .copy = holding(2, 32)})
        .has_value();
  };
  EXPECT_TRUE(differs(holding(1, 32)));
  EXPECT_FALSE(differs(holding(1, 64)));
}

TEST_F(RoundTripTest, DefaultsAndRenumberedMapsAreHarmless) {
  Ir module = parse(function(R"(
    %x = "memref.load"(%m, %i, %i) <{nontemporal = false}>
        : (memref<4x4xi32>, index, index) -> i32
    %y = "affine.load"(%m, %i, %i) <{map = affine_map<(a, b) -> (b, a)>}>
        : (memref<4x4xi32>, index, index) -> i32
    %zero = arith.constant 0 : index
    scf.forall (%j) = (%zero) to (%i) step (1) {})"));
  std::vector<std::string> entered;
  auto trips = runRoundTrips(module.get(), {}, [&](llvm::StringRef pass) {
    entered.push_back(pass.str());
  });
  EXPECT_THAT(entered, ElementsAre("print", "bytecode"));
  ASSERT_EQ(trips.size(), 3u);
  for (const RoundTrip &trip : trips)
    EXPECT_FALSE(checkRoundTrip(trip)) << trip.pass;
}

TEST_F(RoundTripTest, NamesWhatChanged) {
  auto rule = [&](const std::string &copy) {
    return ruleFor("print",
                   function("%x = arith.subi %a, %b overflow<nsw> {tag} : i32"),
                   function("%x = " + copy + " : i32"));
  };
  EXPECT_EQ(rule("arith.subi %a, %b overflow<nsw> {tag}"), "");
  EXPECT_EQ(rule("arith.subi %a, %b {tag}"), "arith keeps its overflowFlags");
  EXPECT_EQ(rule("arith.subi %a, %b overflow<nsw>"), "arith keeps its tag");
  EXPECT_EQ(rule("arith.subi %b, %a overflow<nsw> {tag}"),
            "arith.subi keeps its operands");
  EXPECT_EQ(rule("arith.addi %a, %b"), "func.func keeps its regions");
}

TEST_F(RoundTripTest, UnreadableTextIsAViolationAndARefusalIsNot) {
  auto unreadable = [](const std::string &error) {
    return checkRoundTrip({.pass = "print", .error = error}).value().rule;
  };
  EXPECT_EQ(unreadable("use of value '%3' expects 'i32'"),
            unreadable("use of value '%arg1' expects 'vector<2xf32>'"));
  EXPECT_FALSE(checkRoundTrip(
      {.pass = "deserialize", .error = "unhandled", .refused = true}));
}

TEST_F(RoundTripTest, AClauseThatDoesNotParseIsOneBugOnEveryOp) {
  // MLIR 22 cannot read the bare `async` that it prints for one device type.
  auto errorFor = [&](const std::string &op, const std::string &groups) {
    Ir module = parse(function("\"" + op +
                               "\"() <{asyncOnly = [#acc.device_type<host>], " +
                               "operandSegmentSizes = array<i32: " + groups +
                               ">}> ({ acc.yield }) : () -> ()"));
    return runRoundTrips(module.get(), {}, [](llvm::StringRef) {})[0].error;
  };
  std::string eight = "0, 0, 0, 0, 0, 0, 0, 0";
  EXPECT_EQ(errorFor("acc.serial", eight), "acc clause async: expected ','");
  EXPECT_EQ(errorFor("acc.parallel", eight + ", 0, 0, 0"),
            errorFor("acc.serial", eight));
}

TEST_F(RoundTripTest, ACorruptBinaryIsRefused) {
  Ir module = parse(shader("", ""));
  auto trips = runRoundTrips(module.get(), Binary{"", {1, 2, 3}},
                             [](llvm::StringRef) {});
  EXPECT_EQ(trips.back().pass, "deserialize");
  EXPECT_TRUE(trips.back().refused);
}

TEST_F(RoundTripTest, ControlsMustStayOnTheirConstructs) {
  std::string flatten = selection("Flatten");
  std::string keep = selection("DontFlatten");
  // Selections share their rule with loops, as they share their code.
  EXPECT_EQ(ruleFor("deserialize", shader("", flatten + keep),
                    shader("", keep + flatten)),
            "spirv.mlir.loop keeps its loop_control");
  EXPECT_EQ(ruleFor("deserialize", shader("", flatten + keep),
                    shader("", flatten + "spirv.Branch ^n ^n:" + keep)),
            "");
}

TEST_F(RoundTripTest, BindingsAndLayoutsMustStayButSignednessNeedNot) {
  auto buffer = [](const std::string &binding, const std::string &member) {
    return shader("spirv.GlobalVariable @g bind(0, " + binding +
                      ") : !spirv.ptr<!spirv.struct<(" + member +
                      ")>, StorageBuffer>",
                  "");
  };
  std::string original = buffer("1", "ui32 [0]");
  EXPECT_EQ(ruleFor("deserialize", original, buffer("1", "i32 [0]")), "");
  EXPECT_EQ(ruleFor("deserialize", original, buffer("2", "i32 [0]")),
            "spirv.GlobalVariable keeps its binding");
  EXPECT_EQ(ruleFor("deserialize", original, buffer("1", "i32 [4]")),
            "spirv.GlobalVariable keeps its type");
}

} // namespace
} // namespace phifuzz
