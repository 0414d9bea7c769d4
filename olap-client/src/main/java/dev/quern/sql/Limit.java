package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Locale;
import org.apache.calcite.sql.SqlNode;

/** Bounds on one statement, which keep every later walk over it within the stack and in reasonable time. */
enum Limit {
    NESTING(300, "levels of nested parentheses, calls and subqueries"),
    EXPRESSION_DEPTH(500, "operators applied one on top of another"),
    TABLES(1_000, "tables and subqueries"),
    GROUPING_SETS(4_096, "grouping sets"),
    TERMS(10_000_000, "terms, counting those that BETWEEN, CASE and IN repeat");

    private final int maximum;
    private final String what;

    Limit(int maximum, String what) {
        this.maximum = maximum;
        this.what = what;
    }

    void check(long count) {
        if (count > maximum) {
            throw exceeded();
        }
    }

    void check(long count, SqlNode place) {
        if (count > maximum) {
            throw exceeded().at(Errors.position(place));
        }
    }

    void check(long count, Lexeme place) {
        if (count > maximum) {
            throw exceeded().at(place.position());
        }
    }

    private QuernException exceeded() {
        return new QuernException(
                ErrorCode.LIMIT_EXCEEDED,
                String.format(Locale.ROOT, "the statement has more than %,d %s.", maximum, what));
    }
}
