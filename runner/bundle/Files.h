#pragma once

#include "runner/bundle/Bundle.h"

#include <functional>

/// The files of bundles and of their results. Each is a start, any number of
/// records and an end, so what has been written of one can always be read.
namespace phifuzz::bundle {

/// Of both kinds of file.
constexpr uint32_t formatVersion = 1;

/// Names within a bundle's folder.
constexpr const char *casesFile = "cases.bundle";
constexpr const char *resultsFolder = "results";
constexpr const char *resultsExtension = ".results";

/// The most that a record may hold before it is compressed.
constexpr size_t maxRecordSize = size_t{1} << 28;

Bytes startOfBundle(const Origin &origin);
Bytes startOfResults(const Session &session);
Bytes recordOf(const Case &bundled);
Bytes recordOf(const Outcome &outcome);
Bytes endOfFile();

/// How far a file could be read.
struct Reading {
  enum Status {
    Whole,
    /// All is well with what there is, but its end is missing.
    CutShort,
    Unreadable,
  };
  Status status = Whole;
  /// Unless it is whole: the path, and what is wrong.
  std::string problem = {};
};

/// Each gives a file's records to `visit`, for as long as that returns true.
Reading readBundle(const std::string &path, Origin &origin,
                   const std::function<bool(Case &)> &visit);
Reading readResults(const std::string &path, Session &session,
                    const std::function<bool(Outcome &)> &visit);

} // namespace phifuzz::bundle
