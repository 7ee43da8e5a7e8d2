// A legal player for the Clue room race. Make `choose` cleverer.
// Usage: java Bot.java HOST PORT [MAP]

import java.io.*;
import java.net.Socket;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;

/** A place is what stands between its brackets: "17 24", or "U V" for a room. */
class Bot {
    static final String DEFAULT_MAP = "THE_MAP";
    static List<String> rows;
    /** The places next to each place. */
    static final Map<String, List<String>> steps = new HashMap<>();
    static final Map<String, String> passages = new HashMap<>();
    /** With a fixed seed, a game can be played again. */
    static final Random random = new Random(1);

    /** Any legal move. */
    static String choose(Set<String> moves, Set<String> visited) {
        return new ArrayList<>(moves).get(random.nextInt(moves.size()));
    }

    public static void main(String[] arguments) throws IOException {
        readMap(arguments.length > 2 ? Files.readString(Path.of(arguments[2])) : DEFAULT_MAP);
        try (Socket server = new Socket(arguments[0], Integer.parseInt(arguments[1]))) {
            // Reading whole lines copes with any split into packets.
            play(
                new BufferedReader(new InputStreamReader(server.getInputStream())), server.getOutputStream());
        }
    }

    static void play(BufferedReader input, OutputStream output) throws IOException {
        output.write("java\n".getBytes());
        Set<String> visited = new HashSet<>();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.startsWith(";")) {
                System.err.println(line);
                return;
            }
            var found = Pattern.compile("\\((\\w+ \\w+)\\)").matcher(line).results();
            List<String> places = found.map(place -> place.group(1).replace(" S", " V")).toList();
            String at = places.get(Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1)));
            Set<String> closed = new HashSet<>(places);
            closed.removeIf(place -> isRoom(place) && !place.equals(at));
            String passage = passages.get(at);
            boolean takesPassage =
                passage != null && (!visited.contains(passage) || moves(at, 2, closed).isEmpty());
            output.write((takesPassage ? "no-roll\n" : "roll\n").getBytes());
            int roll = Integer.parseInt(input.readLine().trim());
            Set<String> moves = roll == 0 ? Set.of(passage) : moves(at, roll, closed);
            String to = choose(moves.isEmpty() ? Set.of(at) : moves, visited);
            visited.add(to);
            output.write(String.join(to, "(", ")\n").getBytes());
        }
    }

    /** Where exactly `roll` steps can end. Entering a room ends a move early. */
    static Set<String> moves(String at, int roll, Set<String> closed) {
        Set<String> ends = new TreeSet<>();
        for (String step : steps.get(at)) {
            if (closed.add(step)) {
                ends.addAll(roll == 1 || isRoom(step) ? Set.of(step) : moves(step, roll - 1, closed));
                closed.remove(step);
            }
        }
        return ends;
    }

    static boolean isRoom(String place) {
        return Character.isLetter(place.charAt(0));
    }

    static char tile(int row, int column) {
        boolean isOnMap =
            row >= 0 && row < 25 && column >= 0 && column < Math.min(25, rows.get(row).length());
        return isOnMap ? rows.get(row).charAt(column) : '#';
    }

    static void readMap(String text) {
        rows = text.lines().toList();
        for (int row = 0; row < 25; row++) {
            for (int column = 0; column < 25; column++) {
                List<String> next = new ArrayList<>();
                for (int[] way : new int[][] {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                    char beside = tile(row + way[0], column + way[1]);
                    if (beside == '-' || Character.isLowerCase(beside)) {
                        next.add((row + way[0]) + " " + (column + way[1]));
                    }
                }
                if (Character.isLowerCase(tile(row, column))) {
                    String room = Character.toUpperCase(tile(row, column)) + " V";
                    next.add(room);
                    steps.computeIfAbsent(room, doors -> new ArrayList<>()).add(row + " " + column);
                }
                steps.put(row + " " + column, next);
            }
        }
        // Secret passages join the rooms of opposite corners.
        String[] corners = {roomNearest(0, 0), roomNearest(0, 24), roomNearest(24, 0), roomNearest(24, 24)};
        for (int corner = 0; corner < 4; corner++) {
            if (!corners[corner].equals(corners[3 - corner])) {
                passages.put(corners[corner], corners[3 - corner]);
            }
        }
    }

    /** On a tie, the earlier letter. */
    static String roomNearest(int cornerRow, int cornerColumn) {
        TreeMap<Integer, TreeSet<String>> byDistance = new TreeMap<>();
        for (int row = 0; row < 25; row++) {
            for (int column = 0; column < 25; column++) {
                if (steps.containsKey(tile(row, column) + " V")) {
                    int distance = Math.abs(row - cornerRow) + Math.abs(column - cornerColumn);
                    byDistance.computeIfAbsent(distance, rooms -> new TreeSet<>())
                        .add(tile(row, column) + " V");
                }
            }
        }
        return byDistance.firstEntry().getValue().first();
    }
}
