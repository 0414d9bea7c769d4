/** JSON Lines and arrays of objects. Start at {@link dev.quern.format.json.JsonInput}. */
@NullMarked
package dev.quern.format.json;

import org.jspecify.annotations.NullMarked;
