package dev.quern.plan;

/** The settings that tasks obey. None of them changes an answer, except {@code fastScan}.
 *
 * @param spillBytes the most that an operator may hold, however much memory there is
 */
public record ExecutionOptions(
        int threads,
        int batchRows,
        boolean columnCache,
        boolean storageIndex,
        boolean lateMaterialization,
        boolean fastScan,
        long spillBytes,
        String spillFolder) {
    public ExecutionOptions withFastScan() {
        return new ExecutionOptions(
                threads, batchRows, columnCache, storageIndex, lateMaterialization, true, spillBytes, spillFolder);
    }

    public ExecutionOptions withThreads(int count) {
        return new ExecutionOptions(
                count, batchRows, columnCache, storageIndex, lateMaterialization, fastScan, spillBytes, spillFolder);
    }
}
