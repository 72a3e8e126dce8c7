#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>

namespace millrace::bench {

// The descendants that this process gets from now on, found through /proc. It adopts their orphans, so that a
// process cannot leave the tree by outliving its parent.
class ProcessTree {
 public:
  ProcessTree();

  // Anonymous plus shared memory; files in the page cache are no part of it.
  uint64_t memory();

  // Returns once every one is dead and reaped.
  void kill_all();

 private:
  void refresh();
  bool is_member(pid_t id);

  std::map<pid_t, bool> seen_;  // every process, and whether it is in the tree
  dev_t memfd_device_;
};

}  // namespace millrace::bench
