#include "engine/stage/shipping.h"

#include <algorithm>

#include "engine/base/wire.h"
#include "engine/shuffle/pair_codec.h"

namespace millrace::stage {
namespace {

// Runs are merged as they are divided, or with many reduce tasks their offsets would outweigh their pairs.
constexpr uint64_t kLargestMerge = uint64_t{64} << 20;

// What one reduce task gets from a batch of runs.
struct Outgoing {
  std::string run;
  std::vector<uint64_t> places;  // of extents in `run`

  void set_offset(size_t bucket) { store<uint32_t>(&run[bucket * sizeof(uint32_t)], run.size()); }
};

class Shipper {
 public:
  Shipper(const JobContext& job, uint32_t reduce_tasks, ParcelWriter& parcels)
      : job_(job), parcels_(parcels), shape_(job.kernel.shape()), pair_(shape_.words), outgoing_(reduce_tasks) {}

  void ship_as_it_is(Extent run) {
    parcels_.open(0, run.size + sizeof(uint64_t));
    write_stored(run);
    parcels_.write(encode(uint64_t{0}));
  }

  void divide_and_ship(std::span<const Extent> runs) {
    const size_t buckets = job_.sizing.buckets;
    const size_t empty_size = (buckets + 1) * sizeof(uint32_t);
    for (Outgoing& out : outgoing_) out.run.resize(empty_size);
    RunReader reader(job_.store, runs, 0, buckets);
    for (size_t bucket = 0; bucket < buckets; ++bucket) {
      for (Outgoing& out : outgoing_) out.set_offset(bucket);
      reader.for_each_segment(bucket, [&](std::string_view segment) {
        while (!segment.empty()) move_pair(segment);
        return true;
      });
    }
    for (uint32_t task = 0; task < outgoing_.size(); ++task) {
      outgoing_[task].set_offset(buckets);
      if (outgoing_[task].run.size() > empty_size) ship(task, outgoing_[task]);
    }
  }

 private:
  void move_pair(std::string_view& segment) {
    const char* start = segment.data();
    read_pairs(segment, shape_, pair_, 1);
    const uint32_t tasks = outgoing_.size();
    Outgoing& out = outgoing_[tasks == 1 ? 0 : job_.partitioner(pair_.keys[0].bytes()) % tasks];
    if (shape_.has_list) {
      const std::string_view extents = EncodedList::read(pair_.texts[0].data()).extents;
      for (size_t at = 0; at < extents.size(); at += sizeof(Extent)) {
        out.places.push_back(out.run.size() + (&extents[at] - start));
      }
    }
    out.run.append(start, segment.data() - start);
  }

  // Extents leave as offsets in the parcel.
  void ship(uint32_t task, Outgoing& out) {
    std::vector<Extent> pieces;
    uint64_t size = out.run.size();
    for (const uint64_t place : out.places) {
      const Extent piece = pieces.emplace_back(load<Extent>(&out.run[place]));
      store(&out.run[place], Extent{size, piece.size});
      size += piece.size;
    }
    out.places.push_back(pieces.size());
    const std::string_view tail(reinterpret_cast<const char*>(out.places.data()), std::span(out.places).size_bytes());
    parcels_.open(task, size + tail.size());
    parcels_.write(out.run);
    for (const Extent piece : pieces) write_stored(piece);
    parcels_.write(tail);
    out.places.clear();
  }

  void write_stored(Extent extent) {
    job_.store.read_in_pieces(extent, buffer_, [&](std::string_view bytes) { parcels_.write(bytes); });
  }

  const JobContext& job_;
  ParcelWriter& parcels_;
  ValueShape shape_;
  PairColumns pair_;
  std::vector<Outgoing> outgoing_;
  std::string buffer_;
};

}  // namespace

void ship_runs(const JobContext& job, std::span<const Extent> runs, uint32_t reduce_tasks, ParcelWriter& parcels) {
  Shipper shipper(job, reduce_tasks, parcels);
  if (reduce_tasks == 1 && !job.kernel.shape().has_list) {
    for (const Extent run : runs) shipper.ship_as_it_is(run);
    return;
  }
  const uint64_t most = std::min(kLargestMerge, job.budget.share / 4);
  while (!runs.empty()) {
    size_t count = 1;
    for (uint64_t size = runs[0].size; count < runs.size() && size + runs[count].size <= most;) {
      size += runs[count++].size;
    }
    shipper.divide_and_ship(runs.first(count));
    runs = runs.subspan(count);
  }
}

Extent unpack_run(Store& store, Extent parcel) {
  constexpr uint64_t kWord = sizeof(uint64_t);
  std::string buffer;
  const auto word_at = [&](uint64_t at) { return load<uint64_t>(store.read(parcel.part(at, kWord), buffer).data()); };
  const uint64_t end = parcel.size - kWord;
  for (uint64_t at = end - word_at(end) * kWord; at < end; at += kWord) {
    const uint64_t place = word_at(at);
    store.write(parcel.part(place, sizeof(Extent)), encode(parcel.part(word_at(place), word_at(place + kWord))));
  }
  return run_at_start_of(store, parcel);
}

}  // namespace millrace::stage
