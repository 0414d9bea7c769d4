package dev.quern.sql;

import org.apache.calcite.sql.parser.SqlParserPos;

/** A window as it was written, after OVER or in the WINDOW clause. */
record WindowSyntax(SqlParserPos place) {}
