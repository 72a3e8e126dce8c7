#pragma once

#include "engine/base/program.h"

// Each command takes the words after its name and returns the exit status.
namespace millrace::cli {

int generate(const Arguments& arguments);
int run(const Arguments& arguments);
int reference(const Arguments& arguments);
int validate(const Arguments& arguments);
int sweep(const Arguments& arguments);
int report(const Arguments& arguments);
int compare(const Arguments& arguments);
int stage(const Arguments& arguments);

}  // namespace millrace::cli
