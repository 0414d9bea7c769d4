package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The result of a query. For each column it has a name, and the place in the text that an error about it points to.
 *
 * @param values the columns, except that a quoted literal or NULL stands for its own, so that it can still take another type
 */
record NamedRelation(Relation relation, List<String> names, List<SqlNode> places, List<Expr> values) {
    NamedRelation(Relation relation, List<String> names, List<SqlNode> places) {
        this(relation, names, places, List.copyOf(relation.columns()));
    }

    /** With other names for the first columns. */
    NamedRelation renamed(List<SqlNode> aliases) {
        List<SqlNode> newPlaces = new ArrayList<>(aliases);
        List<String> newNames = rename(names, aliases);
        newPlaces.addAll(places.subList(aliases.size(), places.size()));
        return new NamedRelation(relation, newNames, newPlaces);
    }

    static List<String> rename(List<String> names, List<SqlNode> aliases) {
        if (aliases.size() > names.size()) {
            throw Errors.at(
                    aliases.get(names.size()),
                    ErrorCode.SYNTAX_ERROR,
                    "there are %d names for %s.".formatted(aliases.size(), Plural.count(names.size(), "column")));
        }
        List<String> renamed = new ArrayList<>(names);
        for (int i = 0; i < aliases.size(); i++) {
            renamed.set(i, ((SqlIdentifier) aliases.get(i)).getSimple());
        }
        return List.copyOf(renamed);
    }
}
