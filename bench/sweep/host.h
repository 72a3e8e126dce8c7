#pragma once

#include <string>

#include "bench/report/results.h"

// The machine and the program that a sweep runs on.
namespace millrace::bench {

Machine describe_host();

// Seconds that all cores take for a fixed piece of work. Its change between two sweeps is the machine's doing.
double probe_pace();

std::string own_program();
// The release, and a checksum that tells builds apart.
std::string own_version();

// Those installed with the program, or else those of the checkout that it was built in.
std::string shipped_suites_folder();
// Where the peers' install script puts them.
std::string default_peers_folder();

}  // namespace millrace::bench
