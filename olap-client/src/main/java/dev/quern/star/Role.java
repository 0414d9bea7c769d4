package dev.quern.star;

import dev.quern.sql.Spelling;
import dev.quern.table.Table;
import dev.quern.table.TableModel;
import dev.quern.table.TableModel.ForeignKey;
import dev.quern.table.TableName;
import dev.quern.type.Field;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fact table, or a dimension as one path of keys reaches it. A table that is used twice has two roles. A role equals
 * only itself, and belongs to one {@link Star}.
 */
public final class Role {
    private final Source source;
    private final @Nullable Role parent;
    private final @Nullable ForeignKey link;
    private final RoleNames names;
    private final String alias;
    private final List<Role> path;
    private final int repeats;
    private final List<Role> children = new ArrayList<>();
    private @Nullable Resolver resolver;

    /** A table or view as the star found it, with what the user may see of its model. */
    record Source(TableName name, List<Field> fields, Optional<Table> stored, TableModel model) {
        Source with(TableModel other) {
            return new Source(name, fields, stored, other);
        }

        Source with(List<Field> others) {
            return new Source(name, others, stored, model);
        }
    }

    Role(Source source, @Nullable Role parent, @Nullable ForeignKey link, RoleNames names, String alias) {
        this.source = source;
        this.parent = parent;
        this.link = link;
        this.names = names;
        this.alias = alias;
        List<Role> steps = new ArrayList<>();
        if (parent != null) {
            steps.addAll(parent.path);
            steps.add(this);
            parent.children.add(this);
        }
        this.path = Collections.unmodifiableList(steps);
        this.repeats = parent == null ? 0 : parent.repeats + (parent.passes(source.name()) ? 1 : 0);
    }

    public TableName table() {
        return source.name();
    }

    /** Empty for a view or a system table. Its snapshot is not held, so read no rows from it. */
    public Optional<Table> stored() {
        return source.stored();
    }

    public Optional<Role> parent() {
        return Optional.ofNullable(parent);
    }

    public List<Role> children() {
        return Collections.unmodifiableList(children);
    }

    public boolean isFact() {
        return parent == null;
    }

    /** Whether it is reached through a self reference or a cycle. Its names then give way to those of nearer roles. */
    public boolean isRepeat() {
        return repeats > 0;
    }

    /** The roles that are joined to reach it, itself last. The fact table has none. */
    public List<Role> path() {
        return path;
    }

    /** The parent's columns that lead to it. */
    public List<String> keys() {
        return link == null ? List.of() : link.columns();
    }

    /** Its own columns that equal the keys. */
    public List<String> referenced() {
        return link == null ? List.of() : link.referenced();
    }

    /** What a person calls it: its table's name, or its key's if the table is used twice. */
    public String label() {
        return names.label();
    }

    /** Unique in the star, and quoted as SQL needs. */
    public String alias() {
        return Spelling.name(alias);
    }

    /** Such as {@code demo.customer AS customer}. */
    public String fromItem() {
        return Spelling.table(table()) + " AS " + alias();
    }

    /** Empty for the fact table. */
    String joinCondition() {
        StringJoiner condition = new StringJoiner(" AND ");
        for (int i = 0; parent != null && i < keys().size(); i++) {
            condition.add(parent.alias() + "." + Spelling.name(keys().get(i)) + " = " + alias() + "."
                    + Spelling.name(referenced().get(i)));
        }
        return condition.toString();
    }

    /** Its own column of this name, in any case. */
    public Optional<Attribute> attribute(String name) {
        return fields().stream()
                .filter(field -> Names.same(field.name(), name))
                .findFirst()
                .map(field -> new Attribute(this, field));
    }

    /** Its own columns of these names, in their order. */
    public List<Attribute> attributes(List<String> names) {
        return names.stream().flatMap(name -> attribute(name).stream()).toList();
    }

    public List<Attribute> attributes() {
        return fields().stream().map(field -> new Attribute(this, field)).toList();
    }

    List<Field> fields() {
        return source.fields();
    }

    TableModel model() {
        return source.model();
    }

    Optional<ForeignKey> link() {
        return Optional.ofNullable(link);
    }

    RoleNames names() {
        return names;
    }

    String unquotedAlias() {
        return alias;
    }

    /** How often its path comes back to a table. */
    int repeats() {
        return repeats;
    }

    /** Whether this role or one before it has the table. */
    private boolean passes(TableName table) {
        return table().isSame(table) || (parent != null && parent.passes(table));
    }

    Role fact() {
        return parent == null ? this : parent.fact();
    }

    /** Itself and all that it leads to, each after its parent. */
    Stream<Role> subtree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Role::subtree));
    }

    /** For the names in what is declared on its table. Call it only once the star is complete. */
    Resolver resolver() {
        if (resolver == null) {
            resolver = new Resolver(this);
        }
        return resolver;
    }

    @Override
    public String toString() {
        return alias;
    }
}
