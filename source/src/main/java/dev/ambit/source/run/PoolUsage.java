package dev.ambit.source.run;

/**
 * How a pool's connections stand at one moment.
 *
 * @param waiting the threads that wait for one
 */
public record PoolUsage(int active, int idle, int waiting) {
    /** Of a pool that is not Ambit's. */
    public static final PoolUsage UNKNOWN = new PoolUsage(0, 0, 0);
}
