#pragma once

namespace phifuzz {

/// From now on a bad access to the heap goes wrong the same way each time.
/// Fresh and freed memory, and a margin after each block, hold bytes that make
/// no pointer, and freed blocks are not used again for long. A program that
/// does not link `harness/heap` has only glibc's filling.
void guardHeap();

/// Dies if a guarded heap's freed memory has been written to since the last
/// call, and not in some later allocation.
void checkHeap();

/// What such memory holds.
constexpr unsigned char heapFilling = 0xab;

} // namespace phifuzz
