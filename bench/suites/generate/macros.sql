-- Shared by the queries in this folder. DuckDB is free to reorder rows, and works out no digest.
SET preserve_insertion_order = false;
-- A plain range() runs on one thread, and a scan of a table on all of them.
CREATE TABLE million AS FROM range(1000000) t(low);
CREATE MACRO millions(n) AS TABLE SELECT high * 1000000 + low AS i FROM million, range(n) t(high);
-- The k-th random value of row i. A hash is quicker than random().
CREATE MACRO word(i, k) AS hash(xor(i, k::BIGINT << 40));
CREATE MACRO below(i, k, n) AS (word(i, k) % n::UBIGINT)::BIGINT;
CREATE MACRO unit(i, k) AS word(i, k)::DOUBLE * 5.421010862427522e-20;
CREATE MACRO log_normal(i, k, median, sigma) AS
  ceil(median * exp(sigma * sqrt(-2 * ln(unit(i, k))) * cos(2 * pi() * unit(i, k + 1))))::BIGINT;
CREATE MACRO phone(rank) AS 13000000000 + rank * 3708203933 % 6000000000;
CREATE MACRO ipv4(n) AS concat(1 + (n >> 24) % 223, '.', (n >> 16) & 255, '.', (n >> 8) & 255, '.', n & 255);
