#include "tests/unit/reference/Programs.h"

#include "oracles/reference/Reference.h"

#include "llvm/Support/FormatVariadic.h"

namespace phifuzz {
namespace {

/// `op` on `operands` of type `from`, worked out by hand from its definition.
/// `{}` in `op` stands for the operands.
struct Row {
  std::string op, from;
  std::vector<std::string> operands;
  std::string result;
  /// Where it is not `from`.
  std::string to = "";
};

const std::string byZero = "a division by zero";
const std::string overflows = "a signed division that overflows";

const Row rows[] = {
    {"arith.addi {}", "i8", {"127", "1"}, "-128"},
    {"arith.addi {}", "i1", {"1", "1"}, "0"},
    {"arith.addi {} overflow<nsw>", "i8", {"127", "1"}, "poison"},
    {"arith.subi {}", "i8", {"0", "1"}, "-1"},
    {"arith.subi {} overflow<nuw>", "i8", {"0", "1"}, "poison"},
    {"arith.muli {}", "i16", {"256", "257"}, "256"},
    {"arith.divsi {}", "i32", {"-7", "2"}, "-3"},
    {"arith.divsi {} exact", "i32", {"-7", "2"}, "poison"},
    {"arith.divsi {}", "i8", {"-128", "-1"}, overflows},
    {"arith.divui {}", "i8", {"-7", "2"}, "124"},
    {"arith.divui {}", "i8", {"1", "0"}, byZero},
    {"arith.ceildivsi {}", "i8", {"-128", "3"}, "-42"},
    {"arith.ceildivui {}", "i8", {"-1", "2"}, "-128"},
    {"arith.floordivsi {}", "i8", {"-128", "3"}, "-43"},
    {"arith.remsi {}", "i32", {"-2147483648", "3"}, "-2"},
    {"arith.remsi {}", "i8", {"-128", "-1"}, overflows},
    {"arith.remui {}", "i8", {"-1", "7"}, "3"},
    {"arith.andi {}", "i8", {"12", "10"}, "8"},
    {"arith.ori {}", "i8", {"12", "10"}, "14"},
    {"arith.xori {}", "i8", {"12", "10"}, "6"},
    {"arith.shli {}", "i8", {"3", "7"}, "-128"},
    {"arith.shli {}", "i8", {"0", "8"}, "poison"},
    {"arith.shrsi {}", "i8", {"-128", "7"}, "-1"},
    {"arith.shrui {}", "i8", {"-128", "7"}, "1"},
    {"arith.shrui {} exact", "i8", {"3", "1"}, "poison"},
    {"arith.minsi {}", "i8", {"-1", "1"}, "-1"},
    {"arith.minui {}", "i8", {"-1", "1"}, "1"},
    {"arith.maxsi {}", "i8", {"-1", "1"}, "1"},
    {"arith.maxui {}", "i8", {"-1", "1"}, "-1"},
    {"arith.extsi {}", "i1", {"1"}, "-1", "i32"},
    {"arith.extui {}", "i8", {"-1"}, "255", "i32"},
    {"arith.trunci {}", "i32", {"200"}, "-56", "i8"},
    {"arith.trunci {} overflow<nsw>", "i32", {"200"}, "poison", "i8"},
    {"arith.index_cast {}", "i32", {"-1"}, "-1", "index"},
    {"arith.index_castui {}", "i32", {"-1"}, "4294967295", "index"},
    {"arith.bitcast {}", "f32", {"-0.0"}, "-2147483648", "i32"},
    {"index.casts {}", "i8", {"-1"}, "-1", "index"},
    {"index.castu {}", "i8", {"-1"}, "255", "index"},
    {"arith.addf {}", "f32", {"16777216", "1"}, "16777216.0"},
    {"arith.addf {} fastmath<nnan>", "f32", {"inf", "-inf"}, "poison"},
    {"arith.subf {}", "f16", {"-0.0", "0"}, "-0.0"},
    {"arith.mulf {}", "f16", {"256", "256"}, "inf"},
    {"arith.divf {}", "f64", {"-1", "0"}, "-inf"},
    {"arith.remf {}", "f32", {"-7", "4"}, "-3.0"},
    {"arith.negf {}", "bf16", {"0"}, "-0.0"},
    {"arith.minimumf {}", "f32", {"0", "-0.0"}, "-0.0"},
    {"arith.maximumf {}", "f32", {"nan", "1"}, "nan"},
    {"arith.minnumf {}", "f32", {"2", "1"}, "1.0"},
    {"arith.maxnumf {}", "f32", {"nan", "1"}, "1.0"},
    {"arith.extf {}", "f16", {"0x0001"}, "5.9604645e-08", "f32"},
    {"arith.truncf {}", "f32", {"2051"}, "2052.0", "f16"},
    {"arith.truncf {} toward_zero", "f32", {"2051"}, "2050.0", "f16"},
    {"arith.truncf {} upward", "f32", {"2049"}, "2050.0", "f16"},
    {"arith.truncf {} downward", "f32", {"-2049"}, "-2050.0", "f16"},
    {"arith.fptosi {}", "f32", {"-128.9"}, "-128", "i8"},
    {"arith.fptoui {}", "f32", {"256"}, "poison", "i8"},
    {"arith.sitofp {}", "i8", {"200"}, "-56.0", "f32"},
    {"arith.uitofp {}", "i8", {"200"}, "200.0", "f32"},
    {"math.absi {}", "i8", {"-128"}, "-128"},
    {"math.ctlz {}", "i8", {"4"}, "5"},
    {"math.cttz {}", "i8", {"0"}, "8"},
    {"math.ctpop {}", "i8", {"-2"}, "7"},
    {"math.ipowi {}", "i32", {"-2", "5"}, "-32"},
    {"math.absf {}", "f32", {"-0.0"}, "0.0"},
    {"math.copysign {}", "f32", {"2", "-0.0"}, "-2.0"},
    {"math.fma {}", "f32", {"2", "3", "4"}, "10.0"},
    {"math.floor {}", "f32", {"-0.5"}, "-1.0"},
    {"math.ceil {}", "f32", {"-0.5"}, "-0.0"},
    {"math.round {}", "f32", {"2.5"}, "3.0"},
    {"math.roundeven {}", "f32", {"2.5"}, "2.0"},
    {"math.trunc {}", "f32", {"-2.7"}, "-2.0"},
    {"math.sqrt {}", "f32", {"-1"}, "nan"},
    {"math.rsqrt {}", "f32", {"4"}, "0.5"},
    {"math.cbrt {}", "f32", {"-8"}, "-2.0"},
    {"math.exp {}", "f32", {"1"}, "2.7182817"},
    {"math.exp2 {}", "f32", {"3"}, "8.0"},
    {"math.expm1 {}", "f32", {"1"}, "1.7182819"},
    {"math.log {}", "f32", {"2"}, "0.6931472"},
    {"math.log2 {}", "f32", {"8"}, "3.0"},
    {"math.log10 {}", "f32", {"100"}, "2.0"},
    {"math.log1p {}", "f32", {"1"}, "0.6931472"},
    {"math.powf {}", "f32", {"-2", "3"}, "-8.0"},
    {"math.sin {}", "f32", {"1"}, "0.84147096"},
    {"math.cos {}", "f32", {"1"}, "0.5403023"},
    {"math.tan {}", "f32", {"1"}, "1.5574077"},
    {"math.asin {}", "f32", {"1"}, "1.5707964"},
    {"math.acos {}", "f32", {"-1"}, "3.1415927"},
    {"math.atan {}", "f32", {"1"}, "0.7853982"},
    {"math.atan2 {}", "f32", {"1", "-1"}, "2.3561945"},
    {"math.sinh {}", "f32", {"1"}, "1.1752012"},
    {"math.cosh {}", "f32", {"1"}, "1.5430807"},
    {"math.tanh {}", "f32", {"1"}, "0.7615942"},
    {"math.asinh {}", "f32", {"0.75"}, "0.6931472"},
    {"math.acosh {}", "f32", {"1.25"}, "0.6931472"},
    {"math.atanh {}", "f32", {"0.5"}, "0.54930615"},
    {"math.erf {}", "f32", {"1"}, "0.8427008"},
    {"math.erfc {}", "f32", {"1"}, "0.1572992"},
};

class ScalarOps : public ProgramTest {
protected:
  /// `op` has `{}` for the operands, and its own types.
  std::string apply(const std::string &op, const std::string &from,
                    const std::vector<std::string> &operands,
                    const std::string &to) {
    std::string directives;
    std::vector<std::string> parameters, uses;
    for (auto [i, operand] : llvm::enumerate(operands)) {
      directives += llvm::formatv("// phifuzz: arg{0} = {1}\n", i, operand);
      uses.push_back("%a" + std::to_string(i));
      parameters.push_back(uses.back() + ": " + from);
    }
    auto [before, after] = llvm::StringRef(op).split("{}");
    std::string listed =
        run(llvm::formatv(
                "{0}func.func @f({1}) -> {2} {{\n{3}{4}{5}\nreturn %r : {2}\n}",
                directives, llvm::join(parameters, ", "), to, before,
                llvm::join(uses, ", "), after)
                .str());
    llvm::StringRef value = listed;
    value.consume_front("result0 = ");
    return value.str();
  }
};

TEST_F(ScalarOps, FollowTheirDefinitions) {
  for (const Row &row : rows) {
    bool converts = !row.to.empty();
    EXPECT_EQ(apply("%r = " + row.op + " : " + row.from +
                        (converts ? " to " + row.to : ""),
                    row.from, row.operands, converts ? row.to : row.from),
              row.result)
        << row.op;
  }
}

TEST_F(ScalarOps, IndexOpsFollowTheirDefinitions) {
  // Each on -7 and 2.
  const std::pair<std::string, std::string> ops[] = {
      {"add", "-5"},
      {"sub", "-9"},
      {"mul", "-14"},
      {"divs", "-3"},
      {"divu", "9223372036854775804"},
      {"ceildivs", "-3"},
      {"ceildivu", "9223372036854775805"},
      {"floordivs", "-4"},
      {"rems", "-1"},
      {"remu", "1"},
      {"and", "0"},
      {"or", "-5"},
      {"xor", "-5"},
      {"shl", "-28"},
      {"shrs", "-2"},
      {"shru", "4611686018427387902"},
      {"mins", "-7"},
      {"minu", "2"},
      {"maxs", "2"},
      {"maxu", "-7"}};
  for (const auto &[name, result] : ops)
    EXPECT_EQ(
        apply("%r = index." + name + " {}", "index", {"-7", "2"}, "index"),
        result)
        << name;
  EXPECT_EQ(valueOf("index", "%r = index.sizeof"), "64");
  EXPECT_EQ(valueOf("i1", "%r = index.bool.constant true"), "1");
}

TEST_F(ScalarOps, EachPredicateHasItsTruthTable) {
  using Pairs = std::vector<std::vector<std::string>>;
  auto table = [&](const std::string &op, const std::string &type,
                   const Pairs &pairs) {
    std::string truths;
    for (const std::vector<std::string> &pair : pairs)
      truths += apply("%r = " + op, type, pair, "i1");
    return truths;
  };
  const Pairs integers = {{"-1", "1"}, {"1", "1"}, {"1", "-1"}};
  for (const auto &[name, truths] :
       std::map<std::string, std::string>{{"eq", "010"},
                                          {"ne", "101"},
                                          {"slt", "100"},
                                          {"sle", "110"},
                                          {"sgt", "001"},
                                          {"sge", "011"},
                                          {"ult", "001"},
                                          {"ule", "011"},
                                          {"ugt", "100"},
                                          {"uge", "110"}}) {
    EXPECT_EQ(table("arith.cmpi " + name + ", {} : i8", "i8", integers),
              truths);
    EXPECT_EQ(table("index.cmp " + name + "({})", "index", integers), truths);
  }
  const Pairs floats = {{"1", "2"}, {"0", "-0.0"}, {"2", "1"}, {"nan", "1"}};
  for (const auto &[name, truths] :
       std::map<std::string, std::string>{{"false", "0000"},
                                          {"oeq", "0100"},
                                          {"ogt", "0010"},
                                          {"oge", "0110"},
                                          {"olt", "1000"},
                                          {"ole", "1100"},
                                          {"one", "1010"},
                                          {"ord", "1110"},
                                          {"ueq", "0101"},
                                          {"ugt", "0011"},
                                          {"uge", "0111"},
                                          {"ult", "1001"},
                                          {"ule", "1101"},
                                          {"une", "1011"},
                                          {"uno", "0001"},
                                          {"true", "1111"}})
    EXPECT_EQ(table("arith.cmpf " + name + ", {} : f32", "f32", floats),
              truths);
  const Pairs classes = {{"1"}, {"1e-40"}, {"-inf"}, {"nan"}};
  for (const auto &[name, truths] :
       std::map<std::string, std::string>{{"isnan", "0001"},
                                          {"isinf", "0010"},
                                          {"isfinite", "1100"},
                                          {"isnormal", "1000"}})
    EXPECT_EQ(table("math." + name + " {} : f32", "f32", classes), truths);
}

TEST_F(ScalarOps, OpsWithTwoResultsOrTypes) {
  EXPECT_EQ(apply("%s, %r = arith.addui_extended {} : i8, i1", "i8",
                  {"200", "56"}, "i1"),
            "1");
  EXPECT_EQ(
      apply("%s, %r = arith.mulsi_extended {} : i8", "i8", {"-128", "3"}, "i8"),
      "-2");
  EXPECT_EQ(
      apply("%s, %r = arith.mului_extended {} : i8", "i8", {"-128", "3"}, "i8"),
      "1");
  EXPECT_EQ(apply("%s, %r = math.sincos {} : f32", "f32", {"0"}, "f32"), "1.0");
  EXPECT_EQ(
      apply("%n = arith.constant -2 : i32\n%r = math.fpowi {}, %n : f32, i32",
            "f32", {"-2"}, "f32"),
      "0.25");
  EXPECT_EQ(apply("%c = arith.constant 2.0 : f32\n%r = math.clampf {} to [%c, "
                  "%c] : f32",
                  "f32", {"5"}, "f32"),
            "2.0");
  EXPECT_EQ(apply("%p = ub.poison : i1\n%r = arith.select {}, %p : i1", "i1",
                  {"1", "0"}, "i1"),
            "0");
}

TEST_F(ScalarOps, AllOfTheScalarDialectsAreInterpreted) {
  context->loadAllAvailableDialects();
  std::vector<llvm::StringRef> missing, known = reference::interpretedOps();
  for (const char *dialect : {"arith", "index", "math", "scf", "cf", "ub"})
    for (mlir::RegisteredOperationName op :
         context->getRegisteredOperationsByDialect(dialect))
      if (!llvm::is_contained(known, op.getStringRef()))
        missing.push_back(op.getStringRef());
  EXPECT_THAT(missing, testing::IsEmpty());
}

} // namespace
} // namespace phifuzz
