#include "harness/triage/Identity.h"

#include "harness/examine/Blame.h"
#include "harness/examine/CrashReport.h"
#include "harness/examine/Emulation.h"
#include "harness/examine/Wording.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

using Key = std::vector<std::string>;

bool hasNamedPattern(const Finding &finding) {
  return !finding.pattern.empty() && finding.pattern != "fold";
}

/// The instances of a template share its code, and so its bugs. A template that
/// only maps ops to those of SPIR-V is the exception: there each instance may
/// be a wrong choice of its own.
std::string patternFamily(const Finding &finding) {
  // One pattern of this pass works out addresses, and loads and stores alike
  // show its errors.
  if (finding.pass == "spirv-unify-aliased-resource" &&
      finding.pattern == "ConvertStore")
    return "ConvertLoad";
  bool isMapping =
      StringRef(finding.pattern).split('<').second.contains("spirv::");
  if (isMapping && finding.kind == Kind::WrongResult &&
      finding.typeClass.empty())
    return finding.pattern;
  std::string name = withoutBracketed(finding.pattern, '<', '>');
  // A `foreach` in TableGen names its patterns `Clamp1_SomeOp`.
  if (finding.op.empty() || !StringRef(name).starts_with(finding.op))
    return llvm::Regex("[0-9]*_.*").sub("", name);
  return name;
}

/// One pattern or folder runs in many passes, so it stands for the pass.
Key placeOf(const Finding &finding) {
  if (hasNamedPattern(finding))
    return {patternFamily(finding), finding.typeClass};
  if (finding.pattern == "fold")
    return {finding.op};
  return {finding.pass};
}

/// One pattern converts a loop's bounds, its body and its results. A loop that
/// computes a wrong number is another bug than one that leaves a value
/// undefined or races, and must not hide behind it.
bool isLoopWithWrongNumber(const Finding &finding) {
  return hasNamedPattern(finding) &&
         StringRef(finding.pass).starts_with("convert-") &&
         (finding.op == "scf.for" || finding.op == "scf.parallel") &&
         llvm::Regex(" is -?[0-9][^ ]* where ").match(finding.summary);
}

Key wrongResultKey(const Finding &finding) {
  if (finding.typeClass == sharedEmulationFault)
    return {finding.cause, "emulated"};
  if (isLoopWithWrongNumber(finding))
    return {patternFamily(finding), "a wrong number"};
  if (!finding.pattern.empty())
    return placeOf(finding);
  return {finding.pass, finding.cause};
}

Key invalidIrKey(const Finding &finding) {
  // A conversion that lets a type through to ops that do not take it has one
  // gap, however many patterns fall into it.
  llvm::SmallVector<StringRef> type;
  if (StringRef(finding.pass).ends_with("-to-spirv") &&
      llvm::Regex(
          "^'spirv.* must be .* but got '(vector<[0-9]+x)?([a-z]+[0-9]+)>?'")
          .match(finding.summary, &type))
    return {"a conversion to SPIR-V", type[2].str()};
  // This rule of `acc.loop` is broken by whatever removes a loop inside it.
  if (StringRef(finding.summary).ends_with("container-like acc.loop"))
    return {"acc.loop"};
  if (!finding.pattern.empty())
    return placeOf(finding);
  // Which op the verifier meets first is chance.
  StringRef cause = finding.cause;
  return {
      finding.pass,
      (cause.contains("' op ") ? cause.split("' op ").second : cause).str()};
}

Key invalidSpirvKey(const Finding &finding) {
  // Many passes merge blocks, and that breaks more than one rule. Before
  // `spirv-update-vce` there is no binary to bisect, and only the rule tells.
  if (finding.pattern == "region simplification" ||
      StringRef(finding.cause).contains("pointers with OpPhi"))
    return {"region simplification"};
  // What is left out of a module's requirements is a kind of instruction, and
  // which atomic it is, or what is done with a bad pointer, is chance.
  llvm::SmallVector<StringRef> parts;
  if (llvm::Regex("(of|Opcode) ([A-Za-z]+).* requires one of these ([a-z]+)")
          .match(finding.cause, &parts))
    return {finding.pass, parts[2].str(),
            parts[2] == "Decorate" ? "capabilities" : parts[3].str()};
  return {finding.pass, llvm::Regex("^(OpLoad|OpStore|Atomic[A-Za-z]+:) ")
                            .sub("", finding.cause)};
}

/// Whether a crash's cause names the function that is at fault, whichever pass
/// or pattern called it.
bool namesAFunction(const Finding &finding) {
  StringRef cause = finding.cause;
  return finding.kind == Kind::Crash &&
         cause.substr(cause.rfind(' ') + 1).contains("::") &&
         finding.pass != "verify";
}

Key causeKey(const Finding &finding) {
  // Garbage that is taken for a size fails to allocate, where other garbage
  // crashes.
  StringRef cause = finding.cause;
  cause.consume_front("LLVM ERROR: out of memory in ");
  if (namesAFunction(finding))
    return {cause.str()};
  return {placeOf(finding).front(), cause.str()};
}

/// OpenACC's `async`, `worker` and `vector` have one printer and one parser.
Key roundTripKey(const Finding &finding) {
  std::string cause = llvm::Regex("acc clause (worker|vector):")
                          .sub("acc clause async:", finding.cause);
  return {placeOf(finding).front(),
          llvm::Regex("^acc keeps its (worker|vector)$")
              .sub("acc keeps its asyncOnly", cause)};
}

Key keyOf(const Finding &finding) {
  switch (finding.kind) {
  case Kind::WrongResult:
    return wrongResultKey(finding);
  case Kind::InvalidIr:
    return invalidIrKey(finding);
  case Kind::InvalidSpirv:
    return invalidSpirvKey(finding);
  case Kind::RoundTrip:
    return roundTripKey(finding);
  default:
    return causeKey(finding);
  }
}

bool isInPass(const Finding &finding) {
  return !finding.inDriver &&
         !llvm::is_contained({"parse", "verify", "print", "bytecode",
                              "serialize", "deserialize"},
                             StringRef(finding.pass));
}

/// Freed memory gives a crash on one run, invalid IR on the next, and nothing
/// on the third.
bool isCorruption(const Finding &finding) {
  if (isInAnalysis(finding.cause))
    return false;
  // With neither a function nor a pattern to its name, a crash is what freed
  // memory gives on the runs where nothing notices it.
  if (finding.kind == Kind::Crash && finding.cause.empty() &&
      finding.pattern.empty() && isInPass(finding))
    return true;
  // This pass cuts uses first and erases later. Where it errs it leaves null
  // operands, and whichever pattern meets one dies.
  if (finding.kind == Kind::Crash && finding.pass == "remove-dead-values")
    return true;
  return (finding.kind == Kind::Crash || finding.kind == Kind::InvalidIr) &&
         (finding.flaky || finding.cause == corruptionCause);
}

/// A verifier has no loop that could fail to end. It runs out of memory where
/// it takes garbage for a size, and other garbage makes it crash there.
Kind kindOf(const Finding &finding) {
  bool isPlacedHang = finding.kind == Kind::Hang && finding.pass == "verify" &&
                      !finding.cause.empty();
  return isPlacedHang ? Kind::Crash : finding.kind;
}

} // namespace

std::string identify(const Finding &finding) {
  std::string key = isCorruption(finding)
                        ? finding.pass + '\n' + corruptionCause.str()
                        : nameOf(kindOf(finding)).str() + '\n' +
                              llvm::join(keyOf(finding), "\n");
  return llvm::formatv("{0:x-8}",
                       static_cast<uint32_t>(llvm::xxh3_64bits(key)));
}

bool isSettled(const Finding &finding) {
  return finding.kind != Kind::WrongResult || hasNamedPattern(finding);
}

bool sameCause(const Finding &original, const Finding &candidate) {
  if (kindOf(original) != kindOf(candidate))
    return false;
  if (original.pass == unknownPass)
    return true;
  if (isSettled(original))
    return identify(original) == identify(candidate);
  return original.pass == candidate.pass &&
         original.pattern == candidate.pattern;
}

} // namespace phifuzz
