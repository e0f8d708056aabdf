#include "harness/store/Merge.h"

#include "core/Files.h"
#include "harness/search/Corpus.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace phifuzz {
namespace {

/// Of two copies of something that only grows, keeps the one that grew more.
template <typename Map, typename Measure>
void keepLarger(Map &own, const Map &other, Measure measure) {
  for (const auto &[key, value] : other)
    if (auto [found, isNew] = own.try_emplace(key, value);
        !isNew &&
        std::invoke(measure, value) > std::invoke(measure, found->second))
      found->second = value;
}

llvm::Error mergeFinding(Store &store, CampaignState &state,
                         const std::string &id, const Entry &other) {
  auto [found, isNew] = state.findings.try_emplace(id, other);
  Entry &own = found->second;
  // A campaign that has found it new must not be overruled. Resuming the result
  // decides it again.
  bool isKnown = own.finding.known && other.finding.known;
  own.firstSeconds = std::min(own.firstSeconds, other.firstSeconds);
  own.file = store.caseFileOf(id);
  own.foundAt = std::min(own.foundAt, other.foundAt);
  if (own.changedAt == other.changedAt
          ? own.state == "open" || other.state == "back"
          : own.changedAt < other.changedAt) {
    own.state = other.state;
    own.changedAt = other.changedAt;
  }
  // A finding whose folder was deleted keeps its counts and its evidence.
  std::optional<FindingFiles> files =
      llvm::expectedToOptional(FindingFiles::readBeside(other.file));
  if (files && (isNew || !llvm::sys::fs::exists(own.file) ||
                own.isImprovedBy(other.finding, other.ops))) {
    own.finding = other.finding;
    own.ops = other.ops;
    if (llvm::Error error = store.saveFiles(id, *files))
      return error;
  }
  own.finding.known = isKnown;
  for (const std::string &file : otherCasesBeside(other.file))
    if (auto text = llvm::expectedToOptional(readFile(file)))
      if (llvm::Error error = store.saveOtherCase(id, *text))
        return error;
  return llvm::Error::success();
}

} // namespace

llvm::Error mergeInto(Store &store, CampaignState &state,
                      const CampaignState &other) {
  bool isOtherBuild = other.buildStamp != state.buildStamp;
  bool isOutdated = isOtherBuild && state.continues(other);
  if (state.toolchain.empty() ||
      (isOtherBuild && !isOutdated && other.continues(state))) {
    state.forgetCompiler();
    state.toolchain = other.toolchain;
    state.buildStamp = other.buildStamp;
    state.replayOptions = other.replayOptions;
    state.lastSeed = other.lastSeed;
    state.lastCommand = other.lastCommand;
  }
  for (const auto &[id, entry] : other.findings)
    if (llvm::Error error = mergeFinding(store, state, id, entry))
      return error;
  keepLarger(state.runs, other.runs, &Run::seconds);
  keepLarger(state.cursors, other.cursors, std::identity());
  if (isOutdated)
    return llvm::Error::success();
  state.explored.add(other.explored);
  for (const auto &[generator, steering] : other.steering)
    keepLarger(state.steering[generator].records, steering.records,
               &Steering::Record::uses);
  return llvm::Error::success();
}

llvm::Error mergeCorpora(Store &store, llvm::StringRef otherFolder) {
  std::error_code code;
  for (llvm::sys::fs::directory_iterator
           family(Store::corpusFolderOf(otherFolder), code),
       end;
       family != end && !code; family.increment(code)) {
    if (!llvm::sys::fs::is_directory(family->path()))
      continue;
    auto other = Corpus::read(family->path());
    if (!other)
      return other.takeError();
    auto own = Corpus::read(store.corpusFolder() + "/" +
                            llvm::sys::path::filename(family->path()).str());
    if (!own)
      return own.takeError();
    own->add(*other);
    if (llvm::Error error = own->save())
      return error;
  }
  return llvm::Error::success();
}

} // namespace phifuzz
