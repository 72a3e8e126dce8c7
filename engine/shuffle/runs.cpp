#include "engine/shuffle/runs.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "millrace/key.h"

namespace millrace {
namespace {

uint32_t bucket_offset(const Store& store, Extent run, size_t bucket) {
  std::string buffer;
  return load<uint32_t>(store.read(run.part(bucket * sizeof(uint32_t), sizeof(uint32_t)), buffer).data());
}

}  // namespace

RunWriter::RunWriter(Store& store, size_t buckets, size_t memory, bool huge_pages)
    : store_(store),
      // Every bucket has a part-filled block, so a block is a fraction of a bucket's share. The odd cache line keeps
      // the buckets' ends out of each other's cache sets.
      block_size_(std::clamp<size_t>(memory / buckets / 4, 256, 8192) / 128 * 128 + 64),
      memory_(memory, huge_pages),
      cursors_(buckets),
      open_blocks_(buckets) {}

void RunWriter::add_block(size_t bucket, size_t most) {
  const size_t size = std::max(block_size_, most + kSlack);
  if (used_ + size > memory_.size()) {
    write_run();
    if (size > memory_.size()) memory_ = Region(size);
  }
  close_block(bucket);
  char* begin = memory_.data() + used_;
  used_ += size;
  open_blocks_[bucket] = blocks_.size();
  blocks_.push_back({static_cast<uint32_t>(bucket), begin, begin});
  cursors_[bucket] = {begin, begin + size};
}

void RunWriter::close_block(size_t bucket) {
  if (cursors_[bucket].at != nullptr) blocks_[open_blocks_[bucket]].end = cursors_[bucket].at;
  cursors_[bucket] = {};
}

void RunWriter::write_run() {
  if (blocks_.empty()) return;
  const size_t buckets = cursors_.size();
  for (size_t bucket = 0; bucket < buckets; ++bucket) close_block(bucket);
  // A counting sort of the blocks by bucket. Piece 0 is the offsets.
  std::vector<uint32_t> offsets(buckets + 1);
  std::vector<uint32_t> next_piece(buckets + 1);
  offsets[0] = offsets.size() * sizeof(uint32_t);
  next_piece[0] = 1;
  for (const Block& block : blocks_) {
    offsets[block.bucket + 1] += block.end - block.begin;
    ++next_piece[block.bucket + 1];
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::partial_sum(next_piece.begin(), next_piece.end(), next_piece.begin());
  std::vector<std::string_view> pieces(blocks_.size() + 1);
  pieces[0] = {reinterpret_cast<const char*>(offsets.data()), offsets[0]};
  for (const Block& block : blocks_) pieces[next_piece[block.bucket]++] = {block.begin, block.end};
  runs_.push_back(store_.append(pieces));
  blocks_.clear();
  used_ = 0;
}

std::vector<Extent> RunWriter::finish() {
  write_run();
  return std::exchange(runs_, {});
}

RunReader::RunReader(const Store& store, std::span<const Extent> runs, size_t first, size_t last)
    : store_(store), runs_(runs), first_(first), width_(last - first + 1), offsets_(runs.size() * width_) {
  for (size_t run = 0; run < runs.size(); ++run) {
    const Extent wanted = runs[run].part(first * sizeof(uint32_t), width_ * sizeof(uint32_t));
    std::memcpy(&offsets_[run * width_], store.read(wanted, buffer_).data(), wanted.size);
  }
}

Extent run_at_start_of(const Store& store, Extent bytes) {
  const size_t buckets = bucket_offset(store, bytes, 0) / sizeof(uint32_t) - 1;
  return bytes.part(0, bucket_offset(store, bytes, buckets));
}

void release_buckets(Store& store, std::span<const Extent> runs, size_t first_needed) {
  std::vector<Extent> consumed;
  for (const Extent run : runs) {
    if (run.size < kHugePage) continue;
    const uint32_t begin = bucket_offset(store, run, 0);
    consumed.push_back(run.part(begin, bucket_offset(store, run, first_needed) - begin));
  }
  store.release(std::move(consumed));
}

}  // namespace millrace
