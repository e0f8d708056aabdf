#include "harness/store/Schema.h"

#include "harness/store/Database.h"

namespace phifuzz {
namespace {

// A released step never changes. Each only adds tables, so that an older
// campaign can also be read where it lies.

constexpr const char *toFormat1[] = {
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
    "PRAGMA user_version = 1",
};

constexpr const char *toFormat2[] = {
    "CREATE TABLE dates(id TEXT PRIMARY KEY, found_at, changed_at)",
    "CREATE TABLE firings(pattern, pass, op, types, count)",
    "CREATE TABLE blocks(stamp, total, bitmap)",
    "PRAGMA user_version = 2",
};

constexpr llvm::ArrayRef<const char *> steps[] = {toFormat1, toFormat2};
static_assert(std::size(steps) == campaignFormatVersion);

} // namespace

void upgradeSchema(Database &database, int64_t version) {
  database.run("BEGIN IMMEDIATE");
  for (llvm::ArrayRef<const char *> step : llvm::drop_begin(steps, version))
    for (const char *statement : step)
      database.run(statement);
}

} // namespace phifuzz
