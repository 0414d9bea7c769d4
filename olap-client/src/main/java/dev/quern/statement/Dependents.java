package dev.quern.statement;

import dev.quern.access.LimitedWarehouse;
import dev.quern.access.User;
import dev.quern.table.TableName;
import dev.quern.table.View;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the views that read given tables and views, directly or through others, for a statement that would break them.
 * It fails if one is not the user's to drop, without naming it.
 */
final class Dependents {
    private Dependents() {}

    /** Leaves out the sources themselves. Those found last, the farthest from the sources, come first. */
    static List<TableName> of(Collection<TableName> sources, Warehouse warehouse) {
        if (sources.isEmpty()) {
            return List.of();
        }
        Map<TableName, List<TableName>> readers = new HashMap<>();
        Warehouse whole = LimitedWarehouse.behind(warehouse);
        for (String schema : whole.schemas()) {
            for (View view : readableViews(schema, whole)) {
                for (View.Read read : view.reads()) {
                    readers.computeIfAbsent(read.source().folded(), unused -> new ArrayList<>())
                            .add(view.name());
                }
            }
        }
        Set<TableName> seen = new HashSet<>();
        sources.forEach(source -> seen.add(source.folded()));
        Deque<TableName> found = new ArrayDeque<>();
        Deque<TableName> unread = new ArrayDeque<>(sources);
        while (!unread.isEmpty()) {
            for (TableName reader : readers.getOrDefault(unread.remove().folded(), List.of())) {
                if (seen.add(reader.folded())) {
                    found.push(reader);
                    unread.add(reader);
                }
            }
        }
        return droppable(List.copyOf(found), warehouse);
    }

    /** The views that themselves read a column of a table. */
    static List<TableName> ofColumn(TableName table, String column, Warehouse warehouse) {
        Warehouse whole = LimitedWarehouse.behind(warehouse);
        List<TableName> readers = whole.schemas().stream()
                .flatMap(schema -> readableViews(schema, whole).stream())
                .filter(view -> view.reads().stream()
                        .filter(read -> read.source().isSame(table))
                        .flatMap(read -> read.columns().stream())
                        .anyMatch(name -> Names.same(name, column)))
                .map(View::name)
                .toList();
        return droppable(readers, warehouse);
    }

    private static List<TableName> droppable(List<TableName> views, Warehouse warehouse) {
        User user = LimitedWarehouse.userOf(warehouse);
        if (!views.stream().map(TableName::schema).allMatch(user::mayWrite)) {
            throw User.denied("this would break a view in a schema that user \"%s\" cannot change; ask an admin"
                    .formatted(user.name()));
        }
        return views;
    }

    /** Neither a damaged view nor a schema that another process has just dropped stands in the way of a drop. */
    private static List<View> readableViews(String schema, Warehouse warehouse) {
        List<View> views = new ArrayList<>();
        ignoring(ErrorCode.UNKNOWN_SCHEMA, () -> {
            for (TableName name : warehouse.views(schema)) {
                ignoring(ErrorCode.DAMAGED_DATA, () -> warehouse.findView(name).ifPresent(views::add));
            }
        });
        return views;
    }

    private static void ignoring(ErrorCode code, Runnable action) {
        try {
            action.run();
        } catch (QuernException failure) {
            if (failure.code() != code) {
                throw failure;
            }
        }
    }
}
