package dev.bobbin.snapshot;

import java.util.List;

/** The calls of one pool that wait for the same kind of thing. */
public interface WaitGroup {
    /** What they wait for. */
    WaitReason reason();

    /** How many there are. */
    long count();

    /** The oldest of them, in that order, up to 20. */
    List<CallSnapshot> oldest();
}
