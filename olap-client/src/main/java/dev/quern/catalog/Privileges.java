package dev.quern.catalog;

import static dev.quern.expression.Expressions.NO_TEXT;

import dev.quern.access.Role;
import dev.quern.access.User;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.table.View;
import dev.quern.type.Field;
import dev.quern.type.Names;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user's role and grants as PostgreSQL's privileges, for the functions such as {@code has_table_privilege}. */
final class Privileges {
    private static final List<String> ON_TABLES =
            List.of("select", "insert", "update", "delete", "truncate", "references", "trigger");
    static final List<String> ON_COLUMNS = List.of("select", "insert", "update", "references");

    private final Inventory inventory;
    private final Expr user;
    private final List<Expr> arguments;

    /** @param count of the arguments without the user, who may come first */
    Privileges(Inventory inventory, List<Expr> arguments, int count) {
        this.inventory = inventory;
        this.arguments = arguments.subList(arguments.size() - count, arguments.size());
        String own = inventory.catalog().user().name();
        this.user = named(ObjectNames.REGROLE, arguments.size() > count ? arguments.get(0) : Expressions.text(own));
    }

    static List<String> onTables(User user, PgSchema schema) {
        if (schema.isSystem()) {
            return List.of("select");
        }
        return user.mayWrite(schema.name()) ? ON_TABLES : user.mayRead(schema.name()) ? List.of("select") : List.of();
    }

    private static List<String> onSchema(User user, PgSchema schema) {
        int onTables = onTables(user, schema).size();
        return onTables > 1 ? List.of("usage", "create") : onTables > 0 ? List.of("usage") : List.of();
    }

    Expr table() {
        return inSchema(schemaOfRelation(), Privileges::onTables, ON_TABLES);
    }

    Expr anyColumn() {
        return inSchema(schemaOfRelation(), Privileges::onTables, ON_COLUMNS);
    }

    /** NULL for a column that the table lacks. */
    Expr column() {
        Expr column = arguments.get(1);
        boolean byNumber = column.type().isInteger();
        Expr schema = Directories.text(
                Directories.pair(relation(), byNumber ? column : Expressions.call("lower", column)),
                inventory.tablesAndViews().stream().flatMap(Privileges::columnNames),
                named -> Directories.pair(
                        named.relation().oid(), byNumber ? named.position() : Names.fold(named.name())),
                named -> named.relation().schema().oid());
        return inSchema(schema, Privileges::onTables, ON_COLUMNS);
    }

    private record ColumnName(PgRelation relation, int position, String name) {}

    /** No view is bound for them, as it may be the very one that calls this function. */
    private static Stream<ColumnName> columnNames(PgRelation relation) {
        List<String> names = relation instanceof PgRelation.Query query
                ? query.view().get().map(View::columns).orElse(List.of())
                : relation.fields().stream().map(Field::name).toList();
        return IntStream.range(0, names.size()).mapToObj(i -> new ColumnName(relation, i + 1, names.get(i)));
    }

    Expr schema() {
        return inSchema(
                named(ObjectNames.REGNAMESPACE, arguments.get(0)), Privileges::onSchema, List.of("usage", "create"));
    }

    Expr database() {
        Expr known = Expressions.not(Expressions.isNull(DescribingFunctions.ofDatabase(arguments.get(0), () -> true)));
        return ofUser(
                known,
                who -> who.role() != Role.READER && !who.isLimited()
                        ? List.of("connect", "create")
                        : List.of("connect"),
                List.of("connect", "create", "temporary", "temp"));
    }

    Expr function() {
        Expr known = Directories.truth(
                ObjectNames.REGPROC.oid(inventory, arguments.get(0)),
                inventory.functions().stream(),
                PgFunction::oid,
                any -> true);
        return ofUser(known, who -> List.of("execute"), List.of("execute"));
    }

    /** Users are members only of themselves, and an admin counts as every user. */
    Expr role() {
        Expr role = named(ObjectNames.REGROLE, arguments.get(0));
        Expr isAdmin = Directories.truth(user, inventory.users().stream(), User::oid, User::isAdmin);
        Expr member = Expressions.or(List.of(Expressions.compare("=", user, role), isAdmin));
        return holds(
                Expressions.caseWhen(List.of(member), List.of(Expressions.text("member,usage")), Expressions.text("")),
                List.of("member", "usage"));
    }

    private Expr relation() {
        return ObjectNames.REGCLASS.oid(inventory, arguments.get(0));
    }

    /** A schema or a user is named here as it is spelled, with no quotes. */
    private Expr named(ObjectNames kind, Expr object) {
        return kind.oid(
                inventory,
                object.type().isInteger() ? object : Directories.settled(Expressions.call("quote_ident", object)));
    }

    private Expr schemaOfRelation() {
        return Directories.text(
                relation(),
                inventory.relations(),
                PgRelation::oid,
                relation -> relation.schema().oid());
    }

    private Expr inSchema(Expr schema, BiFunction<User, PgSchema, List<String>> held, List<String> all) {
        return holds(
                Directories.text(
                        Directories.pair(user, schema),
                        inventory.users().stream()
                                .flatMap(who -> inventory.schemas().stream().map(where -> Map.entry(who, where))),
                        both -> Directories.pair(
                                both.getKey().oid(), both.getValue().oid()),
                        both -> list(both.getKey(), held.apply(both.getKey(), both.getValue()))),
                all);
    }

    private Expr ofUser(Expr known, Function<User, List<String>> held, List<String> all) {
        Expr list = Directories.text(user, inventory.users().stream(), User::oid, who -> list(who, held.apply(who)));
        return holds(Expressions.caseWhen(List.of(known), List.of(list), NO_TEXT), all);
    }

    private static String list(User user, List<String> held) {
        return String.join(",", held) + (user.isAdmin() ? ",grant" : "");
    }

    private Expr holds(Expr held, List<String> all) {
        Expr asked = Directories.asText(arguments.get(arguments.size() - 1));
        return Expressions.internalCall("holds_privilege", held, asked, Expressions.text(String.join(",", all)));
    }
}
