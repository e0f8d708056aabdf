#pragma once

#include "runner/client/Connection.h"

#include <cstdio>

namespace phifuzz::bundle {

/// The statuses of `phifuzz-vulkan`, which mean what those of `phifuzz` do.
enum ExitStatus { ExitDone, ExitFinding, ExitBadInput, ExitBroken };

/// Prints an error on stderr, and gives `status`.
ExitStatus fail(ExitStatus status, const std::string &message);

/// The devices that `filters` choose. Prints why if there are none.
ExitStatus chooseDevices(const RunnerCommand &runner,
                         std::span<const std::string> filters,
                         std::vector<runner::Endpoint> &endpoints);

struct RunOptions {
  /// A bundle's folder, or the file of its cases.
  std::string bundle;
  /// The folder for the results. Empty: `results` beside the cases.
  std::string out;
  /// As for `runner::keepMatching`.
  std::vector<std::string> devices;
  /// A part of the name of each case to run.
  std::string name;
  /// The numbers of the first and last case to run, from 1.
  uint32_t from = 1, to = UINT32_MAX;
  /// For one job.
  std::chrono::milliseconds timeout = std::chrono::seconds(20);
};

/// Runs a bundle on each device in turn. The outcome goes to `out` in words,
/// and to a file of results for each device.
ExitStatus runBundle(const RunOptions &options, const RunnerCommand &runner,
                     FILE *out);

} // namespace phifuzz::bundle
