// A Mastermind solver. Try it: deduce mastermind arena "stdio:java Bot.java" knuth

import java.util.*;
import java.util.regex.Pattern;

class Bot {
    /** The first code that fits every reply so far. */
    static String choose(String ask) {
        String digits = find(ask, "\"digits\":\"(\\d+)").get(0);
        int pegs = Integer.parseInt(find(ask, "\"pegs\":(\\d)").get(0));
        boolean repeats = ask.contains("\"repeats\":true");
        List<String> guesses = find(ask, "\"guess\":\"(\\d+)");
        List<String> correct = find(ask, "\"correct\":(\\d)");
        List<String> misplaced = find(ask, "\"misplaced\":(\\d)");
        for (int number = 0;; number++) {
            String code = "";
            for (int rest = number; code.length() < pegs; rest /= digits.length()) {
                code = digits.charAt(rest % digits.length()) + code;
            }
            boolean fits = repeats || code.chars().distinct().count() == pegs;
            for (int row = 0; fits && row < guesses.size(); row++) {
                fits = reply(code, guesses.get(row)).equals(correct.get(row) + "," + misplaced.get(row));
            }
            if (fits) {
                return code;
            }
        }
    }

    /** The correct and the misplaced pegs, such as "1,2". */
    static String reply(String secret, String guess) {
        StringBuilder unmatched = new StringBuilder(secret);
        int correct = 0;
        for (int peg = 0; peg < guess.length(); peg++) {
            correct += secret.charAt(peg) == guess.charAt(peg) ? 1 : 0;
            int match = unmatched.indexOf(guess.substring(peg, peg + 1));
            if (match >= 0) {
                unmatched.deleteCharAt(match);
            }
        }
        return correct + "," + (secret.length() - unmatched.length() - correct);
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
