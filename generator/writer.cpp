#include "generator/writer.h"

#include <unistd.h>

#include <algorithm>
#include <memory>

#include "engine/base/console.h"
#include "engine/base/machine.h"
#include "engine/base/region.h"
#include "engine/base/staged_folder.h"
#include "engine/base/stop.h"
#include "generator/compressor.h"
#include "generator/in_order.h"
#include "generator/row_maker.h"

namespace millrace::generator {
namespace {

constexpr size_t kChunkBytes = size_t{512} << 10;
constexpr uint64_t kSyncBytes = uint64_t{8} << 20;
constexpr std::string_view kPartPrefix = "part-";
constexpr std::array<std::string_view, 3> kSuffixes{".txt", ".txt.gz", ".txt.zst"};  // in the order of Compression

struct RowRange {
  uint64_t first;
  uint64_t count;

  RowRange slice(uint64_t index, uint64_t slices) const {
    const auto edge = [&](uint64_t at) { return static_cast<uint64_t>(__int128{count} * at / slices); };
    return {first + edge(index), edge(index + 1) - edge(index)};
  }
};

bool is_dataset_file(std::string_view name) {
  const size_t suffix = name.find_first_not_of("0123456789", kPartPrefix.size());
  return name == kManifestName ||
         (name.starts_with(kPartPrefix) && suffix != std::string_view::npos && suffix >= kPartPrefix.size() + 5 &&
          std::ranges::count(kSuffixes, name.substr(suffix)) != 0);
}

// Numbers run on from shard to shard at one width, so that the files of all shards sort into the whole.
std::string file_name(const GenerateOptions& options, uint64_t file) {
  const size_t width = std::max<size_t>(5, std::to_string(options.shard.count * options.files - 1).size());
  return fmt::format("{}{:0{}}{}", kPartPrefix, (options.shard.index - 1) * options.files + file, width,
                     kSuffixes.at(static_cast<size_t>(options.compression)));
}

// Cuts each file into chunks of rows, which threads make and the calling thread writes. The cuts do not depend on the
// threads, so neither do compressed bytes.
class Writer {
 public:
  Writer(const Description& description, const GenerateOptions& options, const StagedFolder* folder, Manifest& manifest)
      : description_(description),
        options_(options),
        folder_(folder),
        manifest_(manifest),
        shard_(RowRange{0, manifest.recipe.rows}.slice(options.shard.index - 1, options.shard.count)),
        progress_("generate", shard_.count, "rows") {}

  void run() {
    workers_.push_back(new_worker());
    chunk_rows_ = std::max<size_t>(1, kChunkBytes / workers_[0]->maker.longest_line() / kBatchRows) * kBatchRows;
    const uint64_t most_file_rows = (shard_.count + options_.files - 1) / options_.files;
    file_chunks_ = std::max<uint64_t>(1, (most_file_rows + chunk_rows_ - 1) / chunk_rows_);
    const uint64_t chunks = file_chunks_ * options_.files;
    workers_.resize(std::min<uint64_t>(chunks, options_.threads != 0 ? options_.threads : usable_cores()));
    slots_.resize(workers_.size() * kSlotsPerThread);
    make_in_order(
        chunks, workers_.size(), [this](uint64_t chunk, size_t slot) { make(chunk, slot); },
        [this](uint64_t chunk, size_t slot) { write(chunk, slots_[slot]); });
    for (const auto& worker : workers_) {
      if (!worker) continue;
      manifest_.bad_lines += worker->maker.bad_lines();
      add_digest(manifest_.digest, worker->maker.digest());
    }
  }

 private:
  struct Worker {
    Worker(const Description& description, const GenerateOptions& options, uint64_t rows)
        : maker(description, options, rows), compressor(options.compression) {}

    RowMaker maker;
    Compressor compressor;
  };

  struct Slot {
    std::vector<char> text;
    std::vector<char> packed;
    uint64_t rows = 0;
    uint64_t text_size = 0;
    std::string_view stored;
  };

  std::unique_ptr<Worker> new_worker() const {
    return std::make_unique<Worker>(description_, options_, manifest_.recipe.rows);
  }

  void make(uint64_t chunk, size_t slot_index) {
    std::unique_ptr<Worker>& worker = workers_[slot_index / kSlotsPerThread];
    if (!worker) worker = new_worker();
    const RowRange file = shard_.slice(chunk / file_chunks_, options_.files);
    const uint64_t before = chunk % file_chunks_ * chunk_rows_;
    const std::string& header = worker->maker.header();
    Slot& slot = slots_[slot_index];
    slot.rows = std::min(chunk_rows_, file.count - before);
    slot.text.resize(std::max(slot.text.size(), header.size() + slot.rows * worker->maker.longest_line() + kPadding));
    char* start = slot.text.data();
    const size_t header_size = before == 0 ? header.copy(start, header.size()) : 0;
    slot.text_size = worker->maker.write(file.first + before, slot.rows, start + header_size) - start;
    slot.stored = worker->compressor.pack({start, slot.text_size}, slot.packed);
  }

  void write(uint64_t chunk, const Slot& slot) {
    throw_if_stopped();
    if (folder_ != nullptr) {
      write_to_file(chunk, slot);
    } else {
      print(slot.stored);
    }
    manifest_.rows += slot.rows;
    manifest_.bytes += slot.text_size;
    progress_.update(manifest_.rows);
  }

  void write_to_file(uint64_t chunk, const Slot& slot) {
    if (chunk % file_chunks_ == 0) {
      manifest_.files.push_back({file_name(options_, chunk / file_chunks_)});
      file_ = folder_->create(manifest_.files.back().name);
      written_ = 0;
    }
    manifest_.files.back().rows += slot.rows;
    manifest_.files.back().bytes += slot.stored.size();
    for (std::string_view rest = slot.stored; !rest.empty();) {
      const std::string_view fitting = rest.substr(0, kHugePage - piece_.size());
      piece_.append(fitting);
      rest.remove_prefix(fitting.size());
      if (piece_.size() == kHugePage) write_piece();
    }
    if (chunk % file_chunks_ == file_chunks_ - 1) write_piece();
  }

  // The kernel caches a whole, aligned huge page as one unit, which is cheaper to write and later to map.
  void write_piece() {
    file_.write(piece_);
    written_ += piece_.size();
    if (!piece_.empty() && written_ % kSyncBytes == 0) file_.start_sync(written_ - kSyncBytes, kSyncBytes);
    piece_.clear();
  }

  const Description& description_;
  const GenerateOptions& options_;
  const StagedFolder* folder_;  // null for stdout
  Manifest& manifest_;
  RowRange shard_;
  Progress progress_;
  uint64_t chunk_rows_ = 0;
  uint64_t file_chunks_ = 0;
  std::vector<std::unique_ptr<Worker>> workers_;  // each built by its own thread, when first needed
  std::vector<Slot> slots_;
  File file_;
  std::string piece_;  // the file's next bytes
  uint64_t written_ = 0;
};

}  // namespace

StagedFolder::OwnName dataset_names_in(const std::string& folder) {
  // Without a manifest beside them, files with the names of parts are somebody's own data.
  const bool has_manifest = access(fmt::format("{}/{}", folder, kManifestName).c_str(), F_OK) == 0;
  return [=](std::string_view name) { return has_manifest && is_dataset_file(name); };
}

void write_dataset(const Description& description, const GenerateOptions& options, Manifest& manifest) {
  if (!options.folder) {
    if (options.files > 1 || options.overwrite) fail("--files and --overwrite need a folder; give one with -o");
    Writer(description, options, nullptr, manifest).run();
    return;
  }
  StagedFolder folder(*options.folder, options.overwrite, dataset_names_in(*options.folder));
  Writer(description, options, &folder, manifest).run();
  folder.create(kManifestName).write(format_manifest(manifest));
  folder.commit();
}

}  // namespace millrace::generator
