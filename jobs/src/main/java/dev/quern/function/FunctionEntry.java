package dev.quern.function;

/**
 * One form of a function, as {@code sys.functions} and the manual list it.
 *
 * @param signature the call with the types of its arguments, such as {@code sqrt(double)}
 * @param kind {@code scalar}, {@code aggregate}, {@code window} or {@code table}
 */
public record FunctionEntry(String name, String signature, String kind, String description) {}
