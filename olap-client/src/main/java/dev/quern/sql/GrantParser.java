package dev.quern.sql;

import dev.quern.access.Grants;
import dev.quern.sql.Statement.Located;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Set;

/** Parses GRANT and REVOKE. What Quern could honour only by giving more than was asked is refused. */
final class GrantParser {
    private static final Set<String> ROLES = Keywords.words("reader writer admin");
    private static final Set<String> FINER_PRIVILEGES =
            Keywords.words("insert update delete truncate create references trigger connect temp temporary execute");

    private final Cursor cursor;

    GrantParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Parsed statement() throws ParseException {
        boolean grant = cursor.take().keyword.equals("grant");
        boolean all = cursor.accept("all", "schemas");
        Grants.Level level = all ? Grants.Level.WRITE : level();
        List<Located<String>> schemas = all ? List.of() : schemas();
        cursor.expect(grant ? "to" : "from");
        if (cursor.sees("public")) {
            throw refusal("a grant is for named users, not for PUBLIC.");
        }
        List<Located<String>> users = UserParser.names(cursor);
        if (cursor.sees("with")) {
            throw refusal("only admins can grant, so there is no WITH GRANT OPTION.");
        } else if (!grant) {
            // No grant depends on another, so both mean the same.
            cursor.acceptAny("cascade", "restrict");
        }
        UserCommand command =
                grant ? new UserCommand.Grant(schemas, level, users) : new UserCommand.Revoke(schemas, users);
        return binder -> new Statement.ManageUsers(command);
    }

    private Grants.Level level() throws ParseException {
        if (cursor.accept("all")) {
            cursor.accept("privileges");
            return Grants.Level.WRITE;
        } else if (ROLES.contains(cursor.peek(1).keyword)) {
            throw refusal("a user has exactly one role. Set it with ALTER USER name ROLE reader, writer or admin.");
        }
        do {
            if (FINER_PRIVILEGES.contains(cursor.peek(1).keyword)) {
                throw refusal("a schema is granted for reading, with SELECT or USAGE, or for writing too, with ALL.");
            }
            cursor.expectAny("select", "usage");
        } while (cursor.accept(","));
        return Grants.Level.READ;
    }

    private List<Located<String>> schemas() throws ParseException {
        cursor.expect("on");
        if (!cursor.accept("schema") && !cursor.accept("all", "tables", "in", "schema")) {
            throw refusal("only whole schemas are granted. Write ON SCHEMA and their names.");
        }
        return UserParser.names(cursor);
    }

    private QuernException refusal(String message) {
        return new QuernException(ErrorCode.NOT_SUPPORTED, message)
                .at(cursor.peek(1).position());
    }
}
