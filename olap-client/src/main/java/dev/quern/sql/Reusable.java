package dev.quern.sql;

import java.util.List;

/** Rows that a statement may read more than once, such as those of a WITH query. */
public final class Reusable {
    private final Relation relation;
    private final Advice advice;
    private int uses;

    /** Whether the user wants the rows to be held, if they are read twice. */
    public enum Advice {
        NONE,
        MATERIALIZED,
        NOT_MATERIALIZED
    }

    Reusable(Relation relation, Advice advice) {
        this.relation = relation;
        this.advice = advice;
    }

    Relation use(Binder binder) {
        uses++;
        return new Relation.Use(this, binder.newColumns(List.copyOf(relation.columns())));
    }

    public Relation relation() {
        return relation;
    }

    public Advice advice() {
        return advice;
    }

    public int uses() {
        return uses;
    }
}
