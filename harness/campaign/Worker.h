#pragma once

#include "core/Wire.h"
#include "harness/search/Aim.h"
#include "harness/triage/Triage.h"

#include <chrono>

namespace phifuzz {

constexpr llvm::StringLiteral uncheckedReason = "phifuzz could not check it";

/// What the supervisor asks of a worker: to triage one finding, or else to
/// generate and examine a run of cases.
struct Task {
  std::optional<Report> toTriage;
  uint64_t firstIndex = 0;
  /// For the cases from that index on.
  std::vector<CaseOrder> plans;
  /// The run is cut short at this time, and after a hang, so that neither the
  /// end of a campaign nor steering waits for a run of slow cases. A reduction
  /// stops there too, and its finding is then only confirmed.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// Whether to learn of every case what each pass did to it, at any cost.
  bool tracksPasses = false;
  /// The weights of steering, by generator and feature.
  std::map<std::string, std::map<std::string, double>> weights;
};

struct TaskResult {
  std::optional<Report> triaged;
  /// Whether that met the deadline.
  bool isCutShort = false;
  std::vector<ExaminedCase> cases;
};

/// Does one task. Workers keep no state, so any of them may die at any time.
/// `aim` may be null.
TaskResult work(const Task &task, const CaseSource &source,
                const Curiosity &curiosity, Aim *aim, double driverShare,
                Assessor &assessor);

void fields(auto &visit, Report &x) {
  visit(x.finding, x.testCase, x.ops, x.before, x.after, x.isOnlySlow);
}
void fields(auto &visit, CaseOrder &x) {
  visit(x.generator, x.parent, x.parentName, x.donor, x.candidates, x.wanted,
        x.isProbe);
}
void fields(auto &visit, Task &x) {
  visit(x.toTriage, x.firstIndex, x.plans, x.deadline, x.tracksPasses,
        x.weights);
}
void fields(auto &visit, ExaminedCase &x) {
  visit(x.generator, x.features, x.outcome, x.failure, x.testCase, x.sightings,
        x.reach, x.tape, x.seconds, x.meetsAim);
}
void fields(auto &visit, TaskResult &x) {
  visit(x.triaged, x.isCutShort, x.cases);
}

} // namespace phifuzz
