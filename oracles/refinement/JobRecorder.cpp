#include "oracles/refinement/JobRecorder.h"

#include "oracles/drivers/NoContraction.h"
#include "oracles/drivers/Prediction.h"
#include "oracles/refinement/Difference.h"
#include "oracles/spirv/Decoder.h"
#include "runner/job/Needs.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::refinement {

using bundle::Allowed;
using bundle::Basis;
using bundle::Launch;
using machine::Type;
using machine::Value;

/// Whether a device that agrees with a launch has given the machine's values.
static bool leavesNothingOpen(const Launch &launch) {
  return launch.subgroupSizes.empty() &&
         llvm::all_of(launch.allowed, [](const std::vector<Allowed> &set) {
           return llvm::all_of(set, [](const Allowed &allowed) {
             return allowed.open.empty();
           });
         });
}

/// The job's buffers with the values that a launch of it has as the machine's.
static job::Result answerFrom(const Launch &launch) {
  job::Result result{.outputs = launch.job.inputs};
  for (auto [buffers, set] : llvm::zip(result.outputs, launch.allowed))
    for (auto [bytes, allowed] : llvm::zip(buffers, set))
      llvm::copy(allowed.values, bytes.begin());
  return result;
}

void JobRecorder::noteMiscompilation(const Signature &signature,
                                     const Run &expected, const Run &actual,
                                     unsigned sourceSubgroupSize) {
  bool finished = actual.ending.finished();
  work = {signature.isKernel ? Basis::Source : Basis::WrongBinary};
  // No value that a device gives shows undefined behaviour in host code.
  isIncomplete = finished
                     ? !findDifference(expected, actual)
                     : !signature.isKernel ||
                           actual.ending.status != machine::Ending::Undefined;
  if (work.basis != Basis::Source)
    return;
  disputed = expected.buffers;
  disputedSubgroupSize = sourceSubgroupSize;
  // Elsewhere a device may differ by its own freedom, which confirms nothing.
  if (finished)
    for (auto [wanted, got] : llvm::zip(disputed, actual.buffers))
      for (auto [want, have] : llvm::zip(wanted.values, got.values))
        if (allows({wanted.type, want}, {got.type, have}))
          want = Value::undecided(wanted.type);
}

/// Host code gives one kernel many jobs, and a device compiles once for all.
void JobRecorder::keep(Launch launch) {
  forbidContraction(launch.job.words);
  auto pipelineOf = [](const Launch &some) {
    return std::tie(some.subgroupSizes, some.job.words, some.job.entry,
                    some.job.grid, some.job.specConstants, some.job.bindings);
  };
  auto same = llvm::find_if(work.launches, [&](const Launch &other) {
    return pipelineOf(other) == pipelineOf(launch);
  });
  if (same == work.launches.end())
    return work.launches.push_back(std::move(launch));
  for (auto [buffers, allowed] : llvm::zip(launch.job.inputs, launch.allowed))
    if (!llvm::is_contained(same->job.inputs, buffers)) {
      same->job.inputs.push_back(std::move(buffers));
      same->allowed.push_back(std::move(allowed));
    }
}

void JobRecorder::keepDisputed(const job::Job &job,
                               const machine::Kernel &kernel) {
  Launch launch{.job = job};
  if (job::findNeeds(job.words).usesSubgroups)
    launch.subgroupSizes = {disputedSubgroupSize};
  std::vector<Allowed> &allowed = launch.allowed.emplace_back();
  for (job::Binding place : job.bindings) {
    Array source =
        place.binding < disputed.size() ? disputed[place.binding] : Array();
    // An index has the binding's type, and so has a value that is no buffer.
    bool keepsType = !source.values.empty() && source.type.kind != Type::Index;
    allowed.push_back(allowedFor(
        source.values, keepsType ? source.type : elementTypeAt(kernel, place)));
  }
  keep(std::move(launch));
}

job::Result JobRecorder::run(job::Job job) {
  std::optional<machine::Kernel> kernel = llvm::expectedToOptional(
      spirv::decodeKernel(job.words, job.entry, job.specConstants));
  job::Result result = {job::Result::Unsupported, "it is not at hand"};
  if (kernel && work.basis == Basis::Source) {
    keepDisputed(job, *kernel);
    return result;
  }
  bool isExact = false;
  for (Launch &launch :
       kernel ? predict(job, *kernel) : std::vector<Launch>()) {
    if (launch.job == job &&
        (launch.subgroupSizes.empty() ||
         llvm::is_contained(launch.subgroupSizes, subgroupSize()))) {
      result = answerFrom(launch);
      isExact = leavesNothingOpen(launch);
    }
    keep(std::move(launch));
  }
  isIncomplete |= work.basis == Basis::WrongBinary && !isExact;
  return result;
}

bundle::Work JobRecorder::takeWork() {
  if (isIncomplete)
    work.launches.clear();
  return std::move(work);
}

} // namespace phifuzz::refinement
