/**
 * Parquet folders and Iceberg tables that others write, as read-only tables: finding their files, their columns and their
 * bounds, and noticing when they change. Start at {@link dev.quern.attach.AttachedTables}.
 */
@NullMarked
package dev.quern.attach;

import org.jspecify.annotations.NullMarked;
