package dev.quern.cli;

import java.util.OptionalInt;

/** What the launcher starts. It is apart from {@link Main}, so that a thin client loads none of the argument parser. */
public final class Start {
    private Start() {}

    public static void main(String[] arguments) {
        OptionalInt served = ServerRoute.run(ServerRoute.folder(), Console.ofProcess(), arguments);
        if (served.isPresent()) {
            System.exit(served.getAsInt());
        }
        Main.main(arguments);
    }
}
