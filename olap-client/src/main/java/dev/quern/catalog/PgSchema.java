package dev.quern.catalog;

/** A row of {@code pg_namespace}. */
record PgSchema(long oid, String name) {
    static final PgSchema CATALOG = new PgSchema(Oids.PG_CATALOG, "pg_catalog");
    static final PgSchema INFORMATION = new PgSchema(Oids.INFORMATION_SCHEMA, "information_schema");

    boolean isSystem() {
        return equals(CATALOG) || equals(INFORMATION);
    }
}
