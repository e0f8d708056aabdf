#include "harness/store/Schema.h"

#include "harness/store/Database.h"

namespace phifuzz {

// Released tables never change. Nothing reads `groups`, but the release needs
// it to open a campaign. `type_class` holds a finding's symptom.
static constexpr const char *statements[] = {
    "CREATE TABLE meta(name TEXT PRIMARY KEY, value)",
    "CREATE TABLE runs(run TEXT PRIMARY KEY, seconds, cpu_seconds)",
    "CREATE TABLE counts(run, generator, name, count, PRIMARY KEY(run, "
    "generator, name))",
    "CREATE TABLE hits(run, id, count, PRIMARY KEY(run, id))",
    "CREATE TABLE samples(run, seconds, cases, findings, blocks, PRIMARY "
    "KEY(run, seconds))",
    "CREATE TABLE findings(id TEXT PRIMARY KEY, kind, in_driver, pass, "
    "pattern, op, type_class, "
    "cause, summary, line, col, flaky, known, state, first_seconds, "
    "ops)",
    "CREATE TABLE evidence(id, position, label, text, PRIMARY KEY(id, "
    "position))",
    "CREATE TABLE groups(unreduced_id TEXT PRIMARY KEY, id, hits)",
    "CREATE TABLE cursors(sequence TEXT PRIMARY KEY, next)",
    "CREATE TABLE features(generator, feature, uses, blame, PRIMARY "
    "KEY(generator, feature))",
    "CREATE TABLE dates(id TEXT PRIMARY KEY, found_at, changed_at)",
    "CREATE TABLE firings(pattern, pass, op, types, count)",
    "CREATE TABLE blocks(stamp, total, bitmap)",
    "PRAGMA user_version = 2",
};

void createSchema(Database &database) {
  database.run("BEGIN IMMEDIATE");
  for (const char *statement : statements)
    database.run(statement);
}

} // namespace phifuzz
