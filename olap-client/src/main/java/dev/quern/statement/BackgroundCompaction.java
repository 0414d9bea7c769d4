package dev.quern.statement;

import dev.quern.table.TableName;

/** Compacts tables in place of their writers. Any thread may call it, and it does not block. */
public interface BackgroundCompaction {
    BackgroundCompaction NONE = new BackgroundCompaction() {
        @Override
        public boolean offer(TableName table) {
            return false;
        }

        @Override
        public void leaveAlone(TableName table) {}
    };

    /** After a commit. Returns whether it takes the table on. If not, the writer compacts what is due. */
    boolean offer(TableName table);

    /** A transaction is changing rows of the table, and could not commit if they were moved. */
    void leaveAlone(TableName table);
}
