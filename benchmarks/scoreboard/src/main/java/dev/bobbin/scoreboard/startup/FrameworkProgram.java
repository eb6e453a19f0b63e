package dev.bobbin.scoreboard.startup;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.MicronautService;
import dev.bobbin.scoreboard.competitor.SpringService;

/** One call through the framework that the argument names, in a context that holds one service. */
public final class FrameworkProgram {
    private FrameworkProgram() {}

    public static void main(String[] args) throws Exception {
        Competitor framework =
                args[0].equals("spring") ? SpringService.start(2, System.err::println) : MicronautService.start(2);
        System.out.print(framework.caller().call(7).join());
        framework.owner().close();
    }
}
