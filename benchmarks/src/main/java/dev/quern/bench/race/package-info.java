/**
 * What every suite needs: its {@link dev.quern.bench.race.Options}, a {@link dev.quern.bench.race.Race} of engines whose
 * answers are checked, and a {@link dev.quern.bench.race.Report}.
 */
@NullMarked
package dev.quern.bench.race;

import org.jspecify.annotations.NullMarked;
