package dev.quern.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest {
    private final EmptyTables tables = EmptyTables.shop();

    private Statement.Query query(String sql) {
        return (Statement.Query) tables.bind(sql);
    }

    private Expr expression(String text) {
        return ((Relation.Project) query("SELECT " + text + " FROM t").relation())
                .expressions()
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "<=>", quoteCharacter = '`', textBlock = """
            p OR q AND r                     <=> p OR (q AND r)
            NOT p AND q                      <=> (NOT p) AND q
            NOT a = b                        <=> NOT (a = b)
            p = NOT q                        <=> p = (NOT q)
            a = b IS NULL                    <=> (a = b) IS NULL
            a IS NULL = p                    <=> (a IS NULL) = p
            a + b IS NOT NULL                <=> (a + b) NOTNULL
            a - b - c                        <=> (a - b) - c
            a + b * c % 2                    <=> a + ((b * c) % 2)
            a / 2::double precision          <=> a / CAST(2 AS float8)
            -a::bigint                       <=> -(a::int8)
            a<-1                             <=> a < (-1)
            a!=-1                            <=> a <> -1
            s || a + b                       <=> s || (a + b)
            s LIKE s || '%' AND p            <=> (s LIKE (s || '%')) AND p
            a BETWEEN b AND c + 1 AND p      <=> (a BETWEEN b AND (c + 1)) AND p
            a NOT BETWEEN b AND c = p        <=> (NOT (a BETWEEN ASYMMETRIC b AND c)) = p
            a NOT IN (1, 2)                  <=> NOT (a IN (1, 2))
            a IS DISTINCT FROM b + 1         <=> NOT (a IS NOT DISTINCT FROM (b + 1))
            CASE a WHEN 1 THEN b END         <=> CASE WHEN a = 1 THEN b ELSE NULL END
            a /* x /* y */ z */ + /*+ h */ b <=> a + b
            "A" + T.b + public.t."c"         <=> a + b + c
            date '2020-01-02'                <=> '2020-01-02'::date
            interval '3' month               <=> interval '3 months'
            interval '-3' days               <=> '-3 day'::interval
            timestamp with time zone '2020-01-02 03:04:05.123456+01' <=> timestamptz '2020-01-02 03:04:05.123456+01'
            substring(s FROM 2 FOR 3)        <=> substring(s, 2, 3)
            substring(s FOR 3)               <=> substring(s, 1, 3)
            trim(LEADING 'x' FROM s)         <=> ltrim(s, 'x')
            trim(s)                          <=> btrim(s)
            position('x' || s IN s)          <=> position(('x' || s) IN (s))
            extract(YEAR FROM d)             <=> extract('year' FROM d)
            pg_catalog.lower(s)              <=> LOWER(s)
            """)
    void twoSpellingsMeanTheSame(String written, String plain) {
        assertThat(expression(written)).isEqualTo(expression(plain));
    }

    @Test
    void aCaseInElseJoinsTheOneAroundItAtAnyDepth() {
        assertThat(expression("CASE WHEN p THEN a ELSE (CASE WHEN q THEN b ELSE ".repeat(1000) + "c"
                        + " END) END".repeat(1000)))
                .isEqualTo(expression("CASE " + "WHEN p THEN a WHEN q THEN b ".repeat(1000) + "ELSE c END"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "<=>", quoteCharacter = '`', textBlock = """
            'it''s'                  <=> it's
            'a\\nb'                  <=> a\\nb
            E'it\\'s''\\\\\\q'       <=> it's'\\q
            E'\\101\\x42\\xC3\\xA9'  <=> ABé
            E'\\u00e9\\U0001F600'    <=> é😀
            E'\\uD83D\\uDE00'        <=> 😀
            E'\\u0041\\uD83D\\uDE00' <=> A😀
            $$it's$$                 <=> it's
            $a$ $$ $a$               <=> ` $$ `
            N'日本語'                <=> 日本語
            """)
    void stringsLoseTheirQuotesAndEscapes(String written, String text) {
        assertThat(expression(written)).isEqualTo(new Expr.Literal(Value.of(text), DataType.VARCHAR));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date",
                "year",
                "month",
                "day",
                "value",
                "values",
                "time",
                "timestamp",
                "interval",
                "user",
                "count",
                "position",
                "key",
                "language",
                "rank",
                "result",
                "system",
                "first",
                "last",
                "nulls",
                "row",
                "rows",
                "range",
                "filter",
                "over",
                "at",
                "zone",
                "text",
                "set",
                "cube",
                "extract",
                "unknown",
                "by",
                "if",
                "column",
                "current",
                "größe",
                "売上",
                "a$1",
                "_x"
            })
    void ordinaryWordsAreNamesWithoutQuotes(String word) {
        tables.with("CREATE TABLE w (# INT)".replace("#", word));

        Statement.Query query = query(
                "SELECT #, w.# + 1 AS #2, max(#) #3 FROM w WHERE # > 0 GROUP BY # ORDER BY # DESC".replace("#", word));

        assertThat(query.columnNames()).containsExactly(word, word + "2", word + "3");
        assertThat(query("SELECT a # FROM t # WHERE #.a = 1".replace("#", word)).columnNames())
                .containsExactly(word);
    }

    @Test
    void currentDateIsAFunctionUnlessQuoted() {
        tables.with("CREATE TABLE w (\"current_date\" INT)");

        assertThat(query("SELECT current_date, \"current_date\" FROM w")
                        .relation()
                        .columns())
                .extracting(Expr::type)
                .containsExactly(DataType.DATE, DataType.INTEGER);
    }

    @Test
    void outputsAreNamedAsInPostgresqlButKeepTheirSpelling() {
        assertThat(query(
                                "SELECT revenue, revenue::int, 1, 1::int, date '2020-01-01', -revenue, CASE WHEN true THEN 1 END,"
                                        + " CASE WHEN true THEN 'x' ELSE region END, 1 AS \"a \"\"B\"\"\", 2 AS order, Lower(region), current_date FROM SALES")
                        .columnNames())
                .containsExactly(
                        "Revenue",
                        "Revenue",
                        "?column?",
                        "int4",
                        "date",
                        "?column?",
                        "case",
                        "region",
                        "a \"B\"",
                        "order",
                        "lower",
                        "current_date");
        assertThat(query("SELECT sum(a), count(*) FILTER (WHERE p) FROM t").columnNames())
                .containsExactly("sum", "count");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NULL                  | VARCHAR
            'x'                   | VARCHAR
            -2147483648           | INTEGER
            2147483648            | BIGINT
            -9223372036854775808  | BIGINT
            9223372036854775808   | DECIMAL(19,0)
            12.50                 | DECIMAL(4,2)
            '1.250'::numeric      | DECIMAL(4,3)
            1.5::float8::numeric  | DOUBLE
            date_trunc('month', timestamp '2020-02-03') | TIMESTAMP
            """)
    void literalsHaveTheNarrowestType(String literal, String type) {
        assertThat(expression(literal).type()).hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bool                           | BOOLEAN
            smallint                       | INTEGER
            int4                           | INTEGER
            pg_catalog.int8                | BIGINT
            float4                         | REAL
            float(24)                      | REAL
            float(25)                      | DOUBLE
            double precision               | DOUBLE
            numeric(7)                     | DECIMAL(7,0)
            decimal(38, 10)                | DECIMAL(38,10)
            numeric                        | DECIMAL(38,9)
            char(3)                        | VARCHAR
            character varying(10)          | VARCHAR
            time without time zone         | TIME
            timestamp(3) with time zone    | TIMESTAMPTZ
            timestamp without time zone    | TIMESTAMP
            bytea                          | BYTEA
            """)
    void postgresqlTypeNamesAreKnown(String name, String type) {
        Statement.CreateTable create = (Statement.CreateTable) tables.bind("CREATE TABLE w (c " + name + ")");

        assertThat(create.fields().get(0).type()).hasToString(type);
    }
}
