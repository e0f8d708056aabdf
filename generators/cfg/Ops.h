#pragma once

#include "generators/cfg/Body.h"

namespace phifuzz::gen::cfg {

/// Writes a few ops that feed each other, and observes what is left.
void writeOps(Body &body);

/// The ops that `writeOps` draws from.
std::vector<std::string> tabledOps();

} // namespace phifuzz::gen::cfg
