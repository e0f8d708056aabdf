#pragma once

#include "runner/client/Connection.h"

#include <functional>

namespace phifuzz::runner {

/// Keeps what is wrong with a device from being held against a job. A reset
/// takes the work of every process along, and may leave a device that fails on
/// everything.
class Guard {
public:
  explicit Guard(Connection &connection) : connection(connection) {}

  /// Whether the connection has a process that has got a trivial job right. It
  /// waits for a device that is being reset, and gives up on it for good.
  bool reachDevice();

  enum Cause { Driver, Chance, LostDevice };
  /// Why work has failed. It is the driver's fault if it fails again in a fresh
  /// process, and the device still works after that.
  Cause explainFailure(const std::function<bool()> &failsAgain);

  /// Why the device is of no more use, or nothing.
  const std::string &whyLost() const { return problem; }

private:
  std::string tryDevice();

  Connection &connection;
  std::string problem;
  pid_t triedProcess = 0;
};

} // namespace phifuzz::runner
