package dev.quern.differential;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What an expression may read: the values of its own query, those of the queries around it, and relations by name. */
record Scope(List<Term> own, List<Term> outer, List<Named> relations) {
    /** A subquery may read only a {@code column}, or what counts as one. */
    record Term(String sql, Type type, boolean column) {}

    record Named(String name, List<Type> types) {}

    Scope with(List<Term> terms) {
        return new Scope(terms, outer, relations);
    }

    Scope with(Named relation) {
        // Many times over, so that it is likely to be read, and more than once.
        return new Scope(own, outer, concat(relations, Collections.nCopies(relations.size(), relation)));
    }

    /** As a subquery sees it. */
    Scope inside() {
        return new Scope(
                List.of(), concat(outer, own.stream().filter(Term::column).toList()), relations);
    }

    Scope withoutOuter() {
        return new Scope(own, List.of(), relations);
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
