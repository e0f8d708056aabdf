#pragma once

#include <cstdint>

namespace phifuzz {

class Database;

/// The newest layout of a campaign's folder that this build reads.
constexpr int campaignFormatVersion = 2;

/// Turns a database of that version, which is 0 for an empty one, into one of
/// the newest. It leaves one transaction open.
void upgradeSchema(Database &database, int64_t version);

} // namespace phifuzz
