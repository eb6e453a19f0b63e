public record AsynchronousCompletionTask() {}
