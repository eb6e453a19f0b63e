/**
 * Turns settings, as text, into specs. {@code Settings} is the way in.
 *
 * <p>There are three tables, and a new setting is a row in one: {@code PoolSetting}, {@code MethodSetting} and {@code
 * GlobalSetting}. {@code SettingKey} finds the row, and the pool or method, that a key means, and {@code ValueParser}
 * reads the text. A pool's settings are applied once, by {@code PoolChanges}. A method's are kept in {@code
 * MethodSettings}, since its facade may be made later.
 */
@NullMarked
package dev.bobbin.runtime.settings;

import org.jspecify.annotations.NullMarked;
