// A bot for Clue with cards. Try it: deduce clue arena --game GAME "stdio:java Bot.java" random random

import java.util.*;
import java.util.regex.Pattern;

class Bot {
    /** Asks about cards that we have not seen, and accuses when only three are left. */
    static String choose(String ask) {
        List<String> unseen = new ArrayList<>(strings(ask, "cards"));
        unseen.removeAll(strings(ask, "hand"));
        unseen.removeAll(find(ask, "\"shown\":\"(.*?)\""));
        if (ask.contains("\"prompt\":\"accuse\"")) {
            return unseen.size() == 3 ? "accuse " + String.join(", ", unseen) : "pass";
        }
        List<String> choices = new ArrayList<>(strings(ask, "choices"));
        // With the ask's seed, a game can be played again.
        Collections.shuffle(choices, new Random(Integer.parseInt(find(ask, "\"seed\":(\\d+)").get(0))));
        List<String> wishes = new ArrayList<>(unseen);
        wishes.add("V)"); // The end of a move to a room.
        return Collections.max(
            choices, Comparator.comparing(choice -> wishes.stream().filter(choice::contains).count()));
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String message = input.nextLine();
            if (message.contains("\"type\":\"ask\"")) {
                // Stdout is for answers alone. To debug, use System.err.
                System.out.println("\"" + choose(message) + "\"");
                System.out.flush();
            }
        }
    }

    /** What the brackets of `pattern` match in `text`. It does for a start; a JSON library does more. */
    static List<String> find(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
    }

    /** The strings of the list under `key`. */
    static List<String> strings(String text, String key) {
        return find(find(text, "\"" + key + "\":\\[(.*?)\\][,}](?!\\[)").get(0), "\"(.*?)\"");
    }
}
