package dev.quern.plan;

/** The settings that tasks obey. None of them changes an answer, except {@code fastScan}.
 *
 * @param smartScan whether scans project and filter, or ship every column of every row
 * @param spillBytes the most that an operator may hold, however much memory there is
 */
public record ExecutionOptions(
        int threads,
        int batchRows,
        boolean columnCache,
        boolean smartScan,
        boolean storageIndex,
        boolean lateMaterialization,
        boolean fastScan,
        long spillBytes,
        String spillFolder) {
    public ExecutionOptions withFastScan() {
        return new ExecutionOptions(
                threads,
                batchRows,
                columnCache,
                smartScan,
                storageIndex,
                lateMaterialization,
                true,
                spillBytes,
                spillFolder);
    }

    public ExecutionOptions withThreads(int count) {
        return new ExecutionOptions(
                count,
                batchRows,
                columnCache,
                smartScan,
                storageIndex,
                lateMaterialization,
                fastScan,
                spillBytes,
                spillFolder);
    }
}
