#pragma once

#include "runner/bundle/Bundle.h"
#include "runner/client/Guard.h"

#include <optional>

namespace phifuzz::bundle {

/// Runs cases on one device, and decides whose fault a difference is.
class Judge {
public:
  explicit Judge(runner::Connection &connection)
      : connection(connection), guard(connection) {}

  /// The verdict, its summary and its evidence. Nothing if the device is of no
  /// more use, and `whyLost` then says why.
  std::optional<Outcome> judge(const Work &work);
  const std::string &whyLost() const { return guard.whyLost(); }

private:
  Outcome attempt(const Launch &launch, Basis basis);
  Outcome attempt(const Work &work);

  runner::Connection &connection;
  runner::Guard guard;
};

} // namespace phifuzz::bundle
