package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.table.Table;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Plural;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Some columns of a table that a statement gives values, in the order in which it lists them. */
final class ColumnList {
    private final Binder binder;
    private final List<Field> fields;
    private final List<SqlNode> names;

    /** For each value of a row, the position of its field. */
    private final List<Integer> targets = new ArrayList<>();

    /** No names mean all columns. */
    ColumnList(Binder binder, Table table, List<SqlNode> names) {
        this.binder = binder;
        this.names = names;
        fields = table.snapshot().fields();
        List<Expr.Column> positions = new ArrayList<>();
        for (Field field : fields) {
            positions.add(new Expr.Column(positions.size(), field.type()));
        }
        Scope scope = Scope.of(new Range(
                null,
                table.name().toString(),
                Range.zip(fields.stream().map(Field::name).toList(), positions)));
        BitSet named = new BitSet();
        for (SqlNode column : names) {
            int position = ((Expr.Column) scope.resolve((SqlIdentifier) column).value()).index();
            if (named.get(position)) {
                throw Errors.at(
                        column,
                        ErrorCode.DUPLICATE_COLUMN,
                        "column \"%s\" is listed twice."
                                .formatted(fields.get(position).name()));
            }
            named.set(position);
            targets.add(position);
        }
        if (names.isEmpty()) {
            IntStream.range(0, fields.size()).forEach(targets::add);
        }
    }

    /** Among the table's fields. */
    List<Integer> positions() {
        return targets;
    }

    List<DataType> types() {
        return targets.stream().map(target -> fields.get(target).type()).toList();
    }

    /** A new row of the table, with these values in the first of the listed columns and NULL elsewhere. */
    List<Expr> newRow(List<? extends Expr> values, List<SqlNode> places) {
        if (values.size() > targets.size() || values.size() < names.size()) {
            throw Errors.at(
                    values.size() > targets.size() ? places.get(targets.size()) : names.get(values.size()),
                    ErrorCode.SYNTAX_ERROR,
                    "INSERT has %s for %s."
                            .formatted(Plural.count(values.size(), "value"), Plural.count(targets.size(), "column")));
        }
        List<Expr> nulls = new ArrayList<>(fields.size());
        for (Field field : fields) {
            nulls.add(new Expr.Literal(Value.NULL, field.type()));
        }
        return assigned(nulls, values, places);
    }

    /** A copy of a row of the table, with these values in the first of the listed columns. */
    List<Expr> assigned(List<? extends Expr> row, List<? extends Expr> values, List<SqlNode> places) {
        List<Expr> changed = new ArrayList<>(row);
        for (int i = 0; i < values.size(); i++) {
            Field field = fields.get(targets.get(i));
            Expr value = binder.quotients.before(binder.catalogs.before(values.get(i), field.type()), field.type());
            changed.set(
                    targets.get(i),
                    Errors.locating(places.get(i), () -> Expressions.assign(value, field.type(), field.name())));
        }
        return changed;
    }

    /** Binds values among which DEFAULT may stand. Every column's default is NULL. */
    static List<Expr> values(List<SqlNode> written, Function<SqlNode, Expr> binding) {
        List<Expr> values = new ArrayList<>(written.size());
        for (SqlNode value : written) {
            values.add(value.getKind() == SqlKind.DEFAULT ? Expressions.NULL : binding.apply(value));
        }
        return values;
    }
}
