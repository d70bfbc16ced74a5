// The operations of PTX that C has no operator for.
#include <fenv.h>
#include "threads.h"

typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef __int128 s128;

#define HELPER static inline __attribute__((always_inline))
#define CAST(FROM, TO, value) ((union { FROM from; TO to; }){value}).to
#define HIGHEST(T) ((T)((T)-1 < 0 ? ~0ull >> (65 - 8 * sizeof(T)) : ~0ull))
#define CLAMP(value, T) ((value) >= HIGHEST(T) ? HIGHEST(T) : (value) <= (T)~HIGHEST(T) ? (T)~HIGHEST(T) : (T)(value))

HELPER double from_f64(u64 bits) { return CAST(u64, double, bits); }
HELPER float from_f32(u32 bits) { return CAST(u32, float, bits); }
HELPER double from_f16(u16 bits) { return CAST(u16, _Float16, bits); }
HELPER double from_bf16(u16 bits) { return from_f32(bits << 16); }
HELPER u64 to_f64(double value) { return CAST(double, u64, value); }
/** A GPU's arithmetic on `float` has one NaN. */
HELPER u32 to_f32(float value) { return value != value ? 0x7fffffff : CAST(float, u32, value); }

/** To a format with this many digits and this least exponent. */
static double narrowed(double value, int digits, int least, double largest, int mode) {
  const int exponent = value == 0 || !__builtin_isfinite(value) ? 0 : __builtin_ilogb(value);
  const double step = __builtin_ldexp(1, (exponent > least ? exponent : least) - digits + 1), steps = value / step;
  const int inwards = mode == FE_TOWARDZERO || mode == (value > 0 ? FE_DOWNWARD : FE_UPWARD);
  const double size = step * (mode == FE_TONEAREST ? __builtin_rint(__builtin_fabs(steps))
                              : inwards            ? __builtin_floor(__builtin_fabs(steps))
                                                   : __builtin_ceil(__builtin_fabs(steps)));
  return __builtin_copysign(size <= largest ? size : inwards && !__builtin_isinf(value) ? largest : __builtin_inf(), value);
}
static u16 narrowed_f16(double value, int mode) {
  return value != value ? 0x7fff : CAST(_Float16, u16, (float)narrowed(value, 11, -14, 65504, mode));
}
static u16 narrowed_bf16(double value, int mode) { return value != value ? 0x7fff : to_f32(narrowed(value, 8, -126, 0x1.fep127, mode)) >> 16; }
HELPER u16 to_f16(double value) { return narrowed_f16(value, FE_TONEAREST); }
HELPER u16 to_bf16(double value) { return narrowed_bf16(value, FE_TONEAREST); }

HELPER float flushed(float value) { return __builtin_fabsf(value) < 0x1p-126f ? __builtin_copysignf(0, value) : value; }
HELPER double saturated(double value) { return value > 1 ? 1 : value > 0 ? value : 0; }
HELPER double minimum(double a, double b) { return b != b || a < b || (a == b && __builtin_signbit(a)) ? a : b; }
HELPER double maximum(double a, double b) { return b != b || a > b || (a == b && __builtin_signbit(b)) ? a : b; }

HELPER int highest_bit(u64 value) { return value ? 63 - __builtin_clzll(value) : -1; }
HELPER u128 ones(u8 count) { return ((u128)1 << (count < 64 ? count : 64)) - 1; }
HELPER u64 field(s128 value, u8 start, u8 length, int is_signed) {
  const s128 shifted = value >> (start < 64 ? start : 64);
  const int is_negative = is_signed && length && shifted >> (length < 65 ? length - 1 : 64) & 1;
  return is_negative ? shifted | ~ones(length) : shifted & ones(length);
}
HELPER u64 with_field(u64 whole, u64 part, u8 start, u8 length) {
  return start >= 64 ? whole : (whole & ~(ones(length) << start)) | (part & ones(length)) << start;
}
HELPER u32 by_table(u32 a, u32 b, u32 c, u32 table) {
  u32 result = 0;
#pragma unroll
  for (int row = 0; row < 8; row++) result |= -(table >> row & 1) & (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}
HELPER u32 permuted(u32 low, u32 high, u32 selectors) {
  u32 result = 0;
#pragma unroll
  for (int at = 0; at < 4; at++) {
    const s8 byte = ((u64)high << 32 | low) >> 8 * (selectors >> 4 * at & 7);
    result |= (u32)(u8)(selectors >> 4 * at & 8 ? byte >> 7 : byte) << 8 * at;
  }
  return result;
}
static u32 nth_bit(u32 mask, u32 at, s32 offset) {
  if (offset == 0) return at < 32 && mask >> at & 1 ? at : -1;
  for (u32 left = offset < 0 ? -offset : offset; at < 32; at += offset < 0 ? -1 : 1)
    if (mask >> at & 1 && --left == 0) return at;
  return -1;
}

HELPER u64 aligned(u64 address, u32 size) {
  if (address % size) fault("misaligned address");
  return address;
}

typedef struct { u64 expected : 20, arrived : 20, phase : 24; } MemoryBarrier;
static u32 arrive(MemoryBarrier* barrier, u32 count, int drops) {
  const u32 phase = barrier->phase;
  if (drops) barrier->expected -= count;
  else barrier->arrived += count;
  if (barrier->arrived == barrier->expected) barrier->arrived = 0, barrier->phase++;
  return phase;
}

enum Shuffle { UP, DOWN, BFLY, IDX };
/** Is -1 past the end of the segment. */
HELPER int source_lane(enum Shuffle mode, u32 by, u32 limits) {
  const int own = thread->index % 32, segment = limits >> 8 & 31, first = own & segment, last = first | (limits & 31 & ~segment);
  const int b = by & 31, lane = mode == UP ? own - b : mode == DOWN ? own + b : mode == BFLY ? own ^ b : first | (b & ~segment);
  return (mode == UP ? lane >= last : lane <= last) ? lane : -1;
}
static u32 having(u32 lanes, u64 value) {
  u32 found = 0;
  for (int lane = 0; lane < 32; lane++) found |= (u32)(thread->seen[lane] == value) << lane;
  return found & lanes;
}
