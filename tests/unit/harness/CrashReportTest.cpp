#include "harness/blame/CrashReport.h"
#include "core/Wording.h"
#include "harness/triage/Identity.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::HasSubstr;

namespace {

std::string idOfCrash(const std::string &output) {
  return identify(describeCrash(output, "some-pass", /*verifying=*/false));
}

TEST(CrashReport, ReadsTracesWithAndWithoutASymbolizer) {
  Finding bare = describeCrash(
      "0  libLLVM.so.22.1 0x00007f01 "
      "llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54\n"
      "1  libc.so.6       0x00007f02\n"
      "2  libMLIR.so.22.1 0x00007f03 mlir::Value::getDefiningOp() const + 4\n"
      "3  libMLIR.so.22.1 0x00007f04\n"
      "4  libMLIR.so.22.1 0x00007f05 void mlir::scf::peel<int, "
      "a::b>(mlir::scf::ForOp) + 80\n",
      "some-pass", false);
  ASSERT_EQ(bare.evidence.size(), 2U);
  EXPECT_EQ(bare.evidence[0].text, "mlir::Value::getDefiningOp");
  EXPECT_EQ(bare.cause, "scf::peel");
  EXPECT_EQ(
      identify(bare),
      idOfCrash(
          " #0 0x0000551 mlir::Value::getType() const (/opt/mlir-opt+0x12)\n"
          " #1 0x0000552 mlir::scf::peel(mlir::scf::ForOp) "
          "/src/Peel.cpp:10:3\n"));
}

TEST(CrashReport, AnAssertionIsKnownByItsConditionNotItsPath) {
  std::string first =
      "opt: /a/X.cpp:10: void f(): Assertion `n > 0 && \"empty\"' failed.\n";
  EXPECT_THAT(describeCrash(first, "p", false).summary, HasSubstr("n > 0"));
  EXPECT_EQ(idOfCrash(first),
            idOfCrash("tool: /b/X.cpp:12: void f(): Assertion `n > 0 && "
                      "\"empty\"' failed.\n"));
  EXPECT_NE(idOfCrash(first),
            idOfCrash("opt: /a/X.cpp:10: void f(): Assertion `m' failed.\n"));
}

TEST(CrashReport, RecognisesUnreachableAndSanitizers) {
  EXPECT_EQ(
      describeCrash("bad kind\nUNREACHABLE executed at /src/Kinds.cpp:7!\n",
                    "p", false)
          .summary,
      "UNREACHABLE in Kinds.cpp: bad kind");
  auto asan = [](const std::string &process) {
    return "==" + process +
           "==ERROR: AddressSanitizer: heap-use-after-free on address 0x" +
           process + "\n    #0 0x" + process +
           " in mlir::affine::fuse(int) /src/F.cpp:3:1\n";
  };
  EXPECT_EQ(describeCrash(asan("12"), "p", false).cause,
            "AddressSanitizer: heap-use-after-free in affine::fuse");
  EXPECT_EQ(idOfCrash(asan("12")), idOfCrash(asan("99")));
}

TEST(CrashReport, CorruptionIsOneBugWhereverItStrikes) {
  EXPECT_EQ(idOfCrash("free(): invalid pointer\n #0 0x1 mlir::a::f()\n"),
            identify(describeCrash(" #0 0x1 mlir::b::g()\n", "some-pass",
                                   /*verifying=*/true)));
}

TEST(CrashReport, AToolThatDiesOnWhatAPassLeftIsCorrupt) {
  std::string check = " #0 0x1 mlir::arith::ExtSIOp::verifyInvariantsImpl()\n";
  std::string verifier = " #1 0x2 mlir::verify(mlir::Operation*, bool)\n";
  std::string manager = " #3 0x4 mlir::detail::OpToOpPassAdaptor::run()\n";
  std::string corruption = idOfCrash("double free or corruption\n");
  EXPECT_EQ(idOfCrash(check + verifier + manager), corruption);
  EXPECT_NE(idOfCrash(check + verifier + " #2 0x3 mlir::a::f()\n" + manager),
            corruption);
}

TEST(CrashReport, MakingAnOpOfAnErasedValueIsCorruption) {
  EXPECT_EQ(idOfCrash(" #0 0x1 mlir::detail::OperandStorage::OperandStorage()\n"
                      " #1 0x2 mlir::memref::StoreOp::create()\n"),
            idOfCrash("double free or corruption\n"));
}

TEST(CrashReport, AFailedAllocationIsOfGarbageThatWasTakenForASize) {
  std::string trace = " #0 0x1 mlir::memref::ViewOp::getDims()\n";
  EXPECT_EQ(
      describeCrash("LLVM ERROR: out of memory\n" + trace, "p", false).symptom,
      Symptom::BadMemory);
  EXPECT_EQ(describeCrash(trace, "p", false).symptom, Symptom::None);
}

TEST(CrashReport, WhereAHangIsStoppedIsChance) {
  EXPECT_EQ(identify(describeHang(" #0 0x1 mlir::a::f()\n", "p")),
            identify(describeHang("", "p")));
  EXPECT_NE(identify(describeHang("", "p")), identify(describeHang("", "q")));
}

TEST(Wording, DiagnosticsLoseWhatVariesFromCaseToCase) {
  EXPECT_EQ(generalize("'a.b' op operand #2 of %v7 can't be 'vector<2xi8>', "
                       "but got 'i1'\nnote"),
            "'a.b' op operand #N of _ can't be _");
}

} // namespace
