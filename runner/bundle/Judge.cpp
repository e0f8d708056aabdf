#include "runner/bundle/Judge.h"

#include "runner/bundle/Allowed.h"
#include "runner/job/Format.h"
#include "runner/job/Needs.h"

#include <algorithm>

namespace phifuzz::bundle {
namespace {

bool holdsOn(const Launch &launch, const job::Device &device) {
  if (launch.subgroupSizes.empty())
    return true;
  job::Needs needs = job::findNeeds(launch.job.words);
  return std::ranges::count(launch.subgroupSizes, device.subgroupSize) > 0 &&
         (!needs.usesSubgroups ||
          job::fillsSubgroups(needs.entries[launch.job.entry].size,
                              device.subgroupSize));
}

/// Only a source has arguments. A binary may pack several into one word.
std::string nameOf(const Launch &launch, size_t slot, Basis basis) {
  return (basis == Basis::Source ? "arg" : "binding") +
         std::to_string(launch.job.bindings[slot].binding);
}

Outcome describe(const Mismatch &mismatch, const Launch &launch, Basis basis,
                 const job::Device &device) {
  std::string inputs;
  for (size_t slot = 0; slot < launch.job.bindings.size(); ++slot)
    inputs += (slot ? ", " : "") + nameOf(launch, slot, basis) + " = " +
              formatBuffer(launch.allowed[mismatch.set][slot],
                           launch.job.inputs[mismatch.set][slot]);
  std::string place = nameOf(launch, mismatch.slot, basis) + "[" +
                      std::to_string(mismatch.element) + "]";
  return {.verdict = Verdict::Differs,
          .summary = place + " is " + mismatch.actual + " where the " +
                     (basis == Basis::Source ? "source" : "binary") +
                     " yields " + mismatch.expected,
          .evidence = {
              {"input", inputs},
              {"spirv", place + " = " + mismatch.expected},
              {runner::shortName(device), place + " = " + mismatch.actual}}};
}

/// What an attempt says about the compiler's bug. A binary that is wrong may
/// do anything, so none of it is held against the driver.
Outcome asConfirmation(const Outcome &attempt, Basis basis) {
  if (attempt.verdict >= Verdict::Skipped)
    return attempt;
  if (attempt.verdict == Verdict::Crashes || attempt.verdict == Verdict::Hangs)
    return {.verdict = Verdict::Inconclusive,
            .summary = "it crashes or hangs on a miscompiled binary"};
  bool agrees = attempt.verdict == Verdict::Agrees;
  bool confirms = agrees == (basis == Basis::WrongBinary);
  std::string summary = attempt.summary;
  if (agrees)
    summary = confirms ? "its kernels give the values that lead to that"
                       : "it gives the source's values";
  return {.verdict = confirms ? Verdict::Confirms : Verdict::DoesNotConfirm,
          .summary = summary};
}

} // namespace

Outcome Judge::attempt(const Launch &launch, Basis basis) {
  constexpr Verdict verdicts[] = {Verdict::Agrees, Verdict::Skipped,
                                  Verdict::Crashes, Verdict::Hangs};
  job::Result result = connection.run(launch.job);
  if (result.status == job::Result::Ok)
    if (std::optional<Mismatch> mismatch = findMismatch(launch, result.outputs))
      return describe(*mismatch, launch, basis, connection.device());
  // That is our fault or the binary's, and not the driver's.
  if (result.message.starts_with(job::validationPrefix))
    return {.verdict = Verdict::Inconclusive,
            .summary = "the validation layer complains",
            .evidence = {{"complaint", result.message.substr(std::strlen(
                                           job::validationPrefix))}}};
  return {.verdict = verdicts[result.status], .summary = result.message};
}

Outcome Judge::attempt(const Work &work) {
  Outcome total{.verdict = Verdict::Skipped,
                .summary = "nothing is expected for its subgroup size"};
  for (const Launch &launch : work.launches) {
    if (!holdsOn(launch, connection.device()))
      continue;
    Outcome next = attempt(launch, work.basis);
    // The other kernels of a right program are still worth running.
    bool goesOn =
        next.verdict == Verdict::Agrees ||
        (next.verdict == Verdict::Skipped && work.basis == Basis::RightBinary);
    if (!goesOn)
      return next;
    if (total.verdict != Verdict::Agrees)
      total = std::move(next);
  }
  return total;
}

std::optional<Outcome> Judge::judge(const Work &work) {
  if (!guard.reachDevice())
    return std::nullopt;
  Outcome first = attempt(work);
  if (work.basis != Basis::RightBinary)
    return asConfirmation(first, work.basis);
  if (first.verdict == Verdict::Agrees || first.verdict >= Verdict::Skipped)
    return first;

  runner::Guard::Cause cause = guard.explainFailure(
      [&] { return attempt(work).verdict == first.verdict; });
  if (cause == runner::Guard::LostDevice)
    return std::nullopt;
  if (cause == runner::Guard::Driver)
    return first;
  return Outcome{.verdict = Verdict::Inconclusive,
                 .summary = "it failed once, and not again",
                 .evidence = {{"once", first.summary}}};
}

} // namespace phifuzz::bundle
