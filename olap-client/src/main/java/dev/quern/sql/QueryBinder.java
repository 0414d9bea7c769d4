package dev.quern.sql;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Binds a query of any form, where given WITH queries and outer columns are visible. */
final class QueryBinder {
    private final Binder binder;
    private final Outer outer;
    private final @Nullable WithQuery lastWith;

    private record WithQuery(
            String name,
            NamedRelation result,
            Reusable rows,
            @Nullable WithQuery earlier) {}

    QueryBinder(Binder binder) {
        this(binder, Outer.NONE, null);
    }

    private QueryBinder(Binder binder, Outer outer, @Nullable WithQuery lastWith) {
        this.binder = binder;
        this.outer = outer;
        this.lastWith = lastWith;
    }

    Binder binder() {
        return binder;
    }

    Outer outer() {
        return outer;
    }

    /** For a subquery. */
    QueryBinder inside(Outer around) {
        return new QueryBinder(binder, around, lastWith);
    }

    /** @param wanted the types that quoted literals and NULLs take as its first columns, in place of VARCHAR */
    NamedRelation bind(SqlNode query, List<DataType> wanted) {
        binder.enterQuery(query);
        NamedRelation result = bind(query, Ending.NONE, wanted);
        binder.leaveQuery();
        return result;
    }

    /** With one more WITH query, which has the names of the result. */
    QueryBinder seeing(SqlWithItem item, NamedRelation result, Reusable rows) {
        return new QueryBinder(
                binder,
                outer,
                new WithQuery(
                        item.name.getSimple(),
                        item.columnList == null ? result : result.renamed(item.columnList),
                        rows,
                        lastWith));
    }

    /** Null if the name is not that of a WITH query. */
    @Nullable
    NamedRelation withQuery(SqlIdentifier name) {
        return withQueries()
                .filter(query -> name.isSimple() && Names.same(query.name(), name.getSimple()))
                .findFirst()
                .map(query -> new NamedRelation(
                        query.rows().use(binder),
                        query.result().names(),
                        query.result().places()))
                .orElse(null);
    }

    List<String> withNames() {
        return withQueries().map(WithQuery::name).sorted().toList();
    }

    private Stream<WithQuery> withQueries() {
        return Stream.iterate(lastWith, Objects::nonNull, WithQuery::earlier);
    }

    private NamedRelation bind(SqlNode written, Ending ending, List<DataType> wanted) {
        SqlNode query = Calls.unwrap(written);
        return switch (query.getKind()) {
            case ORDER_BY -> bind(((SqlOrderBy) query).query, ending.plus((SqlOrderBy) query), wanted);
            case WITH -> with(((SqlWith) query).withList).bind(((SqlWith) query).body, ending, wanted);
            case SELECT -> {
                SqlSelect select = (SqlSelect) query;
                yield new SelectBinder(this, new FromBinder(this).list(select.getFrom()), ending)
                        .select(select, wanted);
            }
            case VALUES -> everything(new ValuesBinder(this).source((SqlCall) query, wanted), query, ending);
            case EXPLICIT_TABLE ->
                everything(new FromBinder(this).item(((SqlCall) query).operand(0), Scope.EMPTY), query, ending);
            case UNION, INTERSECT, EXCEPT ->
                everything(Source.of(null, SetOperations.bind(this, (SqlCall) query, wanted)), query, ending);
            default -> throw Errors.at(query, ErrorCode.SYNTAX_ERROR, "expected a query, such as SELECT.");
        };
    }

    private NamedRelation everything(Source source, SqlNode query, Ending ending) {
        return new SelectBinder(this, source, ending).everything(query);
    }

    /** With the queries of a WITH too. */
    QueryBinder with(List<SqlNode> items) {
        QueryBinder inner = this;
        Set<String> names = new HashSet<>();
        for (SqlNode node : items) {
            SqlWithItem item = (SqlWithItem) node;
            String name = item.name.getSimple();
            if (!names.add(Names.fold(name))) {
                throw Errors.at(
                        item.name, ErrorCode.AMBIGUOUS_NAME, "WITH has two queries named \"%s\".".formatted(name));
            }
            Limit.TABLES.check(names.size(), item.name);
            SqlCall advised = (SqlCall) item.query;
            NamedRelation result = item.recursive.booleanValue()
                    ? RecursionBinder.bind(inner, item, advised.operand(0))
                    : inner.bind(advised.operand(0), List.of());
            inner = inner.seeing(
                    item,
                    result,
                    new Reusable(
                            result.relation(),
                            Reusable.Advice.valueOf(advised.getOperator().getName())));
        }
        return inner;
    }
}
