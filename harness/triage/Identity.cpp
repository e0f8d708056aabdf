#include "harness/triage/Identity.h"

#include "harness/compile/Names.h"
#include "harness/examine/Blame.h"
#include "harness/examine/CrashReport.h"
#include "harness/examine/Emulation.h"
#include "harness/examine/SecondLook.h"
#include "harness/examine/SharedCode.h"
#include "harness/examine/Wording.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

using Key = std::vector<std::string>;

/// Words in a cause that vary while the code at fault stays the same.
struct Synonym {
  Kind kind;
  StringRef words;
  StringRef standsFor;
};

constexpr Synonym synonyms[] = {
    // Which op the verifier meets first is chance, and so is whether that op
    // takes an unfit value as a dimension or as a symbol.
    {Kind::InvalidIr, "^.*' op ", ""},
    {Kind::InvalidIr, "^(dimensional )?operand cannot be used as a .*",
     "operand cannot be used as a symbol"},
    // What is done with a bad pointer is chance too.
    {Kind::InvalidSpirv, "^(OpLoad|OpStore|Atomic[A-Za-z]+:) ", ""},
    // So is which atomic breaks a rule of Vulkan's for all of them.
    {Kind::InvalidSpirv, "] Atomic[A-Za-z]+: ", "] "},
    // Garbage that is taken for a size fails to allocate, where other garbage
    // crashes.
    {Kind::Crash, "^LLVM ERROR: out of memory in ", ""},
    // OpenACC's `async`, `worker` and `vector` have one printer and one parser,
    // and one loop checks `async` and `wait`.
    {Kind::RoundTrip, "acc clause (worker|vector):", "acc clause async:"},
    {Kind::RoundTrip, "^acc keeps its (worker|vector)$",
     "acc keeps its asyncOnly"},
    {Kind::AcceptsInvalid, "^wait with and without values",
     "async with and without a value"},
};

std::string plainCause(const Finding &finding) {
  std::string cause = finding.cause;
  for (const Synonym &synonym : synonyms)
    if (synonym.kind == finding.kind)
      cause = llvm::Regex(synonym.words).sub(synonym.standsFor, cause);
  return cause;
}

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
  // A cast without a sign has copies of the other's patterns.
  name = llvm::Regex("CastUI(.*)CastUI").sub("Cast\\1Cast", name);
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
  // gap, however many patterns fall into it. No op lacks i32 or i64.
  llvm::SmallVector<StringRef> type;
  if (StringRef(finding.pass).ends_with("-to-spirv") &&
      llvm::Regex(
          "^'spirv.* must be .* but got '(vector<[0-9]+x)?([a-z]+[0-9]+)>?'")
          .match(finding.summary, &type) &&
      type[2] != "i32" && type[2] != "i64")
    return {"a conversion to SPIR-V", type[2].str()};
  // This rule of `acc.loop` is broken by whatever removes a loop inside it.
  if (StringRef(finding.summary).ends_with("container-like acc.loop"))
    return {"acc.loop"};
  if (!finding.pattern.empty())
    return placeOf(finding);
  return {finding.pass, plainCause(finding)};
}

Key invalidSpirvKey(const Finding &finding) {
  // Many passes merge blocks, and that breaks more than one rule. Before
  // `spirv-update-vce` there is no binary to bisect, and only the rule tells.
  if (finding.pattern == "region simplification" ||
      StringRef(finding.cause).contains("pointers with OpPhi"))
    return {"region simplification"};
  // What is left out of a module's requirements is a kind of instruction, and
  // which atomic it is, is chance.
  llvm::SmallVector<StringRef> parts;
  if (llvm::Regex("(of|Opcode) ([A-Za-z]+).* requires one of these ([a-z]+)")
          .match(finding.cause, &parts))
    return {finding.pass, parts[2].str(),
            parts[2] == "Decorate" ? "capabilities" : parts[3].str()};
  return {finding.pass, plainCause(finding)};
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
  // A pattern that dies as it makes an op has passed garbage.
  if (finding.kind == Kind::Crash && hasNamedPattern(finding) &&
      llvm::Regex("^[^ ]*Op::(create|build)$").match(finding.cause))
    return {placeOf(finding).front(), ""};
  if (namesAFunction(finding))
    return {plainCause(finding)};
  return {placeOf(finding).front(), plainCause(finding)};
}

Key keyOf(const Finding &finding) {
  switch (finding.kind) {
  case Kind::WrongResult:
    return wrongResultKey(finding);
  case Kind::InvalidIr:
    return invalidIrKey(finding);
  case Kind::InvalidSpirv:
    return invalidSpirvKey(finding);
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
  return llvm::is_contained({Kind::Crash, Kind::InvalidIr, Kind::RoundTrip},
                            finding.kind) &&
         (finding.flaky || finding.cause == corruptionCause);
}

/// A verifier has no loop that could fail to end. It runs out of memory where
/// it takes garbage for a size, and other garbage makes it crash there.
Kind kindOf(const Finding &finding) {
  bool isPlacedHang = finding.kind == Kind::Hang && finding.pass == "verify" &&
                      !finding.cause.empty();
  return isPlacedHang ? Kind::Crash : finding.kind;
}

/// A pattern that gets a shape wrong makes a wrong program. Whether the
/// verifier sees that depends only on which extents are static.
bool isWrongShape(const Finding &finding) {
  return finding.kind == Kind::InvalidIr && !finding.pattern.empty() &&
         (finding.cause == afterUndefinedProgram ||
          llvm::Regex("cast incompatible|shape's dimension|match value type")
              .match(finding.summary));
}

/// The finding that the guilty code would have given, had nothing come after
/// it.
Finding firstSymptomOf(Finding finding) {
  if (StringRef cause = finding.cause;
      cause.consume_front(afterInvalidIr) && !cause.empty()) {
    finding.kind = Kind::InvalidIr;
    finding.summary = cause;
    finding.cause = finding.op;
  }
  if (finding.typeClass == missingCheck)
    finding.kind = Kind::AcceptsInvalid;
  if (isWrongShape(finding))
    finding.kind = Kind::WrongResult;
  return finding;
}

std::string textOfKey(Finding finding) {
  // A hang that does not repeat spun on garbage, where other garbage crashes.
  if (finding.kind == Kind::Hang && finding.flaky && isInPass(finding) &&
      !finding.evidence.empty())
    finding = {.kind = Kind::Crash,
               .pass = finding.pass,
               .cause = shortName(finding.evidence.front().text)};
  if (finding.cause == corruptionCause && runsAllPatterns(finding.pass) &&
      hasNamedPattern(finding))
    finding.cause.clear();
  if (isCorruption(finding))
    return finding.pass + '\n' + corruptionCause.str();
  if (finding.typeClass == sharedCodeFault)
    return finding.cause;
  Finding first = firstSymptomOf(finding);
  return nameOf(kindOf(first)).str() + '\n' + llvm::join(keyOf(first), "\n");
}

} // namespace

std::string identify(const Finding &finding) {
  return llvm::formatv(
      "{0:x-8}", static_cast<uint32_t>(llvm::xxh3_64bits(textOfKey(finding))));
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
