package dev.quern.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In each statement, a § stands just before the place that the error must point to. */
class MistakeTest {
    private static void assertFails(String marked, ErrorCode code, String message) {
        QuernException failure = catchThrowableOfType(
                QuernException.class, () -> EmptyTables.shop().bind(marked.replace("§", "")));

        assertThat(failure).as(marked).isNotNull();
        assertThat(failure.describe())
                .as(marked)
                .startsWith(code + " at 1:" + (marked.indexOf('§') + 1) + ": ")
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '¬', textBlock = """
            §SELEC 1                                   ==> unexpected "SELEC". Closest match: SELECT.
            SELECT a §FORM t                           ==> unexpected "FORM". Closest match: FROM.
            SELECT a FROM t §WHER a = 1                ==> Closest match: WHERE.
            SELECT a FROM t §GRUOP BY a                ==> Closest match: GROUP.
            SELECT a FROM t §JION u ON p               ==> Closest match: JOIN.
            CREATE §TABEL w (a INT)                    ==> Closest match: TABLE.
            SELECT a, §FROM t                          ==> unexpected "FROM". Remove the comma before it.
            CREATE TABLE w (a INT, §)                  ==> Remove the comma before it.
            CREATE TABLE w (§order INT)                ==> It is a reserved word, so as a name it needs double quotes.
            SELECT a, §group FROM t                    ==> reserved word
            SELECT §FROM t                             ==> unexpected "FROM".
            SELECT a FROM t WHERE§                     ==> unexpected end of the statement.
            SELECT (a + 1 §FROM t                      ==> unexpected "FROM". The "(" at 1:8 is never closed.
            SELECT 1 FROM t JOIN u §WHERE p            ==> unexpected "WHERE".
            SELECT a < b §< c FROM t                   ==> expected AND or OR between two comparisons.
            SELECT a BETWEEN 1 §OR 2 FROM t            ==> expected AND.
            SELECT 7 §// 2                             ==> unexpected "//".
            SELECT a §== 1 FROM t                      ==> Equality is written "=".
            SELECT §`a` FROM t                         ==> Names are quoted with double quotes.
            SELECT 1 §'x'                              ==> unexpected 'x'; expected "," before it.
            SELECT §'x                                 ==> this string is never closed.
            SELECT 1 §/* /* */                         ==> this comment is never closed.
            SELECT §""                                 ==> cannot be empty
            SELECT §0x1F                               ==> "0x1F" is not a number.
            SELECT 1; §SELECT 2                        ==> unexpected "SELECT".
            (§1)                                       ==> expected a query
            SELECT §*                                  ==> needs a FROM clause.
            SELECT a FROM t ORDER §b                   ==> unexpected "b"; expected BY before it.
            SELECT CASE WHEN p THEN 1 §FROM t          ==> expected END before it.
            SELECT a b §c FROM t                       ==> expected "," before it.
            SELECT a FROM t ORDER BY §'a'              ==> must be the number of an output.
            (SELECT 1 LIMIT 1) LIMIT §2                ==> only one LIMIT
            SELECT 1 FROM u w (k, l, §m)               ==> there are 3 names for 2 columns.
            SELECT CASE a WHEN 1, §2 THEN 3 END FROM t ==> one value
            VALUES (1, 2), §(3)                        ==> this row has 1 value, but the first has 2.
            VALUES (§DEFAULT)                          ==> DEFAULT
            INSERT INTO u VALUES (1, 2, §3)            ==> INSERT has 3 values for 2 columns.
            INSERT INTO u (a, §x) SELECT 1             ==> INSERT has 1 value for 2 columns.
            SET runner §local                          ==> expected "=" or TO.
            EXPLAIN §CREATE SCHEMA x                   ==> EXPLAIN takes a query
            """)
    void aSyntaxErrorSaysWhatWasFound(String sql, String message) {
        assertFails(sql, ErrorCode.SYNTAX_ERROR, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT §reveune FROM sales                       | UNKNOWN_COLUMN    | table "sales" has no column "reveune". Closest match: "Revenue".
            SELECT 1 FROM sales WHERE region = §"EUROPE"     | UNKNOWN_COLUMN    | Text goes in single quotes.
            SELECT a AS total FROM t WHERE §total > 1        | UNKNOWN_COLUMN    | "total" is the name of an output
            SELECT 1 FROM t, u JOIN v ON §b = y              | UNKNOWN_COLUMN    | there is no column "b".
            SELECT 1 FROM t JOIN u USING (§b)                | UNKNOWN_COLUMN    | table "u" has no column "b".
            SELECT a FROM t ORDER BY §2                      | UNKNOWN_COLUMN    | ORDER BY 2 names no output
            SELECT a FROM t LIMIT §a                         | UNKNOWN_COLUMN    | no column "a"
            WITH w AS (SELECT §nothing) SELECT 1             | UNKNOWN_COLUMN    | "nothing"
            INSERT INTO sales (§regoin) VALUES ('x')         | UNKNOWN_COLUMN    | Closest match: "region".
            SELECT 1 FROM §sale                              | UNKNOWN_TABLE     | Closest match: "sales".
            SELECT 1 FROM §part                              | UNKNOWN_TABLE     | Closest match: "demo.part".
            WITH totals AS (SELECT 1) TABLE §total           | UNKNOWN_TABLE     | Closest match: "totals".
            SELECT §sales.region FROM sales s                | UNKNOWN_TABLE     | no table "sales" is visible here. Closest match: "s".
            SELECT 1 FROM §dmeo.part                         | UNKNOWN_SCHEMA    | Closest match: "demo".
            SELECT §lowr(s) FROM t                           | UNKNOWN_FUNCTION  | Closest match: "lower".
            SELECT §cuont(*) FROM t                          | UNKNOWN_FUNCTION  | Closest match: "count".
            SELECT §sum(a, b) FROM t                         | UNKNOWN_FUNCTION  | sum takes one argument
            SELECT §sum(*) FROM t                            | UNKNOWN_FUNCTION  | only count
            SELECT §count() FROM t                           | UNKNOWN_FUNCTION  | count takes one argument
            SELECT 1::§intger                                | UNKNOWN_TYPE      | Closest match: "integer".
            SELECT §a FROM t, u                              | AMBIGUOUS_NAME    | Write t.a or u.a.
            SELECT §w.k FROM (SELECT 1 k, 2 k) w             | AMBIGUOUS_NAME    | more than one column is named "k".
            SELECT 1 FROM t, §T                              | AMBIGUOUS_NAME    | FROM has two tables named "t".
            SELECT §u.z FROM u, demo.u                       | AMBIGUOUS_NAME    | Name the schema too.
            SELECT a k, b k FROM t ORDER BY §k               | AMBIGUOUS_NAME    | more than one output is named "k".
            SELECT 1 FROM §x.y.z                             | INVALID_NAME      | at most two parts
            SELECT sum(b) + §b FROM t GROUP BY a             | GROUPING_ERROR    | column "b" must be in GROUP BY or inside an aggregate.
            SELECT §* FROM u GROUP BY a                      | GROUPING_ERROR    | column "x" must be
            SELECT §b AS a FROM t GROUP BY a                 | GROUPING_ERROR    | column "b" must be
            SELECT 1 FROM t HAVING §t.p                      | GROUPING_ERROR    | column "t.p" must be
            SELECT 1 FROM t WHERE §sum(a) > 1                | GROUPING_ERROR    | an aggregate cannot be in WHERE. Use HAVING.
            SELECT sum(§max(a)) FROM t                       | GROUPING_ERROR    | cannot be in another aggregate
            SELECT sum(a) FROM t GROUP BY §1                 | GROUPING_ERROR    | cannot be in GROUP BY
            SELECT DISTINCT a FROM t ORDER BY §b             | GROUPING_ERROR    | only the outputs
            SELECT §lower(DISTINCT s) FROM t                 | GROUPING_ERROR    | lower is not an aggregate
            SELECT §lower(s) FILTER (WHERE p) FROM t         | GROUPING_ERROR    | lower is not an aggregate
            SELECT 1 FROM t WHERE §a                         | TYPE_MISMATCH     | INTEGER
            SELECT 1 FROM t WHERE p AND §a                   | TYPE_MISMATCH     | INTEGER
            SELECT a §= d FROM t                             | TYPE_MISMATCH     | DATE
            SELECT sum(§s) FROM t                            | TYPE_MISMATCH     | sum takes a number, not VARCHAR.
            VALUES (§1), (true)                              | TYPE_MISMATCH     | BOOLEAN
            INSERT INTO u SELECT 1, §d FROM t                | TYPE_MISMATCH     | column "x"
            INSERT INTO u VALUES (1, 2), (3, §'four')        | INVALID_VALUE     | four
            SELECT §date '2021-02-30'                        | OUT_OF_RANGE      | 2021-02-30
            SELECT §E'\\xFF'                                 | INVALID_VALUE     | valid Unicode
            SELECT §datediff('day', 1, 2)                    | UNKNOWN_FUNCTION  | Subtract dates
            SELECT §dateadd(day, 1, current_date)            | UNKNOWN_FUNCTION  | add an interval
            SELECT 1 = ANY (§'{1,,2}')                       | INVALID_VALUE     | one dimension
            SELECT §date '01/02/2024'                        | INVALID_VALUE     | 01/02/2024
            SELECT 1 LIMIT §-1                               | INVALID_PARAMETER | LIMIT cannot be negative
            CREATE TABLE w (a §DECIMAL(39,0))                | INVALID_PARAMETER | DECIMAL(39,0)
            CREATE TABLE w (a INT, §A INT)                   | DUPLICATE_COLUMN  | two columns named "A"
            CREATE TABLE w AS SELECT 1, §2                   | DUPLICATE_COLUMN  | "?column?"
            INSERT INTO u (a, §A) VALUES (1, 2)              | DUPLICATE_COLUMN  | listed twice
            SELECT 1 FROM t JOIN u USING (a, §a)             | DUPLICATE_COLUMN  | USING names "a" twice.
            """)
    void aMistakeOfMeaningNamesItsCause(String sql, ErrorCode code, String message) {
        assertFails(sql, code, message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '`', textBlock = """
            SELECT (a).§* FROM t                                    ==> (...).*
            SELECT s §COLLATE "de" FROM t                            ==> COLLATE
            SELECT max(§t.*) FROM t                                 ==> a whole row
            SELECT count(§v.*) FROM t LEFT JOIN (SELECT 1) v ON true ==> Count a column
            SELECT §rank(3) WITHIN GROUP (ORDER BY a) FROM t        ==> a hypothetical row
            SELECT §timestamp(3) '2020-01-01'                       ==> a size in a typed literal
            SELECT ARRAY[§[1]]                                      ==> an array of more than one dimension
            SELECT §json_agg(a) FROM t                              ==> the aggregate json_agg
            SELECT §x'1F'                                           ==> a bit string
            SELECT §U&'x'                                           ==> U&
            SELECT s::§jsonb FROM t                                 ==> JSONB
            SELECT interval '1-2' §year to month                    ==> Put the units in the string
            SELECT a FROM t §FOR UPDATE                             ==> a FOR clause
            SELECT a §INTO w FROM t                                 ==> SELECT INTO
            WITH w AS (§INSERT INTO u TABLE u) SELECT 1             ==> INSERT as a query of WITH
            INSERT INTO u TABLE u §RETURNING *                      ==> RETURNING
            delete from t §returning a                              ==> RETURNING
            COMMIT §PREPARED 'a'                                    ==> two-phase commit
            §CREATE MATERIALIZED VIEW w AS SELECT 1                 ==> CREATE MATERIALIZED
            §CREATE OR REPLACE TABLE w (a INT)                      ==> CREATE OR REPLACE
            CREATE TABLE w (a INT PRIMARY KEY §DEFERRABLE)          ==> a deferrable key
            CREATE TABLE w (a INT §DEFAULT 1)                       ==> DEFAULT
            CREATE TABLE w (a INT, §CHECK (a > 0))                  ==> CHECK
            CREATE TABLE w (a INT) §PARTITION BY RANGE (a)          ==> PARTITION
            CREATE TABLE w (§a INTERVAL)                            ==> storing an INTERVAL
            EXPLAIN (FORMAT §YAML) SELECT 1                         ==> a FORMAT other than TEXT or JSON
            """)
    void validSyntaxThatIsMissingSaysSo(String sql, String feature) {
        assertFails(sql, ErrorCode.NOT_SUPPORTED, feature);
    }

    @Test
    void stringsOnTwoLinesAreNotSilentlyJoined() {
        assertThatThrownBy(() -> EmptyTables.shop().bind("SELECT s IN ('a'\n'b') FROM t"))
                .hasMessageContaining("Put || or a comma");
    }
}
