package dev.quern.thin;

/** What a {@link Listener} runs commands with. All calls for one command but {@code stop} come from one thread. */
public interface Host {
    /** Looks at a command, and neither changes anything nor uses the caller's streams. */
    Command accept(Offer offer, Caller caller) throws Declined;

    interface Command {
        /** Returns the exit status. */
        int run();

        /** Cancels what is running and starts no more. It may wait for that, and may be called after the end. */
        void stop();
    }

    /** Says why the command would not do here what it does in a process of its own. */
    final class Declined extends Exception {
        private static final long serialVersionUID = 1L;

        public Declined(String reason) {
            super(reason);
        }
    }
}
