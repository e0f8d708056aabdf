#pragma once

#include "runner/job/Job.h"

#include <memory>

namespace phifuzz::runner {

/// An OpenCL device that takes SPIR-V. A job's binding N is the kernel's
/// parameter N.
class OpenClDevice {
public:
  /// None if there is no OpenCL loader.
  static std::vector<std::unique_ptr<OpenClDevice>> findAll();
  virtual ~OpenClDevice() = default;

  virtual job::Result run(const job::Job &job) = 0;

  job::Device description;
};

} // namespace phifuzz::runner
