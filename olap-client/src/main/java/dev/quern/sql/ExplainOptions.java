package dev.quern.sql;

/**
 * What EXPLAIN was asked to do and to show.
 *
 * @param analyze whether the statement is carried out
 * @param verbose whether the text also has each stage's columns and each scan's slices
 * @param costs whether estimates are shown
 * @param timing whether the measured times of stages and steps are shown
 * @param summary whether the totals of a run are shown
 */
public record ExplainOptions(
        boolean analyze, boolean verbose, boolean costs, boolean timing, boolean summary, boolean json) {}
