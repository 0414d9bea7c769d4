package dev.quern.cost;

import dev.quern.expression.ConditionRange;
import dev.quern.file.Locations;
import dev.quern.format.PlannedInput;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The work of one scan: reading what is not resident, testing the rows that pruning leaves, and fetching those that pass. */
final class ScanCost {
    private static final double FIRST_TEST = 0.4;
    private static final double KEY_TEST = 1.3;
    private static final double ADD_KEY = 6;
    private static final double FETCH_IN_TURN = 0.8;

    /** For a value whose neighbours are not wanted. */
    private static final double FETCH_ALONE = 7;

    private static final double DECODE_VALUE = 0.5;
    private static final double DECODE_BYTE = 0.25;
    private static final double DECODE_TEXT_BYTE = 0.8;
    private static final double REMOTE_SLOWDOWN = 2;
    private static final double PARSE_BYTE = 4;
    private static final double MAKE_VALUE = 1;
    private static final double PAGE_ROWS = 8192;

    /** A column of so few values is tested by its dictionary or a lookup table. */
    private static final long FEW_VALUES = 4096;

    private static final double CLUSTERED = 0.5;
    private static final double UNKNOWN_SHARE = 0.3;

    private final Input.Scan scan;
    private final TableSource source;
    private final ExecutionOptions options;
    private final Surroundings around;
    private final Survey survey;
    private final boolean loads;
    private final List<Test> tests = new ArrayList<>();

    /** What reading the resident columns would cost. */
    private final Work saved = new Work();

    private double keyCount;
    private double rowsRead;

    private record Test(BitSet fields, double nanos, double share) {}

    /** The filters are expected to keep so many rows. */
    ScanCost(Input.Scan scan, TableSource source, double filteredRows, JobPlan plan, Surroundings around) {
        this.scan = scan;
        this.source = source;
        this.options = plan.options();
        this.around = around;
        this.loads = plan.readsInputInTasks();
        this.survey = new Survey(scan, source, plan, around.store());
        double share = Math.min(1, filteredRows / Math.max(1, (double) source.rowCount()));
        Map<BitSet, Double> byFields = new LinkedHashMap<>();
        for (Expr filter : scan.filters()) {
            byFields.merge(filter.columns(), isByTable(filter) ? FIRST_TEST : StepCosts.of(filter), Math::max);
        }
        byFields.forEach((fields, nanos) -> tests.add(new Test(fields, nanos, Math.pow(share, 1.0 / byFields.size()))));
    }

    private boolean isByTable(Expr filter) {
        BitSet fields = filter.columns();
        return ConditionRange.of(filter) != null
                || (fields.cardinality() == 1 && values(scan.fields().get(fields.nextSetBit(0))) <= FEW_VALUES);
    }

    private double values(Field field) {
        double rows = Math.max(1, (double) source.rowCount());
        if (!Input.Scan.isStored(field)) {
            return rows;
        }
        OptionalLong counted = source.distinctValues(field);
        ColumnBounds bounds = source.bounds(field);
        return counted.isPresent()
                ? Math.max(1, (double) counted.getAsLong())
                : bounds.lower() instanceof Value.OfLong && bounds.upper() instanceof Value.OfLong
                        ? Math.min(rows, Survey.width(bounds))
                        : rows;
    }

    /** The filter's build side is expected to have so many rows. */
    void addJoinFilter(Input.JoinFilter filter, double builtRows, DimensionKeys dimensions) {
        Field field = scan.fields().get(filter.field());
        double spread = survey.spread(field);
        DimensionKeys.Keys keys = spread < CLUSTERED && dimensions.isWorthRunning(filter, source.rowCount())
                ? dimensions.of(filter)
                : null;
        if (keys != null) {
            survey.keep(rows -> keys.filter().mayOverlap(rows.bounds(field)));
        }
        double count = keys == null ? builtRows : (double) keys.count();
        BitSet fields = new BitSet();
        fields.set(filter.field());
        keyCount += count;
        double present = Math.min(1, count / values(field));
        if (filter.key() != null) {
            // Many values of the field may share a key, and nothing says how many.
            present = keys == null ? Math.max(present, UNKNOWN_SHARE) : 1;
        }
        tests.add(new Test(
                fields,
                values(field) <= FEW_VALUES ? FIRST_TEST : KEY_TEST,
                filter.excludes() ? Math.max(1 - present, UNKNOWN_SHARE) : present));
    }

    /** The rows that pass all filters and join filters. */
    double passingRows() {
        double rows = (double) source.rowCount();
        for (Test test : tests) {
            rows *= test.share();
        }
        return Math.min(rows, survey.rows());
    }

    /**
     * Adds up the work of the scan.
     *
     * @param wanted the share of the passing rows after which a limit ends the scan
     * @param top the rows of the top-N that the scan knows of, or infinity
     * @return the rows that it passes on
     */
    double addTo(Work work, double wanted, double top) {
        work.add(Work.Kind.COMPUTE, keyCount * ADD_KEY);
        // The rows of input files are a guess, but their bytes will be read.
        double left = Math.max(survey.rows(), source instanceof TableSnapshot ? 0 : (double) survey.splits());
        double passing = passingRows();
        if (left == 0) {
            return 0;
        }
        double read = wanted;
        double contending = 1;
        if (top < passing) {
            read = Math.min(1, survey.spread(scan.fields().get(scan.top().get(0).column())) + top / passing);
            contending = Math.min(1, (Zone.DEFAULT_ROWS + 10 * top) / (passing * read));
        }
        Survey.Sample sample = survey.sample();
        double zoneRows = sample == null ? Batch.DEFAULT_ROWS : sample.zone().rowCount();
        double rows = Math.min(left, Math.max(left * read, zoneRows));
        rowsRead = rows;
        double returned = rows * passing / left * contending;

        // Pruning has done part of the tests' work, so each keeps more of what is read than of the table.
        double all = tests.stream().mapToDouble(Test::share).reduce(1, (one, other) -> one * other);
        double power = all > 0 && all < 1 && passing > 0 ? Math.log(passing / left) / Math.log(all) : 1;
        List<Test> ordered = new ArrayList<>(tests);
        if (top < passing) {
            BitSet key = new BitSet();
            key.set(scan.top().get(0).column());
            ordered.add(new Test(key, FIRST_TEST, 1));
        }
        ordered.sort(Comparator.comparingDouble(test -> test.nanos() / (1.001 - test.share())));
        double[] needed = new double[scan.fields().size()];
        double surviving = rows;
        for (Test test : ordered) {
            double tested = surviving;
            work.add(Work.Kind.COMPUTE, tested * test.nanos() + (tested < rows ? fetching(tested, rows) : 0));
            test.fields().stream().forEach(field -> needed[field] = Math.max(needed[field], tested));
            surviving *= Math.pow(test.share(), power);
        }
        for (int field : scan.outputs()) {
            work.add(Work.Kind.COMPUTE, fetching(returned, rows));
            // After its first zone, a top-N lets few rows through.
            needed[field] = Math.max(needed[field], Math.min(returned, 3 * top));
        }
        addReading(work, sample, needed, rows, rows / left);
        return returned;
    }

    private static double fetching(double wanted, double among) {
        return Math.min(wanted * FETCH_ALONE, (among + wanted) * FETCH_IN_TURN / 2);
    }

    private void addReading(Work work, Survey.@Nullable Sample sample, double[] needed, double rows, double share) {
        if (!(source instanceof TableSnapshot)) {
            work.add(Work.Kind.PARSE, (double) survey.splitBytes() * share * PARSE_BYTE);
            work.add(Work.Kind.COMPUTE, rows * needed.length * MAKE_VALUE);
            return;
        }
        boolean remote = home() == JobEstimate.Home.CLUSTER;
        Work.Kind kind = remote ? Work.Kind.FETCH : Work.Kind.READ;
        List<Zone> zones = sample == null || !options.columnCache() ? List.of() : survey.neighbours(sample);
        for (int i = 0; i < needed.length && sample != null; i++) {
            Field field = scan.fields().get(i);
            if (Input.Scan.isStored(field)) {
                Zone zone = sample.zone();
                // The cache takes a zone's column whole.
                double unit = options.columnCache() ? zone.rowCount() : Math.min(zone.rowCount(), PAGE_ROWS);
                double touched =
                        options.lateMaterialization() && needed[i] < rows ? -Math.expm1(-needed[i] * unit / rows) : 1;
                double resident = Math.min(touched, residentShare(zones, field));
                double nanos = rows * decoding(zone, field) * (remote ? REMOTE_SLOWDOWN : 1);
                work.add(kind, nanos * (touched - resident));
                saved.add(kind, nanos * resident);
            }
        }
    }

    /** For each row. */
    private static double decoding(Zone zone, Field field) {
        double bytes =
                Math.max(0, (double) zone.decodedBytes(List.of(field)) / Math.max(1, zone.rowCount()) - Long.BYTES);
        return DECODE_VALUE + bytes * (StepCosts.isText(field.type()) ? DECODE_TEXT_BYTE : DECODE_BYTE);
    }

    private double residentShare(List<Zone> zones, Field field) {
        double resident = 0;
        for (Zone zone : zones) {
            resident += around.store().isResident(zone, field) ? 1 : 0;
        }
        return resident / Math.max(1, zones.size());
    }

    /** After {@link #addTo}. */
    JobEstimate.Scan summary() {
        return new JobEstimate.Scan(
                home(),
                survey.splits(),
                survey.splitBytes(),
                rowsRead,
                around.rates().nanos(saved));
    }

    private JobEstimate.Home home() {
        if (source instanceof PlannedInput input) {
            return input.isLocal() ? JobEstimate.Home.DISK : loads ? JobEstimate.Home.CLUSTER : JobEstimate.Home.MEMORY;
        } else if (source instanceof TableSnapshot table && !table.splits().isEmpty()) {
            return Locations.isLocal(table.splits().get(0).entry().location())
                    ? JobEstimate.Home.DISK
                    : JobEstimate.Home.CLUSTER;
        }
        return JobEstimate.Home.MEMORY;
    }
}
