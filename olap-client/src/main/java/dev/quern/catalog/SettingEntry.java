package dev.quern.catalog;

/** A setting with its current value, as {@code pg_settings} lists it. */
public record SettingEntry(String name, String value, String description) {}
