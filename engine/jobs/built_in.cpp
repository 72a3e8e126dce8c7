#include "engine/jobs/built_in.h"

#include "engine/jobs/access.h"
#include "engine/jobs/call.h"
#include "engine/jobs/flow.h"
#include "engine/jobs/group.h"

namespace millrace::jobs {

std::unique_ptr<Kernel> built_in(const InputRules& rules) {
  switch (rules.job) {
    case JobKind::flow:
      return std::make_unique<JobKernel<Flow>>();
    case JobKind::access:
      return std::make_unique<JobKernel<Access>>();
    case JobKind::call:
      return std::make_unique<JobKernel<Call>>();
    default:
      return std::make_unique<Group>(rules.columns);
  }
}

}  // namespace millrace::jobs
