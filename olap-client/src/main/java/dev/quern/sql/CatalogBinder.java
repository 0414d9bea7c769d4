package dev.quern.sql;

import dev.quern.catalog.Catalog;
import dev.quern.catalog.Dialect;
import dev.quern.catalog.PgCatalog;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.table.View;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Binds what reads PostgreSQL's catalogs. A value of a type such as {@code regclass} is an oid for as long as the query
 * computes with it, and becomes its name wherever it is turned into text or leaves the query.
 */
final class CatalogBinder implements Dialect {
    /** The functions that take a value of any type for its text. */
    private static final Set<String> PRINTING =
            Keywords.words("|| array_to_string concat concat_ws format json_build_object quote_literal quote_nullable");

    /** Even a call that leaves only a constant has gone through the catalog to find it. */
    private static final int TERMS_PER_SEARCH = 1_000;

    private final Binder binder;
    private final Catalog catalog;
    private @Nullable PgCatalog catalogs;

    CatalogBinder(Binder binder, Catalog catalog) {
        this.binder = binder;
        this.catalog = catalog;
    }

    PgCatalog catalogs() {
        if (catalogs == null) {
            catalogs = new PgCatalog(catalog, this);
        }
        return catalogs;
    }

    @Override
    public List<Field> columns(View view) {
        Binder own = binder.another(SqlText.of(view.sql()));
        return own.fields(view, Calls.string(view.sql(), SqlParserPos.ZERO));
    }

    @Override
    public Set<String> reservedWords() {
        return Keywords.RESERVED;
    }

    /** Whether an item of FROM calls {@code pg_get_keywords()}, whose rows are a table's. */
    static boolean listsKeywords(SqlCall item) {
        CallSyntax call = CallSyntax.of(item.operand(0));
        return call.name().equals("pg_get_keywords")
                && call.call().operandCount() == 0
                && !item.getOperator().getName().equals(TableFunctions.ORDINALITY);
    }

    /** Of any scalar function. */
    Expr call(String name, List<Expr> arguments) {
        // Most statements call none of the catalog's functions, and need not load them.
        boolean mayReadCatalog = name.startsWith("pg_")
                || name.startsWith("has_")
                || name.startsWith("to_reg")
                || name.endsWith("_description")
                || name.equals("format_type");
        Optional<Expr> call = mayReadCatalog ? catalogs().call(name, arguments) : Optional.empty();
        return call.map(this::counted).orElseGet(() -> ScalarCalls.function(name, operands(name, arguments)));
    }

    /** As the function or operator of this name must get them. */
    List<Expr> operands(String name, List<Expr> operands) {
        return PRINTING.contains(name)
                        && operands.stream().noneMatch(operand -> operand.type().isArray() && name.equals("||"))
                ? operands.stream().map(this::named).toList()
                : operands;
    }

    /** What a cast to the type starts from. */
    Expr before(Expr operand, DataType target) {
        if (target.isArray()
                && isName(target.elementType())
                && !operand.type().elementType().isInteger()) {
            if (operand instanceof Expr.Literal) {
                // It is NULL, or a parameter that is to be described as names.
                Expressions.cast(operand, DataType.arrayOf(DataType.VARCHAR));
                return new Expr.Literal(Value.NULL, target);
            }
            throw Errors.unsupported("a cast to " + target + " of names that are not constant");
        } else if (isName(target)) {
            return counted(catalogs().oid(operand, target));
        }
        return target.elementType().kind() == DataType.Kind.VARCHAR ? named(operand) : operand;
    }

    /** The rows as they leave a query. */
    NamedRelation named(NamedRelation rows) {
        List<Expr.Column> columns = rows.relation().columns();
        if (columns.stream().noneMatch(column -> isName(column.type().elementType()))) {
            return rows;
        }
        List<Expr> values = columns.stream().map(this::named).toList();
        return new NamedRelation(binder.project(rows.relation(), values), rows.names(), rows.places());
    }

    private Expr named(Expr value) {
        return isName(value.type().elementType()) ? counted(catalogs().name(value)) : value;
    }

    /** A quoted literal that is listed against such a type is a name too. */
    Expr beside(Expr other, Expr value) {
        return isName(other.type()) && value.type().equals(DataType.UNKNOWN) ? before(value, other.type()) : value;
    }

    /** These expressions repeat their arguments and carry parts of the catalog, all of which the plan must hold. */
    private Expr counted(Expr expression) {
        binder.countTerms(TERMS_PER_SEARCH + terms(expression));
        return expression;
    }

    private static long terms(Expr expression) {
        long terms = expression instanceof Expr.Literal literal && literal.value() instanceof Value.OfBytes bytes
                ? 1 + bytes.value().length / Long.BYTES
                : 1;
        for (Expr child : expression.children()) {
            terms += terms(child);
        }
        return terms;
    }

    static boolean isName(DataType type) {
        return type.isOid() && type.alias() != DataType.Alias.OID;
    }
}
