/** Avro containers. Start at {@link dev.quern.format.avro.AvroInput}. */
@NullMarked
package dev.quern.format.avro;

import org.jspecify.annotations.NullMarked;
