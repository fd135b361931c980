package wumpus_engine;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Answers the referee's requests for a Java agent. See players/source.py. */
public abstract class Server {
    private static final int MOST_CALLS = 40;
    private static final int LONGEST_CAUSE = 300;
    private static final int MILLISECONDS_BETWEEN_LOOKS = 100;
    private static final String LIBRARIES = "(java|javax|jdk|sun|com\\.sun|wumpus_engine)\\..*";

    /** A fault of the agent's that is already in words. */
    public static final class Fault extends Error {
        public Fault(String cause) {
            super(cause);
        }

        public String toString() {
            return getMessage();
        }
    }

    /** Unwinds an agent that is still playing a game which the referee has left. */
    public static final class GameLeft extends Error {}

    private final OutputStream answers = new FileOutputStream(FileDescriptor.out);
    private final Thread player = Thread.currentThread();
    private BufferedReader requests;
    private String putBack;
    private boolean gameEnded;
    private byte[] spareMemory = new byte[1 << 20];
    private String failure;

    /** Loads the agent's class. */
    protected abstract void load() throws Exception;

    /** Drops the agent of the last world. */
    protected void forget() {}

    /** Starts a try at a world. */
    protected void begin() throws Exception {}

    /** Returns the agent's verb. It may instead play the whole game through {@link #play}. */
    protected abstract String act(String told) throws Exception;

    /** Hears how a game ended, if the course tells that. */
    protected void end(String told) throws Exception {}

    /** Says whether a file is the course's, so that an error in it is blamed on its caller. */
    protected boolean isCourses(String file) {
        return false;
    }

    /** Returns the verb for an answer that is no action, and after it the reason. */
    protected static String noAction(Object answer) {
        return "wait it answered " + answer + ", which is not an action.";
    }

    /** Plays a verb from within {@link #act}, and returns what is told next, or at the end. */
    protected final String play(String verb) {
        say("do " + verb);
        String request = nextRequest();
        String word = request == null ? "" : wordOf(request);
        gameEnded = word.equals("end") || word.equals("last");
        if (!gameEnded && !word.equals("act")) {
            putBack = request;
            throw new GameLeft();
        }
        return restOf(request);
    }

    protected final void serve() throws IOException {
        requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        takeThePipes();
        Dice.seed(System.getenv("WUMPUS_DICE"));
        watch();
        try {
            load();
        } catch (Throwable error) {
            note(error);
        }
        say(failure == null ? "ready" : failure);
        for (String request; (request = nextRequest()) != null; ) {
            String word = wordOf(request), answer = "done";
            gameEnded = false;
            try {
                if (failure == null) answer = answer(word, restOf(request));
            } catch (GameLeft left) {
                if (!gameEnded) continue;
            } catch (Throwable error) {
                note(error);
            }
            if (word.equals("act") || word.equals("end") || word.equals("last")) {
                say(failure == null ? answer : failure);
                failure = null;
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(String word, String rest) throws Exception {
        switch (word) {
            case "act":
                String verb = act(rest);
                return gameEnded ? "done" : "do " + verb;
            case "dice": Dice.seed(rest); break;
            case "world": forget(); break;
            case "begin": begin(); break;
            default: end(rest);
        }
        return "done";
    }

    private String nextRequest() {
        String request = putBack;
        putBack = null;
        try {
            return request == null ? requests.readLine() : request;
        } catch (IOException gone) {
            return null;
        }
    }

    private static String wordOf(String request) {
        int space = request.indexOf(' ');
        return space < 0 ? request : request.substring(0, space);
    }

    private static String restOf(String request) {
        return request.substring(request.indexOf(' ') + 1);
    }

    private static void takeThePipes() {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        if (!"echo".equals(System.getenv("WUMPUS_COMPANY"))) {
            System.setErr(new PrintStream(new OutputStream() {
                public void write(int oneByte) {}

                public void write(byte[] bytes, int start, int length) {}
            }));
        }
        System.setOut(System.err);
    }

    /** Keeps telling the referee where the agent is, in case it never comes back. */
    private void watch() {
        Thread watcher = new Thread() {
            public void run() {
                try {
                    while (true) {
                        Thread.sleep(MILLISECONDS_BETWEEN_LOOKS);
                        String place = placeIn(player.getStackTrace());
                        if (!place.isEmpty()) say("at " + place);
                    }
                } catch (InterruptedException | OutOfMemoryError stopped) {
                    // The referee has the last place that was told.
                }
            }
        };
        watcher.setDaemon(true);
        watcher.start();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() {
                String cause = "it called System.exit(). Return an action instead.";
                say("quit " + placeIn(player.getStackTrace()) + "\t" + cause);
            }
        });
    }

    private void note(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        StackTraceElement[] calls = error.getStackTrace();
        if (error instanceof OutOfMemoryError) {
            spareMemory = null;
            forget();
            failure = "full " + placeIn(calls) + "\t";
            return;
        }
        for (int index = Math.min(calls.length, MOST_CALLS) - 1; index >= 0; index--) {
            if (isOwn(calls[index])) say("trace   at " + calls[index]);
        }
        String cause = error.toString().replaceFirst("^java\\.\\w+\\.", "");
        cause = cause.substring(0, Math.min(cause.length(), LONGEST_CAUSE));
        failure = "fail " + placeIn(calls) + "\t" + cause;
    }

    private boolean isOwn(StackTraceElement call) {
        String file = call.getFileName(), owner = call.getClassName();
        if (file == null || isCourses(file) || owner.matches(LIBRARIES)) return false;
        return !owner.startsWith(getClass().getName());
    }

    private String placeIn(StackTraceElement[] calls) {
        for (StackTraceElement call : calls) {
            if (isOwn(call)) return call.getFileName() + ":" + call.getLineNumber();
        }
        return "";
    }

    private synchronized void say(String line) {
        try {
            answers.write(line.replace('\n', ' ').concat("\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
