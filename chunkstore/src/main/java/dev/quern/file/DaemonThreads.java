package dev.quern.file;

import java.util.concurrent.ThreadFactory;

/** Makes threads of one name, none of which keeps the process alive. */
public record DaemonThreads(String name) implements ThreadFactory {
    @Override
    public Thread newThread(Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }
}
