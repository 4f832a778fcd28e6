package io.zonal.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A warning, with the setting that would change what it reports. */
public final class Notice {
    private final String text;
    private final @Nullable Setting setting;

    /** Takes a warning that no setting answers. */
    public Notice(String text) {
        this.text = text;
        this.setting = null;
    }

    /** Takes a warning that a setting answers. */
    public Notice(String text, Setting setting) {
        this.text = text;
        this.setting = setting;
    }

    /** Returns the warning, which can be shown as it is. */
    public String text() {
        return text;
    }

    /** Returns the setting, if there is one. */
    public Optional<Setting> setting() {
        return Optional.ofNullable(setting);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Notice that && text.equals(that.text) && setting == that.setting;
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
