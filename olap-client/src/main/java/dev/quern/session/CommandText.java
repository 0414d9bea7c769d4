package dev.quern.session;

import dev.quern.format.jdbc.JdbcUrls;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import java.util.stream.Collectors;

/** What stands in the query log for work that has no SQL. Values are quoted as in SQL, so they are treated alike. */
final class CommandText {
    private CommandText() {}

    static String of(LoadRequest request) {
        String from;
        if (request.origin() instanceof LoadRequest.Files files) {
            from = " FILES"
                    + files.paths().stream().map(CommandText::quoted).collect(Collectors.joining(", ", " IN (", ")"));
        } else if (request.origin() instanceof LoadRequest.Jdbc jdbc) {
            from = " FROM JDBC " + quoted(JdbcUrls.shown(jdbc.url())) + " QUERY " + quoted(jdbc.query());
        } else {
            from = "";
        }
        return "LOAD " + request.table() + " " + request.mode().name().replace('_', ' ')
                + (request.dryRun() ? " DRY RUN" : "") + from;
    }

    static String attach(TableName name, String path) {
        return "ATTACH " + name + " " + quoted(path);
    }

    static String compactDue(TableName table) {
        return "BACKGROUND COMPACTION " + table;
    }

    static String check(TableName name) {
        return "CHECK " + name;
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
