package dev.quern.thin;

import dev.quern.thin.Link.Kind;
import dev.quern.thin.Link.Message;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Offers a command to each of the user's servers, until one runs it. */
public final class ThinClient {
    /** A server that is suspended or swamped is passed over after this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Path folder;
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final List<String> refusals = new ArrayList<>();

    /** The folder is the one that a {@link Listener} was given. */
    public ThinClient(Path folder, InputStream in, OutputStream out, PrintStream err) {
        this.folder = folder;
        this.in = in;
        this.out = out;
        this.err = err;
    }

    /** Whether an offer is worth making. */
    public boolean hasServers() {
        return sockets().length > 0;
    }

    private File[] sockets() {
        File[] sockets = folder.toFile().listFiles();
        return sockets == null ? new File[0] : sockets;
    }

    /** The command's exit status. If there is none, no part of it has run or ever will, and no stream was touched. */
    public OptionalInt run(Offer offer) {
        try {
            return run(offer, Link.thisUser());
        } catch (IOException unknown) {
            refusals.add("this process's user is unknown");
            return OptionalInt.empty();
        }
    }

    OptionalInt run(Offer offer, UserPrincipal user) {
        nameSelectorProvider();
        for (File socket : sockets()) {
            Link link = offer(socket.toPath(), offer, user);
            if (link != null) {
                try (link) {
                    return OptionalInt.of(new Relay(link, in, out, err).run());
                }
            }
        }
        return OptionalInt.empty();
    }

    /** The JDK would open every jar in search of another than its own, which takes longer than all else here. */
    private static void nameSelectorProvider() {
        String property = SelectorProvider.class.getName();
        for (String own : List.of("sun.nio.ch.EPollSelectorProvider", "sun.nio.ch.KQueueSelectorProvider")) {
            if (System.getProperty(property) == null && Class.forName(Object.class.getModule(), own) != null) {
                System.setProperty(property, own);
            }
        }
    }

    /** Why no server ran the command. */
    public String reason() {
        return refusals.isEmpty() ? "no server of yours is running" : String.join("; ", refusals);
    }

    /** Null unless the server accepts. */
    private @Nullable Link offer(Path socket, Offer offer, UserPrincipal user) {
        SocketChannel channel;
        try {
            channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        } catch (IOException | UnsupportedOperationException failure) {
            refusals.add("no socket can be opened: " + failure.getMessage());
            return null;
        }
        Link link = new Link(channel);
        Deadline deadline = Deadline.start(link, PATIENCE);
        String refusal = "a server does not answer";
        try {
            channel.connect(SocketFile.address(socket));
            if (link.peerIs(user)) {
                byte[] body = offer.encode();
                link.send(Kind.OFFER, body, 0, body.length);
                Message answer = link.receive();
                if (answer.kind() == Kind.ACCEPT && deadline.lift()) {
                    return link;
                } else if (answer.kind() == Kind.DECLINE) {
                    refusal = answer.text();
                }
            } else {
                refusal = "a server is another user's";
            }
        } catch (IOException gone) {
            // A killed server leaves its socket behind.
        }
        deadline.lift();
        link.close();
        refusals.add(refusal);
        return null;
    }
}
