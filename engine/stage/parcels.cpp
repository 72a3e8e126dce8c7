#include "engine/stage/parcels.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/wire.h"
#include "engine/stage/frames.h"

namespace millrace::stage {
namespace {

// PySpark holds up to a thousand blocks before it looks at its memory.
constexpr uint64_t kBlockSize = uint64_t{256} << 10;

}  // namespace

ParcelWriter::ParcelWriter(uint32_t map_task, uint64_t attempt, uint32_t reduce_tasks)
    : header_{.attempt = attempt, .map_task = map_task}, sent_(reduce_tasks) {}

void ParcelWriter::open(uint32_t reduce_task, uint64_t size, bool is_last) {
  reduce_task_ = reduce_task;
  header_.parcel = sent_[reduce_task]++;
  header_.parcel_size = size;
  header_.offset = 0;
  header_.is_last = is_last ? 1 : 0;
}

void ParcelWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    if (block_.empty()) block_.append(encode(header_));
    const size_t full = sizeof header_ + std::min(kBlockSize, header_.parcel_size - header_.offset);
    const std::string_view taken = bytes.substr(0, full - block_.size());
    block_.append(taken);
    bytes.remove_prefix(taken.size());
    if (block_.size() < full) return;
    write_frame(reduce_task_, block_);
    block_.clear();
    header_.offset += kBlockSize;
  }
}

void ParcelReader::add(std::string_view block) {
  const auto header = decode<BlockHeader>(block);
  block.remove_prefix(sizeof header);
  Sender& sender = senders_.at(header.map_task);
  if (sender.parcels.empty()) sender.attempt = header.attempt;
  if (sender.attempt != header.attempt) {
    fail("the shuffle mixed two attempts at map task {}; run the job again", header.map_task);
  }
  if (header.is_last != 0) sender.count = header.parcel + 1;
  Parcel& parcel = sender.parcels[header.parcel];
  if (parcel.has_block.empty()) {
    parcel.extent = store_.allocate(header.parcel_size);
    parcel.has_block.resize((header.parcel_size + kBlockSize - 1) / kBlockSize);
  }
  parcel.has_block.at(header.offset / kBlockSize) = true;
  store_.write(parcel.extent.part(header.offset, block.size()), block);
}

std::vector<Extent> ParcelReader::parcels_from(uint32_t map_task) const {
  const Sender& sender = senders_[map_task];
  std::vector<Extent> whole;
  for (const auto& [number, parcel] : sender.parcels) {
    if (std::ranges::count(parcel.has_block, false) == 0) whole.push_back(parcel.extent);
  }
  if (whole.size() != sender.count) fail("the shuffle lost data of map task {}; run the job again", map_task);
  return whole;
}

}  // namespace millrace::stage
