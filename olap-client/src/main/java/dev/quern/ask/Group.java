package dev.quern.ask;

import dev.quern.star.Attribute;
import dev.quern.star.Grain;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a question groups by.
 *
 * @param texts a report's groupings: one, or a key and its label
 * @param start the index of its first word
 */
record Group(List<String> texts, Optional<Attribute> column, Optional<Grain> grain, int start) {
    static Group of(TimeAxis axis, Grain grain, int start) {
        return new Group(axis.grouping(grain), Optional.empty(), Optional.of(grain), start);
    }
}
