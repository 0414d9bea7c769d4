package dev.quern.parquet;

import dev.quern.vector.StoredColumn;

/** Is given columns as they are encoded, in the form that a reader would decode. Several threads call it at once. */
public interface ColumnKeeper {
    ColumnKeeper NONE = new ColumnKeeper() {
        @Override
        public boolean wants(int column) {
            return false;
        }

        @Override
        public void keep(long zone, int column, StoredColumn borrowed, int rows) {}
    };

    /** Columns are positions in the schema. */
    boolean wants(int column);

    /** The zone is the {@link EncodedZone#number} that the column will be part of. */
    void keep(long zone, int column, StoredColumn borrowed, int rows);
}
