// A bot for the room race. Try it: deduce clue arena "stdio:java Bot.java"

import java.util.*;
import java.util.regex.Pattern;

class Bot {
    /** A room that we have not been in, such as "(L V)", or else any legal choice. */
    static String choose(String ask) {
        List<String> choices = find(find(ask, "\"choices\":\\[(.*?)\\]").get(0), "\"(.*?)\"");
        int seat = Integer.parseInt(find(ask, "\"seat\":(\\d)").get(0));
        String visited = find(find(ask, "\"visited\":\\[(.*?\\])\\]").get(0), "\\[(.*?)\\]").get(seat);
        for (String choice : choices) {
            if (choice.equals("roll") || (choice.endsWith("V)") && !visited.contains(choice))) {
                return choice;
            }
        }
        // With the ask's seed, a game can be played again.
        Random random = new Random(Integer.parseInt(find(ask, "\"seed\":(\\d+)").get(0)));
        return choices.get(random.nextInt(choices.size()));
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
}
