package dev.quern.bench.retail;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import dev.quern.bench.workload.Dataset;
import dev.quern.session.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Scanner;
import java.util.zip.ZipFile;

/** A client that leaves a query's rows in a file. Its answer is a checksum of them, taken after the clock has stopped. */
record Delivery(RetailRig rig, Path file, Step step, Reading reading) implements Contender.Client {
    /** Makes the file, whose suffix tells its format. */
    interface Step {
        void write(String sql, Path file) throws IOException, SQLException;
    }

    /** Turns the file into an answer that no format and no order of its rows changes. */
    interface Reading {
        Answer of(RetailRig rig, Query query, Path file) throws IOException, SQLException;
    }

    static Contender of(RetailRig rig, String name, String schema, String suffix, Step step, Reading reading) {
        return new Contender(
                name, schema, new Delivery(rig, rig.scratch.resolve(schema + "." + suffix), step, reading));
    }

    /** DuckDB's {@code COPY ... TO}, in this process. */
    static Contender byDuckDb(RetailRig rig, String suffix, Reading reading) {
        String options = suffix.equals("json") ? " (ARRAY true)" : "";
        return of(
                rig,
                "DuckDB to " + suffix,
                Dataset.OWN_FORMAT,
                suffix,
                (sql, file) -> rig.tellDuckDb(copy(sql, file) + options),
                reading);
    }

    static String copy(String query, Path file) {
        return "COPY (" + query + ") TO " + Dataset.literal(file);
    }

    @Override
    public Answer run(String sql) throws SQLException {
        try {
            step.write(sql, file);
            return Answer.of(List.of());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public Answer readBack(Query query, Answer given) throws SQLException {
        try {
            Answer answer = reading.of(rig, query, file);
            Files.deleteIfExists(file);
            return answer;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** DuckDB reads the file as the query's types, and hashes every value. */
    static Answer everyValue(RetailRig rig, Query query, Path file) throws SQLException {
        String name = file.toString();
        String options = name.contains(".csv") ? " (HEADER true)" : name.endsWith(".json") ? " (ARRAY true)" : "";
        rig.tellDuckDb("CREATE OR REPLACE TEMP TABLE delivered AS FROM (%s) LIMIT 0; COPY delivered FROM %s%s"
                .formatted(query.text().sql(Dataset.OWN_FORMAT, 0), Dataset.literal(file), options));
        return rig.duckDb().client().run("SELECT count(*), sum(hash(delivered)) FROM delivered");
    }

    /** For a format that only Quern reads. */
    static Answer throughQuern(RetailRig rig, Query query, Path file) throws SQLException {
        Path parquet = rig.scratch.resolve("converted.parquet");
        try (Connection connection = rig.engine.connect()) {
            Contender.ask(connection, copy("SELECT * FROM " + Dataset.literal(file), parquet));
        }
        return everyValue(rig, query, parquet);
    }

    /** For a format that neither engine reads, and its peer's CSV: the count and sum of the first column's integers. */
    static Answer firstColumn(RetailRig rig, Query query, Path file) throws IOException {
        if (!file.toString().endsWith(".xlsx")) {
            return integers(Files.newInputStream(file), "\n[│| ]*+(\\d++)(?![\\d,]* rows?\n)");
        }
        try (ZipFile workbook = new ZipFile(file.toFile())) {
            return integers(
                    workbook.getInputStream(workbook.getEntry("xl/worksheets/sheet1.xml")),
                    "<c r=\"A\\d+\"[^>]*><v>([^<]+)");
        }
    }

    private static Answer integers(InputStream text, String pattern) {
        try (Scanner scanner = new Scanner(text, StandardCharsets.UTF_8)) {
            LongSummaryStatistics found = scanner.findAll(pattern)
                    .mapToLong(match -> new BigDecimal(match.group(1)).longValueExact())
                    .summaryStatistics();
            return Answer.of(List.of(List.of(String.valueOf(found.getCount()), String.valueOf(found.getSum()))));
        }
    }
}
