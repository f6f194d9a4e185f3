package dev.ambit.core;

/**
 * Why a rollup does or does not answer a query.
 *
 * @param tellsOfPolicy whether the reason is only for those who hold the model
 */
public record RollupVerdict(String name, boolean used, String reason, boolean tellsOfPolicy) {
    public String words() {
        return name + (used ? " is used: " : " is not used: ") + reason;
    }

    public String wordsForCaller() {
        return tellsOfPolicy ? name + " is not used: it is not open to you" : words();
    }
}
