package dev.bobbin.scoreboard.competitor;

import dev.bobbin.Async;

/** Calls with priorities, which need a facade of their own because only a priority pool accepts them. */
class RankedService {
    @Async(priority = 1)
    int urgent(int n) {
        return Work.answer(n);
    }

    @Async(priority = -1)
    int idle(int n) {
        return Work.answer(n);
    }
}
