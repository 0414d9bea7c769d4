package dev.quern.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.operator.Metric;
import dev.quern.session.TestConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shapes of plans, as EXPLAIN shows them, and the work that they save. */
class PlannerTest {
    private static TestConnection session;

    /** 1,000 sales in ten zones by day; 100 buyers and 20 sellers in 5 nations. */
    @BeforeAll
    static void createStar(@TempDir Path folder) {
        session = new TestConnection(folder, Map.of("zone_rows", "100", "parallel_min_time_threshold", "0"));
        session.runScript("""
                CREATE TABLE digits AS SELECT * FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS v (n);
                CREATE TABLE numbers AS SELECT a.n * 100 + b.n * 10 + c.n AS i FROM digits a, digits b, digits c;
                CREATE TABLE sales AS
                  SELECT i AS id, i / 100 AS on_day, i % 100 AS by_buyer, i % 20 AS by_seller, i % 7 AS amount, 'x' AS note
                  FROM numbers ORDER BY id;
                CREATE TABLE buyers AS SELECT i AS buyer, i % 5 AS buyer_nation, i % 50 AS age FROM numbers WHERE i < 100;
                CREATE TABLE sellers AS SELECT i AS seller, i % 5 AS seller_nation FROM numbers WHERE i < 20;
                CREATE TABLE nations AS SELECT n AS nation, n::VARCHAR AS name FROM digits WHERE n < 5;
                CREATE TABLE calendar AS SELECT n AS day_key, n / 2 AS period FROM digits;
                """);
    }

    @AfterEach
    void resetSettings() {
        session.run("RESET ALL");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sales, buyers, calendar", "calendar, buyers, sales", "buyers, sales, calendar"})
    void aStarStreamsItsFactsThroughTheMostSelectiveJoinFirst(String tables) {
        String plan = explain(
                "SELECT period, sum(amount) FROM " + tables
                        + " WHERE by_buyer = buyer AND on_day = day_key AND age < 5 AND amount > 0 GROUP BY period ORDER BY period");
        assertThat(plan)
                .containsSubsequence(
                        "Aggregate (partial) by period: sum(amount)",
                        "Join on on_day = day_key",
                        "Scan calendar: day_key, period",
                        "Join on by_buyer = buyer",
                        "Scan buyers: buyer",
                        "STORAGE filter: age < 5",
                        "Scan sales: on_day, by_buyer, amount",
                        "STORAGE filter: amount > 0",
                        "STORAGE join filter: by_buyer in buyer of stage 1",
                        "STORAGE join filter: on_day in day_key of stage 0");
    }

    @Test
    void aSnowflakeJoinsIntoItsDimensionFirst() {
        assertThat(
                        explain(
                                "SELECT count(*) FROM nations, sales, buyers WHERE buyer_nation = nation AND by_buyer = buyer AND name = '1'"))
                .containsSubsequence(
                        "Join on by_buyer = buyer",
                        "broadcast",
                        "Join on buyer_nation = nation",
                        "Scan nations",
                        "Scan buyers",
                        "STORAGE join filter: buyer_nation",
                        "Scan sales",
                        "STORAGE join filter: by_buyer");
    }

    @Test
    void anArmOfLeftJoinsIsOneLookupThatAlsoTestsItsCondition() {
        assertThat(explain("""
                        SELECT count(*) FROM sales LEFT JOIN buyers ON by_buyer = buyer
                        LEFT JOIN sellers ON by_seller = seller LEFT JOIN nations ON buyer_nation = nation
                        WHERE name IS DISTINCT FROM '1'"""))
                .containsSubsequence(
                        "Left join on by_buyer = buyer",
                        "Project: buyer, NOT (name IS NOT DISTINCT FROM '1')",
                        "Left join on buyer_nation = nation",
                        "Scan nations",
                        "Scan buyers",
                        "Scan sales");
    }

    @Test
    void aLeftJoinThatMatchesNullsStaysOutsideTheArm() {
        assertThat(explain("""
                        SELECT count(name) FROM sales LEFT JOIN buyers ON by_buyer = buyer
                        LEFT JOIN nations ON buyer_nation IS NOT DISTINCT FROM nation"""))
                .containsSubsequence("Scan nations", "Left join on by_buyer = buyer", "Scan buyers", "Scan sales");
    }

    @Test
    void onlyTheTopRowsAreLookedUpInDimensionsThatTheOrderDoesNotRead() {
        assertThat(explain("""
                        SELECT id, age, seller_nation FROM sales LEFT JOIN buyers ON by_buyer = buyer
                        LEFT JOIN sellers ON by_seller = seller ORDER BY age, id LIMIT 3 OFFSET 2"""))
                .containsSubsequence(
                        "Top 5 by age, id",
                        "Left join on by_seller = seller",
                        "Top 5 by age, id",
                        "Left join on by_buyer = buyer");
    }

    @Test
    void factsAreGroupedBeforeTheyMeetTheNamesOfALargeDimension() {
        session.run(
                "CREATE TABLE people AS SELECT i % 100 AS person, 'p' || (i % 90) AS called FROM numbers WHERE i < 110");
        String query =
                "SELECT called, count(*), sum(amount), min(id), max(note) FROM sales JOIN people ON by_buyer = person"
                        + " GROUP BY called ORDER BY called";
        List<List<String>> joinedFirst = session.run(query).rows();

        session.run("SET batch_rows = 1");

        assertThat(explain(query))
                .containsSubsequence("Join on person = by_buyer", "by by_buyer: count(*)", "Scan sales");
        assertThat(session.run(query).rows()).hasSize(90).isEqualTo(joinedFirst);
    }

    @Test
    void aJoinOnEitherOfTwoEqualitiesLooksUpEachAndCountsAPairOnce() {
        String join = "SELECT count(*), sum(id * buyer) FROM sales JOIN buyers ON ";
        String either = "by_buyer = buyer OR (nullif(amount, 0) = nullif(age, 3) AND id > buyer)";
        String hidden = join + "coalesce(" + either + ", false)";
        assertThat(explain(hidden)).contains("every pair");
        List<List<String>> expected = session.run(hidden).rows();
        assertThat(explain(join + either)).contains("Join on by_buyer = buyer OR");
        assertThat(session.run(join + either).rows()).isEqualTo(expected);

        session.run("SET broadcast_bytes = 1");

        assertThat(explain(join + either)).contains("Join on CASE", "hash by");
        assertThat(session.run(join + either).rows()).isEqualTo(expected);
    }

    @Test
    void aManyToManyEdgeIsNeverJoinedOnAlone() {
        String plan = explain("SELECT count(*) FROM buyers JOIN sellers ON buyer_nation = seller_nation"
                + " JOIN sales ON by_buyer = buyer AND by_seller = seller");
        assertThat(plan.lines().filter(line -> line.contains("Join")))
                .hasSize(2)
                .allMatch(line -> line.contains("by_"));
    }

    @Test
    void anOrGivesUpItsCommonKeyAndFiltersEachTable() {
        assertThat(explain("SELECT id FROM sales, buyers WHERE (by_buyer = buyer AND age = 1 AND amount < 2)"
                        + " OR (by_buyer = buyer AND age > 40 AND amount = 5)"))
                .contains("Join on by_buyer = buyer")
                .contains("STORAGE filter: age = 1 OR age > 40")
                .contains("STORAGE filter: amount < 2 OR amount = 5");
    }

    @Test
    void aComputedKeyIsNoCrossProduct() {
        assertThat(explain("SELECT id FROM sales JOIN buyers ON id + 1 = buyer"))
                .contains("Join on id + 1 = buyer")
                .doesNotContain("join filter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN"})
    void anEqualityThatCanFailIsAKeyBesideOthers(String join) {
        assertThat(explain(
                        "SELECT count(*) FROM sales x " + join + " sales y ON x.amount = y.amount AND x.id = y.id + 7"))
                .contains("on amount = amount AND id = id + 7")
                .doesNotContain("where", "Filter");
    }

    @Test
    void aKeyThatCanFailGoesBeforeAManyToManyEdge() {
        assertThat(explain("SELECT count(*) FROM sales, buyers, sellers"
                        + " WHERE amount = seller_nation AND by_buyer + 1 = buyer"))
                .containsSubsequence("Join on amount = seller_nation", "Join on by_buyer + 1 = buyer", "Scan sales");
    }

    @Test
    void aLongListOfRowsIsLookedUp() {
        assertThat(explain(
                        "SELECT count(*) FROM sales WHERE (on_day, amount) IN (" + "(1, '2'), ".repeat(20) + "(3, 4))"))
                .containsIgnoringCase("join");
    }

    @Test
    void aYearOrMonthBecomesARangeOfItsColumn() {
        assertThat(explain("SELECT d FROM (SELECT max(DATE '2024-01-01' + on_day) AS d FROM sales) s"
                        + " WHERE extract(year FROM d) = 2024 AND date_trunc('month', d) > '2024-03-01'"))
                .contains("2025-01-01", "2024-04-01")
                .doesNotContain("extract", "date_trunc");
    }

    @Test
    void aConditionThatCanFailStillFiltersItsScanAndSkipsFacts() {
        String query = "SELECT count(*) FROM sales JOIN calendar ON on_day = day_key WHERE 4 / (period + 1) = 2";
        assertThat(explain(query))
                .containsSubsequence(
                        "Filter: (4 / (period + 1)) = 2",
                        "Join on",
                        "STORAGE filter: ((4 / (period + 1)) = 2) IS TRUE OR FAILS");
        assertThat(scanned(query, "200", Metric.ROWS_SCANNED)).isEqualTo(10 + 200);
    }

    @Test
    void anOrThatCanFailStillSkipsZones() {
        String query = "SELECT count(*) FROM sales WHERE (on_day = 1 AND id + 1 > 0) OR (on_day = 2 AND id + 2 < 0)";

        assertThat(scanned(query, "100", Metric.ROWS_SCANNED)).isEqualTo(100);
    }

    @Test
    void aConditionOnAKeyFiltersBothSides() {
        assertThat(explain("SELECT max(note) FROM buyers LEFT JOIN sales ON buyer = by_buyer WHERE buyer = 5"))
                .contains("STORAGE filter: buyer = 5", "STORAGE filter: by_buyer = 5");
        assertThat(explain("SELECT note FROM buyers JOIN sales ON buyer = by_buyer WHERE buyer = 5"))
                .contains("STORAGE filter: buyer = 5", "STORAGE filter: by_buyer = 5")
                .startsWith("Stage 1 (map) -> gather, about 10 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "y"})
    void ofTwoEqualTablesTheFilteredOneIsBuilt(String filtered) {
        assertThat(explain(
                        "SELECT count(*) FROM sales x JOIN sales y ON x.id = y.id WHERE " + filtered + ".on_day = 3"))
                .contains("broadcast, about 100 rows");
    }

    @Test
    void groupsAreSortedInParallelUnlessTheirSourcesAreSmall() {
        session.run("SET batch_rows = 20");
        assertThat(explain("SELECT note, count(*) FROM sales GROUP BY note ORDER BY note"))
                .contains("range by note");
        assertThat(explain("SELECT buyer, age, count(*) FROM sales JOIN buyers ON by_buyer = buyer"
                        + " GROUP BY buyer, age ORDER BY age"))
                .doesNotContain("range");
    }

    @Test
    void onlyAConditionThatRejectsNullsMakesALeftJoinInner() {
        String query = "SELECT id FROM sales LEFT JOIN buyers ON by_buyer = buyer WHERE ";
        assertThat(explain(query + "age + 1 = 3")).doesNotContain("Left join").contains("join filter");
        assertThat(explain(query + "age IS NULL")).contains("Left join").doesNotContain("STORAGE");
    }

    @Test
    void aNullSafeJoinHasAKeyAndNoJoinFilter() {
        assertThat(explain("SELECT id FROM sales JOIN buyers ON by_buyer IS NOT DISTINCT FROM buyer"))
                .contains("Join on by_buyer IS NOT DISTINCT FROM buyer")
                .doesNotContain("STORAGE");
    }

    @Test
    void conditionsPassSubqueriesAndGroupingKeysAndUnusedMeasuresGo() {
        assertThat(explain("SELECT total FROM (SELECT on_day AS d, sum(amount) AS total, max(note) AS unused"
                        + " FROM sales GROUP BY on_day) AS days WHERE d = 3 AND total > 5"))
                .contains("STORAGE filter: on_day = 3", "Filter: sum(amount) > 5")
                .doesNotContain("note");
    }

    @Test
    void equalMeasuresAreComputedOnce() {
        assertThat(explain("SELECT count(*), count(1), max(id), max(DISTINCT id) FROM sales"))
                .contains("Aggregate (partial): count(*), max(id) ·");
    }

    @Test
    void distinctMeasuresAreSpreadByTheirArguments() {
        assertThat(explain("SELECT count(DISTINCT by_buyer), sum(amount) FROM sales"))
                .containsSubsequence("(final)", "gather", "(partial)", "(intermediate) by by_buyer", "hash by by_buyer")
                .doesNotContain("Expand");
    }

    @Test
    void aSortIsSplitByItsSizeAndLimit() {
        String query = "SELECT id FROM sales ORDER BY amount DESC";
        assertThat(explain(query + " LIMIT 5 OFFSET 2"))
                .containsSubsequence(
                        "(client)", "Limit 5 offset 2", "Top 7", "(map) -> gather", "Top 7 by amount DESC");
        assertThat(explain(query)).containsSubsequence("(client)", "Sort", "(map) -> gather");
        session.run("SET batch_rows = 10");
        assertThat(explain(query)).containsSubsequence("(reduce)", "Sort", "(map) -> range by amount DESC");
    }

    @Test
    void withoutSmartScanEveryColumnOfEveryRowIsShipped() {
        session.run("SET smart_scan = off");
        String query = "SELECT count(*) FROM sales WHERE on_day = 3";
        assertThat(explain(query))
                .contains("Scan sales: id, on_day, by_buyer, by_seller, amount, note", "Filter: on_day = 3")
                .doesNotContain("STORAGE");
        assertThat(scanned(query, "100", Metric.ROWS_RETURNED)).isEqualTo(1000);
    }

    @Test
    void aFilterSkipsZones() {
        String query = "SELECT count(*) FROM sales WHERE id BETWEEN 250 AND 349";
        assertThat(scanned(query, "100", Metric.ROWS_SCANNED)).isEqualTo(200);
        assertThat(explain("ANALYZE " + query)).contains("Zones: 2 read, 8 skipped", "Rows: 200 scanned, 100 returned");
        session.run("SET storage_index = off");
        assertThat(scanned(query, "100", Metric.ROWS_SCANNED)).isEqualTo(1000);
    }

    @Test
    void aJoinFilterSkipsZonesOfTheFacts() {
        String query = "SELECT count(*) FROM sales JOIN calendar ON on_day = day_key WHERE period = 1";
        assertThat(scanned(query, "200", Metric.ROWS_SCANNED)).isEqualTo(10 + 200);
        session.run("SET join_filter = off");
        assertThat(scanned(query, "200", Metric.ROWS_SCANNED)).isEqualTo(10 + 1000);
    }

    @Test
    void aProbeForColumnNamesReadsNothing() {
        assertThat(explain("SELECT * FROM sales WHERE 1 <> 1")).doesNotContain("Scan");
        assertThat(explain("SELECT * FROM sales LIMIT 0")).doesNotContain("Scan");
    }

    @Test
    void nestedSubqueriesDoNotBlowUpACondition() {
        String query = "SELECT n FROM digits";
        for (int depth = 0; depth < 40; depth++) {
            query = "SELECT n + n AS n FROM (" + query + ") AS doubled";
        }
        assertThat(session.column("SELECT n FROM (" + query + ") AS large WHERE n BETWEEN 1 AND " + (1L << 40)))
                .containsExactly(String.valueOf(1L << 40));
    }

    @Test
    void aGroupingKeyOfOneDimensionIsComputedBeforeItsJoin() {
        String query = "SELECT buyer IS NULL, buyer_nation, count(*) FROM sales"
                + " LEFT JOIN buyers ON by_buyer = buyer AND age < 2 GROUP BY 1, 2 ORDER BY 1, 2";
        assertThat(explain(query))
                .containsSubsequence("Left join on", "Project: buyer, buyer_nation, buyer IS NULL", "Scan buyers");
        assertThat(session.run(query).rows())
                .containsExactly(
                        List.of("false", "0", "20"), List.of("false", "1", "20"), List.of("true", "NULL", "960"));
    }

    @Test
    void aLeftJoinFollowsWhatRemovesRowsWithoutReadingIt() {
        String query = "SELECT buyer_nation, count(*) FROM sales LEFT JOIN buyers ON by_buyer = buyer"
                + " LEFT JOIN sellers ON by_seller = seller AND seller < 10"
                + " WHERE seller_nation IS DISTINCT FROM 1 GROUP BY 1 ORDER BY 1 LIMIT 2";
        assertThat(explain(query))
                .containsSubsequence("Left join on by_buyer = buyer", "Filter:", "Left join on by_seller = seller");
        assertThat(session.run(query).rows()).containsExactly(List.of("0", "200"), List.of("1", "100"));
    }

    @Test
    void aLeftJoinStaysBeforeTheJoinThatReadsIt() {
        assertThat(session.column("SELECT count(*) FROM sales LEFT JOIN buyers ON by_buyer = buyer"
                        + " LEFT JOIN nations ON buyer_nation = nation WHERE name IS DISTINCT FROM '1'"))
                .containsExactly("800");
    }

    @Test
    void theYearsOfADateAreEstimatedFromItsBounds() {
        session.run("CREATE TABLE days AS SELECT DATE '2020-01-01' + i::INT AS day FROM numbers");
        assertThat(explain("SELECT extract(year FROM day), count(*) FROM days GROUP BY 1"))
                .containsPattern("Aggregate \\(final\\).*~3\\b");
    }

    @Test
    void aPeriodOfALongCalendarIsTakenToHoldFacts() {
        session.run(
                "CREATE TABLE centuries AS SELECT d, d / 100 AS period, d % 10 AS weekday FROM generate_series(0, 99999) g(d)");
        session.run("CREATE TABLE visits AS SELECT 50000 + v % 1000 AS d FROM generate_series(1, 200000) g(v)");
        String join = "SELECT visits.d, weekday FROM visits JOIN centuries USING (d) WHERE ";
        String aTenth = "Join on .*~(19|20|21),\\d{3}\\b";
        assertThat(explain(join + "period = 503")).containsPattern(aTenth);
        assertThat(explain(join + "weekday = 3")).containsPattern(aTenth);
    }

    @Test
    void whatAConditionOnGroupsImpliesFiltersTheJoinBelow() {
        session.run("CREATE TABLE years AS SELECT d, d / 100 AS year FROM generate_series(0, 999) g(d)");
        session.run("CREATE TABLE calls AS SELECT v % 1000 AS d FROM generate_series(1, 200000) g(v)");
        assertThat(explain("SELECT year FROM calls JOIN years USING (d) GROUP BY 1"
                        + " HAVING (year = 1 AND count(*) > 5) OR year = 2"))
                .contains("join filter");
    }

    @Test
    void uncountedTextIsNotTakenForAKeyIfAnotherInputSuppliesMore(@TempDir Path folder) {
        String places = "'" + folder.resolve("places.parquet") + "'";
        String people = "'" + folder.resolve("people.parquet") + "'";
        session.run("COPY (SELECT 'c' || i % 2 AS country, 'z' || i AS zip FROM numbers WHERE i < 50) TO " + places);
        session.run("COPY (SELECT buyer, 'c' || buyer % 2 AS born_in FROM buyers) TO " + people);
        assertThat(explain("SELECT count(*) FROM sales, " + people + " p, " + places + " q"
                        + " WHERE by_buyer = buyer AND born_in = country AND note = zip AND id < 900"))
                .doesNotContainPattern("Join on born_in = country\\b(?! AND)");
    }

    @Test
    void aGroupingKeyThatCanFailSeesOnlyJoinedRows() {
        assertThat(session.column("SELECT 10 / (buyer - 50) FROM sales JOIN buyers ON by_seller = buyer GROUP BY 1"))
                .containsExactly("0");
    }

    @Test
    void distinctIntegersThatLieCloseTogetherAreCountedAsBits() {
        session.run("SET batch_rows = 16");
        assertThat(explain("SELECT count(DISTINCT id) FROM sales")).contains("count_bits");
        assertThat(explain("SELECT count(DISTINCT note) FROM sales")).doesNotContain("count_bits");
        assertThat(explain("SELECT count(DISTINCT id), sum(DISTINCT id) FROM sales"))
                .doesNotContain("count_bits");
    }

    private static String explain(String query) {
        return String.join("\n", session.column("EXPLAIN " + query));
    }

    private static long scanned(String query, String answer, Metric metric) {
        TestConnection.Result result = session.run(query);
        assertThat(result.rows()).containsExactly(List.of(answer));
        return result.metrics().total(metric);
    }
}
