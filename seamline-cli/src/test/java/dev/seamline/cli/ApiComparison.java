package dev.seamline.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the breaks between two listings of the API, and holds them against those that are allowed. */
final class ApiComparison {
    private static final String STEP = "Upgrade step: ";
    private static final Pattern LAST_BOUND = Pattern.compile("\\b([MT]\\d) extends Record>");

    private ApiComparison() {}

    /** Each line that is gone, and each new duty of a type that programs could already extend. */
    static Set<String> breaks(Collection<String> released, Collection<String> today) {
        Set<String> before = new HashSet<>(released);
        Set<String> breaks = new TreeSet<>(released);
        breaks.removeAll(new HashSet<>(today));
        breaks.removeIf(line -> line.startsWith(Signatures.DUTY));
        // A type parameter that has lost its bound takes all that it took.
        breaks.removeIf(line -> LAST_BOUND.matcher(line).find()
                && today.contains(LAST_BOUND.matcher(line).replaceFirst("$1>")));
        for (String line : today) {
            if (line.startsWith(Signatures.DUTY)
                    && !before.contains(line)
                    && before.contains(
                            line.substring(Signatures.DUTY.length(), line.indexOf(':')) + " can be extended")) {
                breaks.add(line);
            }
        }
        return breaks;
    }

    /** What is wrong, each with its cure. {@code allowed} is the text of allowed-breaks.txt. */
    static List<String> faults(Set<String> breaks, String allowed, String changelog) {
        List<String> faults = new ArrayList<>();
        Set<String> unexplained = new TreeSet<>(breaks);
        String steps = unreleasedUpgradeSteps(changelog);
        String step = "";
        for (String line : allowed.lines().map(String::strip).toList()) {
            if (line.startsWith(STEP)) {
                step = line.substring(STEP.length());
            } else if (line.isEmpty() || line.startsWith("#")) {
                step = "";
            } else if (!unexplained.remove(line)) {
                faults.add("This is no break, so take it out of allowed-breaks.txt: " + line);
            } else if (step.isEmpty() || !steps.contains(step)) {
                faults.add("CHANGELOG.md has no unreleased upgrade step with the words '" + step + "', for: " + line);
            }
        }
        unexplained.forEach(line -> faults.add("Undo this break, or list it in allowed-breaks.txt: " + line));
        return faults;
    }

    private static String unreleasedUpgradeSteps(String changelog) {
        return section("### Upgrade steps", section("## Unreleased", changelog)).replaceAll("\\s+", " ");
    }

    /** The text under a heading, up to the next one of its level. */
    private static String section(String heading, String markdown) {
        String level = heading.substring(0, heading.indexOf(' ') + 1);
        var found = Pattern.compile("(?ms)^" + heading + "$(.*?)(^" + level + "|\\z)")
                .matcher(markdown);
        return found.find() ? found.group(1) : "";
    }
}
