#include "runner/bundle/Files.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <zlib.h>

namespace phifuzz::bundle {
namespace {

struct FileKind {
  std::array<char, 4> magic;
  const char *name;
};
constexpr FileKind bundleKind = {{'P', 'H', 'I', 'B'}, "bundle"};
constexpr FileKind resultsKind = {{'P', 'H', 'I', 'R'}, "file of results"};

struct Preamble {
  std::array<char, 4> magic;
  uint32_t version;
};

/// Stands before a record's zlib stream, which has a checksum of its own. The
/// one here tells a damaged size from a file that was cut short.
struct Frame {
  uint32_t storedSize = 0;
  /// Zero for the end of the file.
  uint32_t size = 0;
  uint32_t checksum = 0;

  uint32_t computeChecksum() const {
    return crc32(0, reinterpret_cast<const Bytef *>(this),
                 offsetof(Frame, checksum));
  }
};

Bytes framed(const Bytes &record) {
  uLongf storedSize = compressBound(record.size());
  Bytes bytes(sizeof(Frame) + storedSize);
  // With that much room it can only run out of memory.
  if (compress(&bytes[sizeof(Frame)], &storedSize, record.data(),
               record.size()) != Z_OK)
    throw std::bad_alloc();
  bytes.resize(sizeof(Frame) + storedSize);
  Frame frame{static_cast<uint32_t>(storedSize),
              static_cast<uint32_t>(record.size())};
  frame.checksum = frame.computeChecksum();
  std::memcpy(bytes.data(), &frame, sizeof frame);
  return bytes;
}

Bytes startOf(const FileKind &kind, const auto &header) {
  Bytes bytes = job::serialize(Preamble{kind.magic, formatVersion});
  std::ranges::copy(framed(job::serialize(header)), std::back_inserter(bytes));
  return bytes;
}

bool fits(const Allowed &allowed, const Bytes &buffer) {
  unsigned size = allowed.size;
  if (!std::has_single_bit(size) || size > sizeof(uint64_t) ||
      allowed.kind > Allowed::BFloat)
    return false;
  return allowed.values.size() <= buffer.size() &&
         allowed.values.size() % size == 0 &&
         (allowed.open.empty() ||
          allowed.open.size() == allowed.values.size()) &&
         (allowed.errors.empty() ||
          allowed.errors.size() == allowed.values.size() / size);
}

bool isWellFormed(const Launch &launch) {
  return std::ranges::equal(
      launch.allowed, launch.job.inputs,
      [&](const std::vector<Allowed> &allowed, const job::BufferSet &buffers) {
        return buffers.size() == launch.job.bindings.size() &&
               std::ranges::equal(allowed, buffers, fits);
      });
}

bool isWellFormed(const Case &bundled) {
  return bundled.work.basis <= Basis::WrongBinary &&
         std::ranges::all_of(bundled.work.launches, [](const Launch &launch) {
           return isWellFormed(launch);
         });
}

bool isWellFormed(const Outcome &outcome) {
  return outcome.verdict <= Verdict::Inconclusive;
}

class FileReader {
public:
  FileReader(const std::string &path, const FileKind &kind)
      : path(path), kind(kind), file(path, std::ios::binary) {}

  template <typename Record>
  Reading read(auto &header, const std::function<bool(Record &)> &visit) {
    if (Reading start = readStart(header); start.status != Reading::Whole)
      return {Reading::Unreadable, start.problem};
    while (true) {
      Bytes bytes;
      if (Reading next = readRecord(bytes); next.status != Reading::Whole)
        return next;
      if (bytes.empty())
        return file.peek() == EOF ? Reading() : damaged();
      Record record;
      if (!job::deserialize(bytes, record) || !isWellFormed(record))
        return damaged();
      if (!visit(record))
        return {};
    }
  }

private:
  Reading unreadable(const std::string &why) const {
    return {Reading::Unreadable, path + ": " + why};
  }
  Reading damaged() const {
    return unreadable(std::string("the ") + kind.name +
                      " is damaged, at or after byte " + std::to_string(start));
  }
  Reading cutShort() const {
    return {Reading::CutShort, path + ": the " + kind.name +
                                   " is cut short after byte " +
                                   std::to_string(start)};
  }

  bool take(void *data, size_t size) {
    return !!file.read(static_cast<char *>(data), size);
  }

  /// A machine that lost power may leave zeros where it was writing.
  bool restIsZeros() {
    file.seekg(start);
    return std::all_of(std::istreambuf_iterator<char>(file), {},
                       [](char byte) { return byte == 0; });
  }

  Reading readStart(auto &header) {
    if (!file)
      return unreadable(std::string("cannot read: ") + std::strerror(errno));
    Preamble preamble{};
    bool isWhole = take(&preamble, sizeof preamble);
    if (preamble.magic != kind.magic)
      return unreadable(std::string("this is no ") + kind.name + " of phifuzz");
    if (!isWhole)
      return cutShort();
    if (preamble.version > formatVersion)
      return unreadable(
          std::string("the ") + kind.name + " has format " +
          std::to_string(preamble.version) +
          ", which needs a newer phifuzz; this one reads format " +
          std::to_string(formatVersion));
    Bytes bytes;
    if (Reading first = readRecord(bytes); first.status != Reading::Whole)
      return first;
    return preamble.version > 0 && job::deserialize(bytes, header) ? Reading()
                                                                   : damaged();
  }

  Reading readRecord(Bytes &record) {
    start = file.tellg();
    Frame frame;
    if (!take(&frame, sizeof frame))
      return cutShort();
    if (frame.checksum != frame.computeChecksum() ||
        frame.size > maxRecordSize ||
        frame.storedSize > compressBound(frame.size))
      return restIsZeros() ? cutShort() : damaged();
    Bytes stored(frame.storedSize);
    if (!take(stored.data(), stored.size()))
      return cutShort();
    record.resize(frame.size);
    uLongf size = record.size();
    if (uncompress(record.data(), &size, stored.data(), stored.size()) !=
            Z_OK ||
        size != record.size())
      return damaged();
    return {};
  }

  const std::string &path;
  const FileKind &kind;
  std::ifstream file;
  /// Of the record that is being read.
  std::streamoff start = 0;
};

} // namespace

Bytes startOfBundle(const Origin &origin) {
  return startOf(bundleKind, origin);
}

Bytes startOfResults(const Session &session) {
  return startOf(resultsKind, session);
}

Bytes recordOf(const Case &bundled) { return framed(job::serialize(bundled)); }

Bytes recordOf(const Outcome &outcome) {
  return framed(job::serialize(outcome));
}

Bytes endOfFile() { return framed({}); }

Reading readBundle(const std::string &path, Origin &origin,
                   const std::function<bool(Case &)> &visit) {
  return FileReader(path, bundleKind).read(origin, visit);
}

Reading readResults(const std::string &path, Session &session,
                    const std::function<bool(Outcome &)> &visit) {
  return FileReader(path, resultsKind).read(session, visit);
}

} // namespace phifuzz::bundle
