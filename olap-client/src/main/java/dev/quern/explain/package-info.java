/**
 * Shows plans, and what their runs did. {@link dev.quern.explain.Explainer} makes one model of a job, a {@link
 * dev.quern.explain.PlanView}, which is drawn as a tree or written as JSON.
 */
@NullMarked
package dev.quern.explain;

import org.jspecify.annotations.NullMarked;
