/** Jobs on a Hadoop cluster: {@link dev.quern.bench.cluster.ClusterSuite}. */
@NullMarked
package dev.quern.bench.cluster;

import org.jspecify.annotations.NullMarked;
