package dev.ambit.core;

/** Gives the engine for the next statement. On a server that is another one after each change of the model. */
public interface EngineSource extends AutoCloseable {
    Engine engine();

    /** Says that no more statements will follow. */
    @Override
    default void close() {}
}
