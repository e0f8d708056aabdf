#include "harness/report/export/Bundle.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "harness/examine/Recording.h"
#include "harness/report/Text.h"
#include "harness/sandbox/Sandbox.h"
#include "oracles/drivers/Runner.h"
#include "runner/bundle/Files.h"

#include "llvm/Support/MemoryBuffer.h"

namespace phifuzz {
namespace {

/// A case gives up input sets until it takes no more than this, so that
/// thousands of them are easily carried to another machine.
constexpr size_t bytesPerCase = 6500;
constexpr size_t leastInputSets = 4;

const Finding *wrongResultOf(const Outcome &outcome) {
  auto found = llvm::find_if(outcome.findings, [](const Finding &finding) {
    return finding.kind == Kind::WrongResult && !finding.flaky;
  });
  return found == outcome.findings.end() ? nullptr : &*found;
}

std::string whyNoWork(const Outcome &outcome) {
  if (wrongResultOf(outcome) && outcome.executed.spirv)
    return "no value from a device can confirm its wrong result";
  if (!outcome.findings.empty())
    return "a finding with no binary to run: " +
           nameOf(outcome.findings.front().kind).str();
  if (outcome.verdict == Verdict::Refused)
    return "refused: " + outcome.reason;
  if (outcome.verdict == Verdict::Inconclusive)
    return "inconclusive: " + outcome.reason;
  return outcome.executed.spirv ? "no input is defined on a device"
                                : "it runs no SPIR-V kernel";
}

bundle::Miscompilation describe(const Finding &finding) {
  bundle::Miscompilation bug{.headline = headline(finding),
                             .pass = finding.pass,
                             .pattern = finding.pattern,
                             .op = finding.op,
                             .cause = finding.cause,
                             .summary = finding.summary};
  for (const Evidence &evidence : finding.evidence)
    bug.evidence.push_back({evidence.label, evidence.text});
  return bug;
}

/// Keeps three quarters of the input sets of each launch that has enough, and
/// says whether there was one. The first sets are the plainest, so every fourth
/// goes rather than the last ones.
bool dropInputSets(bundle::Work &work) {
  bool dropped = false;
  for (bundle::Launch &launch : work.launches) {
    size_t sets = launch.allowed.size();
    if (sets <= leastInputSets)
      continue;
    for (size_t set = sets / 4 * 4; set > 0; set -= 4) {
      launch.allowed.erase(launch.allowed.begin() + set - 1);
      launch.job.inputs.erase(launch.job.inputs.begin() + set - 1);
    }
    dropped = true;
  }
  return dropped;
}

} // namespace

BundleWriter::BundleWriter(Sandbox &sandbox, const bundle::Origin &origin)
    : sandbox(sandbox),
      bytes(llvm::toStringRef(bundle::startOfBundle(origin))) {}

llvm::Expected<std::string> BundleWriter::add(const Case &testCase,
                                              const std::string &name) {
  llvm::Expected<Recording> recording = sandbox.record(testCase);
  if (!recording)
    return recording.takeError();
  bundle::Case &bundled = recording->bundled;
  bool isRight = bundled.work.basis == bundle::Basis::RightBinary;
  const Finding *finding = wrongResultOf(recording->outcome);
  if (!isRight && !takesMiscompiled)
    return "the compiler gets it wrong, which is for 'fuzz' to report";
  if (bundled.work.launches.empty() || (!isRight && !finding))
    return whyNoWork(recording->outcome);

  bundled.subject.text = formatCase(testCase);
  bundled.subject.name = name;
  if (!isRight)
    bundled.subject.miscompilation = describe(*finding);
  job::Bytes record = bundle::recordOf(bundled);
  while (isRight && record.size() > bytesPerCase && dropInputSets(bundled.work))
    record = bundle::recordOf(bundled);
  if (job::serialize(bundled).size() > bundle::maxRecordSize)
    return "its buffers are too large";
  bytes += llvm::toStringRef(record);
  ++cases;
  miscompiled += !isRight;
  return "";
}

llvm::Expected<uint64_t> BundleWriter::write(const std::string &folder) {
  bytes += llvm::toStringRef(bundle::endOfFile());
  auto runner = llvm::MemoryBuffer::getFile(defaultRunner().program);
  if (!runner)
    return broken(defaultRunner().program +
                  ": cannot read: " + runner.getError().message());
  if (llvm::Error error = createFiles(
          {{folder + "/" + bundle::casesFile, bytes},
           {folder + "/phifuzz-vulkan", (*runner)->getBuffer(), true}}))
    return error;
  return bytes.size() + (*runner)->getBufferSize();
}

} // namespace phifuzz
