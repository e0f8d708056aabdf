#pragma once

#include "runner/bundle/Bundle.h"
#include "runner/client/Connection.h"

#include <optional>

namespace phifuzz::bundle {

/// Runs cases on one device, and decides whose fault a difference is.
class Judge {
public:
  explicit Judge(runner::Connection &connection) : connection(connection) {}

  /// The verdict, its summary and its evidence. Nothing if the device is of no
  /// more use, and `problem` then says why.
  std::optional<Outcome> judge(const Work &work);

  std::string problem;

private:
  bool reachDevice();
  bool deviceStillWorks();
  Outcome attempt(const Launch &launch, Basis basis);
  Outcome attempt(const Work &work);

  runner::Connection &connection;
  /// The latest launch of a right binary that the device got right.
  std::optional<Launch> control;
};

} // namespace phifuzz::bundle
