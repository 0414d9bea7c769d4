package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;

/** Parses what follows VACUUM. */
final class VacuumParser {
    /** PostgreSQL's options that have nothing to change here. */
    private static final Set<String> IDLE_OPTIONS = Keywords.words("analyze analyse verbose freeze");

    private VacuumParser() {}

    static Parsed vacuum(QueryParser parser) throws ParseException {
        Cursor cursor = parser.cursor;
        boolean listed = cursor.accept("(");
        do {
            if (cursor.sees("full")) {
                throw new QuernException(
                                ErrorCode.NOT_SUPPORTED,
                                "VACUUM rewrites no rows. For that, run ALTER TABLE ... COMPACT, and then VACUUM.")
                        .at(cursor.peek(1).position());
            }
        } while (acceptOption(cursor, listed));
        if (listed) {
            cursor.expect(")");
        }
        List<SqlIdentifier> names = new ArrayList<>();
        if (!cursor.sees(";") && cursor.peek(1).kind != QueryParserConstants.EOF) {
            do {
                names.add(parser.CompoundIdentifier());
            } while (cursor.accept(","));
        }
        return binder -> new Statement.Vacuum(names.stream().map(binder::table).toList());
    }

    /** Returns whether another may follow. */
    private static boolean acceptOption(Cursor cursor, boolean listed) {
        if (!IDLE_OPTIONS.contains(cursor.peek(1).keyword)) {
            return false;
        }
        cursor.take();
        return !listed || cursor.accept(",");
    }
}
