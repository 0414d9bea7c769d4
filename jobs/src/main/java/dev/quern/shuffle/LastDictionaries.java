package dev.quern.shuffle;

import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Vector;
import java.util.List;

/** The dictionaries with which some columns last came. What was learned of their codes holds only until one changes. */
final class LastDictionaries {
    private FlatVector[] dictionaries = {};

    /** Keeps those of these dictionary vectors, and returns whether any is new. */
    @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
    boolean changeTo(List<Vector> coded) {
        boolean changed = dictionaries.length != coded.size();
        if (changed) {
            dictionaries = new FlatVector[coded.size()];
        }
        for (int i = 0; i < dictionaries.length; i++) {
            FlatVector dictionary = ((DictionaryVector) coded.get(i)).dictionary();
            changed |= dictionary != dictionaries[i];
            dictionaries[i] = dictionary;
        }
        return changed;
    }

    FlatVector[] all() {
        return dictionaries;
    }
}
