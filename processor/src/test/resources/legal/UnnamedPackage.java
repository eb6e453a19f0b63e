import dev.bobbin.Async;

public class UnnamedPackage {
    @Async
    public State next(State state, AsynchronousCompletionTask task) { return state; }
}
