package dev.quern.bench.retail;

import dev.quern.bench.data.Retail;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.workload.SideBySide;
import dev.quern.bench.workload.Workload;
import dev.quern.demo.Scale;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every kind of work on one schema that is unlike the SSB. */
public final class RetailSuite {
    static final Workload STAR =
            workload("star", Map.of(Case.STAR, new Report.Target(2.0, 2.0, 1.0), Case.UNCACHED, Report.Target.GENERAL));
    static final Workload FUNCTIONS = workload("functions", Map.of(Case.FUNCTIONS, Report.Target.GENERAL));
    static final Workload SHAPES = workload("shapes", Map.of(Case.SHAPES, Report.Target.GENERAL));

    private static final List<Case> ON_THE_RIG = List.of(
            Case.INTERFACES, Case.FORMATS, Case.EXPORTS, Case.ATTACHED, Case.OVERFLOW, Case.FIRST, Case.SCALING);

    public static final List<Case> CASES = Stream.concat(
                    Stream.of(Case.STAR, Case.UNCACHED, Case.FUNCTIONS, Case.SHAPES, Case.LOADS), ON_THE_RIG.stream())
            .toList();

    private RetailSuite() {}

    public static String run(Options options) throws IOException, SQLException {
        StringBuilder report = new StringBuilder();
        for (Workload workload : List.of(STAR, FUNCTIONS, SHAPES)) {
            if (workload.cases().stream().anyMatch(options::wants)) {
                report.append(SideBySide.run(workload, options));
            }
        }
        if (options.wants(Case.LOADS)) {
            report.append(RetailLoads.run(options));
        }
        if (ON_THE_RIG.stream().anyMatch(options::wants)) {
            report.append(onTheRig(options));
        }
        return report.toString();
    }

    private static String onTheRig(Options options) throws IOException, SQLException {
        try (RetailRig rig = new RetailRig(options)) {
            for (Case next : ON_THE_RIG.stream().filter(options::wants).toList()) {
                options.log("Case: " + next);
                switch (next) {
                    case INTERFACES -> new Interfaces(rig).measure();
                    case FORMATS -> new Outputs(rig).formats();
                    case EXPORTS -> new Outputs(rig).exports();
                    case ATTACHED -> new Conditions(rig).attached();
                    case OVERFLOW -> new Conditions(rig).overflow();
                    case FIRST -> new Conditions(rig).first();
                    case SCALING -> new Conditions(rig).scaling();
                    default -> throw new IllegalArgumentException(next + " needs no rig");
                }
            }
            return rig.markdown();
        }
    }

    /** One file of queries. All share the data. */
    private static Workload workload(String file, Map<Case, Report.Target> targets) {
        return new Workload(
                "retail",
                "Retail: " + file,
                "Scale 1 is 20 million sales to 5 million customers, and a million profiles of 200 columns.",
                new Scale(1),
                Retail::tables,
                scale -> Query.all(Retail.queries(file)),
                query -> false,
                targets.keySet().stream().sorted().toList(),
                targets);
    }
}
