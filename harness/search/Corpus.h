#pragma once

#include "generators/Choices.h"

#include "llvm/Support/Error.h"

#include <map>

namespace phifuzz {

/// The tapes of one generator's cases that reached something new. Its folder
/// has a file for each, named by its SHA-1, as libFuzzer's corpora have.
class Corpus {
public:
  /// These two bound the folder.
  static constexpr size_t maxEntries = 2000;
  static constexpr size_t maxTapeBytes = 32 << 10;

  struct Entry {
    /// Its chance of being picked, which wears off.
    double priority() const { return promise / (cost + 8); }

    std::string tape;
    /// How unlikely it was that a case would reach something new.
    double promise = 0;
    /// In cases, what its mutants have cost so far.
    double cost = 0;
  };

  /// A folder that is missing is an empty corpus.
  static llvm::Expected<Corpus> read(std::string folder);
  /// Brings the folder up to date.
  llvm::Error save();

  /// When the corpus is full, the entry with the lowest priority goes.
  void add(std::string tape, double promise);
  /// Adding the same twice changes nothing.
  void add(const Corpus &other);

  /// One of `entries`, by priority. The corpus is not empty.
  const std::pair<const std::string, Entry> &pick(Choices &choices) const;

  /// By the name of its file.
  std::map<std::string, Entry> entries;

private:
  explicit Corpus(std::string folder) : folder(std::move(folder)) {}
  void insert(const std::string &name, const Entry &entry);

  std::string folder;
  /// The names that have come or gone since the folder was up to date.
  std::vector<std::string> changed;
};

} // namespace phifuzz
