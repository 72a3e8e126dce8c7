#pragma once

#include "generator/columns/column.h"

// The kinds of column that make_column chooses from.
namespace millrace::generator {

ColumnPointer make_sequence(const Setting& table, ColumnContext& context);
ColumnPointer make_integer(const Setting& table, ColumnContext& context);
ColumnPointer make_timestamp(const Setting& table, ColumnContext& context);
ColumnPointer make_key(const Setting& table, ColumnContext& context);
ColumnPointer make_choice(const Setting& table, ColumnContext& context);

// start + row * step, in whole `unit`s. The caller has checked that it cannot overflow.
ColumnPointer make_counter(int64_t start, int64_t step, int64_t unit, uint64_t rows);
ColumnPointer make_constant(std::string_view text);
ColumnPointer make_mix(std::vector<ColumnPointer> parts, const std::vector<double>& weights, RandomStream random);
ColumnPointer make_join(std::vector<ColumnPointer> parts);

}  // namespace millrace::generator
