#pragma once

#include <span>

#include "engine/run/context.h"
#include "engine/stage/parcels.h"

// Runs on their way from one machine's store to another's. A parcel holds a run, the stored pieces of its lists, the
// places in the run of the extents that point to those pieces, and the number of such places.
namespace millrace::stage {

// Sends each pair to the reduce task that has its partition. Pairs keep their buckets and their order.
void ship_runs(const JobContext& job, std::span<const Extent> runs, uint32_t reduce_tasks, ParcelWriter& parcels);

// Makes a parcel that has arrived in `store` a run of that store. Returns the run without its lists' pieces, which
// outlive it.
Extent unpack_run(Store& store, Extent parcel);

}  // namespace millrace::stage
