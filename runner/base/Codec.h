#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

/// Turns values into bytes and back. A struct that is not trivially copyable
/// travels once its namespace, or this one, has an overload of
/// `fields(visit, object)` that passes each of its members to `visit`.
///
/// Bundles are stored this way, so what is written for a type must not change.
namespace phifuzz::wire {

static_assert(std::endian::native == std::endian::little);

/// Types whose bytes in memory are their bytes in a message.
template <typename T>
concept Flat = std::is_trivially_copyable_v<T> && !std::same_as<T, bool>;

/// Strings and vectors.
template <typename T>
concept Sequence = requires(T sequence) { sequence.resize(0); };

/// What stands before the elements of a sequence or a map.
using Count = uint32_t;

class Writer {
public:
  void operator()(const auto &...values) { (write(values), ...); }

  std::vector<uint8_t> bytes;

private:
  void append(const void *data, size_t size) {
    const auto *begin = static_cast<const uint8_t *>(data);
    bytes.insert(bytes.end(), begin, begin + size);
  }

  void write(bool flag) { bytes.push_back(flag); }

  template <typename T>
  void write(const std::optional<T> &item) {
    write(item.has_value());
    if (item)
      write(*item);
  }

  template <typename First, typename Second>
  void write(const std::pair<First, Second> &pair) {
    (*this)(pair.first, pair.second);
  }

  template <typename Key, typename Value, typename Order>
  void write(const std::map<Key, Value, Order> &map) {
    write(static_cast<Count>(map.size()));
    for (const auto &item : map)
      write(item);
  }

  template <typename T>
  void write(const T &value) {
    if constexpr (Flat<T>) {
      append(&value, sizeof(T));
    } else if constexpr (Sequence<T>) {
      using Element = T::value_type;
      write(static_cast<Count>(value.size()));
      if constexpr (Flat<Element>)
        append(value.data(), value.size() * sizeof(Element));
      else
        for (const Element &element : value)
          write(element);
    } else {
      // One overload serves both directions, and this one changes nothing.
      fields(*this, const_cast<T &>(value));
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

  Count readCount(size_t leastElementSize = 1) {
    Count count = 0;
    read(count);
    failed |= count > rest.size() / leastElementSize;
    return failed ? 0 : count;
  }

  void read(bool &flag) {
    uint8_t byte = 0;
    read(byte);
    flag = byte != 0;
  }

  template <typename T>
  void read(std::optional<T> &item) {
    bool isThere = false;
    read(isThere);
    item.reset();
    if (isThere)
      read(item.emplace());
  }

  template <typename First, typename Second>
  void read(std::pair<First, Second> &pair) {
    (*this)(pair.first, pair.second);
  }

  template <typename Key, typename Value, typename Order>
  void read(std::map<Key, Value, Order> &map) {
    map.clear();
    for (Count left = readCount(); left && !failed; --left) {
      Key key{};
      read(key);
      read(map[std::move(key)]);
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
        value.clear();
        for (Count left = readCount(); left && !failed; --left)
          read(value.emplace_back());
      }
    } else {
      fields(*this, value);
    }
  }

  std::span<const uint8_t> rest;
  bool failed = false;
};

std::vector<uint8_t> serialize(const auto &value) {
  Writer writer;
  writer(value);
  return std::move(writer.bytes);
}

/// Fails unless `bytes` are exactly one such value.
[[nodiscard]] bool deserialize(std::span<const uint8_t> bytes, auto &value) {
  Reader reader(bytes);
  reader(value);
  return reader.consumedExactly();
}

} // namespace phifuzz::wire
