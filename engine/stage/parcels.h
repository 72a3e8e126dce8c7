#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/shuffle/store.h"

// A map task sends each reduce task a series of parcels. A parcel may have any size, and travels as blocks of bounded
// size, which may arrive in any order.
namespace millrace::stage {

struct BlockHeader {
  uint64_t attempt = 0;  // two attempts at a map task may divide the same pairs differently
  uint32_t map_task = 0;
  uint32_t parcel = 0;
  uint64_t parcel_size = 0;
  uint64_t offset = 0;
  uint64_t is_last = 0;  // of the parcels
};

class ParcelWriter {
 public:
  ParcelWriter(uint32_t map_task, uint64_t attempt, uint32_t reduce_tasks);

  // Follow with exactly `size` bytes, at least one.
  void open(uint32_t reduce_task, uint64_t size, bool is_last = false);
  void write(std::string_view bytes);

 private:
  BlockHeader header_;
  uint32_t reduce_task_ = 0;
  std::vector<uint32_t> sent_;  // parcels, to each reduce task
  std::string block_;
};

// Puts blocks together in the store.
class ParcelReader {
 public:
  ParcelReader(Store& store, uint32_t map_tasks) : store_(store), senders_(map_tasks) {}

  void add(std::string_view block);
  // In the order of sending. Throws unless they are all there, and whole.
  std::vector<Extent> parcels_from(uint32_t map_task) const;

 private:
  struct Parcel {
    Extent extent;
    std::vector<bool> has_block;
  };
  struct Sender {
    uint64_t attempt = 0;
    uint64_t count = UINT64_MAX;  // known from the last parcel
    std::map<uint32_t, Parcel> parcels;
  };

  Store& store_;
  std::vector<Sender> senders_;
};

}  // namespace millrace::stage
