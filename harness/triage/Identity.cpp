#include "harness/triage/Identity.h"

#include "harness/examine/Wording.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

bool hasNamedPattern(const Finding &finding) {
  return !finding.pattern.empty() && finding.pattern != "fold";
}

/// One pattern or folder runs in many passes.
StringRef passOf(const Finding &finding) {
  bool isShared =
      !finding.pattern.empty() || StringRef(finding.cause).ends_with("::fold");
  return isShared ? StringRef() : finding.pass;
}

/// On booleans or emulated types, the instances of a template fail as one.
std::string patternOf(const Finding &finding) {
  return finding.typeClass.empty()
             ? finding.pattern
             : withoutBracketed(finding.pattern, '<', '>');
}

StringRef opOf(const Finding &finding) {
  if (finding.kind != Kind::WrongResult && finding.pattern != "fold")
    return {};
  StringRef op = finding.op;
  // A pass that moves or drops the wrong thing shows at any access to memory.
  bool isAccess = op.ends_with("load") || op.ends_with("store");
  return hasNamedPattern(finding) || isAccess ? StringRef() : op;
}

std::string causeOf(const Finding &finding) {
  if (finding.kind != Kind::InvalidIr)
    return finding.cause;
  if (!finding.pattern.empty())
    return "";
  // Which op the verifier meets first is chance.
  StringRef cause = finding.cause;
  return (cause.contains("' op ") ? cause.split("' op ").second : cause).str();
}

} // namespace

std::string identify(const Finding &finding) {
  std::string key = llvm::join_items(
      '\n', nameOf(finding.kind), passOf(finding), patternOf(finding),
      opOf(finding), finding.typeClass, causeOf(finding));
  return llvm::formatv("{0:x-8}",
                       static_cast<uint32_t>(llvm::xxh3_64bits(key)));
}

bool isSettled(const Finding &finding) {
  return finding.kind != Kind::WrongResult || hasNamedPattern(finding);
}

bool sameCause(const Finding &original, const Finding &candidate) {
  if (isSettled(original))
    return identify(original) == identify(candidate);
  return original.kind == candidate.kind && original.pass == candidate.pass &&
         original.pattern == candidate.pattern;
}

} // namespace phifuzz
