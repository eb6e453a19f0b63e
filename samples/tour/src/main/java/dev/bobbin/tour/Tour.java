package dev.bobbin.tour;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the experiments and prints what happens. The arguments, if any, are the numbers of those to run. */
public final class Tour {
    private static final List<Stop> STOPS = List.of(
            new Stop("The JDK's order of growth: core, then queue, then maximum", Sizing::queueFirst),
            new Stop("Eager growth, and threads that time out", Sizing::eager),
            new Stop("Tomcat's pool: grow first, then make the caller wait", Sizing::tomcat),
            new Stop("Pausing a pool that is shut down", Timing::pause),
            new Stop("A fixed rate against a fixed delay", Timing::rateAndDelay),
            new Stop("A body that outlasts its period", Timing::slowBody),
            new Stop("Counting by the million", Load::count),
            new Stop("One task of ten throws", Failures::oneOfTen),
            new Stop("Every task throws", Failures::everyTask),
            new Stop("A full pool, and the five states", Load::fullPool),
            new Stop("A producer that is faster than the pool", Load::fastProducer),
            new Stop("A thread factory that fails for a while", Failures::threadFactory),
            new Stop("Every worker waits for its own pool", Load::selfJoin));

    private Tour() {}

    public static void main(String[] args) throws Exception {
        try {
            run(choose(args), System.out::println, 1);
        } catch (NoSuchElementException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    /** Returns the numbers in the arguments, which commas or spaces may separate; or all, if there are none. */
    static List<Integer> choose(String... args) {
        List<String> known =
                IntStream.rangeClosed(1, STOPS.size()).mapToObj(String::valueOf).toList();
        List<String> words = Stream.of(args)
                .flatMap(Pattern.compile("[,\\s]+")::splitAsStream)
                .filter(word -> !word.isEmpty())
                .toList();
        for (String word : words) {
            if (!known.contains(word)) {
                throw new NoSuchElementException(
                        "There is no experiment \"" + word + "\". Give numbers from 1 to " + STOPS.size() + ".");
            }
        }
        return (words.isEmpty() ? known : words).stream().map(Integer::valueOf).toList();
    }

    /** Runs experiments, with their times and their largest counts divided by {@code haste}. */
    static void run(List<Integer> numbers, Consumer<String> out, int haste) throws Exception {
        for (int number : numbers) {
            Stop stop = STOPS.get(number - 1);
            out.accept(number + ". " + stop.title);
            try (Lab lab = new Lab(out, haste)) {
                stop.experiment.run(lab);
            }
            out.accept("");
        }
    }

    private interface Experiment {
        void run(Lab lab) throws Exception;
    }

    private record Stop(String title, Experiment experiment) {}
}
