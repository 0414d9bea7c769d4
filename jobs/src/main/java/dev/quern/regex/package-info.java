/**
 * PostgreSQL's regular expressions on UTF-8, in linear time. Start at {@link dev.quern.regex.Regex}. A pattern is translated
 * to a program, whose automaton finds matches and whose paths find groups. RE2/J takes whatever is too large for those.
 *
 * <p>RE2/J alone takes 13 to 24 times as long on e-mail addresses. The JDK's matcher takes 2 to 4 times as long, can take
 * exponential time, and finds the first match where PostgreSQL wants the longest.
 */
@NullMarked
package dev.quern.regex;

import org.jspecify.annotations.NullMarked;
