package dev.ambit.core;

/** Gives the engine for the next statement. On a server that is another one after each change of the model. */
public interface EngineSource extends AutoCloseable {
    Engine engine();

    /** The holder will ask no more. */
    @Override
    default void close() {}
}
