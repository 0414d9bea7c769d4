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
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Binds INSERT to rows that have exactly the table's columns. A column that is given no value gets NULL. */
final class InsertBinder {
    private final Binder binder;
    private final Table table;
    private final List<Field> fields;
    private final List<SqlNode> columnList;

    /** For each value of a row, the position of its field. */
    private final List<Integer> targets = new ArrayList<>();

    InsertBinder(Binder binder, SqlIdentifier name, List<SqlNode> columnList) {
        this.binder = binder;
        this.columnList = columnList;
        table = binder.table(name);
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
        for (SqlNode column : columnList) {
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
        if (columnList.isEmpty()) {
            IntStream.range(0, fields.size()).forEach(targets::add);
        }
    }

    Statement defaults() {
        return new Statement.Insert(table, new ValuesBinder(new QueryBinder(binder)).relation(List.of(nulls())));
    }

    Statement bind(SqlNode source) {
        if (source.getKind() == SqlKind.VALUES) {
            return values(ValuesBinder.rows((SqlCall) source));
        }
        List<DataType> wanted =
                targets.stream().map(target -> fields.get(target).type()).toList();
        NamedRelation query = new QueryBinder(binder).bind(source, wanted);
        checkWidth(query.places());
        List<Expr> row = nulls();
        List<Expr.Column> columns = query.relation().columns();
        for (int i = 0; i < columns.size(); i++) {
            assign(row, i, columns.get(i), query.places().get(i));
        }
        return new Statement.Insert(table, binder.project(query.relation(), row));
    }

    /** Each value is converted for its column by itself, so the values of a column need no type in common. */
    private Statement values(List<SqlNodeList> written) {
        checkWidth(written.get(0));
        ValuesBinder expressions = new ValuesBinder(new QueryBinder(binder));
        List<Expr> nulls = nulls();
        List<List<Expr>> rows = new ArrayList<>(written.size());
        for (SqlNodeList values : written) {
            List<Expr> row = new ArrayList<>(nulls);
            for (int i = 0; i < values.size(); i++) {
                if (values.get(i).getKind() != SqlKind.DEFAULT) {
                    assign(row, i, expressions.bind(values.get(i)), values.get(i));
                }
            }
            rows.add(row);
        }
        return new Statement.Insert(table, expressions.relation(rows));
    }

    private List<Expr> nulls() {
        List<Expr> row = new ArrayList<>();
        for (Field field : fields) {
            row.add(new Expr.Literal(Value.NULL, field.type()));
        }
        return row;
    }

    private void assign(List<Expr> row, int index, Expr value, SqlNode place) {
        Field field = fields.get(targets.get(index));
        row.set(
                targets.get(index),
                Errors.locating(
                        place,
                        () -> Expressions.assign(
                                binder.quotients.before(value, field.type()), field.type(), field.name())));
    }

    private void checkWidth(List<SqlNode> values) {
        if (values.size() > targets.size() || values.size() < columnList.size()) {
            throw Errors.at(
                    values.size() > targets.size() ? values.get(targets.size()) : columnList.get(values.size()),
                    ErrorCode.SYNTAX_ERROR,
                    "INSERT has %s for %s."
                            .formatted(Plural.count(values.size(), "value"), Plural.count(targets.size(), "column")));
        }
    }
}
