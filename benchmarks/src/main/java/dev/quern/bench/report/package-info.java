/**
 * Reports, questions and drill-downs beside hand-written SQL: {@link dev.quern.bench.report.ReportSuite} and {@link
 * dev.quern.bench.report.ConsoleSuite}.
 */
@NullMarked
package dev.quern.bench.report;

import org.jspecify.annotations.NullMarked;
