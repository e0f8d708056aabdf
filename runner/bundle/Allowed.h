#pragma once

#include "runner/bundle/Bundle.h"

#include <optional>

namespace phifuzz::bundle {

/// An error bound as `Allowed::errors` holds it, rounded up.
uint16_t packError(double error);

/// Where a device's buffers hold what a launch does not allow.
struct Mismatch {
  size_t set = 0;
  /// The position in `Job::bindings`.
  size_t slot = 0;
  size_t element = 0;
  /// "77", "1.5 +/- 1.2e-07".
  std::string expected, actual;
};

/// The first one. `outputs` are the launch's inputs after their dispatches.
std::optional<Mismatch>
findMismatch(const Launch &launch, const std::vector<job::BufferSet> &outputs);

/// `[1, 2, ...]`: the first elements of a buffer of that type.
std::string formatBuffer(const Allowed &type, const Bytes &buffer);

} // namespace phifuzz::bundle
