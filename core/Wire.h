#pragma once

#include "core/Finding.h"

#include <cstring>
#include <type_traits>

/// Messages between a process and its forks. Both ends are one build, so this
/// is no stored format. A struct travels once it has an overload of
/// `fields(visit, object)`.
namespace phifuzz::wire {

template <typename T>
concept Plain = std::is_trivially_copyable_v<T>;

/// Walks a value in one order, whether `Derived` reads or writes its bytes.
template <typename Derived>
class Codec {
public:
  template <typename... Values>
  void operator()(Values &...values) {
    (visit(values), ...);
  }

private:
  Codec() = default;
  friend Derived;

  void bytes(void *data, size_t size) {
    static_cast<Derived *>(this)->transfer(data, size);
  }
  size_t count(size_t size) {
    visit(size);
    return size;
  }

  template <typename T>
  void visit(T &value) {
    if constexpr (Plain<T>)
      bytes(&value, sizeof value);
    else
      fields(*this, value);
  }
  void visit(std::string &text) {
    text.resize(count(text.size()));
    bytes(text.data(), text.size());
  }
  template <typename T>
  void visit(std::vector<T> &items) {
    items.resize(count(items.size()));
    for (T &item : items)
      visit(item);
  }
  template <typename T>
  void visit(std::optional<T> &item) {
    if (count(item.has_value()))
      visit(item ? *item : item.emplace());
  }
  template <typename First, typename Second>
  void visit(std::pair<First, Second> &pair) {
    (*this)(pair.first, pair.second);
  }
  template <typename Key, typename Value>
  void visit(std::map<Key, Value> &map) {
    std::vector<std::pair<Key, Value>> items(map.begin(), map.end());
    visit(items);
    map.insert(items.begin(), items.end());
  }
};

struct Encoder : Codec<Encoder> {
  void transfer(void *data, size_t size) {
    message.append(static_cast<char *>(data), size);
  }
  std::string message;
};

struct Decoder : Codec<Decoder> {
  void transfer(void *data, size_t size) {
    std::memcpy(data, rest.data(), std::min(size, rest.size()));
    rest = rest.substr(size);
  }
  llvm::StringRef rest;
};

template <typename T>
std::string encode(T value) {
  Encoder encoder;
  encoder(value);
  return std::move(encoder.message);
}

template <typename T>
T decode(llvm::StringRef message) {
  T value{};
  Decoder decoder;
  decoder.rest = message;
  decoder(value);
  return value;
}

void fields(auto &visit, Literals &x) { visit(x.values, x.isList, x.line); }
void fields(auto &visit, Inputs &x) {
  visit(x.entry, x.grid, x.args, x.shapes, x.specs);
}
void fields(auto &visit, History &x) {
  visit(x.finds, x.releases, x.fixed, x.driver);
}
void fields(auto &visit, Case &x) {
  visit(x.file, x.line, x.program, x.pipeline, x.allowUnregistered, x.inputs,
        x.expectedBuffers, x.expectedResults, x.invalid, x.history);
}
void fields(auto &visit, Evidence &x) { visit(x.label, x.text); }
void fields(auto &visit, Finding &x) {
  visit(x.kind, x.inDriver, x.pass, x.pattern, x.op, x.typeClass, x.cause,
        x.summary, x.evidence, x.line, x.column, x.inputs, x.flaky);
}
void fields(auto &visit, Executed &x) {
  visit(x.reference, x.spirv, x.compared, x.drivers);
}
void fields(auto &visit, Outcome &x) {
  visit(x.verdict, x.reason, x.pass, x.op, x.findings, x.oracles, x.executed);
}

} // namespace phifuzz::wire
