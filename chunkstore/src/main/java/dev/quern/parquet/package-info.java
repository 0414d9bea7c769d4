/**
 * Parquet pages, encoded from and decoded into whole vectors. Chunks are written by a {@link
 * dev.quern.parquet.ZoneEncoder} and a {@link dev.quern.parquet.ParquetWriter}. Reading starts at a {@link
 * dev.quern.parquet.Footer}, and goes on with a {@link dev.quern.parquet.ZoneDecoder} for a chunk, or a {@link
 * dev.quern.parquet.SliceDecoder} for a row group of any size. The latter reads the fields of structs as
 * flat columns, and lists and maps as JSON text.
 */
@NullMarked
package dev.quern.parquet;

import org.jspecify.annotations.NullMarked;
