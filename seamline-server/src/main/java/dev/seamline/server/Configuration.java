package dev.seamline.server;

import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Spelling;
import dev.seamline.server.base.config.ConfigFile;
import dev.seamline.server.base.config.SettingException;
import dev.seamline.server.base.config.SettingText;
import dev.seamline.server.edge.http.ApiTokens;
import dev.seamline.server.log.Redaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;

/** Fills in settings from flags, then the environment, then a properties file. The first that has a key wins. */
final class Configuration {
    private static final String PREFIX = "SEAMLINE_";
    private static final String FILE_FLAG = "--config";
    private static final String ENVIRONMENT = "The environment";

    /** Other text in the place of a key or a flag is not shown, since it may be a piece of a secret. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z_.-]{1,48}|(--|" + PREFIX + ")[\\w.-]{1,64}");

    /** @param source the environment, or a file and a line */
    private record Given(String source, String key, String value) {}

    private final ServerBuilder builder;
    private final Settings settings;
    private final Map<String, String> environment;
    private final CommandLine line;

    Configuration(ServerBuilder builder, Map<String, String> environment) {
        this.builder = builder;
        settings = builder.settings;
        this.environment = environment;
        CommandLine.Model.CommandSpec spec =
                CommandLine.Model.CommandSpec.forAnnotatedObject(settings).name(builder.game.name());
        spec.usageMessage()
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .width(110)
                .footer(
                        "%nEach flag is also a variable (SEAMLINE_MAX_CONNECTIONS) and a key of the file (max-connections).",
                        "Each of the core's limits has a flag too, such as --limit.lease-ms.");
        spec.addOption(OptionSpec.builder(FILE_FLAG)
                .type(String.class)
                .paramLabel("FILE")
                .description("A properties file of settings.")
                .build());
        spec.addOption(OptionSpec.builder("--help", "-h")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        for (Limit limit : Limit.values()) {
            spec.addOption(optionFor(limit));
        }
        line = new CommandLine(spec)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setToggleBooleanFlags(false)
                .registerConverter(String.class, SettingText::entry);
    }

    /** Returns false if the flags only asked for help, which has been printed. */
    boolean read(String... flags) {
        List<String> all = new ArrayList<>();
        for (String flag : flags) {
            all.add(trimmed("Argument " + (all.size() + 1) + " is wrong. ", flag));
        }
        CommandLine.ParseResult given = parse("", all);
        if (CommandLine.printHelpIfRequested(given)) {
            return false;
        }
        Set<OptionSpec> taken = new HashSet<>(given.matchedOptions());
        String file = given.matchedOptionValue(FILE_FLAG, environment.get(variableOf(FILE_FLAG)));
        Map<String, String> variables = new TreeMap<>(environment);
        Map<String, OptionSpec> byVariable = optionsBy(Configuration::variableOf);
        // One in the wrong case stays, to be refused.
        variables
                .keySet()
                .removeIf(name -> !name.startsWith(PREFIX) && !byVariable.containsKey(name.toUpperCase(Locale.ROOT)));
        variables.remove(variableOf(FILE_FLAG));
        Optional.ofNullable(variables.remove(ApiTokens.WRITE_VARIABLE)).ifPresent(builder::apiToken);
        Optional.ofNullable(variables.remove(ApiTokens.READ_VARIABLE)).ifPresent(builder::apiReadToken);
        Optional.ofNullable(variables.remove(LoginSettings.SECRET_VARIABLE))
                .ifPresent(secret -> settings.jwt.secret = secret);
        List<Given> inEnvironment = variables.entrySet().stream()
                .map(variable -> new Given(ENVIRONMENT, variable.getKey(), variable.getValue()))
                .toList();
        all.addAll(flagsOf(inEnvironment, byVariable, taken));
        if (file != null) {
            Map<String, OptionSpec> options = optionsBy(flag -> flag.substring(2));
            all.addAll(flagsOf(load(SettingText.unquoted(file), options.keySet()), options, taken));
        }
        parse("", all);
        return true;
    }

    private Map<String, OptionSpec> optionsBy(UnaryOperator<String> keyOf) {
        Map<String, OptionSpec> options = new TreeMap<>();
        line.getCommandSpec().options().stream()
                .filter(option -> !option.usageHelp())
                .forEach(option -> options.put(keyOf.apply(option.longestName()), option));
        return options;
    }

    /** The flags that stand for what one source gives, but for those that an earlier source has taken. */
    private List<String> flagsOf(List<Given> source, Map<String, OptionSpec> options, Set<OptionSpec> taken) {
        Map<OptionSpec, Set<String>> flags = new LinkedHashMap<>();
        Map<OptionSpec, String> firstGiven = new HashMap<>();
        for (Given given : source) {
            OptionSpec option = optionOf(given, options);
            if (taken.contains(option)) {
                continue;
            }
            String context = given.source() + " has a wrong " + given.key() + ". ";
            String value = trimmed(context, given.value());
            // An empty variable is off, but a key alone on its line reads like the flag, which is on.
            if (option.typeInfo().isBoolean()
                    && value.isEmpty()
                    && !given.source().equals(ENVIRONMENT)) {
                throw StartException.usage(context + "Make it true or false.");
            }
            Set<String> ofOption = flags.computeIfAbsent(option, any -> new LinkedHashSet<>());
            if (!value.isEmpty() || !option.isMultiValue()) {
                String flag = option.longestName() + '=' + value;
                parse(context, List.of(flag));
                ofOption.add(flag);
            }
            String first = firstGiven.computeIfAbsent(option, any -> given.source());
            if (ofOption.size() > 1 && !option.isMultiValue()) {
                throw StartException.usage(given.source() + " gives " + given.key() + " another value than " + first
                        + " does, so keep one.");
            }
        }
        // A list with no entry still overrides the code's.
        flags.forEach((option, ofOption) -> {
            if (ofOption.isEmpty()) {
                ofOption.add(option.longestName() + '=');
            }
        });
        taken.addAll(flags.keySet());
        return flags.values().stream().flatMap(Set::stream).toList();
    }

    private static OptionSpec optionOf(Given given, Map<String, OptionSpec> options) {
        OptionSpec option = options.get(given.key());
        if (option == null) {
            throw StartException.usage(given.source()
                    + (NAME.matcher(given.key()).matches()
                            ? " has the unknown key " + given.key() + ". " + cure(given.key(), options.keySet())
                            : " has an unknown key, so write it as KEY = VALUE, with a key from --help."));
        }
        if (option.longestName().equals(FILE_FLAG)) {
            throw StartException.usage(
                    given.source() + " is wrong: a file of settings cannot name another, so join the two.");
        }
        return option;
    }

    private static String trimmed(String context, String text) {
        try {
            return SettingText.trimmed(text);
        } catch (SettingException e) {
            throw StartException.usage(context + e.getMessage());
        }
    }

    private CommandLine.ParseResult parse(String context, List<String> flags) {
        try {
            return line.parseArgs(flags.toArray(String[]::new));
        } catch (CommandLine.UnmatchedArgumentException e) {
            // Only up to the '=', since a value may hold a password.
            String word = e.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
            throw StartException.usage(
                    NAME.matcher(word).matches()
                            ? word + " is not a flag. "
                                    + cure(
                                            word,
                                            line.getCommandSpec().optionsMap().keySet())
                            : "Argument " + (flags.indexOf(e.getUnmatched().get(0)) + 1)
                                    + " is not a flag, so put its flag before it, or quotes around a value with spaces.");
        } catch (CommandLine.ParameterException e) {
            throw StartException.usage(context + reasonOf(e));
        }
    }

    private static String reasonOf(CommandLine.ParameterException wrong) {
        if (wrong.getCause() instanceof StartException cause) {
            return String.valueOf(cause.getMessage());
        }
        if (wrong.getCause() instanceof SettingException cause && wrong.getArgSpec() instanceof OptionSpec option) {
            return option.longestName() + " cannot be read. " + cause.getMessage();
        }
        return Redaction.withoutSecrets(String.valueOf(wrong.getMessage())) + ". See --help.";
    }

    private static List<Given> load(String file, Set<String> keys) {
        try {
            return ConfigFile.read(file, keys).stream()
                    .map(entry -> new Given(file + ", line " + entry.line() + ",", entry.key(), entry.value()))
                    .toList();
        } catch (SettingException e) {
            throw StartException.usage(String.valueOf(e.getMessage()));
        }
    }

    private static String cure(String wrong, Set<String> keys) {
        return Spelling.nearest(wrong, keys)
                .map(key -> "Did you mean " + key + "?")
                .orElse("Remove it, or see --help.");
    }

    private static String variableOf(String flag) {
        return PREFIX + flag.substring(2).replaceAll("[.-]", "_").toUpperCase(Locale.ROOT);
    }

    private OptionSpec optionFor(Limit limit) {
        String flag = "--limit." + limit.name().toLowerCase(Locale.ROOT).replace('_', '-');
        ISetter setter = new ISetter() {
            @Override
            public <T> T set(T value) {
                if (value instanceof Integer number) {
                    Settings.positive(flag, number);
                    settings.limits = settings.limits.with(limit, number);
                }
                return value;
            }
        };
        return OptionSpec.builder(flag)
                .type(int.class)
                .paramLabel("N")
                .hidden(true)
                .hasInitialValue(false)
                .setter(setter)
                .build();
    }
}
