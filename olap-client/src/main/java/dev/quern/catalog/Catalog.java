package dev.quern.catalog;

import static java.util.Objects.requireNonNull;

import dev.quern.access.LimitedWarehouse;
import dev.quern.access.User;
import dev.quern.account.LogView;
import dev.quern.attach.AttachedTable;
import dev.quern.function.FunctionEntry;
import dev.quern.table.Moment;
import dev.quern.table.Table;
import dev.quern.table.TableHistory;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.table.View;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables as one statement sees them: however often it names a table, it gets the same snapshot. Make a new catalog
 * for each statement. Not thread-safe.
 */
public final class Catalog {
    private final Warehouse warehouse;
    private final Supplier<List<FunctionEntry>> functions;
    private final Function<String, TableSource> files;
    private final Supplier<LogView> log;
    private final User user;
    private final Supplier<List<User>> users;
    private final Map<TableName, NamedSource> pinnedSystem = new HashMap<>();
    private Map<TableName, Table> pinned = new HashMap<>();
    private Map<TableName, View> pinnedViews = new HashMap<>();
    private @Nullable LogView pinnedLog;
    private @Nullable SessionView session;
    private @Nullable SearchPath searchPath;

    /**
     * @param functions asked for only if the statement reads {@code sys.functions}
     * @param files gives the rows at a path that the statement names in place of a table
     * @param log what the statement's user may see of the query log, asked for at most once
     */
    public Catalog(
            Warehouse warehouse,
            Supplier<List<FunctionEntry>> functions,
            Function<String, TableSource> files,
            Supplier<LogView> log,
            User user,
            Supplier<List<User>> users) {
        this.user = user;
        this.users = users;
        this.log = log;
        this.files = files;
        this.warehouse = LimitedWarehouse.of(warehouse, user);
        this.functions = functions;
    }

    /** With every table, to find what a statement would break. The caller must show nothing of it. */
    public Catalog asOwner() {
        return new Catalog(LimitedWarehouse.behind(warehouse), functions, files, log, User.OWNER, users)
                .within(session());
    }

    /** Whose statement it is. */
    public User user() {
        return user;
    }

    /** The users that this one may know of, itself among them. */
    List<User> users() {
        return user.knownAmong(users);
    }

    Warehouse warehouse() {
        return warehouse;
    }

    List<FunctionEntry> functions() {
        return functions.get();
    }

    /** Read once, so that the tables which show it agree. */
    synchronized LogView log() {
        if (pinnedLog == null) {
            pinnedLog = log.get();
        }
        return pinnedLog;
    }

    /** Returns this catalog. */
    public Catalog within(SessionView view) {
        session = view;
        return this;
    }

    /** Makes it see the tables and views as the other does, whichever finds them first. Returns this catalog. */
    public Catalog sharing(Catalog other) {
        pinned = other.pinned;
        pinnedViews = other.pinnedViews;
        return this;
    }

    public SessionView session() {
        return requireNonNull(session, "the catalog belongs to no connection");
    }

    public SearchPath searchPath() {
        if (searchPath == null) {
            searchPath = new SearchPath(
                    session == null ? List.of(TableName.DEFAULT_SCHEMA) : session.searchPath(),
                    user.name(),
                    warehouse,
                    name -> isSystem(name.schema())
                            ? SystemSchema.has(name)
                            : find(name).isPresent() || findView(name).isPresent());
        }
        return searchPath;
    }

    public boolean isSystem(String schema) {
        return SystemSchema.isNamed(schema, warehouse);
    }

    /** As {@link SystemSchema#refuseChange}. */
    public void refuseChange(String schema) {
        SystemSchema.refuseChange(schema, warehouse);
    }

    /** The schema's name as it is spelled. Fails with UNKNOWN_SCHEMA. */
    public String schema(String name) {
        return isSystem(name) ? Names.fold(name) : warehouse.schema(name);
    }

    /** What a query reads. Fails with UNKNOWN_SCHEMA or UNKNOWN_TABLE, which name the closest match. */
    public NamedSource source(TableName name) {
        if (isSystem(name.schema())) {
            return pinnedSystem.computeIfAbsent(name.folded(), unused -> SystemSchema.open(name, this));
        }
        Table table = table(name);
        return new NamedSource(table.name(), table.snapshot().snapshotId(), table.snapshot());
    }

    /** A table as it was. Fails as {@link #source} does, or with WRONG_OBJECT_TYPE or UNKNOWN_SNAPSHOT. */
    public NamedSource source(TableName name, Moment moment) {
        if (isSystem(name.schema())) {
            throw new QuernException(ErrorCode.WRONG_OBJECT_TYPE, "only a stored table has versions to read.");
        }
        Table table = table(name);
        TableSnapshot then = history(table).snapshot(moment);
        return new NamedSource(table.name(), then.snapshotId(), then);
    }

    TableHistory history(Table table) {
        return warehouse.history(table);
    }

    /** The rows of a file, a folder or a glob. */
    public TableSource files(String path) {
        user.checkAdmin("read the server's files or other databases");
        return files.apply(path);
    }

    /** Empty if the name is that of a table, or of nothing. */
    public Optional<View> findView(TableName name) {
        if (isSystem(name.schema())) {
            return Optional.empty();
        }
        return Optional.ofNullable(pinnedViews.computeIfAbsent(
                name.folded(),
                unused ->
                        find(name).isPresent() ? null : warehouse.findView(name).orElse(null)));
    }

    /** Fails with UNKNOWN_SCHEMA, UNKNOWN_TABLE or WRONG_OBJECT_TYPE. */
    public View view(TableName name) {
        return findView(name).orElseGet(() -> warehouse.view(name));
    }

    /** A table of the warehouse. Fails as {@link #source} does. */
    public Table table(TableName name) {
        return find(name).orElseGet(() -> missing(name));
    }

    /** A file that has gone with its table is no damage. Any other failure is returned as it is. */
    public QuernException blame(QuernException failure) {
        if (failure.code() == ErrorCode.DAMAGED_DATA || failure.code() == ErrorCode.IO_ERROR) {
            for (Table table : pinned.values()) {
                if (table.isDropped()) {
                    return new QuernException(
                            ErrorCode.WRITE_CONFLICT,
                            "table \"%s\" was dropped while it was being read; try again".formatted(table.name()),
                            failure);
                }
            }
        }
        return failure;
    }

    /** The stored schemas that the user may see. */
    public List<String> schemas() {
        return warehouse.schemas();
    }

    /** Of all tables and views, by schema. None is opened. */
    public List<TableName> names() {
        return warehouse.schemas().stream()
                .flatMap(schema -> Stream.concat(warehouse.tables(schema).stream(), warehouse.views(schema).stream()))
                .toList();
    }

    /** All tables of the warehouse, by schema and name. */
    List<Table> tables() {
        return warehouse.schemas().stream()
                .flatMap(schema -> warehouse.tables(schema).stream())
                .flatMap(name -> find(name).stream())
                .toList();
    }

    /** The attached ones among them. No other table is opened. */
    public List<AttachedTable> attachedTables() {
        return warehouse.schemas().stream()
                .flatMap(schema -> warehouse.tables(schema).stream())
                .filter(warehouse::isAttached)
                .flatMap(name -> find(name).stream())
                .filter(AttachedTable.class::isInstance)
                .map(AttachedTable.class::cast)
                .toList();
    }

    /** Empty for a view, and for a table that the user may not read. */
    public Optional<Table> find(TableName name) {
        return Optional.ofNullable(pinned.computeIfAbsent(
                name.folded(), unused -> warehouse.findTable(name).orElse(null)));
    }

    /** A forgotten schema is a likelier mistake than a misspelling, when another schema has that very table. */
    private Table missing(TableName name) {
        warehouse.refuseView(name);
        // The default schema is no part of the search path of a user who has not been granted it.
        if (Names.same(name.schema(), TableName.DEFAULT_SCHEMA)
                || searchPath().schemas().stream().anyMatch(schema -> Names.same(name.schema(), schema))) {
            for (String schema : warehouse.schemas()) {
                for (TableName other : Stream.concat(
                                warehouse.tables(schema).stream(), warehouse.views(schema).stream())
                        .toList()) {
                    if (Names.same(other.table(), name.table()) && !Names.same(schema, name.schema())) {
                        throw new QuernException(
                                ErrorCode.UNKNOWN_TABLE,
                                "there is no table \"%s\". Closest match: \"%s\".".formatted(name, other));
                    }
                }
            }
        }
        return warehouse.table(name);
    }
}
