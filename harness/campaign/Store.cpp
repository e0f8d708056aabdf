#include "harness/campaign/Store.h"

#include "core/Errors.h"
#include "harness/campaign/Database.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using llvm::StringRef;

namespace phifuzz {
namespace {

constexpr const char *databaseName = "campaign.sqlite";

constexpr const char *schema[] = {
    "CREATE TABLE meta(name TEXT PRIMARY KEY, value)",
    "CREATE TABLE counts(generator, name, count, PRIMARY KEY(generator, name))",
    "CREATE TABLE findings(id TEXT PRIMARY KEY, kind, in_driver, pass, "
    "pattern, op, type_class, "
    "cause, summary, line, col, flaky, known, state, count, first_seconds, "
    "ops)",
    "CREATE TABLE evidence(id, position, label, text, PRIMARY KEY(id, "
    "position))",
    "CREATE TABLE groups(unreduced_id TEXT PRIMARY KEY, id, hits)",
    "CREATE TABLE cursors(sequence TEXT PRIMARY KEY, next)",
    "CREATE TABLE features(generator, feature, uses, blame, PRIMARY "
    "KEY(generator, feature))",
};

int64_t whole(uint64_t number) { return static_cast<int64_t>(number); }

void saveFinding(Database &database, const std::string &id,
                 const Entry &entry) {
  const Finding &f = entry.finding;
  database.run(
      "REPLACE INTO findings VALUES(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
      {id, nameOf(f.kind).str(), whole(f.inDriver), f.pass, f.pattern, f.op,
       f.typeClass, f.cause, f.summary, whole(f.line), whole(f.column),
       whole(f.flaky), whole(entry.known), entry.state, whole(entry.count),
       entry.firstSeconds, whole(entry.ops)});
  for (auto [position, line] : llvm::enumerate(f.evidence))
    database.run("INSERT INTO evidence VALUES(?,?,?,?)",
                 {id, whole(position), line.label, line.text});
}

void loadFinding(Database::Row &row, Entry &entry) {
  Finding &f = entry.finding;
  f.kind = parseKind(row.text()).value_or(Kind::Crash);
  f.inDriver = row.integer();
  for (std::string *field :
       {&f.pass, &f.pattern, &f.op, &f.typeClass, &f.cause, &f.summary})
    *field = row.text();
  f.line = row.integer();
  f.column = row.integer();
  f.flaky = row.integer();
  entry.known = row.integer();
  entry.state = row.text();
  entry.count = row.integer();
  entry.firstSeconds = row.real();
  entry.ops = row.integer();
}

} // namespace

Store::Store(StringRef folder)
    : folder((folder.size() > 1 ? folder.rtrim('/') : folder).str()) {}

Store::~Store() {
  database.reset();
  if (lock >= 0)
    close(lock);
}

std::string Store::pathOf(const llvm::Twine &name) const {
  return (folder + "/" + name).str();
}

std::string Store::caseFileOf(StringRef id) const {
  return pathOf("findings/" + id + "/case.mlir");
}

llvm::Error Store::connect(bool mayCreate) {
  database = std::make_unique<Database>(pathOf(databaseName));
  int64_t version = 0;
  database->run("PRAGMA user_version", {},
                [&](Database::Row row) { version = row.integer(); });
  if (version > campaignFormatVersion)
    return badInput(folder + ": the campaign has format " +
                    llvm::Twine(version) + ", which needs a newer phifuzz");
  if (version == 0 && mayCreate) {
    static_assert(campaignFormatVersion == 1);
    database->run("BEGIN");
    for (const char *table : schema)
      database->run(table);
    database->run("PRAGMA user_version = 1");
  }
  return database->finish();
}

llvm::Expected<std::unique_ptr<Store>> Store::openToWrite(StringRef folder) {
  if (llvm::sys::fs::is_regular_file(folder))
    return badInput(folder + ": a campaign needs a folder, and this is a file");
  if (std::error_code code = llvm::sys::fs::create_directories(folder))
    return broken(folder + ": cannot create: " + code.message());
  std::unique_ptr<Store> store(new Store(folder));
  store->lock =
      open(store->pathOf("lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (store->lock < 0)
    return broken(folder + ": cannot write: " + llvm::sys::StrError());
  if (flock(store->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return broken(folder + ": another campaign is running in this folder");
  if (llvm::Error error = store->connect(/*mayCreate=*/true))
    return error;
  return store;
}

llvm::Expected<std::unique_ptr<Store>> Store::openToRead(StringRef folder) {
  std::unique_ptr<Store> store(new Store(folder));
  if (!llvm::sys::fs::exists(store->pathOf(databaseName)))
    return badInput(folder + ": there is no campaign here");
  if (llvm::Error error = store->connect(/*mayCreate=*/false))
    return error;
  return store;
}

llvm::Expected<CampaignState> Store::load() {
  using Row = Database::Row;
  CampaignState state;
  Summary &summary = state.summary;
  auto meta = [&](const char *name, llvm::function_ref<void(Row)> read) {
    database->run("SELECT value FROM meta WHERE name = ?", {name}, read);
  };
  database->run("BEGIN");
  meta("toolchain", [&](Row row) { summary.toolchain = row.text(); });
  meta("build", [&](Row row) { state.buildStamp = row.text(); });
  meta("seed", [&](Row row) { state.lastSeed = row.integer(); });
  meta("seconds", [&](Row row) { summary.seconds = row.real(); });
  meta("cpu_seconds", [&](Row row) { summary.cpuSeconds = row.real(); });
  database->run("SELECT * FROM counts", {}, [&](Row row) {
    Tally &tally = summary.tallies[row.text()];
    uint64_t &count = tally.counts[row.text()];
    count = row.integer();
  });
  database->run("SELECT * FROM findings", {}, [&](Row row) {
    std::string id = row.text();
    loadFinding(row, summary.findings[id]);
    summary.findings[id].file = caseFileOf(id);
  });
  database->run("SELECT id, label, text FROM evidence ORDER BY id, position",
                {}, [&](Row row) {
                  Finding &finding = summary.findings[row.text()].finding;
                  finding.evidence.push_back({row.text(), row.text()});
                });
  database->run("SELECT * FROM groups", {}, [&](Row row) {
    CampaignState::Group &group = state.groups[row.text()];
    group = {row.text(), static_cast<uint64_t>(row.integer())};
  });
  database->run("SELECT * FROM cursors", {}, [&](Row row) {
    uint64_t &next = state.cursors[row.text()];
    next = row.integer();
  });
  database->run("SELECT * FROM features", {}, [&](Row row) {
    Steering &steering = state.steering[row.text()];
    Steering::Record &record = steering.records[row.text()];
    record = {row.real(), row.real()};
  });
  if (llvm::Error error = database->finish())
    return error;
  return state;
}

llvm::Error Store::save(const CampaignState &state) {
  const Summary &summary = state.summary;
  auto meta = [&](const char *name, const Database::Value &value) {
    database->run("REPLACE INTO meta VALUES(?,?)", {name, value});
  };
  database->run("BEGIN IMMEDIATE");
  meta("toolchain", summary.toolchain);
  meta("build", state.buildStamp);
  if (state.lastSeed)
    meta("seed", whole(*state.lastSeed));
  meta("seconds", summary.seconds);
  meta("cpu_seconds", summary.cpuSeconds);
  for (const auto &[generator, tally] : summary.tallies)
    for (const auto &[name, count] : tally.counts)
      database->run("REPLACE INTO counts VALUES(?,?,?)",
                    {generator, name, whole(count)});
  database->run("DELETE FROM evidence");
  for (const auto &[id, entry] : summary.findings)
    saveFinding(*database, id, entry);
  database->run("DELETE FROM groups");
  for (const auto &[key, group] : state.groups)
    if (!group.id.empty())
      database->run("INSERT INTO groups VALUES(?,?,?)",
                    {key, group.id, whole(group.hits)});
  for (const auto &[sequence, next] : state.cursors)
    database->run("REPLACE INTO cursors VALUES(?,?)", {sequence, whole(next)});
  for (const auto &[generator, steering] : state.steering)
    for (const auto &[feature, record] : steering.records)
      database->run("REPLACE INTO features VALUES(?,?,?,?)",
                    {generator, feature.str(), record.uses, record.blame});
  return database->finish();
}

} // namespace phifuzz
