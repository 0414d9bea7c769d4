package dev.quern.differential;

import dev.quern.differential.Scope.Term;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Random expressions of a given type, subqueries among them, which mean the same to PostgreSQL and DuckDB and never fail. */
final class RandomTerms {
    /** In a template, {@code #} and a type's letter is an operand. {@code #x} is of the result's type, and all {@code #y} of any one. */
    private static final Pattern OPERAND = Pattern.compile("#([a-z])");

    private static final List<String> OF_ANY_TYPE = List.of(
            "COALESCE(#x, #x)",
            "NULLIF(#x, #x)",
            "CASE WHEN #b THEN #x END",
            "CASE WHEN #b THEN #x ELSE #x END",
            "CASE #y WHEN #y THEN #x WHEN #y THEN #x ELSE #x END",
            "greatest(#x, #x)",
            "least(#x, #x, #x)");
    /** Rows that are compared hold no NULL, which DuckDB would take for a value. */
    private static final Map<Type, List<String>> TEMPLATES = Map.of(
            Type.INTEGER, templates("""
                    (#i + #i); (#i - #i); (#i + 1); (#i * 2); (#i % 3); (#i / 2); (#i / NULLIF(#i, 0)); (- #i); abs(#i)
                    mod(#i, 2); sign(#n)::BIGINT; length(#t); strpos(#t, #t); position('a' IN #t); ascii(#t); (#d - #d)
                    #b::INTEGER; #n::BIGINT; floor(#f)::BIGINT; ceil(#n)::BIGINT; extract(year FROM #d)::BIGINT
                    extract(quarter FROM #d)::BIGINT; extract(dow FROM #d)::BIGINT; extract(week FROM #d)::BIGINT
                    date_part('doy', #d)::BIGINT; extract(isodow FROM #d)::BIGINT; power(#i % 5, 2)::BIGINT
                    floor(sqrt(abs(#i)))::BIGINT; floor(ln(abs(#i) + 1) * 10)::BIGINT; floor(exp(#i % 4))::BIGINT
                    extract(hour FROM #d + INTERVAL '5 hours' * (#i % 9)::INTEGER)::BIGINT; gcd(#i, 6)
                    (extract(epoch FROM #d::TIMESTAMP AT TIME ZONE 'America/New_York')::BIGINT % 100000)"""),
            Type.DECIMAL, templates("""
                    (#n + #n); (#n - #i); (#n * 2); abs(#n); round(#n, 1)::DECIMAL(18,2); trunc(#n)::DECIMAL(18,2)
                    (#n % 2); #i::DECIMAL(18,2); (- #n)"""),
            Type.TEXT, templates("""
                    (#t || #t); concat(#t, #i); concat_ws('-', #t, #t); upper(#t); lower(#t); substring(#t, 2); left(#t, 1)
                    substring(#t FROM 1 FOR 2); right(#t, 2); trim(#t); ltrim(#t, 'a'); rtrim(#t, 'ab'); reverse(#t)
                    replace(#t, 'a', #t); lpad(#t, 3, '*'); rpad(#t, 2, 'xy'); repeat(#t, 2); translate(#t, 'ab', 'x')
                    split_part(COALESCE(#t, ''), ' ', 1); regexp_replace(#t, '[ab]', '_'); regexp_replace(#t, 'a|b', '', 'g')
                    md5(#t); #i::VARCHAR; #d::VARCHAR; #b::VARCHAR"""),
            Type.DATE, templates("""
                    (#d + 1); (#d - (#i % 40)::INTEGER); date_trunc('month', #d)::DATE; date_trunc('week', #d)::DATE
                    date_trunc('quarter', #d)::DATE; (#d + INTERVAL '1 year')::DATE; (#d - INTERVAL '1 month 2 days')::DATE
                    (#d + INTERVAL '36 hours')::DATE; make_date(2024, (abs(#i) % 12 + 1)::INTEGER, 28)"""),
            Type.BOOLEAN, templates("""
                    (#b AND #b); (#b OR #b); (#b OR #b); (NOT #b); (#y IS NULL); (#y IS NOT NULL); (#b IS NOT TRUE)
                    (#b IS FALSE); (#y BETWEEN #y AND #y); (#y IN (#y, #y)); (#y NOT IN (#y, #y)); (#t LIKE 'a%')
                    (#t NOT ILIKE '%b%'); starts_with(#t, #t); (#i < #n); (#i = #n); (#f >= #i); ((#b IS TRUE, #y IS NULL) < (#b IS TRUE, #y IS NULL))
                    ((#b IS TRUE, 1) = (#b IS FALSE, COALESCE(#i, 1)))"""),
            Type.FLOATING, templates("(#f + #f); (#f * -2); abs(#f); #i::FLOAT8; ceil(#f)"));

    private static final String ROW_START = "/*row*/((";
    private static final String ROW_IN = ")/*in*/ IN (";
    private static final String ROW_END = "))/*end*/";

    private final Dice dice;
    private final RandomRelations relations;

    RandomTerms(Dice dice, RandomRelations relations) {
        this.dice = dice;
        this.relations = relations;
    }

    private static List<String> templates(String text) {
        return List.of(text.split("; |\n", -1));
    }

    /** DuckDB cannot correlate a row's IN, so it is given the standard's definition instead. */
    static String forDuckDb(String sql) {
        return sql.replace(
                        ROW_START,
                        "(SELECT CASE WHEN bool_or(x = u AND y = v) THEN TRUE WHEN count(*) = count(x = u AND y = v)"
                                + " THEN FALSE END FROM (SELECT ")
                .replace(ROW_IN, ") AS sought (x, y), (")
                .replace(ROW_END, ") AS found (u, v))");
    }

    String value(Type type, Scope scope, int depth) {
        if (depth == 0 || dice.chance(0.45)) {
            return leaf(type, scope);
        } else if (type == Type.BOOLEAN) {
            return condition(scope, depth);
        }
        return Shrinker.or(
                dice.chance(0.3) && relations.spend()
                        ? "(" + relations.oneRow(type, scope.inside()) + ")"
                        : call(type, scope, depth),
                plainLeaf(type, scope));
    }

    String condition(Scope scope, int depth) {
        String condition;
        if (depth > 0 && dice.chance(0.35) && relations.spend()) {
            condition = subqueryTest(scope);
        } else if (depth > 0 && dice.chance(0.5)) {
            condition = call(Type.BOOLEAN, scope, depth);
        } else {
            Type type = typeIn(scope);
            condition = "(" + value(type, scope, depth) + comparison() + leaf(type, scope) + ")";
        }
        return Shrinker.or(Shrinker.or(condition, "FALSE"), "TRUE");
    }

    /** Compares a value of each list, most often for equality. */
    String link(List<Term> left, List<Term> right) {
        for (Term one : dice.shuffled(left)) {
            List<Term> others = ofType(one.type().orComparable(dice), right);
            if (!others.isEmpty()) {
                String operator = dice.chance(0.6) ? " = " : comparison();
                String other = dice.pick(others).sql();
                String operand = dice.chance(0.1)
                        ? "COALESCE(" + other + ", " + one.type().simplest() + ")"
                        : other;
                return Shrinker.or("(" + one.sql() + operator + operand + ")", "TRUE");
            }
        }
        return "TRUE";
    }

    /** Replaces each operand of a template. */
    String fill(String template, Type result, Function<Type, String> operand) {
        Type any = Type.any(dice);
        return OPERAND.matcher(template).replaceAll(match -> {
            char letter = match.group(1).charAt(0);
            return Matcher.quoteReplacement(
                    operand.apply(letter == 'x' ? result : letter == 'y' ? any : Type.of(letter)));
        });
    }

    private String call(Type type, Scope scope, int depth) {
        if (type == Type.INTEGER && dice.chance(0.05)) {
            String divisor = plainLeaf(type, scope);
            return "CASE WHEN " + divisor + " <> 0 THEN "
                    + (divisor.contains(".")
                                    ? dice.oneOf("6 / #", "(SELECT 6 / #)", "(SELECT max(i1 + 6 / #) FROM tc)")
                                    : "6 / #")
                            .replace("#", divisor)
                    + " END";
        }
        String template = dice.pick(dice.chance(0.3) ? OF_ANY_TYPE : TEMPLATES.get(type));
        return fill(template, type, operand -> value(operand, scope, depth - 1));
    }

    private String subqueryTest(Scope scope) {
        String not = dice.oneOf("", "NOT ");
        if (dice.chance(0.35)) {
            return "(" + not + "EXISTS (" + relations.query(Type.some(dice, 2), scope.inside()) + "))";
        } else if (dice.chance(0.15)) {
            List<Type> types = List.of(typeIn(scope), typeIn(scope));
            return "(" + not + ROW_START + plainLeaf(types.get(0), scope) + ", " + plainLeaf(types.get(1), scope)
                    + ROW_IN + relations.query(types, scope.inside()) + ROW_END + ")";
        }
        Type type = typeIn(scope);
        String operator = dice.chance(0.6)
                ? " " + not + "IN "
                : dice.oneOf(" = ", " <> ", " < ", " <= ", " > ", " >= ") + dice.oneOf("ANY ", "ALL ");
        return "(" + value(type, scope, 1) + operator + "("
                + relations.query(List.of(type.orComparable(dice)), scope.inside()) + "))";
    }

    private String comparison() {
        return dice.oneOf(
                " = ", " <> ", " <> ", " < ", " <= ", " > ", " >= ", " IS DISTINCT FROM ", " IS NOT DISTINCT FROM ");
    }

    private Type typeIn(Scope scope) {
        return scope.own().isEmpty() ? Type.any(dice) : dice.pick(scope.own()).type();
    }

    private String leaf(Type type, Scope scope) {
        List<Term> terms = ofType(type, dice.chance(0.15) && !scope.outer().isEmpty() ? scope.outer() : scope.own());
        if (terms.isEmpty() || dice.chance(0.12)) {
            return type.literal(dice, 0.1);
        }
        Term term = dice.pick(terms);
        return Shrinker.or(term.sql(), type.simplest());
    }

    private String plainLeaf(Type type, Scope scope) {
        return Shrinker.sql(
                leaf(type, scope.with(scope.own().stream().filter(Term::column).toList())));
    }

    static List<Term> ofType(Type type, List<Term> terms) {
        return terms.stream().filter(term -> term.type() == type).toList();
    }
}
