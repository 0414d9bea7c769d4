package dev.quern.bench.workload;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.table.Warehouse;
import dev.quern.type.Plural;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** A workload's tables on the cluster, in a schema for each scale. Each chunk of SSB's facts has one replica. */
public record ClusterTables(Engine engine, String schema) {
    /** Loads the tables that are missing. A load is one commit, so a table that has any rows has them all. */
    public static ClusterTables load(Engine engine, Workload workload, Scale scale, Options options) {
        ClusterTables tables = new ClusterTables(
                engine, "bench_" + workload.name() + "_" + scale.toString().replace('.', '_'));
        Warehouse warehouse = engine.warehouse();
        if (warehouse.findSchema(tables.schema).isEmpty()) {
            warehouse.createSchema(tables.schema);
        }
        for (Map.Entry<String, TableSource> table :
                workload.tables().apply(scale).entrySet()) {
            TableName name = new TableName(tables.schema, table.getKey());
            Optional<Table> found = warehouse.findTable(name);
            if (found.isPresent() && found.get().snapshot().rowCount() > 0 && !options.rebuild()) {
                continue;
            } else if (found.isPresent()) {
                warehouse.dropTable(name);
            }
            TableSource rows = table.getValue();
            options.log("Loading " + name + ", " + Plural.count(rows.rowCount(), "row"));
            try (Connection connection = engine.connect()) {
                Contender.ask(connection, "SET runner = local");
                Contender.ask(connection, "CREATE TABLE " + name + " " + Dataset.columns(rows));
                if (table.getKey().equals(SsbTable.LINEORDER.tableName())) {
                    Contender.ask(connection, "ALTER TABLE " + name + " SET REPLICA 1");
                }
                connection.load(LoadRequest.ofSource(name, rows, LoadRequest.Mode.APPEND), LoadProgress.NONE);
            }
        }
        return tables;
    }

    public TableSnapshot facts() {
        return snapshot(SsbTable.LINEORDER.tableName());
    }

    public List<Path> chunks(String table) {
        return snapshot(table).splits().stream()
                .map(chunk -> new Path(chunk.handle().location()))
                .toList();
    }

    /** How many replicas of the facts' chunks each host holds. */
    public Map<String, Long> replicasByHost() {
        return facts().splits().stream()
                .flatMap(chunk -> chunk.hosts().stream())
                .collect(Collectors.groupingBy(host -> host, TreeMap::new, Collectors.counting()));
    }

    private TableSnapshot snapshot(String table) {
        return engine.warehouse().table(new TableName(schema, table)).snapshot();
    }
}
