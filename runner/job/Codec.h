#pragma once

#include "runner/job/Job.h"

#include <bit>
#include <cstring>
#include <span>

/// Turns records into bytes and back. A record travels once its namespace has
/// an overload of `fields(stream, record)`.
namespace phifuzz::job {

static_assert(std::endian::native == std::endian::little);

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

// The fields of each record in the order of the format, for both directions.

void fields(auto &stream, MaybeConst<Job> auto &job) {
  stream(job.words, job.entry, job.grid, job.specConstants, job.bindings,
         job.inputs);
}

void fields(auto &stream, MaybeConst<Result> auto &result) {
  stream(result.status, result.message, result.outputs);
}

void fields(auto &stream, MaybeConst<Device> auto &device) {
  stream(device.name, device.driver, device.uuid, device.subgroupSize,
         device.spirvVersion, device.capabilities, device.extensions,
         device.subgroupExtendedTypes);
}

/// Types whose bytes in memory are their bytes in a message.
template <typename T>
concept Flat =
    std::has_unique_object_representations_v<T> && !std::same_as<T, bool>;

template <typename T>
concept Sequence = requires(T sequence) { sequence.resize(0); };

using SpecConstants = decltype(Job::specConstants);

class Writer {
public:
  void operator()(const auto &...values) { (write(values), ...); }

  Bytes bytes;

private:
  void append(const void *data, size_t size) {
    const auto *begin = static_cast<const uint8_t *>(data);
    bytes.insert(bytes.end(), begin, begin + size);
  }

  void write(bool flag) { bytes.push_back(flag); }

  void write(const SpecConstants &constants) {
    write(static_cast<uint32_t>(constants.size()));
    for (auto [id, bits] : constants)
      (*this)(id, bits);
  }

  template <typename T>
  void write(const T &value) {
    if constexpr (Flat<T>) {
      append(&value, sizeof(T));
    } else if constexpr (Sequence<T>) {
      using Element = T::value_type;
      write(static_cast<uint32_t>(value.size()));
      if constexpr (Flat<Element>)
        append(value.data(), value.size() * sizeof(Element));
      else
        for (const Element &element : value)
          write(element);
    } else {
      fields(*this, value);
    }
  }
};

/// After the first read past the end it reads nothing more, so that a damaged
/// count cannot make it allocate more than the message's size warrants.
class Reader {
public:
  explicit Reader(std::span<const uint8_t> bytes) : rest(bytes) {}

  void operator()(auto &...values) { (read(values), ...); }

  bool consumedExactly() const { return !failed && rest.empty(); }

private:
  void take(void *data, size_t size) {
    failed |= size > rest.size();
    if (failed || size == 0)
      return;
    std::memcpy(data, rest.data(), size);
    rest = rest.subspan(size);
  }

  uint32_t readCount(size_t leastElementSize) {
    uint32_t count = 0;
    read(count);
    failed |= count > rest.size() / leastElementSize;
    return failed ? 0 : count;
  }

  void read(bool &flag) {
    uint8_t byte = 0;
    read(byte);
    flag = byte != 0;
  }

  void read(SpecConstants &constants) {
    constants.clear();
    for (uint32_t left = readCount(sizeof(uint64_t)); left; --left) {
      uint32_t id = 0;
      read(id);
      read(constants[id]);
    }
  }

  template <typename T>
  void read(T &value) {
    if constexpr (Flat<T>) {
      take(&value, sizeof(T));
    } else if constexpr (Sequence<T>) {
      using Element = T::value_type;
      if constexpr (Flat<Element>) {
        value.resize(readCount(sizeof(Element)));
        take(value.data(), value.size() * sizeof(Element));
      } else {
        value.resize(readCount(sizeof(uint32_t)));
        for (Element &element : value)
          read(element);
      }
    } else {
      fields(*this, value);
    }
  }

  std::span<const uint8_t> rest;
  bool failed = false;
};

Bytes serialize(const auto &record) {
  Writer writer;
  writer(record);
  return std::move(writer.bytes);
}

/// Fails unless `bytes` are exactly one such record.
[[nodiscard]] bool deserialize(std::span<const uint8_t> bytes, auto &record) {
  Reader reader(bytes);
  reader(record);
  return reader.consumedExactly();
}

} // namespace phifuzz::job
