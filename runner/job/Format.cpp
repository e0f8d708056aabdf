#include "runner/job/Format.h"

#include "runner/job/Fields.h"

namespace phifuzz::job {
namespace {

constexpr uint32_t magic = 0x4a494850; // "PHIJ"

enum class MessageKind : uint32_t { None, Job, Result, Devices };

struct Header {
  uint32_t magic;
  uint32_t version;
  MessageKind kind;
  uint32_t size;
};
static_assert(sizeof(Header) == headerSize);

Bytes encodeAs(MessageKind kind, const auto &value) {
  wire::Writer writer;
  writer(Header{}, value);
  Header header{magic, formatVersion, kind,
                static_cast<uint32_t>(writer.bytes.size() - headerSize)};
  std::memcpy(writer.bytes.data(), &header, headerSize);
  return std::move(writer.bytes);
}

bool decodeAs(MessageKind kind, std::span<const uint8_t> message, auto &value) {
  std::optional<size_t> size = payloadSize(message);
  if (!size || *size != message.size() - headerSize)
    return false;
  wire::Reader reader(message);
  Header header{};
  reader(header, value);
  return header.kind == kind && reader.consumedExactly();
}

} // namespace

Bytes encode(const Job &job) { return encodeAs(MessageKind::Job, job); }

Bytes encode(const Result &result) {
  return encodeAs(MessageKind::Result, result);
}

Bytes encode(const std::vector<Device> &devices) {
  return encodeAs(MessageKind::Devices, devices);
}

std::optional<size_t> payloadSize(std::span<const uint8_t> bytes) {
  Header header{};
  wire::Reader reader(bytes);
  reader(header);
  if (header.magic != magic || header.version != formatVersion ||
      header.size > maxMessageSize)
    return std::nullopt;
  return header.size;
}

bool decode(std::span<const uint8_t> message, Job &job) {
  return decodeAs(MessageKind::Job, message, job);
}

bool decode(std::span<const uint8_t> message, Result &result) {
  return decodeAs(MessageKind::Result, message, result) &&
         result.status <= Result::Hung;
}

bool decode(std::span<const uint8_t> message, std::vector<Device> &devices) {
  return decodeAs(MessageKind::Devices, message, devices);
}

} // namespace phifuzz::job
