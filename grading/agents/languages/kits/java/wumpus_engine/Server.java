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

/** Answers the referee's requests for a Java agent. See the arena's players/source.py. */
public abstract class Server {
    private static final int MOST_CALLS = 40;
    private static final int LONGEST_CAUSE = 300;
    private static final int MILLISECONDS_BETWEEN_LOOKS = 100;
    private static final String NOT_THE_AGENTS =
            "(java|javax|jdk|sun|com\\.sun|wumpus_engine)\\..*|WumpusMain";

    private final OutputStream answers = new FileOutputStream(FileDescriptor.out);
    private final Thread player = Thread.currentThread();
    private byte[] spareMemory = new byte[1 << 20];
    private String failure;

    protected abstract void load() throws Exception;

    protected abstract void forget();

    protected abstract void begin() throws Exception;

    protected abstract Object act(boolean[] bits) throws Exception;

    protected final void serve() throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        takeThePipes();
        Dice.seed(System.getenv("WUMPUS_DICE"));
        watch();
        try {
            load();
        } catch (Throwable error) {
            note(error);
        }
        say(failure == null ? "ready uci" : failure);
        for (String line; (line = requests.readLine()) != null; ) {
            String answer = null;
            try {
                if (failure == null) answer = answer(line);
            } catch (Throwable error) {
                note(error);
            }
            if (line.startsWith("act ")) {
                say(failure == null ? answer : failure);
                failure = null;
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(String line) throws Exception {
        if (line.startsWith("act ")) {
            boolean[] bits = new boolean[5];
            for (int index = 0; index < bits.length; index++) {
                bits[index] = line.charAt("act ".length() + index) == '1';
            }
            return answerFor(String.valueOf(act(bits)));
        }
        if (line.startsWith("dice ")) Dice.seed(line.substring("dice ".length()));
        if (line.startsWith("world")) forget();
        if (line.startsWith("begin")) begin();
        return null;
    }

    private static String answerFor(String action) {
        switch (action) {
            case "FORWARD": return "do forward";
            case "TURN_LEFT": return "do left";
            case "TURN_RIGHT": return "do right";
            case "GRAB": return "do grab";
            case "SHOOT": return "do shoot";
            case "CLIMB": return "do climb";
            default: return "do wait it answered " + action + ", which is not an action.";
        }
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

    private static boolean isOwn(StackTraceElement call) {
        return call.getFileName() != null && !call.getClassName().matches(NOT_THE_AGENTS);
    }

    private static String placeIn(StackTraceElement[] calls) {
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
