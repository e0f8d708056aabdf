#include "oracles/machine/Memory.h"

#include "oracles/machine/Scalar.h"

#include <cstring>

namespace phifuzz::machine {

static_assert(std::endian::native == std::endian::little);

static uint8_t tagOf(State state, Cause cause) {
  return static_cast<unsigned>(state) | static_cast<unsigned>(cause) << 3;
}

/// In an inexact float, `unknown` holds each byte's place and the float's size.
static uint64_t placesOf(Type type) {
  return 0x0706050403020100 + type.bytes() * 0x1010101010101010U;
}

/// Calls `use` with a zero of the unsigned type that has the size of `type`.
/// Touching no byte beyond a scalar lets the processor forward a store to the
/// load that follows it.
static auto withWordOf(Type type, auto use) {
  if (type.width > 32)
    return use(uint64_t());
  if (type.width > 16)
    return use(uint32_t());
  if (type.width > 8)
    return use(uint16_t());
  return use(uint8_t());
}

static uint64_t read(const uint8_t *from, Type type) {
  return withWordOf(type, [&](auto word) -> uint64_t {
    std::memcpy(&word, from, sizeof word);
    return word;
  });
}

static void write(uint8_t *to, uint64_t bits, Type type) {
  withWordOf(type, [&](auto word) {
    word = bits;
    std::memcpy(to, &word, sizeof word);
  });
}

void Memory::clear(uint64_t newCapacity) {
  capacity = std::min(newCapacity, maxCapacity);
  allocations.assign(1, {});
  used = 0;
}

uint64_t Memory::allocate(uint64_t size, Space space) {
  if (size > capacity - used || allocations.size() >> (64 - offsetBits))
    return 0;
  uint32_t start = used;
  used += size;
  if (bits.size() <= used)
    for (std::vector<uint8_t> *array : {&bits, &unknown, &tags})
      array->resize(std::min<uint64_t>(2 * uint64_t(used), capacity) + 256);
  std::memset(&bits[start], 0, size);
  std::memset(&unknown[start], 0xff, size);
  std::memset(&tags[start], tagOf(State::Undefined, Cause::Uninitialised),
              size);
  allocations.push_back({start, static_cast<uint32_t>(size), space, true});
  return (allocations.size() - 1) << offsetBits | bias;
}

Value Memory::load(uint64_t pointer, Type type) {
  uint32_t address = addressOf(pointer);
  if (read(&tags[address], type) == 0) [[likely]]
    return Value::of(read(&bits[address], type) & type.mask());
  return loadUnknown(address, type);
}

Value Memory::loadUnknown(uint32_t address, Type type) const {
  uint64_t word = read(&bits[address], type) & type.mask();
  uint64_t missing = 0;
  unsigned inexactBytes = 0;
  Value culprit;
  for (unsigned i = 0; i < type.bytes(); ++i) {
    uint8_t tag = tags[address + i];
    Value byte = {0, unknown[address + i], static_cast<State>(tag & 7),
                  static_cast<Cause>(tag >> 3)};
    inexactBytes += byte.state == State::Inexact;
    missing |= (byte.unknown() & 0xff) << 8 * i;
    culprit = lessKnown(culprit, byte);
  }
  // `culprit` is one byte, and poison takes the whole value.
  if (culprit.state == State::Poison)
    return Value::poison(culprit.cause);
  uint64_t mask = Type::integer(8 * type.bytes()).mask();
  if (inexactBytes == type.bytes() &&
      read(&unknown[address], type) == (placesOf(type) & mask))
    return Value::inexact(word, errors[address]);
  return tainted(word, missing & type.mask(), culprit);
}

void Memory::store(uint64_t pointer, Type type, const Value &value) {
  uint32_t address = addressOf(pointer);
  uint64_t detail = value.detail, tagBytes = 0;
  if (value.state == State::Inexact) {
    errors.resize(std::max<size_t>(errors.size(), used));
    errors[address] = value.error();
    detail = placesOf(type);
  }
  for (unsigned i = 0; !value.isKnown() && i < type.bytes(); ++i)
    if ((value.unknown() >> 8 * i) & 0xff)
      tagBytes |= uint64_t(tagOf(value.state, value.cause)) << 8 * i;
  write(&bits[address], value.bits, type);
  write(&unknown[address], detail, type);
  write(&tags[address], tagBytes, type);
}

void Memory::loadAll(uint64_t pointer, Type type,
                     llvm::MutableArrayRef<Value> values) {
  uint32_t address = addressOf(pointer);
  for (Value &value : values) {
    if (read(&tags[address], type) == 0) [[likely]]
      value = Value::of(read(&bits[address], type) & type.mask());
    else
      value = loadUnknown(address, type);
    address += type.bytes();
  }
}

void Memory::storeAll(uint64_t pointer, Type type,
                      llvm::ArrayRef<Value> values) {
  uint32_t address = addressOf(pointer), size = type.bytes();
  std::memset(&unknown[address], 0, values.size() * size);
  std::memset(&tags[address], 0, values.size() * size);
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].isKnown())
      write(&bits[address + size * i], values[i].bits, type);
    else
      store(pointer + i * size, type, values[i]);
  }
}

void Memory::copy(uint64_t to, Memory &other, uint64_t from, uint64_t size) {
  uint32_t target = addressOf(to), source = other.addressOf(from);
  for (auto array : {&Memory::bits, &Memory::unknown, &Memory::tags})
    std::memmove((this->*array).data() + target, (other.*array).data() + source,
                 size);
  if (other.errors.empty())
    return;
  for (Memory *memory : {this, &other})
    memory->errors.resize(
        std::max<size_t>(memory->errors.size(), memory->used));
  std::memmove(errors.data() + target, other.errors.data() + source,
               size * sizeof(double));
}

} // namespace phifuzz::machine
