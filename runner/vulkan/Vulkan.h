#pragma once

#include "runner/job/Job.h"

#include <memory>

namespace phifuzz::runner {

/// A Vulkan instance and its devices of version 1.2 or later. Vulkan-Hpp
/// reports failures as exceptions; all but `run` let them through.
class Vulkan {
public:
  /// With `validate`, a complaint of the Khronos validation layer is printed
  /// and makes the job count as crashed.
  static std::unique_ptr<Vulkan> create(bool validate);
  virtual ~Vulkan() = default;

  virtual const std::vector<job::Device> &devices() const = 0;

  /// Opens `devices()[index]`, with every feature that a binary may need.
  virtual void open(size_t index) = 0;

  /// Runs a job on the open device, which after `Crashed` is of no more use.
  virtual job::Result run(const job::Job &job) = 0;
};

} // namespace phifuzz::runner
