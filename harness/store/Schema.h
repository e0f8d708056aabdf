#pragma once

namespace phifuzz {

class Database;

/// The layout of a campaign's folder. The first release had format 2.
constexpr int campaignFormatVersion = 2;

/// Fills an empty database. It leaves one transaction open.
void createSchema(Database &database);

} // namespace phifuzz
