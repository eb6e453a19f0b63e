import dev.bobbin.Async;

public class Homeless {
    @Async
    public State next(State state, AsynchronousCompletionTask task) { return state; }
}
