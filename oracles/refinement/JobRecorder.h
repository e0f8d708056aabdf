#pragma once

#include "oracles/drivers/Driver.h"
#include "oracles/refinement/Signature.h"
#include "runner/bundle/Bundle.h"
#include "runner/job/Needs.h"

namespace phifuzz::refinement {

/// Stands in for a device that is not at hand. It keeps the jobs that it is
/// given, each with what a device may make of it, and answers as the machine
/// does. So a bundle holds just the runs that a campaign would give a driver.
class JobRecorder final : public Driver {
public:
  llvm::StringRef name() const override { return "a device"; }
  llvm::StringRef deviceName() const override { return name(); }
  unsigned subgroupSize() const override { return job::leastSubgroupSize; }
  std::string whyUnsupported(llvm::ArrayRef<uint32_t>) const override {
    return {};
  }
  job::Result run(job::Job job) override;

  /// The jobs that follow are those of a miscompiled program, on an input that
  /// gave `expected` for its source and `actual` for it.
  void noteMiscompilation(const Signature &signature, const Run &expected,
                          const Run &actual, unsigned sourceSubgroupSize);

  /// Without launches if a device can tell nothing about the program.
  bundle::Work takeWork();

private:
  void keep(bundle::Launch launch);
  void keepDisputed(const job::Job &job, const machine::Kernel &kernel);

  bundle::Work work;
  /// Whether a job has come that a device cannot be judged on, although the
  /// basis needs them all.
  bool isIncomplete = false;
  /// For `Basis::Source`: its buffers, undecided where the binary is right.
  std::vector<Array> disputed;
  unsigned disputedSubgroupSize = 0;
};

} // namespace phifuzz::refinement
