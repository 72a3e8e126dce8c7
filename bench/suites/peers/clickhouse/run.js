// Runs a query file in ClickHouse's embedded build. Arguments: FILE INPUT OUTPUT CORES, or none for the version.
// In the file, $INPUT and $OUTPUT stand for the paths as string literals.
"use strict";

const { readFileSync } = require("node:fs");
const { query } = require("chdb");

const [file, input, output, cores] = process.argv.slice(2);
if (file === undefined) {
  process.stdout.write(query("SELECT version()", "TSV"));
} else {
  const literal = (path) => `'${path.replace(/['\\]/g, "\\$&")}'`;
  const sql = readFileSync(file, "utf8").replace(/\$(IN|OUT)PUT/g, (_, side) => literal(side === "IN" ? input : output));
  query(`SET max_threads = ${cores}, max_parsing_threads = ${cores};\n${sql}`);
}
