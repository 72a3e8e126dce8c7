#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The choice of instruction set, made at run time from what Highway finds.
namespace millrace {

// The ones that this CPU and this build both have, best first.
std::vector<std::string> vector_targets();

// Makes all later work use that one. Throws if it is not among them.
void use_vector_target(std::string_view name);

#ifdef __x86_64__
enum class VectorWidth : uint8_t { baseline, avx2, avx512 };
VectorWidth vector_width();

template <typename Body>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] auto run_with_avx2(Body body) {
  return body();
}

template <typename Body>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] auto run_with_avx512(
    Body body) {
  return body();
}
#endif

// Runs a plain C++ loop as compiled for the chosen instruction set. Everything that `body` calls inline is copied
// into each version, so keep rare paths out of line.
template <typename Body>
auto on_vector_target(Body body) {
#ifdef __x86_64__
  const VectorWidth width = vector_width();
  if (width == VectorWidth::avx512) return run_with_avx512(body);
  if (width == VectorWidth::avx2) return run_with_avx2(body);
#endif
  return body();
}

}  // namespace millrace
