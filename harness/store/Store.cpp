#include "harness/store/Store.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/store/Database.h"
#include "harness/store/Schema.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using llvm::StringRef;

namespace phifuzz {
namespace {

constexpr const char *databaseName = "campaign.sqlite";

/// Starts the rows of `meta` that hold a finding's `listedAs`.
constexpr StringRef listedPrefix = "listed/";

constexpr unsigned maxOtherCases = 4;

/// What a campaign writes, and so may replace or delete.
constexpr const char *ownNames[] = {"report.html", "profile.json", "findings",
                                    "waiting",     "unchecked",    "slow",
                                    "corpus"};

int64_t whole(uint64_t number) { return static_cast<int64_t>(number); }

void saveFinding(Database &database, const std::string &id,
                 const Entry &entry) {
  const Finding &f = entry.finding;
  database.run("REPLACE INTO findings VALUES(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
               {id, nameOf(f.kind).str(), whole(f.inDriver), f.pass, f.pattern,
                f.op, nameOf(f.symptom).str(), f.cause, f.summary,
                whole(f.line), whole(f.column), whole(f.flaky), whole(f.known),
                entry.state, entry.firstSeconds, whole(entry.ops)});
  database.run("REPLACE INTO dates VALUES(?,?,?)",
               {id, entry.foundAt, entry.changedAt});
  database.run("REPLACE INTO meta VALUES(?,?)",
               {listedPrefix.str() + id, f.listedAs});
  for (auto [position, line] : llvm::enumerate(f.evidence))
    database.run("INSERT INTO evidence VALUES(?,?,?,?)",
                 {id, whole(position), line.label, line.text});
}

void loadFinding(Database::Row &row, Entry &entry) {
  Finding &f = entry.finding;
  f.kind = parseKind(row.text()).value_or(Kind::Crash);
  f.inDriver = row.integer();
  std::string symptom;
  for (std::string *field :
       {&f.pass, &f.pattern, &f.op, &symptom, &f.cause, &f.summary})
    *field = row.text();
  f.symptom = parseSymptom(symptom).value_or(Symptom::None);
  f.line = row.integer();
  f.column = row.integer();
  f.flaky = row.integer();
  f.known = row.integer();
  entry.state = row.text();
  entry.firstSeconds = row.real();
  entry.ops = row.integer();
}

void saveRun(Database &database, const std::string &id, const Run &run) {
  database.run("REPLACE INTO runs VALUES(?,?,?)",
               {id, run.seconds, run.cpuSeconds});
  for (const auto &[generator, tally] : run.tallies)
    for (const auto &[name, count] : tally.counts)
      database.run("REPLACE INTO counts VALUES(?,?,?,?)",
                   {id, generator, name, whole(count)});
  for (const auto &[finding, count] : run.hits)
    database.run("REPLACE INTO hits VALUES(?,?,?)",
                 {id, finding, whole(count)});
  database.run("DELETE FROM samples WHERE run = ?", {id});
  for (const Sample &sample : run.timeline)
    database.run("REPLACE INTO samples VALUES(?,?,?,?,?)",
                 {id, sample.seconds, whole(sample.cases),
                  whole(sample.findings), whole(sample.blocks)});
}

void loadRuns(Database &database, std::map<std::string, Run> &runs) {
  using Row = Database::Row;
  database.run("SELECT * FROM runs", {}, [&](Row row) {
    Run &run = runs[row.text()];
    run.seconds = row.real();
    run.cpuSeconds = row.real();
  });
  database.run("SELECT * FROM counts", {}, [&](Row row) {
    uint64_t &count = runs[row.text()].tallies[row.text()].counts[row.text()];
    count = row.integer();
  });
  database.run("SELECT * FROM hits", {}, [&](Row row) {
    uint64_t &count = runs[row.text()].hits[row.text()];
    count = row.integer();
  });
  database.run("SELECT * FROM samples ORDER BY run, seconds", {}, [&](Row row) {
    Sample &sample = runs[row.text()].timeline.emplace_back();
    sample.seconds = row.real();
    for (uint64_t *field : {&sample.cases, &sample.findings, &sample.blocks})
      *field = row.integer();
  });
}

void saveExplored(Database &database, const Explored &explored) {
  database.run("DELETE FROM firings");
  for (const auto &[f, count] : explored.firings)
    database.run("INSERT INTO firings VALUES(?,?,?,?,?)",
                 {f.pattern, f.pass, f.op, f.types, whole(count)});
  Database::Blob bitmap{std::string((explored.blocks.size() + 7) / 8, '\0')};
  for (unsigned block : explored.blocks.set_bits())
    bitmap.bytes[block / 8] |= 1 << block % 8;
  database.run("DELETE FROM blocks");
  database.run("INSERT INTO blocks VALUES(?,?,?)",
               {whole(explored.stamp), whole(explored.blocks.size()), bitmap});
}

void saveLessonsTo(Database &database, const CampaignState &state) {
  for (const auto &[generator, steering] : state.steering)
    for (const auto &[feature, record] : steering.records)
      database.run("REPLACE INTO features VALUES(?,?,?,?)",
                   {generator, feature.str(), record.uses, record.blame});
  saveExplored(database, state.explored);
}

void loadExplored(Database &database, Explored &explored) {
  database.run("SELECT * FROM firings", {}, [&](Database::Row row) {
    Firing firing{row.text(), row.text(), row.text(), row.text()};
    explored.firings[firing] = row.integer();
  });
  database.run("SELECT * FROM blocks", {}, [&](Database::Row row) {
    explored.stamp = row.integer();
    uint64_t total = row.integer();
    std::string bitmap = row.text();
    explored.blocks.resize(std::min<uint64_t>(total, 8 * bitmap.size()));
    for (unsigned block = 0; block < explored.blocks.size(); ++block)
      if (bitmap[block / 8] & 1 << block % 8)
        explored.blocks.set(block);
  });
}

/// A runaway pass can make IR of any size.
std::string abridge(StringRef ir) {
  constexpr size_t maxBytes = 1 << 20;
  constexpr StringRef ending = "\n// The rest is left out.\n";
  if (ir.size() <= maxBytes)
    return ir.str();
  return (ir.take_front(maxBytes - ending.size()) + ending).str();
}

std::string beside(StringRef file, StringRef name) {
  return (llvm::sys::path::parent_path(file) + "/" + name).str();
}

/// Not `.mlir`, so that a folder of findings has one case for each.
std::string otherCase(StringRef caseFile, unsigned number) {
  return beside(caseFile, "other-" + std::to_string(number) + ".case");
}

} // namespace

std::vector<std::string> otherCasesBeside(StringRef caseFile) {
  std::vector<std::string> files;
  for (unsigned number = 1; number <= maxOtherCases; ++number)
    if (std::string file = otherCase(caseFile, number);
        llvm::sys::fs::exists(file))
      files.push_back(file);
  return files;
}

llvm::Error Store::saveOtherCase(StringRef id, StringRef text) const {
  for (unsigned number = 1; number <= maxOtherCases; ++number) {
    std::string file = otherCase(caseFileOf(id), number);
    if (!llvm::sys::fs::exists(file))
      return writeFile(file, text);
    if (llvm::expectedToOptional(readFile(file)) == text)
      break;
  }
  return llvm::Error::success();
}

llvm::Expected<FindingFiles> FindingFiles::readBeside(StringRef caseFile) {
  FindingFiles files;
  if (llvm::Error error = readFile(caseFile).moveInto(files.testCase))
    return error;
  files.before =
      llvm::expectedToOptional(readFile(beside(caseFile, "before.txt")))
          .value_or("");
  files.after =
      llvm::expectedToOptional(readFile(beside(caseFile, "after.txt")))
          .value_or("");
  return files;
}

llvm::Error Store::saveFiles(StringRef id, const FindingFiles &files) const {
  std::string caseFile = caseFileOf(id);
  // Not `.mlir`, so that `check` on the folder meets only cases.
  for (auto [name, text] :
       {std::pair{"before.txt", &files.before}, {"after.txt", &files.after}}) {
    std::string path = beside(caseFile, name);
    if (text->empty())
      unlink(path.c_str());
    else if (llvm::Error error =
                 writeFile(path, abridge(*text), Outlives::Machine))
      return error;
  }
  return writeFile(caseFile, files.testCase, Outlives::Machine);
}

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

std::string Store::corpusFolderOf(StringRef campaign) {
  return campaign.str() + "/corpus";
}

llvm::Error Store::connect(bool mayCreate) {
  database = std::make_unique<Database>(pathOf(databaseName));
  int64_t version = 0, tables = 0;
  database->run("PRAGMA user_version", {},
                [&](Database::Row row) { version = row.integer(); });
  database->run("SELECT count(*) FROM sqlite_master", {},
                [&](Database::Row row) { tables = row.integer(); });
  if (version > campaignFormatVersion)
    return badInput(folder + ": the campaign has format " +
                    llvm::Twine(version) + ", which needs a newer phifuzz");
  if (version == 0 && tables == 0 && mayCreate)
    createSchema(*database);
  else if (version != campaignFormatVersion)
    return llvm::joinErrors(
        database->finish(),
        badInput(folder + (tables == 0 ? ": there is no campaign here"
                                       : ": no release of phifuzz wrote this "
                                         "campaign.sqlite")));
  return database->finish();
}

llvm::Expected<std::unique_ptr<Store>> Store::openToWrite(StringRef folder) {
  if (llvm::sys::fs::is_regular_file(folder))
    return badInput(folder + ": a campaign needs a folder, and this is a file");
  if (std::error_code code = llvm::sys::fs::create_directories(folder))
    return broken(folder + ": cannot create: " + code.message());
  std::unique_ptr<Store> store(new Store(folder));
  if (!llvm::sys::fs::exists(store->pathOf(databaseName)))
    for (const char *own : ownNames)
      if (llvm::sys::fs::exists(store->pathOf(own)))
        return badInput(folder + ": this is no campaign, and one would write " +
                        "over its '" + own + "'; choose another --out");
  store->lock =
      open(store->pathOf("lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (store->lock < 0)
    return broken(folder + ": cannot write: " + llvm::sys::StrError());
  if (flock(store->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return broken(folder + ": another campaign is running in this folder");
  if (llvm::Error error = store->connect(/*mayCreate=*/true))
    return error;
  // Not the whole folder, which may also hold its user's files.
  for (const char *own : ownNames)
    removeUnfinishedFiles(store->pathOf(own));
  return store;
}

llvm::Expected<CampaignState> Store::read(StringRef folder) {
  Store store(folder);
  if (!llvm::sys::fs::exists(store.pathOf(databaseName)))
    return badInput(folder + ": there is no campaign here");
  if (llvm::Error error = store.connect(/*mayCreate=*/false))
    return error;
  return store.load();
}

llvm::Expected<CampaignState> Store::load() {
  using Row = Database::Row;
  CampaignState state;
  auto meta = [&](const char *name, llvm::function_ref<void(Row)> read) {
    database->run("SELECT value FROM meta WHERE name = ?", {name}, read);
  };
  database->run("BEGIN");
  meta("toolchain", [&](Row row) { state.toolchain = row.text(); });
  meta("build", [&](Row row) { state.buildStamp = row.text(); });
  meta("seed", [&](Row row) { state.lastSeed = row.integer(); });
  meta("replay", [&](Row row) { state.replayOptions = row.text(); });
  meta("command", [&](Row row) { state.lastCommand = row.text(); });
  loadRuns(*database, state.runs);
  database->run("SELECT * FROM findings", {}, [&](Row row) {
    std::string id = row.text();
    loadFinding(row, state.findings[id]);
    state.findings[id].file = caseFileOf(id);
    state.findings[id].finding.id = id;
  });
  database->run("SELECT name, value FROM meta", {}, [&](Row row) {
    std::string name = row.text();
    if (StringRef id = name; id.consume_front(listedPrefix))
      state.findings[id.str()].finding.listedAs = row.text();
  });
  database->run("SELECT id, label, text FROM evidence ORDER BY id, position",
                {}, [&](Row row) {
                  Finding &finding = state.findings[row.text()].finding;
                  finding.evidence.push_back({row.text(), row.text()});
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
  database->run("SELECT * FROM dates", {}, [&](Row row) {
    Entry &entry = state.findings[row.text()];
    entry.foundAt = row.integer();
    entry.changedAt = row.integer();
  });
  loadExplored(*database, state.explored);
  if (llvm::Error error = database->finish())
    return error;
  return state;
}

llvm::Error Store::save(const CampaignState &state, StringRef onlyRun) {
  auto meta = [&](const char *name, const Database::Value &value) {
    database->run("REPLACE INTO meta VALUES(?,?)", {name, value});
  };
  database->run("BEGIN IMMEDIATE");
  meta("toolchain", state.toolchain);
  meta("build", state.buildStamp);
  if (state.lastSeed)
    meta("seed", whole(*state.lastSeed));
  meta("replay", state.replayOptions);
  meta("command", state.lastCommand);
  for (const auto &[id, run] : state.runs)
    if (onlyRun.empty() || id == onlyRun)
      saveRun(*database, id, run);
  database->run("DELETE FROM evidence");
  for (const auto &[id, entry] : state.findings)
    saveFinding(*database, id, entry);
  for (const auto &[sequence, next] : state.cursors)
    database->run("REPLACE INTO cursors VALUES(?,?)", {sequence, whole(next)});
  if (onlyRun.empty())
    saveLessonsTo(*database, state);
  return database->finish();
}

llvm::Error Store::saveLessons(const CampaignState &state) {
  database->run("BEGIN IMMEDIATE");
  saveLessonsTo(*database, state);
  return database->finish();
}

} // namespace phifuzz
