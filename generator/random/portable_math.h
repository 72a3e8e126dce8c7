#pragma once

// The C library's exp, log and erf differ in their last bits between versions and processors, which would change the
// data. These use only operations that IEEE 754 defines exactly. They build tables, and need not be quick.
namespace millrace::generator {

double portable_exp(double x);
double portable_log(double x);

// The share of a standard normal distribution that lies below `z`.
double normal_share_below(double z);

}  // namespace millrace::generator
