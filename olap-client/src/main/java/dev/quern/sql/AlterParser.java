package dev.quern.sql;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlIdentifier;

/** Parses the actions of an ALTER TABLE that changes columns, keys or the layout. */
final class AlterParser {
    private static final String ACTIONS = "ADD, DROP, RENAME, ALTER, SET or RESET";

    private final QueryParser parser;
    private final Cursor cursor;
    private final DefinitionParser definitions;

    AlterParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
        definitions = new DefinitionParser(parser);
    }

    List<Consumer<Alteration>> actions() throws ParseException {
        List<Consumer<Alteration>> actions = new ArrayList<>();
        do {
            actions.add(action());
        } while (cursor.accept(","));
        return actions;
    }

    private Consumer<Alteration> action() throws ParseException {
        Lexeme verb = cursor.peek(1);
        if (cursor.accept("add")) {
            return add();
        } else if (cursor.accept("drop")) {
            return drop(verb);
        } else if (cursor.accept("rename")) {
            return rename();
        } else if (cursor.accept("alter")) {
            cursor.accept("column");
            return alterColumn(parser.SimpleIdentifier());
        } else if (cursor.accept("set")) {
            LayoutParser.Written written = new LayoutParser(parser).clauses();
            if (!written.layout().isEmpty()) {
                return table -> table.arrange(written);
            }
        } else if (cursor.accept("reset")) {
            if (new LayoutParser(parser).acceptSortBy()) {
                return Alteration::unsort;
            } else if (new LayoutParser(parser).acceptPartitionBy()) {
                return Alteration::unpartition;
            } else if (new LayoutParser(parser).acceptBloomFilter()) {
                return Alteration::dropBloomFilters;
            }
        } else if (cursor.sees("validate", "constraint")) {
            throw Errors.at(
                    cursor.label(),
                    ErrorCode.NOT_SUPPORTED,
                    "a foreign key is never validated. \"quern model\" says which facts have no match.");
        } else if (!verb.isWord()) {
            throw new Cursor.Mismatch(ACTIONS);
        }
        throw Errors.unsupported(
                verb.position(),
                "ALTER TABLE of anything but columns, PRIMARY KEY, FOREIGN KEY, SORT BY, PARTITION BY, BLOOM FILTER or, each by itself, REPLICA, COMPACT or ROLLBACK TO");
    }

    private Consumer<Alteration> add() throws ParseException {
        KeyParser keys = new KeyParser(parser);
        if (keys.seesKey()) {
            KeyParser.Written key = keys.ofTable();
            return table -> table.addKey(key);
        }
        ForeignKeyParser links = new ForeignKeyParser(parser);
        if (links.seesOfTable()) {
            ForeignKeyParser.Written link = links.ofTable();
            return table -> table.addForeignKey(link);
        }
        cursor.accept("column");
        boolean ifNotExists = cursor.accept("if", "not", "exists");
        DefinitionParser.Column column = definitions.column();
        return table -> table.add(column, ifNotExists);
    }

    private Consumer<Alteration> drop(Lexeme verb) throws ParseException {
        if (cursor.accept("primary", "key")) {
            return table -> table.dropKey(verb.position());
        }
        boolean constraint = acceptConstraintOrColumn();
        boolean ifExists = cursor.accept("if", "exists");
        SqlIdentifier name = parser.SimpleIdentifier();
        boolean cascade = !cursor.accept("restrict") && cursor.accept("cascade");
        return constraint
                ? table -> table.dropConstraint(name, ifExists, cascade)
                : table -> table.drop(name, ifExists, cascade);
    }

    private Consumer<Alteration> rename() throws ParseException {
        cursor.refuse("to", "renaming a table");
        boolean constraint = acceptConstraintOrColumn();
        SqlIdentifier old = parser.SimpleIdentifier();
        cursor.expect("to");
        SqlIdentifier name = parser.SimpleIdentifier();
        return constraint ? table -> table.renameConstraint(old, name) : table -> table.rename(old, name);
    }

    /** True for a constraint. The word COLUMN may be left out. */
    private boolean acceptConstraintOrColumn() {
        return !cursor.accept("column") && cursor.accept("constraint");
    }

    private Consumer<Alteration> alterColumn(SqlIdentifier column) throws ParseException {
        if (cursor.accept("set", "not", "null")) {
            return table -> table.allowNulls(column, false);
        } else if (cursor.accept("drop", "not", "null")) {
            return table -> table.allowNulls(column, true);
        } else if (cursor.sees("set", "default") || cursor.sees("drop", "default")) {
            throw Errors.unsupported(cursor.peek(2).position(), "DEFAULT");
        } else if (!cursor.accept("type") && !cursor.accept("set", "data", "type")) {
            throw new Cursor.Mismatch("TYPE, SET NOT NULL or DROP NOT NULL");
        }
        DataType type = new TypeParser(cursor).columnType();
        cursor.refuse("using", "ALTER COLUMN ... USING");
        return table -> table.retype(column, type);
    }
}
