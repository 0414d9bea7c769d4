/**
 * What names in a statement refer to. The entry point is {@link dev.quern.catalog.Catalog}, and {@link
 * dev.quern.catalog.PgCatalog} shows the same in PostgreSQL's terms.
 */
@NullMarked
package dev.quern.catalog;

import org.jspecify.annotations.NullMarked;
