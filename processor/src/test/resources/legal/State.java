public enum State {}
