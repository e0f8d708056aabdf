#pragma once

// A runner's side of its standard streams.

#include "runner/job/Job.h"

#include <cstdio>

namespace phifuzz::job {

/// Drivers and layers print to stdout, so answers go to a copy of it and their
/// words go to stderr. Null if it is closed.
FILE *takeStdout();

bool send(FILE *answers, const Bytes &message);

/// The next message on stdin, or as much as there is of it.
Bytes receive();

} // namespace phifuzz::job
