/** The result of a query in another database. Start at {@link dev.quern.format.jdbc.JdbcInput}. */
@NullMarked
package dev.quern.format.jdbc;

import org.jspecify.annotations.NullMarked;
