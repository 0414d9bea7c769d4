package dev.quern.ingest;

import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.QuernException;
import java.util.List;

/** Whoever starts an ingest: it runs the loads, and hears what happens. */
public interface IngestHost {
    /** Fails unless this is an option of a load, as the command line writes it, with a valid value. */
    void check(String loadOption);

    /** Runs a load of files, with these options added. */
    void load(LoadRequest request, List<String> loadOptions);

    void notice(String sentence);

    /** Of one file or table. The run goes on, unless this throws. */
    void failed(TableName table, QuernException failure);
}
