package dev.quern.sql;

import dev.quern.expression.ArrayExpressions;
import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.sql.Relation.Measure;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** A subquery in an expression. Each way to use one comes down to whether it has rows, and to aggregates of them. */
final class Subquery {
    private static final Expr UNKNOWN = new Expr.Literal(Value.NULL, DataType.BOOLEAN);

    private final Binder binder;
    private final SqlNode place;
    private final Correlation correlation;
    private final Relation rows;

    Subquery(QueryBinder queries, ExpressionBinder around, SqlNode query) {
        this.binder = queries.binder();
        this.place = query;
        this.correlation = new Correlation(binder, around);
        binder.countTable(query);
        this.rows = queries.inside(correlation).bind(query, List.of()).relation();
    }

    /** Of rows that read no outer column. */
    Subquery(ExpressionBinder around, Relation rows, SqlNode place) {
        this.binder = around.binder();
        this.place = place;
        this.correlation = new Correlation(binder, around);
        this.rows = rows;
    }

    Expr exists() {
        return exists(withoutOutputs(rows));
    }

    private static Relation withoutOutputs(Relation relation) {
        if (relation instanceof Relation.Project project) {
            return withoutOutputs(project.input());
        } else if (relation instanceof Relation.Sort sort) {
            return withoutOutputs(sort.input());
        }
        return relation instanceof Relation.Limit limit && limit.offset() == 0 && limit.count() > 0
                ? withoutOutputs(limit.input())
                : relation;
    }

    private Expr exists(Relation relation) {
        Column mark = binder.newColumn(DataType.BOOLEAN);
        correlation.attach(List.of(mark), (input, reached) -> new Relation.Exists(input, reached, relation, mark));
        return mark;
    }

    /** The values of its one row, which are NULL if it has none. A second row is an error only where they are read. */
    List<Expr> values(int width) {
        requireWidth(width);
        if (rows instanceof Relation.Project project
                && project.input() instanceof Relation.Aggregate row
                && row.keys().isEmpty()
                && !row.measures().isEmpty()) {
            correlation.attach(row.columns(), (input, reached) -> new Relation.Summary(input, reached, row));
            return project.expressions().stream()
                    .map(value -> outside(value, row))
                    .toList();
        }
        List<Measure> measures = new ArrayList<>(List.of(Measure.COUNT_ROWS));
        rows.columns().forEach(column -> measures.add(Measure.of(AggregateFunction.MIN, column)));
        List<Column> summary = summarize(rows, measures);
        Expr single = Expressions.internalCall("at_most_one_row", summary.get(0));
        return summary.stream()
                .skip(1)
                .map(value -> Expressions.caseWhen(List.of(single), List.of(value), Expressions.NULL))
                .toList();
    }

    /** The values of all its rows, in their order. */
    Expr array() {
        requireWidth(1);
        Expr element = rows.columns().get(0);
        Expr none = ArrayExpressions.empty(element.type());
        Measure joined = Measure.of(AggregateFunction.STRING_AGG, ArrayExpressions.of(List.of(element)), none);
        return Expressions.coalesce(List.of(summarize(rows, List.of(joined)).get(0), none));
    }

    /** An output of the aggregate, to be computed by the query around, which knows the arguments and not the parameters. */
    private Expr outside(Expr value, Relation.Aggregate row) {
        return value.rewrite(
                node -> node instanceof Column && !row.columns().contains(node) ? correlation.argument(node) : node);
    }

    private List<Column> summarize(Relation relation, List<Measure> measures) {
        List<Column> columns = measures.stream().map(binder::newColumn).toList();
        Relation.Aggregate row = new Relation.Aggregate(relation, List.of(), measures, List.of(), columns);
        correlation.attach(columns, (input, reached) -> new Relation.Summary(input, reached, row));
        return columns;
    }

    /** {@code IN}, for a caller to whom NULL is as good as false. */
    Expr surelyContains(List<Expr> values) {
        requireWidth(values.size());
        return matches(rows, values.stream().map(correlation::pass).toList());
    }

    private Expr matches(Relation relation, List<Expr> passed) {
        return exists(
                new Relation.Filter(relation, RowComparisons.compare("=", passed, List.copyOf(relation.columns()))));
    }

    /** {@code values operator ANY (subquery)}. */
    Expr any(String operator, List<Expr> values) {
        requireWidth(values.size());
        if (operator.equals("=")) {
            Reusable twice = new Reusable(rows, Reusable.Advice.NONE);
            List<Expr> passed = values.stream().map(correlation::pass).toList();
            Expr found = matches(twice.use(binder), passed);
            return either(
                    found,
                    values.size() == 1 ? mayMatch(twice.use(binder), values.get(0)) : mayMatch(twice, values, passed));
        } else if (values.size() > 1) {
            throw Errors.unsupported(place, "comparing a row with a subquery's rows, other than by IN or NOT IN,");
        }
        Expr value = values.get(0);
        Expr candidate = rows.columns().get(0);
        List<Column> summary = summarize(
                rows,
                List.of(
                        Measure.COUNT_ROWS,
                        Measure.of(AggregateFunction.COUNT, candidate),
                        Measure.of(AggregateFunction.MIN, candidate),
                        Measure.of(AggregateFunction.MAX, candidate)));
        Expr passes = Expressions.or(List.of(
                Expressions.compare(operator, value, summary.get(2)),
                Expressions.compare(operator, value, summary.get(3))));
        return Expressions.and(List.of(
                Expressions.compare(">", summary.get(0), Expressions.integer(0)),
                either(passes, Expressions.compare("<", summary.get(1), summary.get(0)))));
    }

    private static Expr either(Expr known, Expr unknown) {
        return Expressions.or(List.of(known, Expressions.and(List.of(unknown, UNKNOWN))));
    }

    /** Whether a NULL on either side leaves a comparison open. */
    private Expr mayMatch(Relation relation, Expr value) {
        List<Column> counts = summarize(
                relation,
                List.of(
                        Measure.COUNT_ROWS,
                        Measure.of(AggregateFunction.COUNT, relation.columns().get(0))));
        return Expressions.or(List.of(
                Expressions.and(List.of(
                        Expressions.isNull(value), Expressions.compare(">", counts.get(0), Expressions.integer(0)))),
                Expressions.compare("<", counts.get(1), counts.get(0))));
    }

    /** Rows are compared pair by pair, but only where one of the two holds a NULL. */
    private Expr mayMatch(Reusable reusable, List<Expr> values, List<Expr> passed) {
        Relation withNulls = reusable.use(binder);
        Relation all = reusable.use(binder);
        return Expressions.or(List.of(
                Expressions.and(List.of(hasNull(values), undecided(all, hasNull(passed), passed))),
                undecided(withNulls, hasNull(List.copyOf(withNulls.columns())), passed)));
    }

    private Expr undecided(Relation relation, Expr guard, List<Expr> passed) {
        Expr open = Expressions.isNull(RowComparisons.compare("=", passed, List.copyOf(relation.columns())));
        return exists(new Relation.Filter(relation, Expressions.and(List.of(guard, open))));
    }

    private static Expr hasNull(List<Expr> values) {
        return Expressions.or(values.stream().map(Expressions::isNull).toList());
    }

    private void requireWidth(int width) {
        int columns = rows.columns().size();
        if (columns != width) {
            throw Errors.at(
                    place,
                    ErrorCode.SYNTAX_ERROR,
                    "this subquery has %s, but must have %d.".formatted(Plural.count(columns, "column"), width));
        }
    }
}
