#include "harness/search/Corpus.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/search/Draws.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"

#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace phifuzz {

/// A stored entry has lost its history, and starts as a middling one.
static constexpr double promiseOfStored = 20;

llvm::Expected<Corpus> Corpus::read(std::string folder) {
  Corpus corpus(std::move(folder));
  std::error_code code;
  for (fs::directory_iterator file(corpus.folder, code), end;
       file != end && !code; file.increment(code)) {
    // One with an extension is a write that was cut short, or somebody's note.
    if (llvm::sys::path::has_extension(file->path()))
      continue;
    // A campaign that is running there may have just removed it.
    auto tape = llvm::expectedToOptional(readFile(file->path()));
    if (!tape)
      continue;
    if (llvm::Error error = checkTapeVersion(*tape))
      return badInput(file->path() + ": " + llvm::toString(std::move(error)));
    corpus.entries[llvm::sys::path::filename(file->path()).str()] = {
        std::move(*tape), promiseOfStored};
  }
  if (code && code != std::errc::no_such_file_or_directory)
    return broken(corpus.folder + ": cannot list: " + code.message());
  return corpus;
}

llvm::Error Corpus::save() {
  for (const std::string &name : std::exchange(changed, {})) {
    std::string path = folder + "/" + name;
    auto entry = entries.find(name);
    if (entry == entries.end())
      unlink(path.c_str());
    else if (llvm::Error error = writeFile(path, entry->second.tape))
      return error;
  }
  return llvm::Error::success();
}

void Corpus::insert(const std::string &name, const Entry &entry) {
  if (!entries.try_emplace(name, entry).second)
    return;
  changed.push_back(name);
  if (entries.size() <= maxEntries)
    return;
  // Of equals the first name goes, so the order of merges does not matter.
  auto weakest = std::ranges::min_element(
      entries, {}, [](const auto &named) { return named.second.priority(); });
  changed.push_back(weakest->first);
  entries.erase(weakest);
}

void Corpus::add(std::string tape, double promise) {
  if (tape.size() > maxTapeBytes)
    return;
  std::string name = llvm::toHex(
      llvm::SHA1::hash(llvm::arrayRefFromStringRef(tape)), /*LowerCase=*/true);
  insert(name, {std::move(tape), promise});
}

void Corpus::add(const Corpus &other) {
  for (const auto &[name, entry] : other.entries)
    insert(name, entry);
}

const std::pair<const std::string, Corpus::Entry> &
Corpus::pick(Choices &choices) const {
  return pickByWeight(choices, entries, [](const auto &named) {
    return named.second.priority();
  });
}

} // namespace phifuzz
